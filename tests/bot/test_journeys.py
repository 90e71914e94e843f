"""The commands that go on by themselves."""

from arena import Arena

from manyfolk import commands


def test_resting_waits_for_a_recall():
    arena = Arena(depth=3)
    arena.do(commands.Use(arena.give("scroll of recall").letter))
    arena.do(commands.Rest())
    assert arena.view.depth == 0


def test_fighting_shoots_a_launcher_and_otherwise_closes_in():
    archer, swordsman = Arena(gear=("bow",)), Arena(gear=("long sword",))
    arrows = archer.give("arrow", count=5)
    for arena in (archer, swordsman):
        arena.spawn("ogre", east=4, still=True)
        arena.do(commands.Fight())
    assert (archer.hero.cell, arrows.count) == (archer.cell(0), 4)
    assert swordsman.hero.cell == swordsman.cell(1)


def test_spell_slots_are_not_waited_for_while_a_foe_is_in_sight():
    arena = Arena(cls="magic-user")
    arena.hero.spent_slots.append(1)
    assert arena.view.needs_rest
    arena.spawn("yellow mold", east=4)
    assert not arena.view.needs_rest
