"""Formulas that read well enough, but come to more than a game can bear."""

from collections import defaultdict

from pydantic import AfterValidator

from manyfolk.dice import Formula, FormulaError, Stream
from manyfolk.dice.tree import Dice, Node, check_dice, parts

HIGH_LEVEL = 50
MAX_REPEATS = 1000


def _late(formula: Formula) -> Formula:
    """As it stands late in a game. What else it reads cannot be known yet, and counts as 1."""
    late = dict.fromkeys(("level", "target.level", "power", "depth"), HIGH_LEVEL)
    return formula.bind(defaultdict(lambda: 1, late)) if formula.variables else formula


def check_all_dice(node: Node) -> None:
    if isinstance(node, Dice):
        check_dice(*(each if isinstance(each, int) else 0 for each in (node.number, node.sides)))
    for part in parts(node):
        check_all_dice(part)


def _when(formula: Formula) -> str:
    return f"at a level, power and depth of {HIGH_LEVEL}, " if formula.variables else ""


def check_growth(formula: Formula) -> None:
    if formula.has_dice and formula.variables:
        try:
            check_all_dice(_late(formula).node)
        except FormulaError as error:
            raise ValueError(f"{_when(formula)}{error}") from None


def _few(formula: Formula) -> Formula:
    if (count := _late(formula).roll(Stream(0))) > MAX_REPEATS:
        raise ValueError(f"{_when(formula)}{count:,} is too many; the limit is {MAX_REPEATS:,}")
    return formula


# For a formula that says how many things to make, or how often to do something.
FEW = AfterValidator(_few)
