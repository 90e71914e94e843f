"""Joining, serving and leaving the five gods."""

import pytest
from arena import only
from crawl.heroes import amounts, arena, content, share

from manyfolk import Build, Game
from manyfolk.game.arrivals import banish
from manyfolk.game.commands import Cast, Use
from manyfolk.game.events import Hurt

each = pytest.mark.parametrize
GOOD = ["zin", "shining-one", "elyvilon"]


def pray(made, god):
    made.build(f"altar-of-{god}")
    return made.refusal(Use())


def servant(god, piety, name="hill-orc", **changes):
    made = arena(name, 20, **changes)
    assert not pray(made, god)
    made.hero.piety = piety
    made.settle()
    return made


@each(
    ("name", "gods"),
    [
        ("human", [*GOOD, "trog"]), ("hill-orc", [*GOOD, "beogh", "trog"]), ("demigod", []),
        ("demonspawn", ["trog"]), ("ghoul", ["trog"]), ("mummy", ["trog"]), ("vampire", ["trog"]),
    ],
)  # fmt: skip
def test_who_may_join(name, gods):
    for god in [*GOOD, "beogh", "trog"]:
        made = arena(name)
        joined = (None, f"crawl:{god}", 15)
        assert ((pray(made, god), made.hero.patron, made.hero.piety) == joined) == (god in gods)


@each("seed", range(3))
def test_the_town_has_all_five_altars(seed):
    floor = Game.start(content, Build("human", "zangband:warrior"), seed=seed).world.floor
    assert (
        len({each for each in map(floor.palette.__getitem__, floor.tiles) if "altar" in each}) == 5
    )


@each(
    ("old", "new", "angry"),
    [
        ("zin", "elyvilon", False),
        ("zin", "trog", True),
        ("trog", "zin", True),
        ("beogh", "trog", True),
    ],
)
def test_wrath_on_leaving(old, new, angry):
    made = servant(old, 50)
    pray(made, new)
    assert made.hero.patron == f"crawl:{new}"
    assert bool(made.world.floor.monsters) == angry


@each(
    ("god", "piety", "power"),
    [
        ("zin", 30, "recite"), ("zin", 50, "vitalisation"), ("zin", 120, "sanctuary"),
        ("shining-one", 50, "divine-shield"), ("shining-one", 100, "cleansing-flame"),
        ("shining-one", 120, "holy-warrior"), ("elyvilon", 30, "lesser-healing"),
        ("elyvilon", 50, "purification"), ("elyvilon", 75, "greater-healing"),
        ("beogh", 50, "smite"),
        ("beogh", 75, "preach"), ("trog", 30, "trogs-rage"), ("trog", 50, "trogs-hand"),
        ("trog", 100, "brother-in-arms"),
    ],
)  # fmt: skip
def test_powers_open_with_piety_and_work(god, piety, power):
    assert servant(god, piety - 1).refusal(Cast(f"crawl:{power}"))
    made = servant(god, piety, drained={"str": 2})
    orcs = [made.spawn("hill orc", 4, south, hp=500, still=True) for south in range(-3, 4)]
    made.hero.hp = 1
    happened = made.cast(f"crawl:{power}", aim=orcs[0].cell)
    on_hero = made.hero.statuses or amounts(happened, "hp") or amounts(happened, "str")
    monsters = made.world.floor.monsters
    assert on_hero or any(each.ally or each.statuses or each.hp < each.max_hp for each in monsters)


@each(
    ("god", "foe", "pleased"),
    [
        ("trog", "jackal", True),
        ("trog", "human zombie", False),
        ("beogh", "human zombie", True),
        ("shining-one", "human zombie", True),
        ("shining-one", "jackal", False),
        ("elyvilon", "jackal", False),
    ],
)
def test_kills_that_please(god, foe, pleased):
    made = servant(god, 20)
    for _ in range(16):
        victim = made.spawn(foe, hp=1, still=True)
        while victim.hp > 0:
            made.attack()
    assert (made.hero.piety > 22) == pleased


@each(
    ("god", "item", "monster"),
    [
        ("elyvilon", "potion of blood", None), ("shining-one", "scroll of torment", None),
        ("zin", "potion of mutation", None), ("zin", "chunk", "hill orc"),
        ("beogh", "chunk", "hill orc"),
    ],
)  # fmt: skip
def test_things_that_displease(god, item, monster):
    made = servant(god, 60, satiation=2200)
    made.do(Use(made.give(item, **{"monster": monster} if monster else {}).letter))
    assert made.hero.piety <= 55


def test_trog_casts_out_a_spellcaster():
    made = servant("trog", 8)
    made.teach("swiftness")
    made.cast("swiftness")
    assert (made.hero.patron, made.hero.piety) == ("crawl:trog", 3)
    made.cast("swiftness")
    assert made.hero.patron is None


def test_the_shining_one_forbids_stabbing_and_guards_life():
    made = servant("shining-one", 110)
    assert share(made.hero, "negative") == 33
    made.spawn("jackal", hp=500).asleep = True
    made.attack()
    assert made.hero.piety == 108


@each(
    ("god", "power", "item"),
    [("trog", "burn-book", "zangband:arcane-book-1"), ("elyvilon", "break-weapon", "+1 dagger")],
)
def test_offerings(god, power, item):
    made = servant(god, 20)
    made.do(Cast(f"crawl:{power}", chosen=made.give(item).letter))
    assert (made.hero.piety, made.hero.items) == (22, [])


def test_elyvilons_touch_calms_an_animal():
    made = servant("elyvilon", 40)
    jackal = made.spawn("jackal", hp=1, still=True)
    made.cast("calming touch", aim=jackal.cell)
    assert (jackal.peaceful, made.hero.piety) == (True, 41)


def test_zin_feeds_the_starving():
    made = servant("zin", 40, satiation=1010)
    made.wait(5)
    assert made.hero.satiation > 5000


@each(
    ("name", "follower", "low", "high"),
    [("human", False, 13, 28), ("hill-orc", False, 32, 47), ("hill-orc", True, 60, 60)],
)
def test_beogh_avenges_a_third_two_thirds_or_all_of_his_idols(name, follower, low, high):
    made, smitten = servant("beogh", 200) if follower else arena(name, 20), 0
    made.hero.skills["core:evocations"] = 27
    wand = made.give("wand of digging")
    for _ in range(60):
        made.build("orcish-idol", 2)
        wand.charges, made.hero.piety, made.hero.hp = 9, 200 * follower, made.hero.max_hp
        while made.terrain(2).id != "core:floor":
            smitten += bool(only(Hurt, made.do(Use(wand.letter, aim=made.cell(2)))))
        for orc in made.world.floor.monsters[:]:
            banish(made.world, orc)
    assert low <= smitten <= high


@each("gift", [False, True], ids=["the halo", "a demonic gift"])
def test_healing_from_a_kill_goes_by_the_victims_level(gift):
    feaster = arena("demonspawn", 20, gifts=["crawl:death-feaster"])
    made = feaster if gift else servant("shining-one", 30)
    made.hero.hp, zombie = 1, made.spawn("human zombie", level=2, hp=1, still=True)
    while zombie.hp > 0:
        happened = made.attack()
    assert 1 <= amounts(happened, "hp") <= 4
