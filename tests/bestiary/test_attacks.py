"""Each method and type of attack does its own thing to a hero in a real game."""

import pytest
from arena import Arena, only
from bestiary.facing import blows_by, got, lost, suffer, victim

from manyfolk import commands, events
from manyfolk.content import find
from manyfolk.game import changes
from manyfolk.game.grid import Direction


@pytest.mark.parametrize(
    ("name", "east", "status"),
    [
        ("killer bee", 1, "poison"),
        ("homunculus", 1, "sleep"),
        ("raven", 1, "blindness"),
        ("abbot", 1, "stun"),
        ("skeleton", 1, "slow"),
        ("nethack:ghoul", 1, "paralysis"),
        ("xan", 1, "lameness"),
        ("lichen", 1, "held"),
        ("owlbear", 1, "held"),
        ("python", 1, "held"),
        ("fog cloud", 1, "engulfed"),
        ("yellow light", 1, "blindness"),
        ("black light", 1, "hallucination"),
        ("nethack:werewolf", 1, "lycanthropy"),
        ("scorpius", 1, "deadly-illness"),
        ("nethack:pestilence", 1, "deadly-illness"),
        ("umber hulk", 4, "confusion"),
        ("baalzebub", 4, "stun"),
        ("cobra", 4, "blindness"),
        ("guardian naga", 4, "blindness"),
        ("orange dragon", 4, "sleep"),
        ("green dragon", 4, "poison"),
    ],
)
def test_an_attack_gives_its_status(name, east, status):
    arena = victim()
    suffer(arena, name, lambda: got(arena, status), east)


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("killer bee", "str"),
        ("quasit", "dex"),
        ("rabid rat", "con"),
        ("mind flayer", "int"),
        ("nethack:death", "max_hp"),
    ],
)
def test_an_attack_drains(name, what):
    arena = victim()
    suffer(arena, name, lambda: lost(arena, what))


def test_a_wraith_takes_a_level():
    arena = victim()
    suffer(arena, "wraith", lambda: arena.hero.level == 4)


@pytest.mark.parametrize(("rank", "percent"), [(0, 33), (1, 22), (2, 11), (3, 0)])
def test_each_level_of_negative_resistance_takes_a_third_off_life_drain(rank, percent):
    arena = victim()
    arena.hero.mutations = {
        find(arena.content.mutations, "negative energy resistance", "mutation").id: rank
    }
    arena.settle()
    (drain,) = arena.content.attack_types["nethack:drain_life"].effects
    chance = drain.chance.value({"target.share.negative": arena.hero.sheet["share.negative"]})
    assert chance == pytest.approx(percent, abs=1)


def test_an_energy_vortex_drains_mana():
    arena = Arena("crawl:human", "mage", 20)
    arena.toughen()
    suffer(arena, "energy vortex", lambda: arena.hero.mana < arena.hero.sheet["max_mana"] / 2)


def test_famine_starves():
    arena = victim()
    suffer(arena, "famine", lambda: arena.hero.satiation < 5000, turns=10)


def test_a_quantum_mechanic_teleports_its_victim():
    arena = victim()
    suffer(arena, "quantum mechanic", lambda: arena.hero.cell != arena.cell(0))


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("red dragon", "fire"),
        ("white dragon", "cold"),
        ("blue dragon", "electricity"),
        ("green dragon", "poison"),
    ],
)
def test_a_breath_is_a_third_of_the_breathers_health(name, element):
    arena = victim()
    suffer(arena, name, lambda: only(events.Hurt, arena.events), east=4)
    hurt = only(events.Hurt, arena.events)[0]
    assert (hurt.element, hurt.damage) == (f"angband:{element}", 200)


def test_nothing_breathes_on_a_foe_beside_it():
    arena = victim()
    suffer(arena, "red dragon", lambda: len(blows_by(arena, "bite")) > 20)
    assert not blows_by(arena, "breath")


def test_breath_is_limited_in_frequency():
    arena = victim()
    suffer(arena, "hell hound", lambda: arena.world.turn > 300, east=7)
    # Three breaths take four and a half turns on average, and the rest after them twenty.
    assert 20 < len(blows_by(arena, "breath")) < 65


def test_a_random_breath_is_any_of_eight():
    arena = victim()

    def elements():
        return {e.element for e in only(events.Projected, arena.events)}

    suffer(arena, "chromatic dragon", lambda: len(elements()) == 8, east=4, turns=900)


def test_a_poisonous_sting_still_hurts_one_who_resists_poison():
    arena = Arena("naga", "warrior", 5)
    arena.toughen()
    suffer(arena, "soldier ant", lambda: len(blows_by(arena, "sting")) > 60)
    assert max(e.damage for e in blows_by(arena, "sting")) >= 9
    assert not got(arena, "poison")


def test_every_listed_attack_is_tried_each_turn():
    arena = victim()
    arena.spawn("marilith")
    happened = arena.wait()
    assert len(only(events.Struck, happened) + only(events.Missed, happened)) == 6


@pytest.mark.parametrize(
    ("name", "east", "method"),
    [
        ("soldier", 4, "hurl"),
        ("black naga", 4, "spit"),
        ("pyrolisk", 4, "gaze"),
        ("angel", 4, "spell"),
        ("pony", 1, "kick"),
        ("mumak", 1, "butt"),
        ("lich", 1, "touch"),
        ("mind flayer", 1, "tentacle"),
        ("shocking sphere", 1, "explode"),
    ],
)
def test_a_method_wounds_from_its_distance(name, east, method):
    arena = victim()
    suffer(arena, name, lambda: any(e.damage for e in blows_by(arena, method)), east)


def test_a_gaze_does_nothing_to_the_blind():
    arena = victim()
    arena.afflict("blindness")
    suffer(arena, "medusa", lambda: arena.world.turn > 30, east=7)
    assert not got(arena, "stiffness")


def test_a_mold_answers_blows_with_a_die_for_each_level_and_one_more():
    arena = victim()
    suffer(arena, "brown mold", lambda: len(blows_by(arena, "passive")) > 80, strike=True)
    damages = [e.damage for e in blows_by(arena, "passive")]
    assert min(damages) >= 2
    assert 10 <= max(damages) <= 12


def test_a_sphere_is_spent_by_exploding():
    arena = victim()
    arena.spawn("flaming sphere")
    arena.wait(2)
    assert 4 <= blows_by(arena, "explode")[0].damage <= 24
    assert not arena.world.floor.monsters


def test_a_gas_spore_bursts_only_when_killed():
    arena = victim(["long sword"])
    spore = arena.spawn("gas spore", hp=1)
    arena.wait(5)
    assert not blows_by(arena, "death_explosion")
    while spore.hp > 0:
        arena.attack()
    assert len(blows_by(arena, "death_explosion")) == 1


def test_an_engulfer_lets_go_in_the_end():
    arena = victim()
    suffer(arena, "fog cloud", lambda: arena.has("engulfed"))
    arena.world.floor.monsters[0].ready = 10**15
    arena.wait(3 + 5)
    assert not arena.has("engulfed")


@pytest.mark.parametrize(
    ("name", "worn", "strike"),
    [
        ("rust monster", "+2 chain mail", False),
        ("black pudding", "+2 chain mail", False),
        ("brown pudding", "+2 leather armour", False),
        ("disenchanter", "+2 leather armour", False),
        ("rust monster", "+2 long sword", True),
        ("black pudding", "+2 long sword", True),
        ("disenchanter", "+2 long sword", True),
    ],
)
def test_gear_is_spoilt(name, worn, strike):
    arena = victim([worn])
    suffer(arena, name, lambda: arena.hero.worn[0].plus < 2, strike=strike)


def test_a_splash_of_acid_eats_armour():
    arena = victim(["+2 leather armour"])
    (armour,) = arena.hero.worn
    suffer(arena, "acid blob", lambda: armour.plus < 2, strike=True)
    assert armour.plus == 1


def test_a_disenchanter_harms_even_an_artifact():
    arena = victim(["emberfang"])
    (sword,) = arena.hero.worn
    sword.plus = 3
    suffer(arena, "disenchanter", lambda: sword.plus < 3, strike=True)
    assert sword.plus == 2


def test_rust_spares_leather():
    arena = victim(["+2 leather armour"])
    suffer(arena, "rust monster", lambda: len(blows_by(arena, "touch")) > 10)
    assert arena.hero.worn[0].plus == 2
    assert arena.hero.hp == arena.hero.max_hp


def test_disintegration_takes_the_shield_first():
    arena = victim(["buckler", "leather armour"])
    suffer(arena, "black dragon", lambda: len(arena.hero.worn) < 2, east=4)
    assert [item.kind for item in arena.hero.worn] == ["core:leather-armour"]


@pytest.mark.parametrize(
    ("name", "worn", "teleports"),
    [("wood nymph", "leather armour", True), ("monkey", "dagger", False)],
)
def test_a_thief_flees_and_drops_its_loot_when_killed(name, worn, teleports):
    arena = victim([worn])
    thief = suffer(arena, name, lambda: not arena.hero.items)
    assert any(e.what == "teleported" for e in only(events.Happened, arena.events)) == teleports
    changes.put(arena.world, thief, arena.cell())
    thief.hp, thief.ready = 1, 10**15
    while thief.hp > 0:
        arena.attack()
    assert f"core:{worn.replace(' ', '-')}" in [item.kind for item in arena.pile(1)]


def test_a_leprechaun_takes_gold():
    arena = victim()
    arena.hero.gold = 500
    thief = suffer(arena, "leprechaun", lambda: arena.hero.gold < 500)
    assert thief.gold + arena.hero.gold == 500


def test_amulet_theft_takes_the_worn_amulet():
    amulet = next(i.name for i in Arena().content.items.values() if "amulet" in i.tags)
    arena = victim([amulet])
    suffer(arena, "cyclops", lambda: not arena.hero.items)


def test_a_gremlin_steals_a_conveyed_gift_only_by_night():
    arena = victim()
    arena.hero.gifts.append("nethack:fire")
    suffer(arena, "gremlin", lambda: len(blows_by(arena, "claw")) > 150)
    assert "nethack:fire" in arena.hero.gifts
    night = Arena("zangband:vampire", "warrior", 5)
    night.toughen()
    night.hero.gifts.append("nethack:fire")
    suffer(night, "gremlin", lambda: "nethack:fire" not in night.hero.gifts)


@pytest.mark.parametrize(("gear", "heals"), [((), True), (("dagger",), False)])
def test_a_nurse_heals_only_the_unarmed_and_unarmoured(gear, heals):
    arena = Arena("deep dwarf", "warrior", 5, gear=gear)
    arena.toughen()
    arena.hero.hp = 1000
    suffer(arena, "nurse", lambda: len(blows_by(arena, "claw")) > 10)
    assert (arena.hero.hp > 1000) == heals


def test_seduction_ends_with_the_seducer_gone():
    arena = victim()
    demon = suffer(arena, "succubus", lambda: "forget the fight" in arena.said())
    assert arena.has("recharging", demon)
    assert demon.cell != arena.cell()


@pytest.mark.parametrize(
    ("name", "signs"),
    [
        ("master lich", ["Pain splits", "stunned", "appears"]),
        ("high priest", ["Wounds open", "soldier ant", "fire"]),
    ],
)
def test_a_caster_draws_on_its_whole_book(name, signs):
    arena = victim()
    suffer(arena, name, lambda: all(sign in arena.said() for sign in signs))


def test_a_held_hero_cannot_walk_away():
    arena = victim()
    suffer(arena, "lichen", lambda: arena.has("held"))
    arena.attempt(commands.Move(Direction.WEST))
    assert arena.hero.cell == arena.cell(0)
