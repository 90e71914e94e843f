"""The example pack of the variants' rules."""

from pathlib import Path

import pytest
from arena import only

import manyfolk
from manyfolk import events
from manyfolk.content.words import ATTRIBUTES

EXAMPLE = Path(__file__).parents[2] / "examples" / "angband-variants"


@pytest.fixture(scope="module")
def trial(trial_folder):
    return manyfolk.load(EXAMPLE, trial_folder)


def test_a_monster_has_its_own_divisor(ready):
    arena = ready(level=1)
    dragon = arena.spawn("blue dragon", 6, hp=300)
    for _ in range(50):
        arena.stand(6, 0, dragon)
        if breaths := only(events.Hurt, arena.wait()):
            break
    assert breaths[0].damage == 150


def test_poison_does_all_its_harm_afterward(ready):
    arena = ready(level=1)
    hurts = only(events.Hurt, arena.suffer("poison") + arena.wait(30))
    assert not any(each.element for each in hurts)
    assert [each.damage for each in hurts[:3]] == [39, 29, 22]
    assert sum(each.damage for each in hurts) == 90 * 7 // 4


def test_scrambling_is_for_good(ready):
    arena = ready(level=1)
    before = dict(zip(ATTRIBUTES, range(10, 16), strict=True))
    arena.hero.attributes = dict(before)
    for _ in range(100):
        if arena.hero.attributes == before:
            arena.stand(0, 0)
            arena.suffer("nexus")
    assert not arena.has("scrambled")
    assert sum(arena.hero.sheet[each] != before[each] for each in ATTRIBUTES) == 2


def test_time_can_be_resisted(ready):
    happened = ready(level=10, gear=("ring of timelessness",)).suffer("time")
    assert only(events.Hurt, happened)[0].damage in (45, 49, 54, 60)
    assert not only(events.Changed, happened)


def test_lightning_spares_rods(ready):
    arena = ready(level=1)
    rods, wands = arena.give("rod of striking"), arena.give("wand of flame")
    rods.count = wands.count = 1000
    arena.suffer("electricity")
    assert wands.count < rods.count == 1000
    arena.lay("rod of striking", 4), arena.lay("wand of flame", 4)
    arena.hurl("electricity", "ball", 4)
    assert [item.kind for item in arena.pile(4)] == [rods.kind]
