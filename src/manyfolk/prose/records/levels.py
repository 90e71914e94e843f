"""What the level alone decides, and the levels at which something holds."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from manyfolk.dice import Formula
from manyfolk.dice.tree import (
    Node,
    has_dice,
    variables,
)
from manyfolk.prose.document import Line, all_of, joined
from manyfolk.prose.records.voice import Voice


def by_level(voice: Voice, node: Node) -> list[int] | None:
    """The value at each level from 1, if nothing else decides it."""
    if isinstance(node, int):
        return [node] * len(voice.levels)
    if any(name != "level" for name in variables(node)) or has_dice(node):
        return None
    formula = Formula(node)
    return [formula.value({"level": level}) for level in voice.levels]


def steps(values: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each level at which a value changes, and what it becomes."""
    for value, run in groupby(enumerate(values, 1), key=lambda pair: pair[1]):
        yield next(run)[0], value


def at_levels(levels: list[int], top: int) -> Line:
    """Such as `from level 7`. Empty if they are all the levels up to the top."""
    if len(levels) in (0, top):
        return Line(None if levels else "never")
    first, last, gaps = levels[0], levels[-1], {b - a for a, b in pairwise(levels)}
    if gaps == {1}:
        span = f"up to level {last}" if first == 1 else f"from level {first} to {last}"
        return Line(f"from level {first}" if last == top else span)
    if len(gaps) == 1 and len(levels) > 3:
        until = f" to {last}" * (last + min(gaps) <= top)
        return Line(f"every {min(gaps)} levels from level {first}{until}")
    others = [at for at in range(1, top + 1) if at not in levels]
    if 3 < len(others) < len(levels):
        regular = range(others[0], top + 1, others[1] - others[0])
        if others == list(regular):
            return Line("at every level but ", joined(others[:3]), " and so on")
    return Line("at level", "s " if gaps else " ", all_of(levels))
