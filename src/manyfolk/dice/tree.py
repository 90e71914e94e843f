"""The parts of a formula, and what its operators mean."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from manyfolk.errors import ManyfolkError

MAX_DICE = 10_000
MAX_NUMBER = 10**12


class FormulaError(ManyfolkError, ValueError):
    """A formula that cannot be read, or that asks for too much."""


class Scope(Protocol):
    """Where a formula finds its variables."""

    def __getitem__(self, name: str, /) -> int: ...


class Dice(NamedTuple):
    number: "Node"
    sides: "Node"


class Rand(NamedTuple):
    """From 0 to one less than the limit."""

    limit: "Node"


class Apply(NamedTuple):
    operator: str
    left: "Node"
    right: "Node"


class Steps(NamedTuple):
    """`values[0]` below the first threshold, then the value of the last threshold reached."""

    key: "Node"
    thresholds: tuple[int, ...]
    values: tuple["Node", ...]


class If(NamedTuple):
    test: "Node"
    then: "Node"
    otherwise: "Node"


class Let(NamedTuple):
    """One roll that the body reads several times. Only `bind` makes these."""

    name: str
    value: "Node"
    body: "Node"


Node = int | str | Dice | Rand | Apply | Steps | If | Let


def divide(left: int, right: int) -> int:
    """Round toward zero. Dividing by zero gives zero, so no pack can stop a game with it."""
    if right > 0 <= left:
        return left // right
    if right == 0:
        return 0
    return left // right if (left < 0) == (right < 0) else -(-left // right)


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": lambda a, b: a - b * divide(a, b),
    "min": lambda a, b: a if a < b else b,  # the built-ins take twice as long
    "max": lambda a, b: a if a > b else b,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": lambda a, b: 1 if a and b else 0,
    "or": lambda a, b: 1 if a or b else 0,
}

# How tightly each operator holds its operands, for both reading and printing.
NOT, COMPARE, NEGATE, DICE = 3, 4, 7, 8
BINDING = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6} | dict.fromkeys(
    ("<", "<=", ">", ">=", "==", "!="), COMPARE
)


def check_dice(number: int, sides: int) -> None:
    if number > MAX_DICE:
        raise FormulaError(f"{number:,} dice are too many; the limit is {MAX_DICE:,}")
    if sides > MAX_NUMBER:
        raise FormulaError(f"a die has at most {MAX_NUMBER:,} sides")


def parts(node: Node) -> tuple[Node, ...]:
    match node:
        case int() | str():
            return ()
        case Apply() | Let():
            return node[1:]
        case Steps():
            return (node.key, *node.values)
    return tuple(node)


def variables(node: Node) -> Iterator[str]:
    """Each reading of a variable, repeats included."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, Let):
        yield from variables(node.value)
        yield from (name for name in variables(node.body) if name != node.name)
    else:
        for part in parts(node):
            yield from variables(part)


def has_dice(node: Node) -> bool:
    return isinstance(node, Dice | Rand) or any(map(has_dice, parts(node)))
