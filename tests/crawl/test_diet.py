"""Who eats what, and what comes of it."""

import pytest
from arena import only
from crawl.heroes import amounts, arena

from manyfolk.game.commands import Use
from manyfolk.game.events import Changed

each = pytest.mark.parametrize
HUNGRY = 2200


@each(("name", "eaten"), [("human", 30), ("spriggan", 10), ("troll", 90), ("mummy", 0)])
def test_ten_turns_of_hunger(name, eaten):
    made = arena(name)
    made.wait(10)
    assert made.hero.satiation == 6000 - eaten


@each(
    ("name", "takes"),
    [
        ("human", {"bread ration", "meat ration", "potion of porridge", "potion of healing"}),
        ("kobold", {"meat ration", "chunk", "potion of healing"}),
        ("ghoul", {"meat ration", "chunk", "potion of healing"}),
        (
            "troll",
            {"bread ration", "meat ration", "chunk", "potion of porridge", "potion of healing"},
        ),
        ("spriggan", {"bread ration", "potion of porridge", "potion of healing"}),
        ("vampire", {"potion of healing"}),
        ("mummy", set()),
    ],
)
def test_what_a_satiated_hero_will_take(name, takes):
    for meal in "bread ration", "meat ration", "chunk", "potion of porridge", "potion of healing":
        made = arena(name)
        item = made.give(meal, monster="newt") if meal == "chunk" else made.give(meal)
        assert (made.refusal(Use(item.letter)) is None) == (meal in takes), meal


@each(("name", "meal"), [("kobold", "meat ration"), ("spriggan", "bread ration")])
def test_a_strict_diet_gets_more_from_its_own_food(name, meal):
    def fed(species):
        made = arena(species, satiation=HUNGRY)
        made.do(Use(made.give(meal).letter))
        return made.hero.satiation

    assert fed(name) > fed("human") + 1000


def meals(made, count, item, monster):
    """The events of each of many meals, every one taken hungry and well."""
    letter = made.give(item, monster=monster).letter
    stack = next(each for each in made.hero.items if each.letter == letter)
    for _ in range(count):
        stack.count, stack.age, made.hero.satiation = 2, 0, HUNGRY
        made.hero.statuses.clear()
        made.settle()
        yield made.do(Use(letter, "eat"))


@each(
    ("name", "item", "low", "high"),
    [
        ("human", "chunk", 24, 43), ("hill-orc", "chunk", 2, 13), ("kobold", "chunk", 0, 5),
        ("human", "rotten chunk", 100, 100), ("ogre", "rotten chunk", 12, 29),
        ("troll", "rotten chunk", 2, 13), ("ghoul", "rotten chunk", 0, 0),
    ],
)  # fmt: skip
def test_the_percent_of_bad_meat_that_sickens(name, item, low, high):
    made = arena(name)
    sick = sum(made.has("sickness") for _ in meals(made, 150, item, "jackal"))
    assert low <= sick / 1.5 <= high


@each(
    ("name", "level", "safe"),
    [("human", 1, False), ("naga", 1, True), ("green", 7, True), ("ghoul", 1, True)],
)
def test_poisonous_flesh(name, level, safe):
    made = arena(name, level)
    next(meals(made, 1, "chunk", "kobold"))
    assert (made.hero.satiation > 3000, made.has("poison")) == (safe, not safe)


def test_a_kobold_is_sick_for_a_third_as_long():
    made = arena("kobold")
    made.afflict("sickness", 90)
    made.wait(29)
    assert made.has("sickness")
    made.wait()
    assert not made.has("sickness")


@each(
    ("name", "gear", "can"),
    [
        ("troll", [], True),
        ("ghoul", [], True),
        ("ghoul", ["gloves"], False),
        ("vampire", [], False),
        ("human", [], False),
    ],
)
def test_butchering_without_a_blade(name, gear, can):
    made = arena(name, gear=gear)
    made.lay("corpse", monster="jackal")
    assert (made.refusal(Use(0, "butcher")) is None) == can


def test_a_ghoul_is_never_more_than_satiated():
    made = arena("ghoul")
    made.do(Use(made.give("meat ration").letter))
    assert 6980 < made.hero.satiation <= 6999


@each(
    ("item", "heals", "unrots", "strengthens"),
    [("chunk", 80, 67, 0), ("rotten chunk", 100, 80, 20)],
)
def test_flesh_mends_a_ghoul(item, heals, unrots, strengthens):
    made, results = arena("ghoul", 6, rot=500), []
    made.hero.hp, made.hero.drained = 1, {"str": 3}
    for happened in meals(made, 150, item, "newt"):
        results.append([amounts(happened, what) for what in ("hp", "max_hp", "str")])
        made.hero.hp, made.hero.drained = 1, {"str": 3}
    percents = [sum(each > 0 for each in column) / 1.5 for column in zip(*results, strict=True)]
    assert percents == pytest.approx([heals, unrots, strengthens], abs=10)
    assert {healed for healed, _, _ in results} - {0} == set(range(1, 11))


def test_a_ghoul_rots_about_every_400_turns():
    made = arena("ghoul")
    for _ in range(4):
        made.hero.satiation = 6000
        made.wait(1000)
    assert 4 <= made.hero.rot <= 18


@each(
    ("name", "satiation", "rots"),
    [
        ("human", 6000, True),
        ("ghoul", 6000, False),
        ("vampire", 2200, False),
        ("vampire", 6000, True),
    ],
)
def test_rot_from_outside(name, satiation, rots):
    made = arena(name, satiation=satiation)
    made.do(Use(made.give("potion of decay").letter))
    assert made.has("rotting") == rots


@each(("name", "recovers"), [("human", True), ("deep-dwarf", False)])
def test_drained_attributes_come_back_in_time(name, recovers):
    made = arena(name, drained={"int": 5})
    for _ in range(6):
        made.hero.satiation = 6000
        if only(Changed, made.wait(1000)):
            break
    assert (made.hero.drained["int"] < 5) == recovers


def test_spells_do_not_make_a_mummy_hungry():
    made = arena("mummy", 10)
    made.teach("pain")
    made.cast("pain", aim=made.cell(3))
    assert made.hero.satiation == 6000
