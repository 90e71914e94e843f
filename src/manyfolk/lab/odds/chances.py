"""Arrays of the chance of 0, 1, 2... damage."""

from collections.abc import Iterable
from functools import lru_cache, reduce

import numpy as np

from manyfolk.dice import Formula
from manyfolk.dice.distribution import Chances

_NOTHING = np.ones(1)


@lru_cache(maxsize=4096)
def dense(formula: Formula) -> Chances:
    return formula.distribution().dense()


@lru_cache(maxsize=4096)
def chance_of(percent: Formula) -> float:
    """That a roll against this percentage, which may itself hold dice, succeeds."""
    if percent.constant is not None:
        return min(100, max(0, percent.constant)) / 100
    return sum(p * min(100, max(0, value)) for value, p in percent.distribution().items()) / 100


def one_of(parts: list[tuple[float, Chances]]) -> Chances:
    total = np.zeros(max(len(each) for _, each in parts))
    for share, each in parts:
        total[: len(each)] += share * each
    return total


def all_of(parts: Iterable[Chances]) -> Chances:
    listed = list(parts)
    return reduce(np.convolve, listed) if listed else _NOTHING


def or_nothing(chance: float, damage: Chances) -> Chances:
    total = chance * damage
    total[..., 0] += 1 - chance
    return total
