from arena import Arena

from manyfolk.game.grid import distance


def test_an_ally_leaves_a_foe_that_the_hero_cannot_see_and_comes_to_heel():
    arena = Arena()
    ally, foe = arena.spawn("wolf", 20), arena.spawn("newt", 21, hp=500)
    ally.ally = True
    arena.wait(20)
    assert foe.hp == 500 and distance(ally.cell, arena.hero.cell) <= 3


def test_an_ally_fights_a_foe_in_sight():
    arena = Arena()
    ally, foe = arena.spawn("wolf", 3), arena.spawn("newt", 5, hp=500, still=True)
    ally.ally = True
    arena.wait(20)
    assert foe.hp < 500
