"""The racial powers, and those of the favoured mutations."""

from collections import Counter

import pytest
from arena import Arena, only

from manyfolk import commands, events
from manyfolk.game.grid import distance

LISTED = [
    ("hobbit", "create food", 15, 10, "int", 10),
    ("gnome", "blink", 5, 10, "int", 12),
    ("dwarf", "sense surroundings", 5, 5, "wis", 12),
    ("half-orc", "shake off fear", 3, 5, "wis", 8),
    ("half-troll", "frenzy", 10, 12, "wis", 9),
    ("kobold", "poison dart", 12, 8, "dex", 14),
    ("amberite", "shadow shift", 10, 50, "int", 50),
    ("amberite", "Pattern walk", 40, 75, "wis", 50),
    ("yeek", "scream", 15, 15, "wis", 10),
    ("draconian", "breath", 15, 25, "con", 12),
    ("mindflayer", "mind blast", 15, 12, "int", 14),
    ("vampire", "drink blood", 5, 10, "con", 9),
    ("golem", "stone skin", 20, 15, "con", 8),
    ("barbarian", "frenzy", 8, 10, "wis", 9),
    ("klackon", "spit acid", 9, 9, "dex", 14),
    ("nibelung", "sense surroundings", 10, 5, "wis", 10),
    ("imp", "throw fire", 9, 15, "wis", 15),
    ("skeleton", "restore life", 30, 30, "wis", 18),
    ("zombie", "restore life", 30, 30, "wis", 18),
    ("spectre", "howl", 4, 6, "int", 3),
    ("ghoul", "sense life", 30, 10, "wis", 12),
    ("sprite", "sleeping dust", 12, 12, "int", 15),
    ("half-titan", "probe", 35, 20, "str", 12),
]


def arena(race, level, cls="warrior", **options):
    return Arena(f"zangband:{race}", cls, level, **options)


def set_score(room, attribute, score):
    room.hero.attributes[attribute] = score
    room.settle()


def terms(room, name):
    return next((each for each in room.view.powers() if each.record.name == name), None)


def hurts(happened):
    return [(each.element, each.damage) for each in only(events.Hurt, happened) if each.who.id]


@pytest.mark.parametrize(("race", "name", "level", "cost", "attribute", "failure"), LISTED)
def test_level_cost_and_failure(race, name, level, cost, attribute, failure):
    young, room = arena(race, level - 1), arena(race, level)
    assert terms(young, name) is None
    assert f"level {level}" in young.refusal(commands.Cast(name))
    set_score(room, attribute, 3)
    assert (terms(room, name).cost, terms(room, name).failure) == (cost, failure + 5)


@pytest.mark.parametrize(
    ("level", "score", "status", "turns", "failure"),
    [(10, 10, None, 0, 50), (12, 18, None, 0, 39), (10, 27, None, 0, 32), (40, 3, None, 0, 5),
     (10, 10, "fear", 9, 70), (10, 10, "stun", 9, 65), (10, 10, "stun", 60, 75)],
)  # fmt: skip
def test_what_changes_failure(level, score, status, turns, failure):
    room = arena("amberite", level, "mage")
    set_score(room, "int", score)
    if status:
        room.afflict(status, turns)
    assert terms(room, "shadow shift").failure == failure


@pytest.mark.parametrize("mana", [10, 9])
def test_the_price_comes_from_mana_or_else_from_hit_points(mana):
    room, prices = arena("gnome", 20), set()
    for _ in range(60):
        room.hero.hp, room.hero.mana = 100, mana
        bled = [each.damage for each in only(events.Hurt, room.do(commands.Cast("blink")))]
        assert bool(bled) == (room.hero.mana >= mana) == (mana < 10)
        prices.add(sum(bled) or mana - room.hero.mana)
    # A point of mana may come back within the turn.
    assert {6, 7, 8, 9, 10} <= prices <= {6, 7, 8, 9, 10, 5 if mana == 10 else 6}


def test_the_confused_and_the_spent_are_refused():
    room = arena("gnome", 5)
    room.hero.hp, room.hero.mana = 9, 0
    assert room.refusal(commands.Cast("blink"))
    room.hero.mana = 10
    room.afflict("confusion")
    assert "confused" in room.refusal(commands.Cast("blink"))


@pytest.mark.parametrize(
    ("race", "name", "level", "element", "splashes"),
    [("kobold", "poison dart", 12, "poison", False),
     ("mindflayer", "mind blast", 15, "psionic", False),
     ("klackon", "spit acid", 24, "acid", False), ("klackon", "spit acid", 25, "acid", True),
     ("imp", "throw fire", 29, "fire", False), ("imp", "throw fire", 30, "fire", True),
     ("vampire", "drink blood", 5, "nether", False)],
)  # fmt: skip
def test_bolts_do_the_level_in_damage(race, name, level, element, splashes):
    room = arena(race, level)
    room.spawn("giant rat", 3, hp=999, still=True)
    beside = room.spawn("ogre", 3, 1, hp=999, still=True)
    assert (f"angband:{element}", level) in hurts(room.cast(name, aim=room.cell(3)))
    assert (beside.hp < 999) == splashes


def test_drinking_blood_heals_and_feeds():
    room = arena("vampire", 20)
    room.spawn("ogre", hp=999, still=True)
    room.hero.hp, before = 10, room.hero.satiation
    assert events.Changed(events.HERO, "hp", 10) in room.cast("drink blood")
    assert room.hero.satiation - before == pytest.approx(0.12 * 12000, abs=10)


@pytest.mark.parametrize(
    ("cls", "special"),
    [("warrior", "missile shards"), ("ranger", "missile shards"),
     ("high-mage", "mana disenchantment"),
     ("chaos-warrior", "confusion chaos"), ("monk", "confusion sound"), ("priest", "holy"),
     ("mindcrafter", "confusion psionic"), ("rogue", "darkness poison"), ("druid", "")],
)  # fmt: skip
def test_a_draconians_breath_takes_after_its_class(cls, special):
    room, breaths = arena("draconian", 50, f"zangband:{cls}"), Counter()
    for _ in range(60):
        (shot,) = only(events.Projected, room.cast("zangband:dragon-breath", aim=room.cell(1)))
        breaths[shot.element.removeprefix("angband:")] += 1
    assert set(breaths) == {"fire", "cold", *special.split()}
    assert not special or 18 <= breaths["fire"] + breaths["cold"] <= 43


def test_a_breath_does_twice_the_level():
    room = arena("draconian", 15, "druid")
    room.spawn("ogre", 2, hp=999, still=True)
    assert [damage for _, damage in hurts(room.cast("breath"))] == [30]


@pytest.mark.parametrize(
    ("race", "name", "level", "reach"),
    [("gnome", "blink", 5, 15), ("amberite", "shadow shift", 20, 40)],
)
def test_jumps(race, name, level, reach):
    room = arena(race, level)
    room.cast(name)
    assert 1 <= distance(room.hero.cell, room.cell(0)) <= reach
    assert room.has("blindness") == (race == "amberite")


def test_walking_the_pattern_makes_an_amberite_whole():
    room = arena("amberite", 50)
    ailments = ["poison", "blindness", "cut", "hallucination"]
    for each in ailments:
        room.afflict(each, 500)
    room.hero.drained["str"] = 3
    room.hero.best_experience += 100
    room.cast("pattern walk")
    assert not any(map(room.has, ailments)) and not any(room.hero.drained.values())
    assert room.hero.experience == room.hero.best_experience


@pytest.mark.parametrize("race", ["skeleton", "zombie"])
def test_restore_life(race):
    room = arena(race, 30)
    room.hero.best_experience = whole = room.hero.experience + 500
    room.cast("restore life")
    assert room.hero.experience == whole


def test_create_food():
    room = arena("hobbit", 15)
    room.cast("create food")
    assert [(each.kind, each.count) for each in room.pile()] == [("core:bread-ration", 1)]


@pytest.mark.parametrize("race", ["dwarf", "nibelung"])
def test_sense_surroundings_finds_hidden_traps(race):
    room = arena(race, 10)
    room.build("dart trap", 15)
    room.cast("sense surroundings")
    assert room.view.terrain(room.cell(15)).id == "core:dart-trap"


@pytest.mark.parametrize(
    ("race", "name"), [("half-orc", "shake off fear"), ("half-troll", "frenzy")]
)
def test_fear_is_shaken_off(race, name):
    room = arena(race, 10)
    room.afflict("fear")
    room.cast(name)
    assert not room.has("fear")


@pytest.mark.parametrize("race", ["half-troll", "barbarian"])
def test_frenzy_heals_30(race):
    room = arena(race, 10)
    room.hero.hp = 1
    assert events.Changed(events.HERO, "hp", 30) in room.cast("frenzy")
    assert 10 <= room.hero.statuses["core:frenzy"] <= 20


def test_stone_skin():
    room = arena("golem", 20)
    room.cast("stone skin")
    room.wait(29)
    assert (room.hero.sheet["armour"], room.hero.sheet["speed"]) == (24 + 50, 0)
    room.wait(21)
    assert room.hero.sheet["armour"] == 24


@pytest.mark.parametrize(
    ("race", "name", "level", "status", "reaches_all"),
    [("yeek", "scream", 15, "fear", True), ("spectre", "howl", 4, "fear", False),
     ("sprite", "sleeping dust", 24, "sleep", False),
     ("sprite", "sleeping dust", 25, "sleep", True)],
)  # fmt: skip
def test_fright_and_sleep(race, name, level, status, reaches_all):
    room = arena(race, level)
    near, far = room.spawn("ogre", still=True), room.spawn("ogre", -4, still=True)
    room.cast(name)
    assert (room.has(status, near), room.has(status, far)) == (True, reaches_all)


def test_sense_life_passes_over_the_dead():
    room = arena("ghoul", 30)
    living = room.spawn("ogre", 20, still=True)
    room.spawn("kobold zombie", 20, 1, still=True)
    room.cast("sense life")
    assert [each.creature for each in room.view.monsters()] == [living]


def test_probe():
    room = arena("half-titan", 35)
    ogre = room.spawn("ogre", 4, still=True)
    room.cast("probe")
    assert ogre.probed


def mutant(mutation, level):
    room = arena("human", level)
    room.hero.mutations[f"zangband:{mutation}"] = 1
    room.settle()
    return room


def test_hypnotic_gaze():
    room = mutant("hypnotic-gaze", 12)
    jackal = room.spawn("jackal", 2, still=True)
    room.cast("hypnotic gaze")
    assert jackal.ally


def test_a_shriek_hurts_the_near_and_wakes_the_far():
    room = mutant("shrieking", 20)
    room.spawn("ogre", hp=999, still=True)
    far = room.spawn("ogre", 20, still=True)
    far.asleep = True
    assert hurts(room.cast("shriek")) == [("angband:sound", (40 + 1) // 2)]
    assert not far.asleep


def test_polymorph_self_mutates():
    room = mutant("shifting-flesh", 30)
    assert any(only(events.Acquired, room.cast("polymorph self")) for _ in range(20))
