"""Tree to the chance of every result. The only part of `dice` that needs numpy."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from manyfolk.dice.binding import substitute
from manyfolk.dice.tree import (
    Apply,
    Dice,
    FormulaError,
    If,
    Let,
    Node,
    Rand,
    Steps,
    check_dice,
)

Values = NDArray[np.int64]
Chances = NDArray[np.float64]

MAX_RESULTS = 100_000
MAX_WORK = 20_000_000  # results and pairs of results that one formula may handle
_MAX_VALUE = 2**62


@dataclass(frozen=True, eq=False)
class Distribution:
    """Every possible result, in rising order, and the chance of each."""

    values: Values
    chances: Chances

    @property
    def min(self) -> int:
        return int(self.values[0])

    @property
    def max(self) -> int:
        return int(self.values[-1])

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances)

    def items(self) -> Iterator[tuple[int, float]]:
        return zip(self.values.tolist(), self.chances.tolist(), strict=True)

    def dense(self) -> Chances:
        """The chance of 0, 1, 2... up to the maximum. Negative results count as 0."""
        _limit_results(self.max)
        return np.bincount(np.maximum(self.values, 0), self.chances).astype(np.float64, copy=False)


@lru_cache(maxsize=4096)
def distribution_of(node: Node) -> Distribution:
    return _Solver().solve(node)


def _limit_results(count: int) -> None:
    if count > MAX_RESULTS:
        raise FormulaError(f"the odds have over {MAX_RESULTS:,} results, which is the limit")


def _gather(values: Values, chances: Chances) -> Distribution:
    low = int(values.min())
    if int(values.max()) - low <= 4 * len(values):
        shifted = values - low
        present = np.flatnonzero(np.bincount(shifted))
        totals = np.bincount(shifted, chances)[present]
        present += low
    else:
        present, places = np.unique(values, return_inverse=True)
        totals = np.bincount(places, chances)
    _limit_results(len(present))
    return Distribution(present, totals.astype(np.float64, copy=False))


def _run(low: int, chances: Chances) -> Distribution:
    return Distribution(np.arange(low, low + len(chances)), chances)


def _divide(left: Values, right: Values) -> Values:
    quotient: Values = np.abs(left) // np.maximum(np.abs(right), 1) * np.sign(left) * np.sign(right)
    return quotient


_OPERATORS: dict[str, Callable[[Values, Values], Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": _divide,
    "%": lambda left, right: left - right * _divide(left, right),
    "min": np.minimum,
    "max": np.maximum,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "and": np.logical_and,
    "or": np.logical_or,
}


class _Solver:
    """Counts its work, so that a hopeless formula is refused quickly."""

    def __init__(self) -> None:
        self.work = 0

    def spend(self, work: int) -> None:
        self.work += work + 300
        if self.work > MAX_WORK:
            raise FormulaError("the odds of this formula would take too long to work out")

    def solve(self, node: Node) -> Distribution:
        match node:
            case int():
                _limit_size(node)
                return _run(node, np.ones(1))
            case str():
                raise FormulaError(f"the formula needs a value for '{node}'")
            case Apply(symbol, left, right):
                return self.apply(symbol, self.solve(left), self.solve(right))
            case Dice(number, sides):
                faces = self.solve(sides)
                return self.given(number, lambda n: self.mix(faces, lambda s: self.dice(n, s)))
            case Rand(limit):
                return self.given(limit, lambda n: _run(0, self.dice(1, n).chances))
            case If(test, then, otherwise):
                truth = Apply("!=", test, 0)
                return self.given(truth, lambda passed: self.solve(then if passed else otherwise))
            case Steps(key, thresholds, values):
                return self.given(key, lambda k: self.solve(values[bisect_right(thresholds, k)]))
            case Let(name, value, body):
                return self.given(value, lambda v: self.solve(substitute(body, name, v)))

    def given(self, node: Node, then: Callable[[int], Distribution]) -> Distribution:
        return then(node) if isinstance(node, int) else self.mix(self.solve(node), then)

    def mix(self, first: Distribution, then: Callable[[int], Distribution]) -> Distribution:
        if len(first.values) == 1:
            return then(first.min)
        branches = []
        for value, chance in first.items():
            branches.append((chance, branch := then(value)))
            self.spend(len(branch.values))
        return mixture(branches)

    def dice(self, number: int, sides: int) -> Distribution:
        if number < 1 or sides < 1:
            return _run(0, np.ones(1))
        check_dice(number, sides)
        _limit_results(number * (sides - 1) + 1)
        self.spend(number * sides + (number > 1) * (number * sides) ** 2 // 1000)
        total, power = np.ones(1), np.full(sides, 1 / sides)
        for bit in range(number.bit_length()):
            power = np.convolve(power, power) if bit else power
            total = np.convolve(total, power) if number >> bit & 1 else total
        return _run(number, total)

    def apply(self, symbol: str, left: Distribution, right: Distribution) -> Distribution:
        pairs = len(left.values) * len(right.values)
        a, b = (max(-side.min, side.max) for side in (left, right))
        _limit_size(a * b if symbol == "*" else a + b)
        if symbol in "+-" and all(s.max - s.min + 1 == len(s.values) for s in (left, right)):
            self.spend(pairs // 500)
            if symbol == "+":
                return _run(left.min + right.min, np.convolve(left.chances, right.chances))
            return _run(left.min - right.max, np.convolve(left.chances, right.chances[::-1]))
        self.spend(pairs)
        values = _OPERATORS[symbol](left.values[:, None], right.values[None, :])
        chances = left.chances[:, None] * right.chances
        return _gather(values.astype(np.int64, copy=False).ravel(), chances.ravel())


def _limit_size(value: int) -> None:
    if abs(value) > _MAX_VALUE:
        raise FormulaError("the formula's results are too large")


def mixture(branches: Iterable[tuple[float, Distribution]]) -> Distribution:
    """The result of taking one branch, each with its chance."""
    chances, values = zip(*((p * d.chances, d.values) for p, d in branches), strict=True)
    return _gather(np.concatenate(values), np.concatenate(chances))
