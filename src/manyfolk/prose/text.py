"""A description as plain text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from manyfolk.prose.document import Block, Entry, Facts, Line, Piece, Point, Points
from manyfolk.prose.safe import plain

Role = Literal["title", "subtitle", "heading", "body"]

_NUMBER = re.compile(r"[-+]?[0-9][0-9,.]*%?|-?")
_LEAST_WIDTH = 20


def render(entry: Entry, width: int = 80) -> str:
    return "\n".join(text for _, text in lay_out(entry, width))


def lay_out(entry: Entry, width: int = 80) -> Iterator[tuple[Role, str]]:
    """Each line of the text with its part in the whole, for a screen that has colours."""
    yield "title", plain(f"{entry.title} '{entry.glyph}'" if entry.glyph else entry.title)
    for text in _wrap(entry.subtitle, width):
        yield "subtitle", text
    notes: list[Point] = []
    for section in entry.sections:
        if section.title:
            yield "body", ""
            yield "heading", plain(section.title)
        for at, block in enumerate(section.blocks):
            if at or not section.title:
                yield "body", ""
            for text in _block(_noted(block, notes), width):
                yield "body", text
    if notes:
        yield "body", ""
        yield "heading", "Fine print"
    for number, note in enumerate(notes, 1):  # grows as notes have notes of their own
        yield "body", f"  [{number}]"
        for text in _block(_noted(Points(note.fine), notes), width):
            yield "body", text


def _noted(block: Block, notes: list[Point]) -> Block:
    """A block whose fine print has gone to numbered notes."""

    def marked(point: Point) -> Point:
        if point.fine:
            notes.append(point)
        line = Line(point.line, f" [{len(notes)}]" * bool(point.fine))
        return Point(line, [*map(marked, point.under)])

    return Points([*map(marked, block.points)]) if isinstance(block, Points) else block


def columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Columns of text to the left and of numbers to the right."""
    table = [[plain(str(cell)) for cell in row] for row in (headings, *rows)]
    turned = list(zip(*table, strict=True))
    widths = [max(map(len, column)) for column in turned]
    pads = [str.rjust if is_numeric(column[1:]) else str.ljust for column in turned]
    return [
        "  ".join(pad(cell, n) for cell, n, pad in zip(row, widths, pads, strict=True)).rstrip()
        for row in table
    ]


def is_numeric(cells: Iterable[object]) -> bool:
    return all(_NUMBER.fullmatch(str(cell)) for cell in cells)


def _block(block: Block, width: int) -> Iterator[str]:
    if isinstance(block, Line):
        yield from _wrap(block, width, "  ")
    elif isinstance(block, Points):
        yield from point_lines(block.points, width, "  ")
    elif isinstance(block, Facts):
        yield from _facts([(_text(label), _text(value)) for label, value in block.rows], width)
    else:
        rows = [[_text(cell) for cell in row] for row in block.rows]
        lines = columns(block.headings, rows)
        hanging = len(lines[0]) - len(block.headings[-1])
        for line in lines:
            if len(line) + 2 <= width or hanging + _LEAST_WIDTH > width:
                yield f"  {line}"
            else:
                yield from _wrap(line[hanging:], width, f"  {line[:hanging]}")


def _facts(rows: list[tuple[str, str]], width: int) -> Iterator[str]:
    labels, values = (max(map(len, side)) for side in zip(*rows, strict=True))
    across = (width + 2) // (labels + values + 6)
    if len(rows) > 8 and across > 1:
        cells = [f"{label:{labels}}  {value:{values}}" for label, value in rows]
        down = -(-len(cells) // across)
        yield from (f"  {'    '.join(cells[at::down])}".rstrip() for at in range(down))
    else:
        for label, value in rows:
            yield from _wrap(value, width, f"  {label:{min(labels, width // 3)}}  ")


def point_lines(points: Sequence[Point], width: int, indent: str = "") -> Iterator[str]:
    for point in points:
        yield from _wrap(point.line, width, f"{indent}- ")
        yield from point_lines((*point.under, *point.fine), width, f"{indent}  ")


def _wrap(piece: Piece, width: int, lead: str = "") -> list[str]:
    room = max(_LEAST_WIDTH, width - len(lead))
    lines = textwrap.wrap(_text(piece), room, break_on_hyphens=False)
    return [(" " * len(lead) if at else lead) + line for at, line in enumerate(lines)]


def _text(piece: Piece) -> str:
    return plain(str(Line(piece)))
