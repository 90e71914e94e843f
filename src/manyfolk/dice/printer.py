"""Tree to text."""

from manyfolk.dice.binding import substitute
from manyfolk.dice.tree import (
    BINDING,
    COMPARE,
    DICE,
    NEGATE,
    Apply,
    Dice,
    If,
    Let,
    Node,
    Rand,
    Steps,
)


def show(node: Node, above: int = 0) -> str:
    """In brackets, unless it binds more tightly than `above`."""
    text, binding = _spell(node)
    return text if binding > above else f"({text})"


def _spell(node: Node) -> tuple[str, int]:
    whole = DICE + 1
    match node:
        case int():
            return str(node), whole if node >= 0 else NEGATE
        case str():
            return node, whole
        case Dice(number, sides):
            return f"{_bracket(number)}d{_bracket(sides)}", DICE
        case Rand(limit):
            return f"rand({show(limit)})", whole
        case If():
            return f"if({', '.join(map(show, node))})", whole
        case Steps(key, thresholds, (below, *values)):
            if below != 0:
                return f"pick({', '.join(map(show, (key, *values)))})", whole
            rows = (f"{at}: {show(value)}" for at, value in zip(thresholds, values, strict=True))
            return f"step({show(key)}, {', '.join(rows)})", whole
        case Apply("min" | "max" as name, left, right):
            return f"{name}({show(left)}, {show(right)})", whole
        case Apply("-", 0, right):
            return f"-{show(right, NEGATE)}", NEGATE
        case Apply(symbol, left, right):
            binding = BINDING[symbol]
            first = show(left, binding if binding == COMPARE else binding - 1)
            return f"{first} {symbol} {show(right, binding)}", binding
        case Let(name, value, body):
            return f"{show(substitute(body, name, 'x'))} with x = {show(value)}", 1
    raise AssertionError(node)


def _bracket(node: Node) -> str:
    return str(node) if isinstance(node, int) and node >= 0 else f"({show(node)})"
