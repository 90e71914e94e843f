"""What the timed statuses do in play."""

import pytest
from arena import only

from manyfolk import commands, events
from manyfolk.game.grid import Direction


@pytest.mark.parametrize(
    ("status", "turns", "lasts", "damage"), [("poison", 25, 13, 13), ("cut", 204, 102, 156)]
)
def test_a_wound_runs_its_course_by_constitution(ready, status, turns, lasts, damage):
    arena = ready(level=1)
    arena.hero.attributes["con"] = 16
    arena.afflict(status, turns)
    before = arena.hero.hp
    arena.wait(lasts - 1)
    assert arena.has(status)
    arena.wait()
    assert not arena.has(status)
    assert before - arena.hero.hp == damage


def test_a_mortal_cut_never_closes(ready):
    arena = ready(level=1)
    arena.afflict("cut", 1001)
    arena.wait(5)
    assert arena.hero.statuses["core:cut"] == 1001


def test_a_monster_that_dies_of_poison_is_the_heros_kill(ready):
    arena = ready(level=1)
    jackal = arena.spawn("jackal", 5, hp=3, still=True)
    arena.afflict("poison", 10, jackal)
    assert only(events.Died, arena.wait(3))[0].experience > 0


def test_stunning_deepens_to_a_knockout(ready):
    arena = ready(level=1)
    arena.hero.attributes["con"] = 10
    arena.settle()
    accuracy = arena.hero.sheet["accuracy"]
    arena.afflict("stun", 50)
    assert arena.hero.sheet["accuracy"] == accuracy - 1
    arena.afflict("stun", 110)
    start = arena.world.turn
    arena.wait()
    assert 10 <= arena.world.turn - start <= 11
    assert (arena.has("knockout"), arena.hero.sheet["accuracy"]) == (False, accuracy - 6)


@pytest.mark.parametrize(("status", "turns"), [("haste", 5), ("slow", 20)])
def test_ten_actions_at_another_speed(ready, status, turns):
    arena = ready(level=1)
    arena.afflict(status, 100)
    start = arena.world.turn
    arena.wait(10)
    assert arena.world.turn - start == turns


def test_paralysis_takes_turns_and_cannot_be_extended(ready):
    arena = ready(level=1)
    arena.afflict("paralysis", 8), arena.afflict("paralysis", 8)
    start = arena.world.turn
    arena.attempt(commands.Wait())
    assert arena.world.turn - start == 8


@pytest.mark.parametrize("status", ["paralysis", "sleep", "fear"])
def test_a_monster_so_afflicted_does_not_attack(ready, status):
    arena = ready(level=1)
    arena.afflict(status, 20, arena.spawn("soldier ant"))
    happened = arena.wait(5)
    assert not only(events.Struck, happened) + only(events.Missed, happened)


def test_a_hurt_ends_sleep(ready):
    arena = ready(level=1)
    dummy = arena.dummy()
    arena.afflict("sleep", 50, dummy)
    arena.hurl("missile")
    assert not arena.has("sleep", dummy)


def test_the_afraid_cannot_fight_and_the_held_cannot_leave(ready):
    arena = ready(level=1)
    arena.dummy(east=1)
    arena.afflict("fear", 20)
    assert arena.refusal(commands.Attack(Direction.EAST))
    arena.afflict("core:held", 20)
    arena.attempt(commands.Move(Direction.WEST))
    assert arena.hero.cell == arena.cell(0)


def test_most_confused_steps_go_astray(ready):
    arena, true = ready(level=1), 0
    arena.mark("confusion")
    for _ in range(200):
        arena.stand(0, 0)
        arena.do(commands.Move(Direction.EAST))
        true += arena.hero.cell == arena.cell(1)
    assert true == pytest.approx(200 * (1 / 4 + 3 / 4 / 8), abs=18)


def test_blindness_and_invisibility_hide_a_monster(ready):
    arena = ready(level=1)
    dummy = arena.dummy()
    arena.afflict("invisibility", 50, dummy)
    assert not arena.world.sees(dummy)
    arena.mark("see-invisible")
    assert arena.world.sees(dummy)
    arena.mark("blindness")
    assert not arena.world.sees(dummy)
    arena.mark("core:telepathy")
    assert arena.world.sees(dummy)


def test_sickness_stops_healing(ready):
    arena = ready(level=1)
    arena.hero.hp = 50
    arena.afflict("sickness", 10)
    arena.wait(9)
    assert arena.hero.hp == 50
    arena.wait(3)
    assert arena.hero.hp > 50
