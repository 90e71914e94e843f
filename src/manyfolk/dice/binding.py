"""Filling in a tree's variables, and working out whatever then holds no dice."""

from bisect import bisect_right
from collections.abc import Callable

from manyfolk.dice.tree import (
    OPERATORS,
    Apply,
    Dice,
    If,
    Let,
    Node,
    Rand,
    Steps,
    has_dice,
    variables,
)


def bind(node: Node, look_up: Callable[[str], Node]) -> Node:
    """A branch that cannot be taken is dropped without looking up its variables."""
    match node:
        case int():
            return node
        case str():
            return look_up(node)
        case Apply(symbol, left, right):
            left = bind(left, look_up)
            if left == 0 and symbol in ("and", "*", "/"):
                return 0
            if symbol == "or" and isinstance(left, int) and left:
                return 1
            return _apply(symbol, left, bind(right, look_up))
        case If(test, then, otherwise):
            test = bind(test, look_up)
            if isinstance(test, int):
                return bind(then if test else otherwise, look_up)
            return If(test, bind(then, look_up), bind(otherwise, look_up))
        case Dice(number, sides):
            number, sides = bind(number, look_up), bind(sides, look_up)
            empty = any(isinstance(each, int) and each < 1 for each in (number, sides))
            return 0 if empty else Dice(number, sides)
        case Rand(limit):
            limit = bind(limit, look_up)
            return 0 if isinstance(limit, int) and limit < 2 else Rand(limit)
        case Steps(key, thresholds, values):
            key = bind(key, look_up)
            if isinstance(key, int):
                return bind(values[bisect_right(thresholds, key)], look_up)
            return Steps(key, thresholds, tuple(bind(value, look_up) for value in values))
        case Let(name, value, body):
            body = bind(body, lambda each: each if each == name else look_up(each))
            return substitute(body, name, bind(value, look_up))


def _apply(symbol: str, left: Node, right: Node) -> Node:
    if isinstance(left, int) and isinstance(right, int):
        return int(OPERATORS[symbol](left, right))
    if (right == 0 and symbol in ("+", "-")) or (right == 1 and symbol in ("*", "/")):
        return left
    if right == 0 and symbol in ("*", "and"):
        return 0
    if (left == 0 and symbol == "+") or (left == 1 and symbol == "*"):
        return right
    if symbol == "/" and isinstance(right, int) and isinstance(left, Apply):
        # A percentage that comes to 100 should leave no trace.
        return left.left if right and left[::2] == ("*", right) else Apply(symbol, left, right)
    return Apply(symbol, left, right)


def substitute(node: Node, name: str, value: Node) -> Node:
    """Put `value` for one variable. Its dice are rolled once, however often it is read."""
    if has_dice(value) and sum(each == name for each in variables(node)) > 1:
        return Let(name, value, node)
    return bind(node, lambda each: value if each == name else each)
