"""Two fighters wearing each other down, solved exactly."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import tee
from typing import NamedTuple

from manyfolk.lab.odds.result import MAX_TURNS, Work
from manyfolk.lab.odds.wounds import Health, Hit, Joint, Separate, Tally
from manyfolk.rules.clock import TURN, regained

NEGLIGIBLE = 1e-12
_STEPS_PER_SLICE = 24
_LAST_TICK = MAX_TURNS * TURN


class Action(NamedTuple):
    ticks: int
    hits: tuple[Hit, ...] = ()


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


class Bout:
    """Some of the ways that a fight may go: those in which the clock reads the same.

    Time passes as in the game: each turn's healing, then the first fighter, then the second.
    """

    def __init__(self, first: Fighter, second: Fighter, coupled: bool, turn: int) -> None:
        self.tally, self.down_at_first = Tally(), first.max_hp - first.hp
        healths = Health(first.hp, first.max_hp), Health(second.hp, second.max_hp)
        self.wounds = (Joint if coupled else Separate)(*healths, self.tally)
        self.healers = [(side, it.regen) for side, it in enumerate((first, second)) if it.regen > 0]
        self.actions = [first.actions, second.actions]
        self.ready, self.turn, self.dawn = [0, 0], turn, TURN
        self.chance = 1.0
        """That the fight has gone one of these ways, and is not over."""

    @property
    def side(self) -> int:
        """Who acts next."""
        return self.ready[1] < self.ready[0]

    def part(self, share: float) -> "Bout":
        """A share of it, which can go its own way. All parts add to one tally."""
        twin = copy(self)
        twin.wounds, twin.chance = self.wounds.part(share), self.chance * share
        self.actions, twin.actions = map(list, zip(*map(tee, self.actions), strict=True))
        twin.ready = self.ready[:]
        return twin

    def absorb(self, other: "Bout") -> None:
        self.wounds.absorb(other.wounds)  # type: ignore[arg-type]
        self.chance += other.chance

    def play(self, only: Action | None = None) -> Work[None]:
        """To the end, or else just one action that the fighter had not planned."""
        ready, tally, strike, healers = self.ready, self.tally, self.wounds.strike, self.healers
        ended, steps = tally.won + tally.lost, 0
        side, all_over = self.side, ended + self.chance
        while only or (all_over - ended > NEGLIGIBLE and ready[side] < _LAST_TICK):
            ticks, hits = only or next(self.actions[side])
            for hit in hits:
                if pauses := strike(side, hit):
                    yield from pauses
            ready[side] += ticks
            # A fight lasts until the end of the first fighter's last action.
            before, ended = ended, tally.won + tally.lost
            tally.elapsed += (ended - before) * ready[0]
            side = 1 if ready[1] < ready[0] else 0
            if healers and self.dawn <= ready[side]:
                self._heal(min(ready[side], _LAST_TICK))
            if only:
                break
            if (steps := steps + 1) % _STEPS_PER_SLICE == 0:
                yield
        self.chance = all_over - ended

    def _heal(self, now: int) -> None:
        while self.dawn <= now:
            for side, rate in self.healers:
                if amount := regained(rate, self.turn + self.dawn // TURN):
                    self.wounds.heal(side, amount)
            self.dawn += TURN

    def verdict(self) -> Verdict:
        """Over all of its parts, once each has been played."""
        tally = self.tally
        win, lose = (min(1.0, max(0.0, each)) for each in (tally.won, tally.lost))
        return Verdict(
            win,
            lose,
            tally.elapsed / (win + lose) / TURN if win + lose > NEGLIGIBLE else float(MAX_TURNS),
            tally.down / win - self.down_at_first if win > NEGLIGIBLE else 0.0,
        )


def race(first: Fighter, second: Fighter, coupled: bool = False, turn: int = 0) -> Work[Verdict]:
    bout = Bout(first, second, coupled, turn)
    yield from bout.play()
    return bout.verdict()
