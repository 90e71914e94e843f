"""Every table of figures. The two CSV files hold them as Crawl's spoiler prints them."""

import csv
from pathlib import Path

import pytest
from crawl.heroes import COLOURS, content, hero, sheet

from manyfolk.dice import Stream
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.growth import grow, shown_variant
from manyfolk.rules.skills import points_for


def table(name):
    rows = list(csv.DictReader((Path(__file__).parent / name).read_text().splitlines()))
    return pytest.mark.parametrize("row", rows, ids=lambda row: row.get("colour") or row["species"])


# For levels 2 to 7, which repeat. The poorest three lose 1 more up to level 16.
HP = {
    "----": [-1, 0, -1, -1, 0, -1],
    "---": [-1, 0, -1, 0, -1, 0],
    "--": [0, -1, 0, 0, -1, 0],
    "-": [-1, 0, -1, -1, 0, -1],
    "|": [0, 0, 0, 0, 0, 0],
    "+": [0, 1, 0, 0, 1, 0],
    "++": [1, 0, 1, 0, 1, 0],
    "+++": [1, 0, 1, 1, 0, 1],
    "++++": [1, 1, 1, 1, 1, 1],
    "+++++": [2, 1, 2, 1, 2, 1],
}
MANA = {
    "--": [0, 1, 0, 1, 0, 1],
    "-": [1, 0, 1, 1, 0, 1],
    "|": [1, 1, 1, 1, 1, 1],
    "+": [1, 2, 1, 1, 2, 1],
    "++": [2, 1, 2, 1, 2, 1],
    "+++": [2, 1, 2, 2, 1, 2],
    "++++": [2, 2, 2, 2, 2, 2],
}


def test_there_are_23_species_and_at_least_60_mutations():
    assert sum(each.pack == "crawl" for each in content.species.values()) == 23
    mutations = [each for each in content.mutations.values() if each.pack == "crawl"]
    assert len(mutations) >= 60
    assert all(len(each.tagged & {"good", "bad"}) == 1 for each in mutations)


@table("aptitudes.csv")
def test_aptitudes_set_the_cost_of_skills(row):
    learner = hero(row["colour"] or row["species"])
    skills = list(row)[2:]
    costs = {skill: points_for(content, learner, f"core:{skill}", 1) / 2 for skill in skills}
    assert len(costs) == 34
    assert costs == {skill: int(row[skill]) for skill in skills}


@table("species.csv")
def test_starting_figures(row):
    species, mage = content.species[f"crawl:{row['species']}"], content.classes["zangband:mage"]
    young = hero(row["species"])
    assert species.experience_percent == int(row["experience"])
    assert (young.hp_gains, young.mana_gains) == ([int(row["hp"])], [int(row["mana"])])
    assert species.attributes == {each: int(row[each]) for each in ("str", "int", "dex")}
    total = sum(
        young.attributes[each] - mage.attributes.get(each, 0) for each in species.attributes
    )
    assert total == sum(species.attributes.values()) + int(row["points"])


@table("species.csv")
def test_growth_to_level_50(row):
    grown = hero(row["species"].replace("draconian", "red"), 50)
    formula = content.species[grown.species].hp_gain
    for level in range(2, 51):
        extra = HP[row["hp_pattern"]][(level - 2) % 6]
        extra -= row["hp_pattern"].startswith("--") and level <= 16
        assert formula.value({"level": level, "roll": 5, "is.grey": 0}) == 5 + extra
        low, high = (4, 7) if level <= 12 else (3, 5) if level <= 21 else (2, 3)
        assert low <= grown.hp_gains[level - 1] - extra <= high
    assert grown.mana_gains[1:] == (MANA[row["mana_pattern"]] * 9)[:49]


def attribute_gains(name, seed=0):
    growing, stream = hero(name), Stream(seed)
    gains = ((level, grow(content, growing, level, stream)) for level in range(2, 28))
    return {level: each.attributes[0] for level, each in gains if each.attributes}


@table("species.csv")
def test_attribute_gains(row):
    name, every = row["species"].replace("draconian", "red"), int(row["every"])
    runs = [attribute_gains(name, seed) for seed in range(4)]
    first = 8 if name == "red" else every
    assert list(runs[0]) == (list(range(first, 28, every)) if every else [])
    assert {each for run in runs for each in run.values()} == set(row["raises"].split())


@table("species.csv")
def test_the_body(row):
    name = row["species"].replace("draconian", "red")
    plain, sneak = sheet(name, 3), sheet(name, 3, skills={"stealth": 10})
    assert plain["magic_resistance"] == 3 * int(row["magic_resistance"])
    assert sneak["stealth"] - plain["stealth"] == 10 * int(row["stealth"])
    assert plain["food_per_turn"] == int(row["food"])
    assert plain["movement_delay"] == int(row["delay"])
    assert sheet(name)["evasion"] == 10 + int(row["evasion"])


def test_a_grey_draconian_grows_faster():
    assert list(attribute_gains("grey")) == [4, 7, 9, 12, 15, 18, 21, 24, 27]
    formula = content.species["crawl:draconian"].hp_gain
    gains = [formula.value({"level": level, "roll": 0, "is.grey": 1}) for level in range(6, 11)]
    assert gains == [1, 0, 1, 2, 1]


def test_a_purple_draconian_resists_magic_from_birth():
    assert sheet("purple", 2)["magic_resistance"] == 12


def test_every_colour_occurs_and_is_hidden_until_level_7():
    assert {hero("draconian", seed=seed).variant for seed in range(80)} == set(COLOURS)
    assert shown_variant(content, hero("pale", 6)) is None
    assert shown_variant(content, hero("pale", 7)) == "pale"


@pytest.mark.parametrize("seed", range(8))
def test_a_demonspawn_gains_one_gift_in_each_span_of_levels(seed):
    spawn, stream = make_hero(content, Build("demonspawn", "warrior"), Stream(seed)), Stream(seed)
    levels = [level for level in range(2, 51) if grow(content, spawn, level, stream).gifts]
    spans = [(2, 4), (5, 9), (10, 14), (15, 19), (20, 24), (27, 27)]
    assert all(low <= level <= high for level, (low, high) in zip(levels, spans, strict=True))
    assert len(set(spawn.gifts)) == 6
    assert all("lesser_gift" in content.gifts[each].tagged for each in spawn.gifts[:2])


def test_hooves_are_noisy():
    assert sheet("human")["stealth"] - sheet("human", mutations={"hooves": 1})["stealth"] == 10
