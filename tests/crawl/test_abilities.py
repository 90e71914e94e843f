"""Breaths, flight, swimming and the other things that a species can do, in play."""

import pytest
from arena import only
from crawl.heroes import amounts, arena, content, hero, refresh, sheet, time_of

from manyfolk.game.commands import Cast, Move, Stairs, Use, Wait
from manyfolk.game.events import Hurt, Projected, Struck
from manyfolk.game.grid import Direction
from manyfolk.rules.blows import blows
from manyfolk.rules.casting import known_powers

each = pytest.mark.parametrize
EAST = Move(Direction.EAST)


def powers(creature):
    return {terms.record.id[6:]: terms for terms in known_powers(content, creature)}


# At level 12: the range, accuracy, number and sides of dice, and percent success.
BREATHS = [
    ("red", "breathe-fire", "fire", 6, 10, 3, 8, 82),
    ("white", "breathe-frost", "cold", 6, 10, 3, 8, 82),
    ("green", "breathe-poison", "venom", 7, 8, 3, 4, 82),
    ("yellow", "breathe-acid", "acid", 7, 7, 3, 5, 82),
    ("black", "breathe-lightning", "electricity", 8, 7, 1, 24, 82),
    ("purple", "breathe-power", "missile", 8, 9, 3, 7, 82),
    ("mottled", "breathe-sticky-flame", "sticky-flame", 5, 12, 2, 4, 82),
    ("pale", "breathe-steam", "steam", 7, 11, 3, 6, 92),
    ("naga", "spit-poison", "venom", 6, 9, 1, 15, 92),
]


@each(("name", "power", "element", "reach", "accuracy", "dice", "sides", "success"), BREATHS)
def test_breaths(name, power, element, reach, accuracy, dice, sides, success):
    made = arena(name, 12)
    terms = powers(made.hero)[power]
    bolt = terms.record.effects[0]
    roll = bolt.amount.distribution(terms.sheet)
    assert (roll.min, roll.max, bolt.accuracy.value(terms.sheet)) == (dice, dice * sides, accuracy)
    assert 100 - terms.failure == success

    flown = only(Projected, made.cast(power, aim=made.cell(9)))[0]
    assert (flown.element.partition(":")[2], len(flown.cells)) == (element, reach)

    foe, hurts = made.spawn("jackal", 2, hp=9999, still=True), []
    for _ in range(8):
        refresh(made, foe)
        hurts += only(Hurt, made.cast(power, aim=foe.cell))[:1]
    assert hurts
    assert all(dice <= each.damage <= dice * sides for each in hurts)


def test_a_breath_comes_at_level_7_to_all_but_the_grey():
    assert [list(powers(hero("red", level))) for level in (6, 7)] == [[], ["breathe-fire"]]
    assert not powers(hero("grey", 27))


def test_breath_returns_after_3_to_7_turns_but_acid_at_once():
    red, waits = arena("red", 30), set()
    for _ in range(40):
        red.cast("breathe fire", aim=red.cell(3))
        turns = 1
        while red.refusal(Cast("breathe fire", aim=red.cell(3))):
            turns += 1
            red.wait()
        waits.add(turns)
        refresh(red)
    assert waits == {3, 4, 5, 6, 7}
    yellow = arena("yellow", 30)
    assert [yellow.refusal(Cast("breathe acid", aim=yellow.cell(3))) for _ in range(3)] == [
        None
    ] * 3


def test_a_potion_of_restore_abilities_returns_the_breath():
    naga = arena("naga", 20)
    potion = naga.give("potion of restore abilities")
    naga.cast("spit poison", aim=naga.cell(3))
    naga.do(Use(potion.letter))
    assert naga.refusal(Cast("spit poison", aim=naga.cell(3))) is None


@each(("name", "power", "status", "share"), [
    ("naga", "spit poison", "poison", 0.66),
    ("mottled", "breathe sticky flame", "burning", 5 / 7),  # 0 to 6 turns, and one has passed
])  # fmt: skip
def test_what_clings(name, power, status, share):
    made, clung = arena(name, 30), []
    foe = made.spawn("jackal", 2, hp=99999, still=True)
    for _ in range(120):
        refresh(made, foe)
        if only(Hurt, made.cast(power, aim=foe.cell)):
            clung.append(made.has(status, foe))
    assert sum(clung) / len(clung) == pytest.approx(share, abs=0.12)


@each(("name", "keeps"), [("naga", True), ("green", True), ("red", False)])
def test_spit_is_kept_in_spider_form(name, keeps):
    made = arena(name, 20)
    made.afflict("crawl:spider-form")
    usable = [key for key, terms in powers(made.hero).items() if not terms.refusal]
    assert [key for key in usable if key != "end-shape"] == ["spit-poison"] * keeps


# --- Deep Dwarf and Mummy ---


def test_sensing_surroundings():
    made = arena("deep-dwarf", 5)
    terms = powers(made.hero)["sense-surroundings"]
    detect = terms.record.effects[0]
    radius, share = detect.radius.distribution(terms.sheet), detect.share.distribution(terms.sheet)
    assert (terms.failure, radius.min, radius.max, share.min, share.max) == (15, 5, 53, 42, 50)
    before = sum(map(bool, made.world.floor.known))
    made.cast("sense surroundings")
    assert sum(map(bool, made.world.floor.known)) > before


def test_recharging_costs_a_point_of_mana_only_when_it_works():
    made = arena("deep-dwarf", 2)
    wand, failures = made.give("wand of healing", charges=0), 0
    assert powers(made.hero)["device-recharging"].failure == 41
    for _ in range(12):
        wand.charges, made.hero.lost_mana = 0, 0
        made.settle()
        made.do(Cast("device recharging", chosen=wand.letter))
        assert made.hero.lost_mana == bool(wand.charges)
        failures += not wand.charges
    assert 0 < failures < 12


def test_recharging_works_on_a_weapon_of_electrocution_up_to_a_point():
    made = arena("deep-dwarf", 25)
    mace = made.give("+3 mace of electrocution")
    for _ in range(2):
        made.attempt(Cast("device recharging", chosen=mace.letter))
    assert (mace.plus, made.hero.lost_mana) == (4, 1)


@each(("name", "lost"), [("human", 1), ("deep-dwarf", 0), ("ghoul", 0)])
def test_the_price_of_pain(name, lost):
    made = arena(name, 10)
    made.teach("pain")
    assert sum(e.damage for e in only(Hurt, made.cast("pain", aim=made.cell(3)))) == lost


def test_a_mummy_restores_itself_from_level_13():
    assert not powers(hero("mummy", 12))
    made = arena("mummy", 13, rot=120, drained={"str": 2, "int": 3})
    made.do(Cast("self restoration"))
    assert (made.hero.rot, sum(made.hero.drained.values()), made.hero.lost_mana) == (20, 0, 1)


# --- Getting about ---


@each(
    ("name", "step", "stairs"),
    [("human", 10, 10), ("spriggan", 6, 6), ("naga", 14, 14), ("centaur", 7, 15)],
)
def test_only_movement_is_faster_or_slower(name, step, stairs):
    made = arena(name)
    assert (time_of(made, EAST), time_of(made, Wait())) == (step, 10)
    made.build("stairs-down", 1)
    assert time_of(made, Stairs()) == stairs


def test_kenku_flight():
    assert not powers(hero("kenku", 4))
    made = arena("kenku", 5, skills={"dodging": 10})
    walking = made.hero.sheet
    made.build("lava", 1)
    assert made.refusal(EAST)
    assert powers(made.hero)["fly"].failure == 30
    made.cast("fly")
    flying = made.hero.sheet
    assert 24 <= made.hero.statuses["core:flight"] <= 62
    assert (flying["capacity"] - walking["capacity"], flying["stealth"] - walking["stealth"]) == (
        1000,
        10,
    )
    assert flying["evasion"] == walking["evasion"] * 120 // 100
    assert time_of(made, EAST) == 9
    assert not only(Hurt, made.wait(3))
    made.afflict("paralysis", 2)
    assert only(Hurt, made.wait())


def test_only_a_light_kenku_flies_faster():
    assert sheet("kenku", statuses=["flight"], burden=1)["movement_delay"] == 11
    assert sheet("human", statuses=["flight"])["movement_delay"] == 10
    assert sheet("kenku", statuses=["flight", "swift"])["movement_delay"] == 6


def test_a_kenku_of_level_15_flies_until_it_lands():
    made = arena("kenku", 15)
    made.cast("fly")
    made.wait(200)
    assert made.has("flight")
    made.do(Cast("land"))
    assert not made.has("flight")


def in_water(name, depth="deep", **changes):
    made = arena(name, **changes)
    dry = made.hero.sheet
    for east in range(3):
        made.build(f"{depth}-water", east)
    return made, dry


def test_merfolk_swim():
    made, dry = in_water("merfolk", gear=["boots"])
    wet = made.hero.sheet
    assert (dry["ac"], wet["ac"], wet["stealth"] - dry["stealth"]) == (1, 0, 50)
    assert (dry["evasion"], wet["evasion"], dry["tail_chance"], wet["tail_chance"]) == (
        10,
        12,
        0,
        25,
    )
    assert time_of(made, EAST) == 6
    assert not only(Hurt, made.wait(5))
    made.do(Move(Direction.NORTH))
    assert made.hero.sheet["ac"] == 1


def test_heavy_armour_hampers_a_swimmer():
    deep, dry = in_water("merfolk", gear=["plate mail"])
    shallow, _ = in_water("merfolk", "shallow", gear=["plate mail"])
    assert deep.hero.sheet["evasion"] == dry["evasion"] + 1
    assert (
        deep.hero.sheet["hindrance"] == 2 * dry["hindrance"] == 2 * shallow.hero.sheet["hindrance"]
    )


@each(("foe", "accuracy", "percent"), [("jackal", 5, 200), ("piranha", 0, 100)])
def test_a_swimmer_has_the_better_of_a_wader(foe, accuracy, percent):
    made, dry = in_water("merfolk", "shallow")
    strike, tail = blows(content, made.hero.sheet, made.spawn(foe).sheet)
    assert strike.sheet["accuracy"] - dry["accuracy"] == accuracy
    assert strike.sheet["damage_percent"] == tail.sheet["damage_percent"] == percent


@each(("name", "percent"), [("human", 200), ("naga", 100), ("merfolk", 100)])
def test_a_naga_counts_as_a_swimmer_in_a_fight(name, percent):
    made, _ = in_water(name, "shallow")
    bite = blows(content, made.spawn("piranha").sheet, made.hero.sheet)[0]
    assert bite.sheet["damage_percent"] == percent


def test_a_centaur_kicks_with_half_its_attacks():
    made = arena("centaur", 30, gear=["dagger"])
    made.spawn("lichen", hp=99999, still=True)
    methods = [e.method for _ in range(150) for e in only(Struck, made.attack())]
    assert 50 < methods.count("core:kick") < 90


@each("power", [key for key, each in content.powers.items() if "demonic_power" in each.tagged])
def test_every_demonic_power_does_something(power):
    gift = next(g for g in content.gifts.values() for t in g.traits.values() if power in t.powers)
    made = arena("demonspawn", 40, gifts=[gift.id])
    foe = made.spawn("imp" if "command" in power else "jackal", 3, hp=5000, still=True)
    made.lay("corpse", -1, monster="jackal")
    gained = 0
    for _ in range(6):
        made.hero.mana = 20
        gained += amounts(made.attempt(Cast(power, aim=foe.cell)), "mana")
    assert foe.hp < 5000 or gained or any(each.ally for each in made.world.floor.monsters)
