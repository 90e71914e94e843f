"""A sheet that starts from the last one must equal one that starts from nothing."""

import pytest
from arena import Arena
from packs import write_pack

import manyfolk
from manyfolk import Game, commands
from manyfolk.dice import Stream
from manyfolk.rules.creature import Creature
from manyfolk.rules.sheet import fold

FACINGS = [frozenset(tags.split()) for tags in ("", "stab", "spell", "melee auxiliary kick")]
BUILDS = [
    ("crawl:vampire", "warrior"),
    ("merfolk", "rogue"),
    ("naga", "monk"),
    ("demonspawn", "chaos-warrior"),
    ("crawl:draconian", "mage"),
    ("crawl:human", "dungeoncraft:paladin"),
]
PROBES = """
    [stats]
    by_skill.start = "item.skill"
    by_melding.start = "melded.weight"
    by_resistance.start = "share.fire + share.poison + share.cold"
"""


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    return manyfolk.load(write_pack(tmp_path_factory.mktemp("packs"), PROBES))


def meddle(arena, stream):
    content, hero, pick = arena.content, arena.hero, stream.choice
    match stream.below(8):
        case 0 | 1:
            shapes = [each.id for each in content.statuses.values() if each.group]
            hero.statuses[pick(pick([shapes, list(content.statuses)]))] = 9
        case 2:
            hero.statuses.clear()
        case 3:
            hero.skills |= {skill: stream.below(28) for skill in content.skills if pick([0, 1])}
        case 4:
            hero.drained[pick(list(hero.attributes))] = stream.below(4)
            hero.level, hero.satiation = stream.between(10, 20), stream.below(12_000)
        case 5:
            hero.mutations[pick(list(content.mutations))] = 1
        case 6:
            kind = pick([each for each in content.items.values() if each.slot])
            for item in hero.worn:
                item.worn = content.items[item.kind].slot != kind.slot
            hero.items.append(arena.item(kind.id, plus=stream.below(5), worn=True))
        case 7:
            arena.build(pick(["floor", "shallow water", "deep water"]))
    arena.settle()


def from_nothing(content, hero):
    bare = Creature(**{name: getattr(hero, name) for name in Creature.__dataclass_fields__})
    return fold(content, bare)


@pytest.mark.parametrize("build", BUILDS, ids="-".join)
def test_stats_that_are_carried_over_are_those_of_a_fresh_sheet(probed, build):
    arena, stream = Arena(*build, level=20, content=probed), Stream(5, build[0])
    content, hero = arena.content, arena.hero
    for _ in range(40):
        meddle(arena, stream)
        for tags in FACINGS:
            kept, fresh = hero.sheet.also(tags), from_nothing(content, hero).also(tags)
            stats = content.stat_named
            assert {name: kept[name] for name in stats} == {name: fresh[name] for name in stats}


def test_a_worn_item_that_reads_its_age_changes_on_time_and_survives_a_save(tmp_path):
    pack = """
        [items.candle]
        extends = "core:torch"
        ages = { turns = 500 }
        traits.wick.stats.stealth = "item.age / 10"
    """
    content = manyfolk.load(write_pack(tmp_path, pack))
    arena = Arena(content=content)
    arena.do(commands.Equip(arena.give("candle").letter))
    before = arena.hero.sheet["stealth"]
    arena.wait(100)
    assert arena.hero.sheet["stealth"] > before
    arena.game.save(tmp_path / "game.save")
    loaded = Game.load(content, tmp_path / "game.save")
    assert loaded.world.hero.sheet["stealth"] == arena.hero.sheet["stealth"]
