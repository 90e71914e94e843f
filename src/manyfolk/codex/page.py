"""What a page of the site holds beyond a description: charts, wide tables and formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from manyfolk.codex.plot import Chart
from manyfolk.prose.document import Entry, Facts, Line, Link, Point, Points, Table


@dataclass(frozen=True)
class Grid:
    """A table that can be sorted and filtered."""

    table: Table
    middle: int = 0
    """If not 0, cells are shaded by how far they are from this. Lower is better."""
    upright: bool = False
    """Whether the headings stand on end, so that many narrow columns fit."""

    def shade(self, cell: Line) -> str:
        digits = str(cell).rstrip("%*")
        if not self.middle or not digits.isdecimal() or int(digits) == self.middle:
            return ""
        ratio = max(1, int(digits)) / self.middle
        far = max(ratio, 1 / ratio)
        return f"{'good' if ratio < 1 else 'bad'}{1 + (far > 1.25) + (far > 1.7)}"


@dataclass(frozen=True)
class Rule:
    """A formula as it is written, in which stats and flags are links."""

    name: str
    about: str
    formula: Line


Extra = Grid | Rule | Chart | Table | Line


@dataclass(frozen=True)
class Page:
    path: str
    entry: Entry
    extras: Sequence[Extra] = ()
    """They follow the entry's sections."""


def path_of(kind: str, full_id: str) -> str:
    # The loader lets neither a dot nor a slash into an id, so this stays in its own folder.
    return f"{kind}/{full_id.replace(':', '.')}.html"


def links_in(entry: Entry) -> Iterator[Link]:
    def lines(points: Sequence[Point]) -> Iterator[Line]:
        for point in points:
            yield point.line
            yield from lines((*point.under, *point.fine))

    for block in (block for section in entry.sections for block in section.blocks):
        if isinstance(block, Facts | Table):
            whole = Line(*(cell for row in block.rows for cell in row))
        else:
            whole = Line(*lines(block.points)) if isinstance(block, Points) else block
        yield from (span for span in whole.spans if isinstance(span, Link))
