import pytest
from arena import Arena, only
from items.kinds import CONTENT, carried, kinds, use, wear

from manyfolk import commands, events

# What putting each thing on changes, with no skill. `share.x` is the percent of x let through.
ARMOUR = {
    "animal-skin": {"ac": 2, "body_penalty": 0},
    "robe": {"ac": 2, "body_penalty": 0},
    "leather-armour": {"ac": 3, "body_penalty": 1, "stealth": 0},
    "ring-mail": {"ac": 4, "body_penalty": 2, "stealth": -25},
    "scale-mail": {"ac": 5, "body_penalty": 3},
    "chain-mail": {"ac": 6, "body_penalty": 4},
    "banded-mail": {"ac": 7, "body_penalty": 5},
    "splint-mail": {"ac": 8, "body_penalty": 5},
    "plate-mail": {"ac": 10, "body_penalty": 6},
    "crystal-plate-mail": {"ac": 14, "body_penalty": 8},
    "troll-leather-armour": {"ac": 4, "hp_regen": 30, "food_per_turn": 1},
    "steam-dragon-armour": {"ac": 4, "share.steam": -50},
    "mottled-dragon-armour": {"ac": 5, "immune.sticky_flame": 1},
    "swamp-dragon-armour": {"ac": 7, "resists.poison": 1},
    "dragon-armour": {"ac": 8, "share.fire": -80, "share.cold": 50},
    "ice-dragon-armour": {"ac": 9, "share.cold": -80, "share.fire": 50},
    "storm-dragon-armour": {"ac": 10, "share.electricity": -67},
    "gold-dragon-armour": {"ac": 13, "share.fire": -50, "share.cold": -50, "resists.poison": 1},
    "cloak": {"ac": 1},
    "gloves": {"ac": 1},
    "boots": {"ac": 1},
    "helmet": {"ac": 1},
    "visored-helmet": {"ac": 2, "searching": -10},
    "+2 cap": {"ac": 2},
    "+1 wizard-hat": {"ac": 1},
    "centaur-barding": {"ac": 4, "evasion": -2},
    "naga-barding": {"ac": 4, "evasion": -2},
    "buckler": {"shield": 3, "evasion": 0},
    "shield": {"shield": 5, "evasion": -1},
    "large-shield": {"shield": 7, "evasion": -2},
}
JEWELS_AND_LIGHTS = {
    "+3 ring-of-protection": {"ac": 3},
    "+3 ring-of-evasion": {"evasion": 3},
    "-2 ring-of-strength": {"str": -2},
    "+3 ring-of-dexterity": {"dex": 3},
    "+3 ring-of-intelligence": {"int": 3},
    "+3 ring-of-constitution": {"con": 3},
    "+3 ring-of-slaying": {"accuracy": 3, "damage_bonus": 3},
    "+5 ring-of-speed": {"pace": 600},
    "ring-of-fire-resistance": {"share.fire": -67},
    "ring-of-cold-resistance": {"share.cold": -67},
    "ring-of-acid-resistance": {"share.acid": -67},
    "ring-of-lightning-resistance": {"share.electricity": -67},
    "ring-of-poison-resistance": {"resists.poison": 1},
    "ring-of-life-protection": {"hold_life": 1, "resists.nether": 1, "share.negative": -33},
    "ring-of-free-action": {"free_action": 1},
    "ring-of-see-invisible": {"sees_invisible": 1},
    "ring-of-regeneration": {"hp_regen": 40, "food_per_turn": 2},
    "ring-of-sustenance": {"food_per_turn": -2},
    "ring-of-hunger": {"food_per_turn": 4},
    "ring-of-sustain-abilities": {"sustain_str": 1, "sustain_cha": 1},
    "ring-of-magical-power": {"max_mana": 9},
    "ring-of-protection-from-magic": {"magic_resistance": 40},
    "ring-of-teleport-control": {"teleport_control": 1},
    "amulet-of-clarity": {"clarity": 1},
    "amulet-of-the-gourmand": {"gourmand": 1, "saprovorous": 1},
    "amulet-of-resist-mutation": {"mutability": -90},
    "+2 amulet-of-wisdom": {"wis": 2, "cha": 2},
    "amulet-of-searching": {"searching": 30, "infravision": 3},
    "amulet-of-the-sun-and-moon": {"resists.light": 1, "resists.darkness": 1},
    "amulet-of-stillness": {"resists.sound": 1, "resists.shards": 1, "resists.nexus": 1},
    "amulet-of-order": {"resists.chaos": 1, "resists.disenchantment": 1},
    "amulet-of-telepathy": {"telepathy": 1},
    "amulet-of-inaccuracy": {"accuracy": -5},
    "torch": {"light": 1},
    "lantern": {"light": 2},
    "glowstone": {"light": 3, "sees_invisible": 1},
}
ARTIFACTS = {
    "emberfang": {"immune.fire": 1},
    "winters-mantle": {"immune.cold": 1},
    "alchemists-apron": {"immune.acid": 1},
    "stormcallers-band": {"immune.electricity": 1, "speed": 1},
    "quietus": {"stealth": 60},
    "mountainsplitter": {"str": 4, "protect_stun": 1},
    "last-wall": {"ac": 3, "shield": 5, "resists.chaos": 1},
    "hares-errand": {"speed": 4, "free_action": 1},
    "listening-cap": {"telepathy": 1, "int": 2},
    "heart-of-the-world": {"hp_percent": 15, "resists.nether": 1},
    "captive-dawn": {"light": 4, "resists.darkness": 1},
}
QUALITIES = {
    "dwarven plate mail": {"ac": 11, "spell_armour_penalty": 1},
    "elven chain mail": {"wearing.heavy": 0, "stealth": 0, "spell_armour_penalty": -2},
    "orcish chain mail": {"ac": 6, "spell_armour_penalty": 0},
    "elven cloak": {"stealth": 20},
    "elven boots": {"stealth": 20},
    "mace of protection": {"ac": 3},
    "robe of fire resistance": {"share.fire": -67},
    "robe of cold resistance": {"share.cold": -67},
    "robe of acid resistance": {"share.acid": -67},
    "robe of insulation": {"share.electricity": -67},
    "robe of poison resistance": {"resists.poison": 1},
    "shield of the elements": {"resists.acid": 1, "resists.cold": 1, "immune.fire": 0},
    "cloak of magic resistance": {"magic_resistance": 40},
    "helmet of seeing": {"sees_invisible": 1, "protect_blindness": 1},
    "cap of intellect": {"int": 3},
    "gloves of brawn": {"str": 3},
    "gloves of free action": {"free_action": 1},
    "boots of shadows": {"stealth": 50},
    "boots of running": {"movement_delay": -1},
}
WORN = ARMOUR | JEWELS_AND_LIGHTS | ARTIFACTS | QUALITIES
EVOKED = {
    "ring-of-flight": "flight",
    "ring-of-invisibility": "invisibility",
    "amulet-of-rage": "berserk",
}


@pytest.mark.parametrize("name", WORN)
def test_wearing_changes_the_sheet_until_it_comes_off(name):
    arena = Arena(name.partition("-")[0] if "barding" in name else "crawl:human")
    arena.hero.skills.clear()
    arena.hero.attributes["dex"] = 10
    arena.settle()
    bare = arena.hero.sheet

    def changes():
        return {stat: arena.hero.sheet[stat] - bare[stat] for stat in WORN[name]}

    item = wear(arena, name)
    assert changes() == WORN[name]
    arena.do(commands.Unequip(item.letter))
    assert not any(changes().values())


def test_nothing_wearable_is_left_out():
    tested = {name.split()[-1] for name in (*WORN, *EVOKED)}
    tested |= {"ring-of-teleportation", "amulet-of-life-saving"}
    assert set(kinds("armour", "shield", "ring", "amulet", "light")) <= tested


@pytest.mark.parametrize(("name", "status"), EVOKED.items())
def test_evoking_needs_it_worn_and_costs_food(name, status):
    arena = Arena()
    item = arena.give(name)
    assert arena.refusal(commands.Use(item.letter))
    arena.do(commands.Equip(item.letter))
    use(arena, item)
    assert arena.has(status) and item.worn and arena.hero.satiation <= 5900


def test_a_ring_of_teleportation_moves_its_wearer_unasked():
    arena = Arena()
    wear(arena, "ring-of-teleportation")
    assert any(e.what == "teleported" for e in only(events.Happened, arena.wait(400)))


def test_life_saving_works_once():
    arena = Arena()
    wear(arena, "amulet-of-life-saving")
    for outcome in (None, "died"):
        arena.hero.hp = 1
        use(arena, "flask-of-oil")
        assert arena.game.outcome == outcome
        assert not carried(arena, "amulet-of-life-saving")


def test_a_curse_holds_until_it_is_lifted():
    arena = Arena()
    mail = wear(arena, "ring-mail", blessing=-1)
    robe = arena.give("robe")
    for command in (commands.Unequip(mail.letter), commands.Drop(mail.letter)):
        assert "curse" in arena.refusal(command)
    assert "curse" in arena.refusal(commands.Equip(robe.letter))
    use(arena, "scroll-of-remove-curse")
    arena.do(commands.Equip(robe.letter))
    assert robe.worn and not mail.worn


@pytest.mark.parametrize("name", ["giant-club", "centaur-barding", "naga-barding"])
def test_a_human_is_the_wrong_shape_for(name):
    arena = Arena()
    assert "cannot equip" in arena.refusal(commands.Equip(arena.give(name).letter))


def test_only_artifacts_give_immunity_to_the_base_elements():
    base = {f"angband:{name}" for name in ("acid", "electricity", "fire", "cold")}
    immunities = {
        (element, getattr(record, "artifact", False))
        for record in (*CONTENT.items.values(), *CONTENT.qualities.values())
        for trait in record.traits.values()
        for element, share in trait.resists.items()
        if element in base and share == "immune"
    }
    assert immunities == {(element, True) for element in base}
