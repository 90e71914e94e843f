"""What a page of the site holds beyond a description: charts, wide tables and formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, log10

from manyfolk.prose.document import Entry, Facts, Line, Link, Point, Points, Table

WIDTH, HEIGHT = 520, 230
LEFT, RIGHT, TOP, BOTTOM = 48, 16, 12, 42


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


@dataclass(frozen=True)
class Chart:
    title: str
    across: str
    """What the horizontal axis counts."""
    series: dict[str, Sequence[tuple[float, float]]]
    bars: bool = False
    note: str = ""
    _ticks: dict[int, list[float]] = field(default_factory=dict, compare=False)

    def ticks(self, axis: int) -> list[float]:
        """Round numbers from 0 to at least the greatest value."""
        if axis not in self._ticks:
            top = max((each[axis] for line in self.series.values() for each in line), default=1)
            top = max(1, top + (self.bars and axis == 0))
            unit = 10.0 ** floor(log10(max(1, top / 5)))
            step = next(unit * each for each in (1, 2, 5, 10) if unit * each * 5 >= top)
            self._ticks[axis] = [step * at for at in range(ceil(top / step) + 1)]
        return self._ticks[axis]

    def x(self, value: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * value / self.ticks(0)[-1], 1)

    def y(self, value: float) -> float:
        return round(HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * value / self.ticks(1)[-1], 1)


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
