"""Who appears, where, how often and at what level."""

from collections import Counter
from types import SimpleNamespace

import pytest

from manyfolk.content import load
from manyfolk.content.variables import word
from manyfolk.dice import Stream
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.blows import attack_type
from manyfolk.rules.ratings import difficulty
from manyfolk.rules.spawning import make_monster, spawn_weights

# One delivers mail from outside the game, and the other is a part of a monster.
NO_PLACE_HERE = {"nethack:mail-daemon", "nethack:long-worm-tail"}
COMMON_ELEMENTS = """acid electricity fire cold poison light darkness confusion nether nexus sound
shards chaos disenchantment time plasma inertia gravity water mana disintegration""".split()  # noqa: SIM905


def weights(content, depth, hero_level, alignment=None):
    found = spawn_weights(content, depth, hero_level, alignment)
    return {monster.id: weight for monster, weight in found.items()}


def usual(depth):
    """The weights for a hero of the level that is usual on a floor."""
    return spawn_weights(load(), depth, max(1, depth * 8 // 5), None)


@pytest.fixture(scope="module")
def nethack_range(tmp_path_factory):
    """NetHack lets weak monsters linger three times as deep. Its printed totals assume that."""
    folder = tmp_path_factory.mktemp("pack")
    (folder / "pack.toml").write_text('id = "mod"\nformat = 1\n')
    (folder / "rules.toml").write_text(
        "[rulebook.monsters]\n"
        'fits = "difficulty >= depth / 6 and difficulty <= (depth + hero_level) / 2"\n'
    )
    return load(folder)


def test_the_first_floor_has_nethacks_nine():
    assert {word(name): weight for name, weight in weights(load(), 1, 1).items()} == {
        "jackal": 3, "fox": 1, "kobold": 1, "goblin": 2, "sewer_rat": 1,
        "grid_bug": 3, "lichen": 4, "kobold_zombie": 1, "newt": 5,
    }  # fmt: skip


@pytest.mark.parametrize(("alignment", "kinds", "total"), [(None, 172, 290), (1, 179, 628)])
def test_alignment_shifts_the_weights(nethack_range, alignment, kinds, total):
    found = weights(nethack_range, 10, 8, alignment)
    assert (len(found), sum(found.values())) == (kinds, total)


def test_the_last_third_has_its_own_monsters():
    above, below = weights(load(), 20, 32), weights(load(), 21, 32)
    assert "nethack:balrog" in below.keys() - above.keys()
    assert {"nethack:angel", "nethack:titan"} <= above.keys() - below.keys()


def test_every_monster_has_a_way_to_appear():
    content = load()
    met = {monster.id for depth in range(1, 31) for monster in usual(depth)}
    met |= {each for lair in content.lairs.values() for each in (*lair.leaders, *lair.monsters)}
    assert content.monsters.keys() - met == NO_PLACE_HERE


def test_no_floor_is_short_of_kinds():
    assert min(len(usual(depth)) for depth in range(4, 31)) >= 60


def test_the_depths_pack_brings_every_common_element_into_play():
    content = load()
    deep = [monster for monster in content.monsters.values() if monster.pack == "depths"]
    types = [attack_type(content, attack.type) for each in deep for attack in each.attacks]
    assert len(deep) >= 50
    assert min(difficulty(content, monster) for monster in deep) >= 15
    assert {word(each.projected or each.element or "") for each in types} >= set(COMMON_ELEMENTS)


@pytest.mark.parametrize(
    ("name", "depth", "hero_level", "level"),
    [
        ("soldier-ant", 2, 1, 2),  # shallower than its level
        ("troll", 17, 7, 9),  # one more for each five floors
        ("troll", 7, 15, 9),  # and for each four of the hero's levels
        ("troll", 30, 50, 10),  # but never more than half again
        ("demogorgon", 1, 1, 50),
    ],
)
def test_level_comes_from_depth_and_the_hero(name, depth, hero_level, level):
    content = load()
    hero = make_hero(content, Build("crawl:human", "warrior", hero_level), Stream(1))
    floor = SimpleNamespace(depth=depth, turn=0)
    made = make_monster(content, content.monsters[f"nethack:{name}"], Stream(1), floor, hero)
    assert made.level == level


def test_all_of_nethacks_methods_and_types_are_in_use():
    monsters = [monster for monster in load().monsters.values() if monster.pack == "nethack"]
    attacks = [attack for monster in monsters for attack in monster.attacks]
    assert len(Counter(attack.method for attack in attacks)) == 17
    assert len(Counter(attack.type for attack in attacks)) == 46
