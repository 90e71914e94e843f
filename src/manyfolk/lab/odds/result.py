"""The answer."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, TypeVar

MAX_TURNS = 500
"""A fight that lasts longer is neither won nor lost."""

T = TypeVar("T")
Work = Generator[None, None, T]
"""A calculation that pauses every millisecond or so, to let a screen take keys."""


class Inexact(Exception):
    """Something in the fight is outside the exact model. The message says what."""


@dataclass(frozen=True)
class Odds:
    win: float
    lose: float
    turns: float
    """The mean length of the fights that end."""
    hp_lost: float
    """The mean by which a winner is down at the end."""
    hero_hp: int
    monster_hp: int
    method: Literal["exact", "sampled"]
    why: str = ""
    """Why it had to be sampled."""
    fights: int = 0
    interval: tuple[float, float] | None = None
    """Wilson's 95% interval for a sampled `win`."""

    @property
    def undecided(self) -> float:
        return max(0.0, 1 - self.win - self.lose)
