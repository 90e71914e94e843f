"""Difficulty and experience are computed from a record, and match the published figures."""

import csv
from pathlib import Path

import pytest

from manyfolk.content import load
from manyfolk.dice import Stream
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.ratings import base_level, difficulty, experience, speed_word
from manyfolk.rules.scopes import NOWHERE
from manyfolk.rules.spawning import make_monster

INVENTED = """
[monsters.glass-wasp]
glyph = "a"
level = 3
speed = 18
ac = 3
alignment = 0
attacks = [
  { method = "bite", damage = "2d4" },
  { method = "sting", damage = "3d4", type = "poison_strength" },
]
resists = { poison = "immune" }
conveys = ["poison"]
flags = ["genocidable", "small_group", "flies"]

[monsters.pebble]
glyph = "*"
level = 0

[monsters.dread-knight]
glyph = "@"
level = 12
speed = 20
ac = -2
attacks = [
  { method = "weapon", damage = "4d6" },
  { method = "touch", damage = "1d4", type = "drain_life" },
  { method = "spell", damage = "0d0", type = "mage_spell" },
  { method = "passive", damage = "0d4", type = "cold" },
]
flags = ["strong", "nasty", "large_group"]

[monsters.conger]
glyph = ";"
level = 4
attacks = [{ method = "touch", damage = "0d0", type = "wrap" }]

[monsters.vine]
extends = "conger"
glyph = "F"

[monsters.archfiend]
glyph = "&"
level = 86
attacks = [{ method = "claw", damage = "1d4" }]
"""


@pytest.fixture(scope="module")
def invented(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    (folder / "pack.toml").write_text('id = "mod"\nformat = 1\nrequires = ["nethack"]\n')
    (folder / "monsters.toml").write_text(INVENTED)
    return load(folder)


def ratings(content, monster):
    return difficulty(content, monster), experience(content, monster)


def test_all_382_match_the_published_figures():
    content = load()
    with Path(__file__).with_name("ratings.csv").open() as file:
        published = {
            f"nethack:{row['monster']}": (int(row["difficulty"]), int(row["experience"]))
            for row in csv.DictReader(file)
        }
    computed = {m.id: ratings(content, m) for m in content.monsters.values() if m.pack == "nethack"}
    assert len(published) == 382
    assert computed == published


@pytest.mark.parametrize(
    ("name", "points", "worth"),
    [
        ("glass-wasp", 3 + 7 // 2, 10 + 3 + 3 + 2 * 3 + 5 * 3),
        ("pebble", 0, 1),
        ("dread-knight", 12 + 16 // 2, 145 + 18 + 5 + 18 + 50 + (1 + 2 + 1 + 7 + 3) * 12 + 50),
        ("conger", 4 + 2 // 3 + 1, 17 + 3 + 6 * 4 + 1000),
        ("vine", 4 + 2 // 3 + 1, 17 + 3 + 6 * 4),
        ("archfiend", 40 + 1 // 3 + 1, 1601 + 6 * 40 + 50),
    ],
)
def test_an_invented_monster_is_rated_by_the_same_rules(invented, name, points, worth):
    assert ratings(invented, invented.monsters[f"mod:{name}"]) == (points, worth)


def test_a_level_above_49_stands_for_hit_points():
    content = load()
    demogorgon = content.monsters["nethack:demogorgon"]
    assert (demogorgon.level, base_level(content, demogorgon)) == (106, 50)


@pytest.mark.parametrize(("species", "worth"), [("crawl:human", 1075), ("crawl:merfolk", 75)])
def test_an_eel_is_worth_less_to_one_who_cannot_drown(species, worth):
    content = load()
    hero = make_hero(content, Build(species, "warrior"), Stream(1))
    assert experience(content, content.monsters["nethack:giant-eel"], killer=hero.sheet) == worth


def test_experience_follows_the_actual_level():
    content = load()
    ant = content.monsters["nethack:giant-ant"]
    hero = make_hero(content, Build("crawl:human", "warrior"), Stream(1))
    veteran = make_monster(content, ant, Stream(1), NOWHERE, hero, level=3)
    assert experience(content, ant, veteran.sheet) == 1 + 3 * 3 + 3 + 6 * 3


def test_speeds_have_their_words():
    words = [speed_word(load(), speed) for speed in (3, 9, 12, 15, 24)]
    assert words == ["very slow", "slow", "normal", "fast", "very fast"]
