"""Named streams of chance, derived from a seed."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Everything is built on `Random.random`, the one method that Python keeps stable."""

    __slots__ = ("_source", "random")

    def __init__(self, seed: int, name: str = "") -> None:
        self._source = Random(f"{seed}/{name}")
        self.random = self._source.random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def percent(self, chance: float) -> bool:
        """A certainty, either way, draws nothing."""
        return chance >= 100 or (chance > 0 and self.random() * 100 < chance)

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def weighted(self, options: Sequence[T], weights: Sequence[float]) -> T | None:
        """One option, in proportion to its weight; None if nothing has any."""
        totals = list(accumulate([weight if weight > 0 else 0 for weight in weights]))
        if not totals or totals[-1] <= 0:
            return None
        return options[bisect_right(totals, self.random() * totals[-1])]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.random())

    @property
    def state(self) -> list[int]:
        return list(self._source.getstate()[1])

    @state.setter
    def state(self, words: list[int]) -> None:
        self._source.setstate((3, tuple(words), None))

    def __deepcopy__(self, memo: object) -> "Stream":
        twin = Stream(0)
        twin.state = self.state
        return twin
