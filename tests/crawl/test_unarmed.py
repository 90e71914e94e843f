"""Auxiliary attacks and claws, read off the blows that the game rolls."""

import pytest
from crawl.heroes import content, sheet

from manyfolk.rules.blows import blows
from manyfolk.rules.sheet import shared_sheet

each = pytest.mark.parametrize
FOE = shared_sheet(content, "nethack:jackal", 0, (), None)
MASTER = {"unarmed combat": 20}


def extras(attacker):
    """For each auxiliary attack, its percent chance and its base damage."""
    return {
        blow.method.name: (
            blow.tried.value({"distance": 1}),
            blow.forms[0].amount.distribution().max + 1,
        )
        for blow in blows(content, attacker, FOE)
        if "auxiliary" in blow.sheet.using
    }


@each(
    ("name", "level", "expected"),
    [
        ("human", 1, {}),
        ("centaur", 1, {"kick": (50, 10)}),
        ("kenku", 1, {"kick": (50, 8), "butt": (33, 6)}),
        ("minotaur", 1, {"butt": (33, 11)}),
        ("red", 7, {"tail slap": (25, 6)}),
        ("grey", 6, {"tail slap": (25, 6)}),
        ("grey", 7, {"tail slap": (25, 12)}),
        ("vampire", 1, {}),
    ],
)
def test_what_the_body_adds_without_skill(name, level, expected):
    assert extras(sheet(name, level)) == expected


@each(
    ("name", "expected"),
    [
        ("human", {"kick": 25, "butt": 25, "punch": 50}),
        ("centaur", {"kick": 62, "butt": 25, "punch": 50}),  # 25%, and half of the rest
        ("minotaur", {"kick": 25, "butt": 50, "punch": 50}),  # 25%, and a third of the rest
        ("red", {"kick": 16, "butt": 17, "tail slap": 37, "punch": 50}),  # 17%, and a quarter
        ("naga", {"butt": 50, "punch": 50}),
        ("vampire", {"bite": 83, "punch": 17}),
    ],
)
def test_what_a_master_earns(name, expected):
    assert {
        key: chance for key, (chance, _) in extras(sheet(name, skills=MASTER)).items()
    } == expected


def test_each_level_of_skill_earns_five_percent_unless_hindered():
    assert sheet("human", skills={"unarmed combat": 7})["auxiliary_chance"] == 35
    assert sheet("human", skills=MASTER, gear=["leather armour"])["auxiliary_chance"] == 100
    assert 0 < sheet("human", skills=MASTER, gear=["plate mail"])["auxiliary_chance"] < 50
    assert extras(sheet("centaur", skills=MASTER, burden=1)) == {"kick": (50, 10)}


def test_a_punch_needs_a_free_hand():
    assert "punch" not in extras(sheet("human", skills=MASTER, gear=["buckler"]))


@each(("gear", "damage"), [([], 10), (["helmet"], 10), (["visored helmet"], 4)])
def test_a_visor_blunts_a_vampires_bite(gear, damage):
    assert extras(sheet("vampire", skills=MASTER, gear=gear))["bite"][1] == damage


def test_horns_and_a_beak_do_not_add_up():
    assert extras(sheet("kenku", mutations={"horns": 1}))["butt"] == (33, 8)


@each(
    ("name", "gear", "accuracy", "damage"),
    [("troll", [], 2, 5), ("ghoul", [], 2, 2), ("ghoul", ["gloves"], 0, 0), ("vampire", [], 1, 0)],
)
def test_claws(name, gear, accuracy, damage):
    same = dict.fromkeys(["str", "int", "wis", "dex", "con", "cha"], 10)
    clawed, human = sheet(name, gear=gear, attributes=same), sheet("human", attributes=same)
    assert clawed["accuracy"] - human["accuracy"] == accuracy
    assert clawed["base_damage"] - human["base_damage"] == damage
