"""Text to tree."""

import re
from functools import reduce

from manyfolk.dice.tree import (
    BINDING,
    COMPARE,
    DICE,
    MAX_NUMBER,
    NEGATE,
    NOT,
    Apply,
    Dice,
    FormulaError,
    If,
    Node,
    Rand,
    Steps,
    check_dice,
    parts,
)
from manyfolk.errors import did_you_mean

MAX_LENGTH = 4000
MAX_DEPTH = 60
FUNCTIONS = ("if", "min", "max", "rand", "step", "pick")

_TOKEN = re.compile(r"[0-9]+|d(?=[0-9])|[a-z_][a-z0-9_.]*|[<>=!]=|\S")
_HINTS = {
    "=": "; to compare, write '==', '>=' or '<='",
    ".": "; formulas use whole numbers only",
    "!": "; write 'not'",
    "&": "; write 'and'",
    "|": "; write 'or'",
    "x": "; to multiply, write '*'",
}


def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"a formula has at most {MAX_LENGTH:,} characters")
    reader = _Reader(text)
    node = reader.expression()
    reader.expect("")
    _check_depth(node, MAX_DEPTH)
    return node


def _check_depth(node: Node, allowed: int) -> None:
    if allowed < 0:
        raise FormulaError(f"a formula nests at most {MAX_DEPTH} deep")
    for part in parts(node):
        _check_depth(part, allowed - 1)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        # Reversed, so that the next token is the last; "" marks the end.
        self.tokens = ["", *reversed(_TOKEN.findall(text.lower()))]
        self.depth = 0

    def fail(self, why: str) -> FormulaError:
        shown = self.text if len(self.text) <= 60 else self.text[:57] + "..."
        return FormulaError(f"cannot read the formula '{' '.join(shown.split())}': {why}")

    def unexpected(self, wanted: str) -> FormulaError:
        token = self.tokens[-1]
        found = f"'{token}'" if token else "the end"
        return self.fail(f"expected {wanted} but found {found}{_HINTS.get(token, '')}")

    def take(self, token: str) -> bool:
        found = self.tokens[-1] == token
        if found:
            self.tokens.pop()
        return found

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.unexpected(f"'{token}'" if token else "an operator or the end")

    def expression(self, above: int = 0) -> Node:
        """Read operators for as long as they bind more tightly than `above`."""
        self.depth += 1
        if self.depth > 2 * MAX_DEPTH:
            raise FormulaError(f"a formula nests at most {MAX_DEPTH} deep")
        node = self.operand()
        while (binding := BINDING.get(self.tokens[-1], 0)) > above:
            symbol = self.tokens.pop()
            node = Apply(symbol, node, self.expression(binding))
            if symbol in ("/", "%") and node.right == 0:
                raise self.fail("it divides by zero")
            if binding == COMPARE == BINDING.get(self.tokens[-1]):
                raise self.fail("join two comparisons with 'and'")
        self.depth -= 1
        return node

    def operand(self) -> Node:
        if self.take("not"):
            return Apply("==", self.expression(NOT), 0)
        if self.take("-"):
            node = self.expression(NEGATE)
            return -node if isinstance(node, int) else Apply("-", 0, node)
        if self.take("+"):
            return self.expression(DICE)
        number = 1 if self.tokens[-1] == "d" else self.atom()
        if not self.take("d"):
            return number
        sides = self.atom()
        check_dice(*(each if isinstance(each, int) else 0 for each in (number, sides)))
        return Dice(number, sides)

    def atom(self) -> Node:
        if self.take("("):
            node = self.expression()
            self.expect(")")
            return node
        token = self.tokens[-1]
        if re.match("[0-9]", token):
            if int(token) > MAX_NUMBER:
                raise self.fail(f"the largest number is {MAX_NUMBER:,}")
            return int(self.tokens.pop())
        if not re.match("[a-z_]", token) or token in BINDING or token in ("d", "not"):
            raise self.unexpected("a number or a name")
        self.tokens.pop()
        return self.call(token) if self.take("(") else token

    def call(self, name: str) -> Node:
        if name not in FUNCTIONS:
            raise self.fail(f"there is no function '{name}'{did_you_mean(name, FUNCTIONS)}")
        arguments = [self.expression()]
        thresholds: list[int] = []
        while self.take(","):
            if name == "step":
                threshold = self.expression()
                if not isinstance(threshold, int) or (thresholds and threshold <= thresholds[-1]):
                    raise self.fail("the thresholds of 'step' must be rising numbers")
                thresholds.append(threshold)
                self.expect(":")
            arguments.append(self.expression())
        self.expect(")")
        match name, arguments:
            case "if", [test, then, otherwise]:
                return If(test, then, otherwise)
            case "rand", [limit]:
                return Rand(limit)
            case "min" | "max", [_, _, *_]:
                return reduce(lambda left, right: Apply(name, left, right), arguments)
            case "step", [key, *values] if values:
                return Steps(key, tuple(thresholds), (0, *values))
            case "pick", [key, *values] if values:
                return Steps(key, tuple(range(1, len(values) + 1)), (values[0], *values))
        raise self.fail(f"'{name}' has the wrong number of arguments")
