"""Formulas that read well enough, but come to more than a game can bear."""

from collections import defaultdict
from math import prod

from pydantic import AfterValidator

from manyfolk.dice import Formula, FormulaError, Stream
from manyfolk.dice.tree import Dice, Node, check_dice, parts

HIGH_LEVEL = 50
MAX_REPEATS = 1000
_SURELY_FEW = 500  # pips, whose odds are too easy to be worth trying


def _late(formula: Formula, level: int = HIGH_LEVEL) -> Formula:
    """As it stands late in a game. What else it reads cannot be known yet, and counts as 1."""
    late = dict.fromkeys(("level", "target.level", "power", "depth"), level)
    return formula.bind(defaultdict(lambda: 1, late)) if formula.variables else formula


def _check_all_dice(node: Node) -> None:
    if isinstance(node, Dice):
        check_dice(*(each if isinstance(each, int) else 0 for each in (node.number, node.sides)))
    for part in parts(node):
        _check_all_dice(part)


def _when(formula: Formula) -> str:
    return f"at a level, power and depth of {HIGH_LEVEL}, " if formula.variables else ""


def check_growth(formula: Formula) -> None:
    if formula.has_dice and formula.variables:
        try:
            _check_all_dice(_late(formula).node)
        except FormulaError as error:
            raise ValueError(f"{_when(formula)}{error}") from None


def check_odds(formula: Formula, level: int) -> None:
    """Ratings and descriptions need the exact odds of a monster's dice."""
    if _pips((rolled := _late(formula, level)).node) > _SURELY_FEW:
        rolled.distribution()


def _pips(node: Node) -> int:
    """A rough measure of how many results there can be."""
    inner = [_pips(part) for part in parts(node)]
    if isinstance(node, int):
        return abs(node)
    return prod(inner) if isinstance(node, Dice) else sum(inner)


def _few(formula: Formula) -> Formula:
    if (count := _late(formula).roll(Stream(0))) > MAX_REPEATS:
        raise ValueError(f"{_when(formula)}{count:,} is too many; the limit is {MAX_REPEATS:,}")
    return formula


# For a formula that says how many things to make, or how often to do something.
FEW = AfterValidator(_few)
