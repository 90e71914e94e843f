"""What singles out a species, as it comes from a monster's hand."""

from itertools import compress

import pytest
from arena import only
from crawl.heroes import arena

from manyfolk.dice import Stream
from manyfolk.game.commands import Wait
from manyfolk.game.events import Hurt, Struck

each = pytest.mark.parametrize


def assault(made, foe, turns, face=None):
    """The events of standing beside a foe. With a `face`, every die rolls that share of its top."""
    monster, satiation, happened = made.spawn(foe), made.hero.satiation, []
    if face:
        made.world.stream.random = lambda: face
    for _ in range(turns):
        made.hero.hp, made.hero.satiation = made.hero.max_hp, satiation
        happened += made.do(Wait())
        monster.statuses.clear()
    return happened


@each(
    ("foe", "gear", "times"),
    [
        ("fire giant", [], 2), ("lord surtur", [], 2), ("balrog", [], 2), ("salamander", [], 2),
        ("frost giant", [], 1), ("fire giant", ["robe of fire resistance"], 1),
    ],
)  # fmt: skip
def test_a_flaming_weapon_does_a_mummy_double_damage(foe, gear, times):
    def blow(name):
        happened = assault(arena(name, gear=gear), foe, 3, face=0.3)
        return next(each.damage for each in only(Struck, happened) if each.method == "core:weapon")

    assert blow("mummy") == times * blow("ghoul") > 0


@pytest.fixture
def last_spell(monkeypatch):
    """A caster always draws the last spell of its table that it may cast."""

    def last(_, options, weights):
        return [None, *compress(options, weights)][-1]

    monkeypatch.setattr(Stream, "weighted", last)


@each(
    ("name", "satiation", "percent"),
    [
        ("human", 6000, 0), ("demonspawn", 6000, 0), ("ghoul", 6000, 100),
        ("vampire", 2200, 100), ("vampire", 6000, 100), ("vampire", 8000, 67),
        ("vampire", 11500, 50),
    ],
)  # fmt: skip
def test_a_priest_dispels_the_undead(last_spell, name, satiation, percent):
    def harm(made):
        happened = only(Hurt, assault(made, "aligned priest", 3, face=0.5))
        return next(
            (each.damage for each in happened if each.element == "angband:dispel-undead"), 0
        )

    whole = harm(arena("mummy"))
    assert whole > 10
    assert harm(arena(name, satiation=satiation)) == pytest.approx(whole * percent / 100, abs=1)


@each(("name", "suffers"), [("naga", True), ("green", True), ("mummy", False), ("ghoul", False)])
def test_a_wizards_poison_arrow_spares_only_the_undead(last_spell, name, suffers):
    happened = only(Hurt, assault(made := arena(name, level=7), "demilich", 15))
    assert any(each.element == "zangband:deadly-poison" for each in happened) == suffers
    assert ("poisoned" in made.said()) == suffers
