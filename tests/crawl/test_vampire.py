"""The eight states of blood, the three sources of it, and the bat."""

import pytest
from arena import only
from crawl.heroes import amounts, arena, content, share, time_of

from manyfolk.game.commands import Cast, Close, Eat, Equip, Move, Unequip, Use
from manyfolk.game.events import Struck
from manyfolk.game.grid import Direction
from manyfolk.rules.casting import terms

each = pytest.mark.parametrize
THIRSTY = 2200


@each(
    (
        "satiation",
        "label",
        "food",
        "shares",
        "healing",
        "spell_hunger",
        "stealth",
        "accuracy",
        "cap",
    ),
    [
        # The shares are of cold, negative energy, poison, torment and Dispel Undead.
        (800, "Bloodless", 1, [20, 0, 0, 0, 100], (0, 0), 0, 21, 3, 0),
        (1300, "Near bloodless", 1, [20, 0, 0, 100, 100], (50, 0), 50, 20, 2, 0),
        (1800, "Very thirsty", 1, [20, 33, 0, 100, 100], (50, 0), 50, 19, 2, 0),
        (2300, "Thirsty", 2, [20, 33, 0, 100, 100], (50, 0), 50, 19, 2, 0),
        (5000, None, 3, [100, 67, 100, 100, 100], (100, 0), 100, 18, 1, 1),
        (8000, "Full", 4, [100, 100, 100, 100, 67], (100, 10), 100, 18, 1, 2),
        (10000, "Very full", 5, [100, 100, 100, 100, 67], (100, 10), 100, 18, 1, 2),
        (11500, "Alive", 6, [100, 100, 100, 100, 50], (100, 20), 100, 18, 1, 3),
    ],
)
def test_blood_states(
    satiation, label, food, shares, healing, spell_hunger, stealth, accuracy, cap
):
    mutations = {"robust": 3, "horns": 3, "strong": 5}
    made = arena("vampire", satiation=satiation, mutations=mutations)
    vampire, sheet = made.hero, made.hero.sheet
    human = arena("human", attributes=vampire.attributes).hero.sheet
    made.wait(10)
    assert vampire.satiation == satiation - 10 * food
    assert list(sheet.body.labels) == [label] * bool(label)
    elements = "cold", "negative", "poison", "torment", "dispel undead"
    assert [share(vampire, element) for element in elements] == shares
    natural = 20 + (sheet["max_hp"] // 3 - 20) // 2
    assert sheet["hp_regen"] == natural * healing[0] // 100 + healing[1]
    assert sheet["attribute_recovery"] == healing[0]
    assert (sheet["spell_hunger_percent"], sheet["stealth_per_skill"]) == (spell_hunger, stealth)
    assert sheet["accuracy"] - human["accuracy"] == accuracy
    assert [sheet[f"mutation.{key}"] for key in (*mutations, "fangs")] == [cap, 3, 5, 3]


def test_a_vampire_cannot_starve():
    made = arena("vampire", satiation=720)
    made.wait(100)
    assert (made.hero.satiation, made.game.outcome, made.hero.statuses) == (701, None, {})


def test_spells_cost_a_bloodless_vampire_no_food():
    spell = content.spells["zangband:symbol-of-torment"]
    costs = [
        terms(content, arena("vampire", satiation=s).hero, spell).food for s in (800, 1300, 5000)
    ]
    assert costs == [0, costs[2] // 2, costs[2]] != [0, 0, 0]


def test_potions_do_half_for_the_thirsty():
    def turns(satiation):
        made = arena("vampire", satiation=satiation)
        made.do(Use(made.give("potion of speed").letter))
        return made.hero.statuses["core:haste"] + 1

    assert turns(THIRSTY) == pytest.approx(turns(5000) / 2, abs=1)


# --- Biting ---


def bites(foe, satiation=THIRSTY, bat=False, gear=(), **fields):
    """For each wounding blow: its damage, the hit points regained and the satiation gained."""
    made, results = arena("vampire", 5, satiation=satiation, gear=gear), []
    if bat:
        made.afflict("bat-form")
    victim = made.spawn(foe, hp=99999, still=True)
    for name, value in fields.items():
        setattr(victim, name, value)
    for _ in range(80):
        made.hero.hp, made.hero.satiation = 1, satiation
        made.settle()
        asleep, start = victim.asleep, made.world.turn
        happened = made.attack()
        victim.asleep = asleep
        spent = 3 + (made.world.turn - start) * made.hero.sheet["food_per_turn"]
        if damage := sum(each.damage for each in only(Struck, happened)):
            results.append(
                (damage, amounts(happened, "hp"), made.hero.satiation - satiation + spent)
            )
    assert results
    return results


@each(
    ("foe", "bat", "low", "high", "times"),
    [
        ("horse", False, 30, 89, 2),
        ("jackal", False, 15, 44, 1),
        ("kobold", False, 15, 44, 1),
        ("horse", True, 15, 44, 1),
    ],
)
def test_a_bite_feeds_and_heals(foe, bat, low, high, times):
    for damage, healed, fed in bites(foe, bat=bat):
        assert low <= fed <= high
        assert times <= healed <= times * damage


def test_a_punch_beside_a_plain_weapon_draws_blood():
    made = arena("vampire", satiation=THIRSTY, gear=["dagger"], skills={"unarmed combat": 20})
    made.spawn("horse", hp=99999, still=True)
    healed = []
    for _ in range(150):
        made.hero.hp, made.hero.satiation = 1, THIRSTY
        happened = made.attack()
        methods = {each.method for each in only(Struck, happened) if each.damage}
        if "crawl:punch" in methods and "core:bite" not in methods:
            healed.append(amounts(happened, "hp"))
    assert min(healed) >= 2


def test_a_vampiric_weapon_draws_blood_and_a_plain_one_does_not():
    assert all(fed >= 30 for _, _, fed in bites("horse", gear=["vampiric dagger"]))
    assert all(fed == 0 for _, _, fed in bites("horse", gear=["dagger"]))


@each(
    ("foe", "satiation", "fields"),
    [
        ("lichen", THIRSTY, {}),
        ("horse", 11500, {}),
        ("horse", THIRSTY, {"vanishes": 10**9}),
        ("kobold", 5000, {}),
        ("guardian naga", THIRSTY, {}),
        ("horse", 5000, {"asleep": True}),
    ],
    ids=["no blood", "alive", "summoned", "poisonous", "mutagenic", "a stab when satiated"],
)
def test_bites_that_draw_nothing(foe, satiation, fields):
    assert {(healed, fed) for _, healed, fed in bites(foe, satiation, **fields)} == {(0, 0)}


# --- Corpses and potions ---


def drain(monster, satiation=3000, age=0, seed=1):
    made = arena("vampire", 9, satiation=satiation, seed=seed)
    made.lay("corpse", monster=monster, age=age)
    made.hero.hp, made.hero.mana = 1, 0
    happened = made.do(Use(0, "drain"))
    return made, happened, made.hero.satiation - satiation


@each(
    ("monster", "age", "healed", "low", "high"),
    [
        ("newt", 0, 1, 1000, 1000), ("newt", 150, 0, 1000, 1000), ("mastodon", 0, 1, 3000, 3000),
        ("soldier", 0, 4, 1001, 1090), ("woodland elf", 0, 1, 1001, 1090),
        ("kobold", 0, 0, 500, 500),
    ],
)  # fmt: skip
def test_draining_a_corpse(monster, age, healed, low, high):
    made, happened, fed = drain(monster, age=age)
    assert low - 15 <= fed < high  # less what the turns of drinking cost
    assert amounts(happened, "hp") == healed
    assert (amounts(happened, "mana") in (1, 2, 3)) == ("elf" in monster)
    assert (made.has("poison"), made.pile()) == (monster == "kobold", [])


def test_a_third_of_contaminated_corpses_feed_half():
    fed = [round(drain("jackal", seed=seed)[2], -2) for seed in range(45)]
    assert set(fed) == {500, 1000}
    assert 8 <= fed.count(500) <= 23


def test_foul_corpses():
    assert round(drain("kobold", 1200)[2], -2) == 1000
    made, _, fed = drain("ghoul")
    assert fed < 0
    assert made.has("rotting")
    drunk = [drain("chameleon", 10000, seed=seed) for seed in range(6)]
    assert {round(fed, -2) for _, _, fed in drunk} == {500}
    assert any(made.hero.mutations for made, _, _ in drunk)


@each(
    ("name", "corpse", "monster"),
    [
        ("vampire", "rotten corpse", "newt"),
        ("vampire", "corpse", "lichen"),
        ("human", "corpse", "newt"),
    ],
)
def test_corpses_that_cannot_be_drained(name, corpse, monster):
    made = arena(name)
    made.lay(corpse, monster=monster)
    assert made.refusal(Use(0, "drain"))


def test_the_one_key_meal_drains_a_corpse():
    made = arena("vampire", satiation=THIRSTY, gear=["dagger"])
    made.lay("corpse", monster="newt")
    made.do(Eat())
    assert made.hero.satiation > THIRSTY + 900


@each(
    ("potion", "fed"),
    [("potion of blood", 1000), ("potion of coagulated blood", 800), ("potion of healing", 0)],
)
def test_only_blood_feeds(potion, fed):
    made = arena("vampire", satiation=3000)
    made.do(Use(made.give(potion).letter))
    assert made.hero.satiation == 3000 + fed - 3


def test_no_spell_feeds_a_vampire():
    made = arena("vampire", 10, satiation=3000)
    made.teach("remove hunger")
    assert "blood" in made.refusal(Cast("remove hunger"))


def test_neither_a_scroll_nor_water_feeds_a_vampire():
    made = arena("vampire", satiation=3000)
    made.do(Use(made.give("scroll of remove hunger").letter))
    made.build("fountain")
    made.world.stream.random = lambda: 0.0
    assert "cold and clean" in made.said(made.do(Use()))
    assert made.hero.satiation == 3000 - 2 * 3


def test_a_fountain_of_blood():
    made = arena("vampire", satiation=3000)
    made.build("blood-fountain")
    made.do(Use())
    assert made.hero.satiation == 3997


@each(("level", "product"), [(5, "core:chunk"), (6, "core:potion-of-blood")])
def test_bottling_comes_at_level_6(level, product):
    made = arena("vampire", level, gear=["dagger"])
    made.lay("corpse", monster="mastodon")
    made.do(Use(0, "butcher"))
    assert made.hero.items[-1].kind == product


def test_bottled_blood_clots_sooner_from_an_older_corpse_and_then_spoils():
    made = arena("vampire", 6, gear=["dagger"])
    made.lay("corpse", monster="newt", age=190)
    made.do(Use(0, "butcher"))
    kinds = []
    for turns in 80, 40, 460, 40:
        made.wait(turns)
        kinds.append(made.hero.items[-1].kind.removeprefix("core:"))
    assert kinds == ["potion-of-blood", *["potion-of-coagulated-blood"] * 2, "dagger"]


# --- The bat ---


@each(("level", "satiation", "cursed"), [(2, THIRSTY, False), (3, 5000, False), (3, THIRSTY, True)])
def test_when_there_is_no_bat(level, satiation, cursed):
    made = arena("vampire", level, satiation=satiation, gear=["robe"])
    made.hero.items[0].blessing = -cursed
    made.settle()
    assert made.refusal(Cast("bat form"))


def test_the_bat():
    made = arena(
        "vampire", 3, satiation=2500, gear=["dagger", "chain mail"], skills={"unarmed combat": 15}
    )
    made.hero.attributes["str"] = 10
    made.settle()
    before, power = made.hero.sheet, content.powers["crawl:take-bat-form"]
    assert terms(content, made.hero, power).failure == 39
    made.cast("bat form")
    bat = made.hero.sheet
    assert (bat["str"] - before["str"], bat["dex"] - before["dex"]) == (-5, 5)
    assert [bat[key] for key in ("flies", "ac", "food_per_turn", "stealth_per_skill")] == [
        1,
        0,
        1,
        20,
    ]
    assert (bat["body_penalty"], bat["evasion"]) == (7, 16 - 7)
    assert (bat["base_damage"], bat["delay"]) == (2 + 3, 5)
    assert time_of(made, Move(Direction.WEST)) == 6


def test_a_bat_has_no_hands():
    made = arena("vampire", 3, satiation=2500, gear=["robe", "amulet of rage"])
    robe, amulet = (item.letter for item in made.hero.items)
    things = [
        made.give(name).letter
        for name in ("potion of blood", "scroll of blinking", "wand of healing")
    ]
    torch = made.give("torch").letter
    made.build("closed-door", 1)
    made.build("open-door", -1)
    made.cast("bat form")
    commands = [Unequip(robe), Unequip(amulet), Equip(torch), Move(Direction.EAST), Close()]
    assert all(made.refusal(each) for each in [*commands, *map(Use, [*things, amulet])])


def test_the_bat_lasts_until_it_is_ended_or_sated():
    made = arena("vampire", 3, satiation=2500)
    made.cast("bat form")
    made.wait(150)
    made.do(Cast("crawl:end-shape"))
    assert not made.has("bat-form")
    made.cast("bat form")
    made.lay("corpse", monster="newt")
    made.do(Use(0, "drain"))
    assert not made.has("bat-form")


def test_a_bat_keeps_its_rings_but_nothing_softens_a_blow():
    def blow(bat, **changes):
        made = arena("vampire", 20, satiation=2500, **changes)
        if bat:
            made.cast("bat form")
        made.spawn("fire giant")
        made.world.stream.random = lambda: 0.3
        return only(Struck, made.wait(3))[0].damage

    guarded = {"gear": ["+9 ring of protection"], "cls": "monk"}
    assert blow(True, **guarded) == blow(False) > blow(False, **guarded)
    made = arena("vampire", 3, satiation=2500, gear=["+4 ring of evasion"])
    made.cast("bat form")
    assert made.hero.sheet["evasion"] == 10 + 6 + 4
