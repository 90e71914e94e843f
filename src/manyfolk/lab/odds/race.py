"""Two fighters wearing each other down, solved exactly.

Most fights are a race: what each side deals does not depend on how the other is doing, so two
short vectors follow the whole fight. Only a coupled fight needs the joint state.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from manyfolk.dice.distribution import Chances
from manyfolk.lab.odds.result import MAX_TURNS, Inexact, Work
from manyfolk.rules.clock import TURN, regained

MAX_STATES = 250_000
_NEGLIGIBLE = 1e-12
_STEPS_PER_SLICE, _CELLS_PER_SLICE, _WORK_PER_SLICE = 24, 16_384, 100_000
_LAST_TICK = MAX_TURNS * TURN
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


class Action(NamedTuple):
    ticks: int
    hits: tuple[Hit, ...]


@dataclass
class Fighter:
    hp: int
    max_hp: int
    actions: Iterator[Action]
    regen: int = 0
    """Hit points in a hundred turns."""


class Verdict(NamedTuple):
    win: float
    lose: float
    turns: float
    hp_lost: float


class _State(Protocol):
    """The chance of each amount that each side is down, in the fights that still go on."""

    def strike(self, side: int, hit: Hit) -> Iterable[None]: ...
    def heal(self, side: int, amount: int) -> None: ...


@dataclass
class _Tally:
    won: float = 0.0
    lost: float = 0.0
    down: float = 0.0
    """How far the first fighter is down when it wins, times the chance of that."""


def _start(fighter: Fighter) -> Chances:
    down = np.zeros(fighter.max_hp - fighter.hp + 1)
    down[-1] = 1
    return down


class _Race:
    def __init__(self, fighters: tuple[Fighter, Fighter], tally: _Tally) -> None:
        self.tally, self.limits = tally, [each.max_hp for each in fighters]
        self.down = [_start(each) for each in fighters]
        self.standing = [1.0, 1.0]
        self.wounds = np.arange(fighters[0].max_hp, dtype=np.float64)

    def strike(self, side: int, hit: Hit) -> Iterable[None]:
        other, tally, down, damage = 1 - side, self.tally, self.down, hit.damage
        limit = self.limits[other]
        # A convolution, without the checks that take `np.convolve` longer than the sum itself.
        after = np.correlate(down[other], damage[::-1], "full")
        down[other], size = after[:limit], len(after)
        if size > limit:
            fell = sum(after[limit:].tolist())
            self.standing[other] -= fell
            if side:
                tally.lost += fell * self.standing[1]
            else:
                own, wounds = down[0], self.wounds
                wounds = wounds if len(own) == len(wounds) else wounds[: len(own)]
                tally.won += fell * self.standing[0]
                tally.down += fell * float(own.dot(wounds))
        return _PAUSE if size * len(damage) > _WORK_PER_SLICE else ()

    def heal(self, side: int, amount: int) -> None:
        down = self.down[side]
        amount = min(amount, len(down) - 1)
        down[amount] = sum(down[: amount + 1].tolist())
        self.down[side] = down[amount:]


class _Joint:
    """Rows for the first fighter and columns for the second."""

    def __init__(self, fighters: tuple[Fighter, Fighter], tally: _Tally) -> None:
        self.tally = tally
        self.down = np.zeros((fighters[0].max_hp, fighters[1].max_hp))
        self.down[fighters[0].max_hp - fighters[0].hp, fighters[1].max_hp - fighters[1].hp] = 1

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


def race(first: Fighter, second: Fighter, coupled: bool = False, turn: int = 0) -> Work[Verdict]:
    """Time passes as in the game: each turn's healing, then the first fighter, then the second."""
    fighters, tally = (first, second), _Tally()
    state: _State = _Joint(fighters, tally) if coupled else _Race(fighters, tally)
    ready, dawn, elapsed, ended, steps = [0, 0], TURN, 0.0, 0.0, 0
    healers = [(side, each.regen) for side, each in enumerate(fighters) if each.regen > 0]
    while 1 - ended > _NEGLIGIBLE:
        side = 1 if ready[1] < ready[0] else 0
        now = ready[side]
        if now >= _LAST_TICK:
            break
        while healers and dawn <= now:
            for healer, rate in healers:
                if amount := regained(rate, turn + dawn // TURN):
                    state.heal(healer, amount)
            dawn += TURN
        ticks, hits = next(fighters[side].actions)
        for hit in hits:
            if pauses := state.strike(side, hit):
                yield from pauses
        ready[side] += ticks
        # A fight lasts until the end of the first fighter's last action.
        before, ended = ended, tally.won + tally.lost
        elapsed += (ended - before) * ready[0]
        steps += 1
        if steps % _STEPS_PER_SLICE == 0:
            yield
    win, lose = (min(1.0, max(0.0, each)) for each in (tally.won, tally.lost))
    return Verdict(
        win,
        lose,
        elapsed / ended / TURN if ended > _NEGLIGIBLE else float(MAX_TURNS),
        tally.down / win - (first.max_hp - first.hp) if win > _NEGLIGIBLE else 0.0,
    )
