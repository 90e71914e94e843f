"""The chance of each amount that two fighters are down, in the fights that still go on.

Most fights are a race: what each side deals does not depend on how the other is doing, so two
short vectors follow the whole fight. Only a coupled fight needs the joint state.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from manyfolk.dice.distribution import Chances
from manyfolk.lab.odds.chances import one_of
from manyfolk.lab.odds.result import Inexact, Work

MAX_STATES = 250_000
_CELLS_PER_SLICE, _WORK_PER_SLICE = 16_384, 100_000
_PAUSE = (None,)


def check_states(states: int) -> None:
    if states > MAX_STATES:
        raise Inexact(f"the fight has over {MAX_STATES:,} states")


class Hit(NamedTuple):
    """One blow, or several run together. Each array is the chance of 0, 1, 2... damage."""

    damage: Chances
    """For a blow that weakens with the foe who makes it, a row for each amount that it is down."""
    landed: Chances | None = None
    """The part of `damage` in which the blow lands, if that draws an answer."""
    answer: Chances | None = None

    @property
    def couples(self) -> bool:
        """Whether it ties what one side takes to how the other is doing."""
        return self.answer is not None or self.damage.ndim > 1


class Health(NamedTuple):
    hp: int
    max_hp: int


@dataclass(slots=True)
class Tally:
    """The fights that have ended."""

    won: float = 0.0
    lost: float = 0.0
    down: float = 0.0
    """How far the first fighter is down when it wins, times the chance of that."""
    elapsed: float = 0.0
    """The ticks that a fight took, times the chance of that."""


def _start(health: Health) -> Chances:
    chances = np.zeros(health.max_hp - health.hp + 1)
    chances[0] = 1
    return chances


class Separate:
    """A vector for each side, from the worst wound so far up to none.

    That way round, a hit is a correlation, which numpy starts on sooner than a convolution.
    """

    def __init__(self, first: Health, second: Health, tally: Tally) -> None:
        self.tally, self.limits = tally, (first.max_hp, second.max_hp)
        self.left = [_start(first), _start(second)]
        self.standing = [1.0, 1.0]
        self.wounds = np.arange(first.max_hp - 1, -1, -1, dtype=np.float64)

    def strike(self, side: int, hit: Hit) -> Iterable[None]:
        other, tally, left, damage = 1 - side, self.tally, self.left, hit.damage
        left[other] = after = np.correlate(left[other], damage, "full")
        if (fatal := len(after) - self.limits[other]) > 0:
            left[other], fell = after[fatal:], sum(after[:fatal].tolist())
            self.standing[other] -= fell
            if side:
                tally.lost += fell * self.standing[1]
            else:
                own, wounds = left[0], self.wounds
                wounds = wounds if len(own) == len(wounds) else wounds[-len(own) :]
                tally.won += fell * self.standing[0]
                tally.down += fell * float(own.dot(wounds))
        return _PAUSE if len(after) * len(damage) > _WORK_PER_SLICE else ()

    def heal(self, side: int, amount: int) -> None:
        left = self.left[side]
        whole = max(0, len(left) - 1 - amount)
        left[whole] = sum(left[whole:].tolist())
        self.left[side] = left[: whole + 1]

    def part(self, share: float) -> Self:
        twin = copy(self)
        twin.left = [self.left[0] * share, self.left[1].copy()]
        twin.standing = [self.standing[0] * share, self.standing[1]]
        return twin

    def absorb(self, other: Self) -> None:
        """The second fighter must have fared the same in both."""
        self.left[0] = one_of([(1, each.left[0][::-1]) for each in (self, other)])[::-1]
        self.standing[0] += other.standing[0]


class Joint:
    """Rows for the first fighter and columns for the second."""

    def __init__(self, first: Health, second: Health, tally: Tally) -> None:
        self.tally = tally
        self.down = np.zeros((first.max_hp, second.max_hp))
        self.down[first.max_hp - first.hp, second.max_hp - second.hp] = 1

    def strike(self, side: int, hit: Hit) -> Work[None]:
        if side:
            self.down = yield from self._hurt_first(self.down, hit.damage)
            return
        before = self.down
        after = yield from _spread(before, hit.damage)
        fell = before.sum(axis=1) - after.sum(axis=1)
        self.tally.won += float(fell.sum())
        self.tally.down += float(fell @ np.arange(len(fell)))
        if hit.landed is not None and hit.answer is not None:
            answered = yield from _spread(before, hit.landed)
            after += (yield from self._hurt_first(answered, hit.answer)) - answered
        self.down = after

    def _hurt_first(self, down: Chances, damage: Chances) -> Work[Chances]:
        after = (yield from _spread(down.T, damage)).T
        self.tally.lost += float(down.sum() - after.sum())
        return after

    def heal(self, side: int, amount: int) -> None:
        down = self.down.T if side else self.down
        amount = min(amount, len(down) - 1)
        down[amount] = down[: amount + 1].sum(axis=0)
        down[: len(down) - amount] = down[amount:]
        down[len(down) - amount :] = 0

    def part(self, share: float) -> Self:
        twin = copy(self)
        twin.down = self.down * share
        return twin

    def absorb(self, other: Self) -> None:
        self.down = self.down + other.down


def _spread(down: Chances, damage: Chances) -> Work[Chances]:
    """Convolve each row, and drop what falls off its end."""
    width, after = down.shape[1], np.zeros(down.shape)
    damage = damage[..., :width]
    size = 1 << (width + damage.shape[-1] - 2).bit_length()
    step = max(1, _CELLS_PER_SLICE // size)
    for top in range(0, len(down), step):
        rows = slice(top, top + step)
        if down[rows].any():
            by = np.fft.rfft(damage[rows] if damage.ndim > 1 else damage, size)
            after[rows] = np.fft.irfft(np.fft.rfft(down[rows], size) * by, size)[:, :width]
            yield
    return after
