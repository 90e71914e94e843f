"""Our race of two fighters beside dice libraries, and a sweep beside a duel in bare numpy.

Every solver starts from the dice, and follows each side's wounds until under 1e-12 is undecided.
"""

import warnings
from functools import partial
from importlib.util import find_spec
from itertools import repeat
from math import inf
from time import process_time
from typing import NamedTuple

from timing import best, manyfolk, report

# isort: split
import numpy as np

from manyfolk import Build, load
from manyfolk.dice import Formula
from manyfolk.dice.distribution import distribution_of
from manyfolk.lab import sweeps
from manyfolk.lab.jobs import Runner
from manyfolk.lab.odds import finished
from manyfolk.lab.odds.chances import all_of, or_nothing
from manyfolk.lab.odds.race import Action, Fighter, race
from manyfolk.lab.odds.wounds import Hit
from manyfolk.rules.clock import TURN


class Side(NamedTuple):
    """Each of its blows lands on `faces` of a d20, for `number`d`sides` less 1d`armour`."""

    hp: int
    blows: int
    faces: int
    number: int
    sides: int
    armour: int


# The two sides, and how many times faster than the fastest library we mean to be.
DUELS = [
    (Side(30, 1, 12, 1, 8, 4), Side(20, 1, 12, 2, 6, 4), 30),
    (Side(150, 3, 13, 2, 6, 4), Side(120, 3, 12, 2, 8, 6), 250),
    (Side(600, 5, 16, 4, 8, 6), Side(2000, 5, 10, 2, 8, 4), 600),
]


def ours(*sides):
    distribution_of.cache_clear()
    fighters = []
    for side in sides:
        damage = Formula.parse(f"{side.number}d{side.sides} - 1d{side.armour}").distribution()
        attack = all_of([or_nothing(side.faces / 20, damage.dense())] * side.blows)
        fighters.append(Fighter(side.hp, side.hp, repeat(Action(TURN, (Hit(attack),)))))
    return finished(race(*fighters)).win


# --- The peers. Each yields the chance that a victim is still standing after each attack. ---


def by_numpy(side, hp):
    spread = np.ones(side.armour) / side.armour
    for _ in range(side.number):
        spread = np.convolve(spread, np.ones(side.sides) / side.sides)
    lowest = side.number - side.armour
    blow = np.bincount(np.arange(lowest, lowest + len(spread)).clip(0), spread) * (side.faces / 20)
    blow[0] += 1 - side.faces / 20
    attack = wounds = np.ones(1)
    for _ in range(side.blows):
        attack = np.convolve(attack, blow)
    while True:
        wounds = np.convolve(wounds, attack)[:hp]
        yield float(wounds.sum())


def by_icepool(side, hp):
    from icepool import Die, d

    landed = (side.number @ d(side.sides) - d(side.armour)).clip(0)
    blow = Die([landed, 0], times=[side.faces, 20 - side.faces]).simplify()
    attack, wounds = side.blows @ blow, Die([0])
    while True:
        wounds = (wounds + attack).clip(max_outcome=hp)
        yield 1 - wounds.quantity(hp) / wounds.denominator()


def by_dyce(side, hp, bits=None):
    """With `bits`, its whole-number weights are rounded so that they stop growing."""
    from dyce import H

    def tidy(histogram):
        return histogram.quantize_counts(bits) if bits else histogram

    landed = (side.number @ H(side.sides) - H(side.armour)).apply(partial(max, 0))
    blow = (landed * H({1: side.faces, 0: 20 - side.faces})).lowest_terms()
    attack, wounds, standing = tidy(side.blows @ blow), H({0: 1}), 1.0
    while True:
        after = wounds + attack
        wounds = H({wound: count for wound, count in after.items() if wound < hp})
        standing *= wounds.total / after.total
        yield standing
        wounds = tidy(wounds)


PEERS = [("dyce", partial(by_dyce, bits=50)), ("dyce", by_dyce), ("icepool", by_icepool)]


def peer_odds(solver, first, second, patience=inf):
    """None if it takes longer than `patience`."""
    give_up, win, before = process_time() + patience, 0.0, (1.0, 1.0)
    for after in zip(solver(second, first.hp), solver(first, second.hp), strict=True):
        win += before[0] * (before[1] - after[1])
        if after[0] * after[1] <= 1e-12:
            return win
        if process_time() > give_up:
            break
        before = after
    return None


def duels():
    print("The fastest dice library's time for a duel, over ours")
    for name in sorted({name for name, _ in PEERS if not find_spec(name)}):
        print(f"  {name} is not installed, and is skipped")
    for first, second, target in DUELS:
        fastest, winner = inf, None
        for name, solver in (each for each in PEERS if find_spec(each[0])):
            # One that is far behind the fastest so far is not waited for.
            began = process_time()
            if (win := peer_odds(solver, first, second, 1.5 * fastest + 0.5)) is not None:
                seconds = process_time() - began
                assert abs(win - ours(first, second)) < 1e-9, f"{name} disagrees"
                if seconds < 5:  # a longer run is steady enough as it is
                    seconds = best(partial(peer_odds, solver, first, second))
                fastest, winner = min((fastest, winner), (seconds, name))
        seconds = best(partial(ours, first, second))
        if winner:
            note = f"{1e3 * seconds:.2f} ms; {winner} {1e3 * fastest:,.0f} ms; agree to 1e-9"
            report(f"{first.hp} hp against {second.hp}", fastest / seconds, least=target, note=note)


def sweep():
    print("An exact sweep on one core, less start-up, over the smallest duel in bare numpy")
    content = load()
    for level in (1, 10, 30):
        matches = sweeps.match_ups([Build("human", "warrior", level)], [*content.monsters.values()])
        rows = sweeps.sweep(content, matches, Runner(1), fights=None).results
        solved = [row.match.monster for row in rows if row.odds]
        words = f"sweep --species human --class warrior --level {level} --workers 1 --monster"
        seconds = manyfolk(*words.split(), ",".join(solved)).seconds
        seconds -= manyfolk(*words.split(), solved[0]).seconds
        unit = best(partial(peer_odds, by_numpy, *DUELS[0][:2]))
        note = f"{len(solved)} monsters in {seconds:.2f} s; the duel {1e3 * unit:.2f} ms"
        report(f"a Human Warrior of level {level}", seconds / unit, most=2000, note=note)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".*experimental")
    duels()
    sweep()
