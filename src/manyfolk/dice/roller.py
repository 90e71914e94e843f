"""Tree to closures, which is as fast as Python rolls without `eval`."""

from bisect import bisect_right
from collections.abc import Callable

from manyfolk.dice.tree import (
    MAX_DICE,
    OPERATORS,
    Apply,
    Dice,
    If,
    Let,
    Node,
    Rand,
    Scope,
    Steps,
    has_dice,
)

Random = Callable[[], float]
Roller = Callable[[Scope, Random], int]


class Overlay(dict[str, int]):
    """A few variables laid over another scope."""

    __slots__ = ("under",)

    def __init__(self, under: Scope, values: dict[str, int]) -> None:
        self.update(values)
        self.under = under

    def __missing__(self, name: str) -> int:
        return self.under[name]


def compile_tree(node: Node) -> Roller:
    match node:
        case int():
            return lambda s, r: node
        case str():
            return lambda s, r: s[node]
        case Apply():
            return _compile_apply(node)
        case Dice():
            return _compile_dice(node)
        case Rand():
            if isinstance(most := node.limit, int) and most > 1:
                return lambda s, r: int(r() * most)
            limit = compile_tree(node.limit)
            return lambda s, r: int(r() * n) if (n := limit(s, r)) > 1 else 0
        case If():
            test, then, otherwise = map(compile_tree, node)
            if isinstance(flag := node.test, str):
                return lambda s, r: then(s, r) if s[flag] else otherwise(s, r)
            return lambda s, r: then(s, r) if test(s, r) else otherwise(s, r)
        case Steps(_, thresholds):
            key, values = compile_tree(node.key), [compile_tree(each) for each in node.values]
            return lambda s, r: values[bisect_right(thresholds, key(s, r))](s, r)
        case Let(name):
            value, body = compile_tree(node.value), compile_tree(node.body)
            return lambda s, r: body(Overlay(s, {name: value(s, r)}), r)


def _compile_apply(node: Apply) -> Roller:
    symbol, first, second = node
    apply, left, right = OPERATORS[symbol], compile_tree(first), compile_tree(second)
    if symbol == "and" and isinstance(first, str):
        return lambda s, r: 1 if s[first] and right(s, r) else 0
    if symbol == "or" and isinstance(first, str):
        return lambda s, r: 1 if s[first] or right(s, r) else 0
    if symbol == "and":
        return lambda s, r: 1 if left(s, r) and right(s, r) else 0
    if symbol == "or":
        return lambda s, r: 1 if left(s, r) or right(s, r) else 0
    if symbol in "*/" and not (
        isinstance(first, int) or isinstance(second, int) or has_dice(second)
    ):
        return lambda s, r: (factor := left(s, r)) and apply(factor, right(s, r))
    # Most operations have a plain number or variable on one side: save the call.
    if isinstance(second, int):
        if isinstance(first, str):
            return lambda s, r: apply(s[first], second)
        return lambda s, r: apply(left(s, r), second)
    if isinstance(first, int):
        if isinstance(second, str):
            return lambda s, r: apply(first, s[second])
        return lambda s, r: apply(first, right(s, r))
    if isinstance(second, str):
        return lambda s, r: apply(left(s, r), s[second])
    if isinstance(first, str):
        return lambda s, r: apply(s[first], right(s, r))
    return lambda s, r: apply(left(s, r), right(s, r))


def _compile_dice(node: Dice) -> Roller:
    if node.number == 1 and isinstance(die := node.sides, int) and die > 0:
        return lambda s, r: 1 + int(r() * die)
    number, sides = compile_tree(node.number), compile_tree(node.sides)

    def roll(scope: Scope, random: Random) -> int:
        total, faces = number(scope, random), sides(scope, random)
        if total < 1 or faces < 1:
            return 0
        if total > MAX_DICE:  # a game must go on, however a pack's dice have grown
            total = MAX_DICE
        for _ in range(total):
            total += int(random() * faces)
        return total

    return roll
