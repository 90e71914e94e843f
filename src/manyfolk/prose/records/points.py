"""Folding the points of a list together."""

from collections.abc import Sequence
from dataclasses import replace

from manyfolk.prose.document import (
    Line,
    Piece,
    Point,
    joined,
)

_ONE_LINE = 90


def headed(head: Piece, points: Sequence[Point]) -> list[Point]:
    """Points under a heading, on one line with it if they are few and short."""
    if not Line(head) or not points:
        return list(points)
    if len(points) == 1 and ":" not in str(points[0].line):
        return [replace(points[0], line=Line(head, ": ", points[0].line))]
    together = joined((each.line for each in points), "; ")
    simple = not any(each.under or each.fine or {*":;."} & {*str(each.line)} for each in points)
    if simple and len(str(together)) <= _ONE_LINE:
        return [Point(Line(head, ": ", together))]
    return [Point(Line(head, ":"), points)]


def flat(point: Point) -> Line:
    """A point and all that is under it, on one line."""
    return joined((point.line, joined(map(flat, (*point.under, *point.fine)), "; ")), " ")
