"""The solver, beside icepool's general one on the whole state of a small fight."""

from itertools import repeat

import numpy as np
import pytest
from icepool import Die, d

from manyfolk.lab.odds import finished
from manyfolk.lab.odds.race import Action, Fighter, race
from manyfolk.lab.odds.result import MAX_TURNS
from manyfolk.lab.odds.wounds import Hit
from manyfolk.rules.clock import TURN

FIRST, SECOND = 7, 6
JAB, BITE = Die([0, d(3), d(3)]), Die([0, d(4)])


def dense(die, size=None):
    return np.array([float(die.probability(n)) for n in range(size or die.max_outcome() + 1)])


def fighter(hp, *hits, ticks=TURN, regen=0):
    return Fighter(hp, hp, repeat(Action(ticks, hits)), regen)


def jab(first, second):
    return JAB.map(lambda damage: (first, max(0, second - damage)))


def bite(first, second):
    return BITE.map(lambda damage: (max(0, first - damage), second))


def assert_same(verdict, *steps):
    """`steps` are one round, each from both sides' hit points to those that follow."""

    def one_round(*state):
        die = Die([state])
        for step in steps:
            die = die.map(lambda a, b, step=step: step(a, b) if a and b else (a, b), star=True)
        return die

    end = Die([(FIRST, SECOND)]).map(one_round, star=True, repeat="inf")
    wins = {a: count / end.denominator() for (a, b), count in end.items() if not b}
    assert verdict.win == pytest.approx(sum(wins.values()), abs=1e-9)
    assert verdict.lose == pytest.approx(1 - verdict.win, abs=1e-9)
    lost = sum((FIRST - left) * chance for left, chance in wins.items()) / verdict.win
    assert verdict.hp_lost == pytest.approx(lost, abs=1e-8)


@pytest.mark.parametrize("coupled", [False, True])
def test_a_foe_twice_as_fast(coupled):
    sides = fighter(FIRST, Hit(dense(JAB))), fighter(SECOND, Hit(dense(BITE)), ticks=TURN // 2)
    assert_same(finished(race(*sides, coupled)), jab, bite, bite)


@pytest.mark.parametrize("coupled", [False, True])
def test_a_foe_that_regenerates(coupled):
    sides = fighter(FIRST, Hit(dense(JAB))), fighter(SECOND, Hit(dense(BITE)), regen=100)
    assert_same(finished(race(*sides, coupled)), jab, bite, lambda a, b: (a, min(SECOND, b + 1)))


def test_a_blow_that_lands_and_does_not_kill_is_answered():
    def answered(first, second):
        def landed(damage, answer):
            return (first, 0) if damage >= second else (max(0, first - answer), second - damage)

        return Die([(first, second), d(3).map(lambda n: d(2).map(lambda m: landed(n, m)))])

    hit = Hit(dense(Die([0, d(3)])), dense(d(3)) / 2, dense(d(2)))
    sides = fighter(FIRST, hit), fighter(SECOND, Hit(dense(BITE)))
    assert_same(finished(race(*sides, coupled=True)), answered, bite)


def test_a_breath_that_weakens():
    rows = np.array([dense(Die([0, (SECOND - down) // 2]), 4) for down in range(SECOND)])
    sides = fighter(FIRST, Hit(dense(JAB))), fighter(SECOND, Hit(rows))
    verdict = finished(race(*sides, coupled=True))
    assert_same(verdict, jab, lambda a, b: Die([(a, b), (max(0, a - b // 2), b)]))


def test_an_even_chance_of_a_kill_takes_two_turns():
    verdict = finished(race(fighter(5, Hit(np.array([0.5, 0.5]))), fighter(1)))
    assert verdict == pytest.approx((1, 0, 2, 0))


def test_two_who_cannot_hurt_each_other_neither_win_nor_lose():
    assert finished(race(fighter(5), fighter(5))) == (0, 0, MAX_TURNS, 0)
