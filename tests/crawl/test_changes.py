"""Mutations, shapes, berserk, and the spells and harms that single out a species."""

import pytest
from arena import only
from crawl.heroes import amounts, arena, content, hero, share, sheet, time_of

from manyfolk.dice import Stream
from manyfolk.game.arrivals import banish
from manyfolk.game.commands import Cast, Move, Use, Wait
from manyfolk.game.context import Context
from manyfolk.game.events import Hurt, Struck
from manyfolk.game.grid import Direction
from manyfolk.rules.casting import terms, why_not_learn
from manyfolk.rules.grants import draw_mutation, gain_mutation, lose_mutation

each = pytest.mark.parametrize
SHAPES = [
    "bat-form",
    "spider-form",
    "ice-form",
    "blade-hands",
    "statue-form",
    "dragon-form",
    "lich-form",
]


def can_gain(name, mutation, **changes):
    return bool(
        draw_mutation(content, hero(name, **changes), Stream(1), mutation.replace("-", "_"))
    )


@each(
    ("name", "barred", "open_to"),
    [
        ("human", "stinger big-wings poison-breath", "hooves talons fangs beak"),
        ("naga", "hooves talons big-wings", "stinger poison-breath"),
        ("draconian", "hooves talons poison-breath", "stinger big-wings"),
        ("kenku", "fangs hooves", "horns"),
        ("centaur", "talons slow-metabolism", "fast-metabolism"),
        ("vampire", "beak", "horns"),
        ("halfling", "regeneration fast-metabolism", "slow-metabolism"),
        ("spriggan", "regeneration carnivorous", "robust"),
        ("troll", "slow-metabolism slow-healing", "regeneration"),
    ],
)
def test_bars_on_mutations(name, barred, open_to):
    assert [key for key in f"{barred} {open_to}".split() if can_gain(name, key)] == open_to.split()


@each(("name", "levels"), [("human", 3), ("naga", 2), ("draconian", 0)])
def test_the_limit_on_scales(name, levels):
    mutant, stream = hero(name), Stream(1)
    while drawn := draw_mutation(content, mutant, stream, "covering"):
        gain_mutation(content, mutant, drawn)
    assert sum(mutant.mutations.values()) == levels
    assert can_gain(name, "red-scales")  # as a gift, it needs no luck


@each(("name", "levels"), [("draconian", 0), ("naga", 2), ("ogre", 2), ("troll", 1)])
def test_tough_skin_counts_toward_that_limit_only_for_the_scaled(name, levels):
    mutant, stream = hero(name), Stream(1)
    for _ in range(150):
        if (drawn := draw_mutation(content, mutant, stream, "good")).id == "crawl:tough-skin":
            gain_mutation(content, mutant, drawn)
    assert sum(mutant.mutations.values()) == levels


def test_an_innate_mutation_rises_but_never_falls():
    minotaur = hero("minotaur")
    gain_mutation(content, minotaur, content.mutations["crawl:horns"])
    assert minotaur.sheet["butt_damage"] == 14
    for _ in range(3):
        lose_mutation(content, minotaur, Stream(1))
    assert minotaur.sheet["butt_damage"] == 11


def test_opposites_cancel():
    human = hero("human", mutations={"strong": 2})
    gain_mutation(content, human, content.mutations["crawl:weak"])
    assert human.mutations == {"crawl:strong": 1}


def test_every_mutation_changes_the_hero():
    def traits(body):
        return [trait for _, trait in body.body.held]

    plain = traits(sheet("human"))
    for key, mutation in content.mutations.items():
        if mutation.pack == "crawl":
            made = arena("human", mutations={key[6:]: mutation.levels})
            assert len(traits(made.hero.sheet)) > len(plain), key
            made.spawn("jackal", hp=50)
            assert made.attack(), key


def test_claws_help_a_troll_further():
    assert sheet("troll", mutations={"claws": 2})["base_damage"] == 3 + 5 + 4


def mutating(name, satiation, count):
    """The events of eating or drinking in many mutations, and what took."""
    made, took, happened = arena(name, satiation=satiation), [], []
    potion = made.give("potion of mutation")
    for _ in range(count):
        potion.count, made.hero.satiation = 2, satiation
        made.hero.mutations, made.hero.drained = {}, {}
        made.settle()
        happened.append(made.do(Use(potion.letter)))
        took += [key for key, level in made.hero.mutations.items() for _ in range(level)]
    return happened, took


@each("name", ["ghoul", "vampire"])
def test_the_undead_decay_instead_of_mutating(name):
    happened, took = mutating(name, 2200, 50)
    lost = {
        what: [amounts([e], what) for each in happened for e in each] for what in ("max_hp", "str")
    }
    assert not took
    assert set(lost["max_hp"]) == {0, -1, -2, -3}
    assert set(lost["str"]) == {0, -1}


@each(("satiation", "percent"), [(5000, 33), (8000, 33), (10000, 67), (11500, 100)])
def test_a_fed_vampire_mutates(satiation, percent):
    fed = arena("vampire", satiation=satiation).hero.sheet
    odds = [
        fed.toward(content.mutations[f"crawl:{key}"].tagged)["mutability"]
        for key in ("horns", "weak")
    ]
    assert odds == [percent, 100]
    happened, took = mutating("vampire", satiation, 5)
    assert took
    assert not any(amounts(each, "max_hp") for each in happened)


# --- Shapes ---


@each(
    ("name", "water", "shapes"),
    [
        ("human", False, SHAPES), ("merfolk", False, SHAPES),
        ("merfolk", True, ["bat-form", "dragon-form"]),
        ("vampire", False, ["bat-form"]), ("ghoul", False, []), ("mummy", False, []),
    ],
)  # fmt: skip
def test_who_can_take_which_shape(name, water, shapes):
    taken = []
    for shape in SHAPES:
        made = arena(name)
        made.build("shallow-water" if water else "floor")
        made.afflict(f"crawl:{shape}")
        taken += [shape] * made.has(f"crawl:{shape}")
    assert taken == shapes


@each(
    ("shape", "takes"),
    [("lords-bat", True), ("lords-bear", False), ("lords-warg", False), ("were-form", False)],
)
def test_a_vampire_can_be_forced_into_no_shape_but_a_bat(shape, takes):
    vampire, human = arena("vampire"), arena("human")
    for made in vampire, human:
        made.afflict(shape, 20)
    assert (vampire.has(shape), human.has(shape)) == (takes, True)


@each(
    ("shape", "ac", "evasion", "health", "damage"),
    [
        ("spider-form", 2, 16, 100, 5), ("ice-form", 5 + 1, 8, 120, 12),
        ("blade-hands", 3 + 2 + 1, 10, 100, 18),
        ("statue-form", 17 + 1, 5, 150, 9), ("dragon-form", 7, 2, 160, 42),
        ("lich-form", 3 + 3 + 2 + 1, 10, 100, 9),
    ],
)  # fmt: skip
def test_shapes_and_what_melds(shape, ac, evasion, health, damage):
    attributes = dict.fromkeys(["str", "int", "wis", "dex", "con", "cha"], 12)
    made = arena(
        "human", gear=["flail", "robe", "cloak"], attributes=attributes, mutations={"tough-skin": 3}
    )
    before = made.hero.sheet
    made.afflict(f"crawl:{shape}", 5)
    now = made.hero.sheet
    assert (now["ac"], now["evasion"], now["base_damage"]) == (ac, evasion, damage)
    assert made.hero.hp == made.hero.max_hp == before["max_hp"] * health // 100
    made.wait(6)
    assert (made.hero.sheet["ac"], made.hero.max_hp) == (6, before["max_hp"])


def test_a_statue_is_slow_and_a_dragon_breathes():
    made = arena("human", 30)
    made.afflict("crawl:statue-form")
    assert time_of(made, Wait()) == 15
    made.afflict("crawl:dragon-form")
    assert not made.has("crawl:statue-form")
    assert made.refusal(Cast("breathe fire", aim=made.cell(3))) is None
    assert [share(made.hero, each) for each in ("fire", "cold", "poison")] == [20, 150, 0]


# --- Berserk ---


def test_a_rage_and_its_aftermath():
    made = arena("troll", gear=["amulet of rage"], skills={"evocations": 10})
    before, amulet = made.hero.sheet, made.hero.items[0].letter
    made.do(Use(amulet))
    raging = made.hero.sheet
    assert (made.hero.hp, raging["str"]) == (2 * before["max_hp"], before["str"] + 5)
    assert (raging["damage_bonus"], raging["damage_spread"], raging["stealth"]) == (1, 9, 0)
    assert time_of(made, Wait()) == 5
    fed, start = made.hero.satiation, made.world.turn
    while made.has("berserk"):
        made.wait()
    assert made.world.turn - start < 14  # with nothing to fight
    assert made.hero.hp == before["max_hp"]
    assert made.has("slow")
    assert fed - made.hero.satiation == 700 + 9 * (made.world.turn - start)
    made.do(Use(amulet))
    assert not made.has("berserk")


def test_fighting_keeps_a_rage_going():
    made = arena("human", gear=["dagger"])
    made.spawn("lichen", hp=99999, still=True)
    made.afflict("berserk", 30)
    while made.has("berserk"):
        made.attack()
    assert made.world.turn >= 15


@each(
    ("name", "satiation", "rages"),
    [
        ("ghoul", 6000, False),
        ("mummy", 6000, False),
        ("vampire", 2200, False),
        ("vampire", 6000, False),
        ("vampire", 8000, True),
    ],
)
def test_who_cannot_rage(name, satiation, rages):
    made = arena(name, satiation=satiation)
    made.afflict("berserk", 30)
    assert made.has("berserk") == rages


# --- Spells ---

NOT_FOR_THE_DEAD = {
    "alter-self", "berserker-rage", "blade-hands", "borgnjors-revivification", "cure-poison",
    "deaths-door", "dragon-form", "ice-form", "necromutation", "resist-poison", "spider-form",
    "statue-form", "stoneskin", "symbol-of-torment", "tame-beasts",
}  # fmt: skip


@each(
    ("name", "barred"),
    [
        ("human", set()),
        ("ghoul", NOT_FOR_THE_DEAD),
        ("vampire", NOT_FOR_THE_DEAD),
        (
            "mummy",
            NOT_FOR_THE_DEAD | {"intoxicate", "passwall", "regeneration", "summon-horrible-things"},
        ),
        ("deep-dwarf", {"regeneration"}),
    ],
)
def test_barred_spells(name, barred):
    realms = [
        f"zangband:{each}-realm" for each in ("arcane", "divine", "nature", "shadow", "chaos")
    ]
    mage = hero(name, 50, gifts=realms)
    refused = {key for key, spell in content.spells.items() if why_not_learn(content, mage, spell)}
    assert {key.partition(":")[2] for key in refused} == barred


@each(
    ("name", "satiation", "can"),
    [
        ("human", 6000, True),
        ("mummy", 6000, False),
        ("vampire", 800, False),
        ("vampire", 1300, True),
    ],
)
def test_who_can_read_torment(name, satiation, can):
    made = arena(name, satiation=satiation)
    assert (made.refusal(Use(made.give("scroll of torment").letter)) is None) == can


@each(("level", "percent"), [(12, 100), (13, 133), (25, 133), (26, 177)])
def test_a_mummys_necromancy(level, percent):
    mummy = hero("mummy", level)
    powers = [
        terms(content, mummy, content.spells[f"zangband:{key}"]).power
        for key in ("pain", "swiftness")
    ]
    assert powers == [level * percent // 100, level]


def test_a_draconian_fails_dragon_form_less():
    clever = dict.fromkeys(["str", "int", "wis", "dex", "con", "cha"], 14)
    spell = content.spells["zangband:dragon-form"]
    human, red = (
        terms(content, hero(name, 33, attributes=clever), spell).failure
        for name in ("human", "red")
    )
    assert red == human * 70 // 100 > 0


@each(("name", "low", "high"), [("merfolk", 20, 20), ("human", 2, 13)])
def test_water_elementals_obey_merfolk(name, low, high):
    made, friends = arena(name, 40, skills={"ice magic": 5}), 0
    made.teach("summon water elemental")
    for _ in range(20):
        made.hero.satiation = 6000
        made.cast("summon water elemental")
        for elemental in made.world.floor.monsters[:]:
            friends += elemental.ally
            banish(made.world, elemental)
    assert low <= friends <= high


def test_a_hill_orc_tames_wargs_more_easily():
    sway = content.spells["zangband:tame-beasts"].effects[0]

    def odds(name, beast):
        made = arena(name, 16)
        context = Context(made.world, made.hero, made.spawn(beast, level=5)).but(power=16)
        return sway.when.distribution(context).mean

    # A roll of the power must beat twice the beast's level.
    assert odds("hill-orc", "warg") == pytest.approx(14 / 24)
    assert odds("human", "warg") == odds("hill-orc", "wolf") == pytest.approx(6 / 16)


# --- Harms ---


@each(
    ("name", "satiation", "hurt"),
    [("human", 6000, True), ("ghoul", 6000, False), ("vampire", 11500, False)],
)
def test_curare(name, satiation, hurt):
    made, happened = arena(name, satiation=satiation), []
    made.build("curare-trap", 1)
    for direction in [Direction.EAST, Direction.WEST] * 4:
        happened += made.do(Move(direction))
    assert bool(only(Hurt, happened)) == hurt


@each(
    ("name", "unholy"), [("demonspawn", True), ("ghoul", True), ("vampire", True), ("human", False)]
)
def test_holy_weapons_do_the_unholy_up_to_half_as_much_again(name, unholy):
    made = arena(name, gifts=[])
    made.spawn("aleax")
    happened = made.wait(20)
    extra = sum(each.damage for each in only(Hurt, happened))
    assert bool(extra) == unholy
    assert extra <= sum(each.damage for each in only(Struck, happened)) / 2
