"""Auxiliary attacks, racial gear and piety, played out blow by blow and turn by turn."""

from collections import defaultdict

import pytest
from arena import only
from crawl.heroes import arena, content, time_of
from crawl.test_gods import servant

from manyfolk.game import changes
from manyfolk.game.commands import Drop, Equip, Fire, Move, Throw, Unequip, Use
from manyfolk.game.context import Context
from manyfolk.game.events import HERO, Missed, Struck
from manyfolk.game.floor import UNKNOWN
from manyfolk.game.grid import CELLS, Direction, at, is_inside, span
from manyfolk.game.wounds import harm, wound

each = pytest.mark.parametrize
PLAIN = dict.fromkeys(["str", "int", "wis", "dex", "con", "cha"], 10)


def bout(made, rounds):
    """For each way of attacking, the damage of every hit on a foe with no armour to speak of."""
    made.spawn("lichen", hp=10**6, still=True)
    hits, missed = defaultdict(list), 0
    for _ in range(rounds):
        made.hero.satiation = 6000
        happened = made.attack()
        missed += len(only(Missed, happened))
        for blow in only(Struck, happened):
            assert blow.attacker == HERO
            hits[content.attack_methods[blow.method].name].append(blow.damage)
    return hits, missed


@each(
    ("name", "percent", "bases"),
    [
        ("centaur", 50, {"kick": 10}), ("kenku", 50 + 33, {"kick": 8, "butt": 6}),
        ("minotaur", 33, {"butt": 11}), ("red", 25, {"tail slap": 6}),
        ("grey", 25, {"tail slap": 12}),
    ],
)  # fmt: skip
def test_a_body_adds_its_blows_to_a_fight(name, percent, bases):
    hits, missed = bout(arena(name, 7, attributes=dict(PLAIN)), 400)
    extra = sum(map(len, hits.values())) + missed - 400
    assert extra / 4 == pytest.approx(percent, abs=8)
    assert {method: max(hits[method]) - min(hits[method]) + 1 for method in bases} == bases


def test_a_master_kicks_butts_and_punches_but_a_novice_does_not():
    extras = {"kick", "butt", "punch"}
    assert extras <= bout(arena("human", skills={"unarmed combat": 20}), 60)[0].keys()
    assert extras.isdisjoint(bout(arena("human"), 60)[0])


@each(
    ("name", "weapon", "most"),
    [
        ("mountain-dwarf", "dwarven dagger", 2), ("hill-orc", "orcish dagger", 1),
        ("demonspawn", "demon whip", 2), ("mountain-dwarf", "orcish dagger", 0),
    ],
)  # fmt: skip
def test_a_peoples_own_weapon_hits_harder(name, weapon, most):
    def hardest(species):
        hits, _ = bout(arena(species, gear=[weapon], attributes=dict(PLAIN)), 300)
        return max(max(damages) for damages in hits.values())

    assert hardest(name) - hardest("human") == most


@each(("name", "make"), [("mountain-dwarf", "dwarven"), ("hill-orc", "orcish")])
def test_a_peoples_own_weapon_is_thrown_a_point_harder(name, make):
    def softest(species):
        made = arena(species, attributes=dict(PLAIN))
        foe, happened = made.spawn("lichen", 2, hp=10**6, still=True), []
        for _ in range(40):
            happened += made.do(Throw(made.give(f"{make} dagger").letter, foe.cell))
        return min(blow.damage for blow in only(Struck, happened))

    assert softest(name) - softest("human") == 1


def faces_that_hit(made, act):
    """How many faces of the d20 hit, found by loading the die."""
    hits = 0
    for face in range(20):
        made.world.stream.random = lambda face=face: (face + 0.5) / 20
        made.hero.satiation = 6000
        hits += isinstance(only(Struck | Missed, act())[0], Struck)
    return hits


@each(
    ("name", "launcher", "missile", "accuracy"),
    [("high-elf", "elven bow", "arrow", 2), ("mountain-dwarf", "dwarven crossbow", "bolt", 1)],
)
def test_a_peoples_own_launcher_is_truer_and_a_point_harder(name, launcher, missile, accuracy):
    def figures(species):
        made = arena(species, attributes=dict(PLAIN), gear=[launcher])
        foe = made.spawn("soldier ant", 2, hp=10**6, still=True)
        made.give(missile, count=20)
        faces = faces_that_hit(made, lambda: made.do(Fire(foe.cell)))
        return faces, min(blow.damage for blow in only(Struck, made.events))

    (faces, damage), (plain_faces, plain_damage) = figures(name), figures("human")
    assert (faces - plain_faces, damage - plain_damage) == (accuracy, 1)


def test_an_elven_blade_is_one_or_two_truer_in_an_elfs_hand():
    def faces(species):
        made = arena(species, attributes=dict(PLAIN), gear=["elven dagger"])
        made.spawn("soldier ant", hp=10**6, still=True)
        return faces_that_hit(made, made.attack)

    assert faces("high-elf") - faces("human") in (1, 2)


@each(
    ("name", "armour", "ac"),
    [
        ("human", "plate mail", 10), ("human", "dwarven plate mail", 11),
        ("mountain-dwarf", "dwarven plate mail", 12), ("hill-orc", "orcish plate mail", 11),
        ("human", "orcish plate mail", 10),
    ],
)  # fmt: skip
def test_putting_on_racial_armour(name, armour, ac):
    made = arena(name)
    made.do(Equip(made.give(armour).letter))
    assert made.hero.sheet["ac"] == ac


@each(("name", "skin"), [("naga", 0), ("centaur", 3)])
@each("skill", [0, 15, 27])
def test_a_deformed_body_gets_half_from_its_armour_at_any_skill(name, skin, skill):
    def worn(species):
        made = arena(species, skills={"armour": skill})
        made.do(Equip(made.give("plate mail").letter))
        return made.hero.sheet["ac"]

    assert worn(name) - skin == worn("human") // 2


@each(("name", "can"), [("ogre", True), ("troll", True), ("minotaur", False)])
def test_who_can_throw_a_large_rock(name, can):
    made = arena(name)
    assert (made.refusal(Throw(made.give("large rock").letter, made.cell(2))) is None) == can


@each(("name", "percent"), [("human", 50), ("hill-orc", 60), ("deep-dwarf", 60), ("troll", 80)])
def test_how_often_an_evoked_rage_comes(name, percent):
    rages = 0
    for face in range(10):
        made = arena(name, gear=["amulet of rage"])
        made.world.stream.random = lambda face=face: (face + 0.5) / 10
        made.do(Use(made.hero.items[0].letter))
        rages += made.has("berserk")
    assert 10 * rages == percent


@each(("name", "reach", "percent"), [("minotaur", 40, 75), ("human", 25, 55)])
def test_what_is_remembered_of_a_labyrinth(name, reach, percent):
    made = arena(name)
    floor = made.world.floor
    floor.plan = made.hero.place = "core:labyrinth"
    changes.put(made.world, made.hero, at(2, 18))
    made.settle()
    made.afflict("lost")
    floor.known[:] = floor.tiles
    made.wait(20)
    kept = defaultdict(list)
    for cell in filter(is_inside, range(CELLS)):
        away = span(made.hero.cell, cell)
        kept[(2 * away > reach) + (away > reach)].append(floor.known[cell] != UNKNOWN)
    shares = [100 * sum(kept[ring]) / len(kept[ring]) for ring in range(3)]
    assert shares == pytest.approx([100, percent, 0], abs=6)


@each(("level", "most"), [(1, 2), (9, 5)])
def test_a_deep_dwarf_shaves_each_wound(level, most):
    made = arena("deep-dwarf", level)
    lost = {20 - harm(Context(made.world, made.hero), 20, None) for _ in range(50)}
    assert lost == set(range(1, most + 1))


def test_a_berserker_keeps_to_its_weapon():
    made = arena("human", gear=["great sword"])
    sword = made.hero.items[0].letter
    dagger, shield, cloak = (made.give(name).letter for name in ("dagger", "shield", "cloak"))
    made.afflict("berserk", 20)
    for command in Equip(dagger), Equip(shield), Unequip(sword), Drop(sword):
        assert "berserk" in made.refusal(command)
    made.do(Equip(cloak))
    assert made.hero.items[0].worn
    made.wait(30)
    made.do(Equip(dagger))


def test_water_adds_a_quarter_to_a_merfolks_evasion_without_limit():
    made = arena("merfolk", 27, skills={"dodging": 27}, gear=["+20 ring of evasion"])
    dry = made.hero.sheet["evasion"]
    made.build("deep-water", 1)
    made.do(Move(Direction.EAST))
    assert made.hero.sheet["evasion"] - dry == dry // 4 > 9


@each(("shape", "kept"), [("spider-form", False), ("blade-hands", False), ("dragon-form", True)])
def test_water_gives_a_merfolk_its_own_shape_back(shape, kept):
    made = arena("merfolk")
    made.afflict(f"crawl:{shape}", 50)
    made.build("shallow-water", 1)
    made.do(Move(Direction.EAST))
    made.wait()
    assert made.has(f"crawl:{shape}") == kept


def test_flight_adds_nine_at_most_to_a_kenkus_evasion():
    made = arena("kenku", 27, skills={"dodging": 27}, gear=["+40 ring of evasion"])
    grounded = made.hero.sheet["evasion"]
    made.cast("fly")
    assert made.hero.sheet["evasion"] - grounded == 9 < grounded // 5


@each(("turns", "sinks"), [(0, False), (3, True)])
def test_a_paralysed_kenku_falls_into_lava(turns, sinks):
    made = arena("kenku", 15)
    made.cast("fly")
    made.build("lava")
    if turns:
        made.afflict("paralysis", turns)
    assert ("into the lava" in made.said(made.wait())) == sinks


@each(("monster", "turns"), [("newt", 2), ("mastodon", 4)])
def test_a_bigger_corpse_takes_longer_to_drain(monster, turns):
    made = arena("vampire", satiation=3000)
    made.lay("corpse", monster=monster)
    assert time_of(made, Use(0, "drain")) == 10 * turns


@each(("satiation", "fed", "poisoned"), [(1200, 1000, False), (2500, 750, True)])
def test_a_vampire_that_slakes_its_thirst_on_poisonous_blood_is_poisoned(satiation, fed, poisoned):
    made = arena("vampire", satiation=satiation)
    made.lay("corpse", monster="kobold")
    made.do(Use(0, "drain"))
    assert made.hero.satiation - satiation == pytest.approx(fed, abs=10)
    assert made.has("poison") == poisoned


@each(
    ("god", "period", "sign"),
    [
        ("zin", 240, 1), ("shining-one", 300, 1), ("elyvilon", 400, 1),
        ("beogh", 320, -1), ("trog", 280, -1),
    ],
)  # fmt: skip
def test_piety_grows_or_fades_with_time(god, period, sign):
    made = servant(god, 100, "hill-orc", satiation=12000)
    made.wait(6 * period)
    assert 2 <= (made.hero.piety - 100) * sign <= 12


def test_piety_stops_at_200():
    made = servant("elyvilon", 199)
    made.cast("break a weapon", chosen=made.give("+5 dagger").letter)
    assert made.hero.piety == 200


@each(
    ("god", "piety", "low", "high"),
    [
        ("zin", 200, 25, 55), ("shining-one", 200, 25, 55), ("elyvilon", 100, 10, 30),
        ("beogh", 200, 25, 55), ("elyvilon", 29, 0, 0), ("trog", 200, 0, 0),
    ],
)  # fmt: skip
def test_how_many_of_200_killing_blows_a_god_turns_aside(god, piety, low, high):
    made, spared = servant(god, piety), 0
    for _ in range(200):
        made.hero.hp, made.world.state.outcome = 1, None
        wound(Context(made.world, made.hero), 50)
        spared += made.hero.hp > 0
        assert (made.hero.hp > 0) == (made.game.outcome is None)
    assert low <= spared <= high


def test_a_life_is_saved_in_a_real_fight():
    def spared(seed):
        made = servant("zin", 200, seed=seed)
        made.spawn("soldier ant")
        made.hero.hp = 1
        return "turns the killing blow aside" in made.said(made.wait(5))

    assert any(map(spared, range(30)))
