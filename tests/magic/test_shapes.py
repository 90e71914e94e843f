"""Where a bolt, a beam, a ball, a cone and a line-of-sight effect reach."""

import pytest
from arena import only

from manyfolk import events

# The hero aims at the second. The last is in line, behind a wall.
PLACES = {
    "near": (2, 0), "target": (5, 0), "beside": (5, 1), "beyond": (7, 0), "behind": (-3, 0),
    "walled": (9, 0),
}  # fmt: skip
STRUCK = {
    "bolt": {"near": 90},
    "beam": {"near": 90, "target": 90, "beyond": 90},
    "ball": {"target": 90, "beside": 45, "beyond": 30},
    "cone": {"near": 90, "target": 90, "beside": 90, "beyond": 90},
    "sight": {"near": 90, "target": 90, "beside": 90, "beyond": 90, "behind": 90},
}


def damage_by_place(arena, element, shape):
    arena.build("bedrock", 8)
    names = {arena.dummy(east=x, south=y).id: name for name, (x, y) in PLACES.items()}
    hurts = only(events.Hurt, arena.hurl(element, shape, 5))
    return {names[each.who.id]: each.damage for each in hurts}


@pytest.mark.parametrize("shape", STRUCK)
def test_who_each_shape_strikes(ready, shape):
    assert damage_by_place(ready(level=1), "fire", shape) == STRUCK[shape]


def test_every_element_takes_every_shape(ready, trial):
    choosy = ("weak-light", "dispel-undead", "dispel-evil", "ignite-poison", "stone-to-mud")
    for element in trial.elements.values():
        name = element.id.partition(":")[2]
        if element.pack != "angband" or "harmless" in element.tagged or name in choosy:
            continue
        arena = ready(level=1)
        dummy = arena.dummy("unique")
        for shape in STRUCK:
            arena.stand(1, 0, dummy)
            assert only(events.Hurt, arena.hurl(name, shape, 1))[0].damage == 90, (name, shape)


def test_a_ball_covers_21_squares_or_bursts_short_of_a_wall(ready):
    arena = ready(level=1)
    assert len(only(events.Projected, arena.hurl("fire", "ball", 5))[0].cells) == 21
    arena.build("rock wall", 4)
    assert only(events.Projected, arena.hurl("fire", "ball", 6))[0].cells[0] == arena.cell(3)


def test_a_cone_is_at_full_strength_for_seven_squares(ready):
    arena = ready(level=1)
    dummies = [arena.dummy(east=east) for east in (7, 8, 12, 20)]
    before = [each.hp for each in dummies]
    arena.hurl("fire", "cone", 10)
    assert [hp - each.hp for hp, each in zip(before, dummies, strict=True)] == [90, 80, 55, 34]
