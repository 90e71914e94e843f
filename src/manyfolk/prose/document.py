"""A description as a small tree without markup. The terminal, the game and the site render it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    """The name of a record, which a reader may follow."""

    kind: str
    id: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Code:
    """A formula as its pack spells it."""

    text: str

    def __str__(self) -> str:
        return self.text


Span = str | Link | Code


class Line:
    """Running text, joined from any pieces. `None` adds nothing."""

    __slots__ = ("spans",)

    def __init__(self, *pieces: "Piece") -> None:
        spans: list[Span] = []
        for piece in pieces:
            if isinstance(piece, Line):
                spans += piece.spans
            elif isinstance(piece, int):
                spans.append(f"{piece:,}" if abs(piece) >= 10_000 else str(piece))
            elif piece:
                spans.append(piece)
        self.spans: tuple[Span, ...] = tuple(spans)

    def __str__(self) -> str:
        return "".join(map(str, self.spans))

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __repr__(self) -> str:
        return f"Line{self.spans!r}"

    def capital(self) -> "Line":
        match self.spans:
            case (str(first), *rest):
                return Line(capital(first), *rest)
            case (Link(kind, full_id, text), *rest):
                return Line(Link(kind, full_id, capital(text)), *rest)
        return self

    def sentence(self) -> "Line":
        ended = not self or str(self).endswith((".", ":", "!", "?", '."', '!"'))
        return Line(self.capital(), None if ended else ".")


Piece = Span | Line | int | None


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    if re.search("(s|x|ch|sh)$", head):
        head += "e"
    elif re.search("[^aeiou]y$", head):
        head = head[:-1] + "ie"
    return f"{head}s{of}{rest}"


def joined(pieces: Iterable[Piece], between: str = ", ", last: str | None = None) -> Line:
    """The pieces that say something, with `between` or, before the final one, `last`."""
    spaced: list[Piece] = []
    for piece in pieces:
        if piece or piece == 0:
            spaced += (between, piece)
    if last and spaced:
        spaced[-2] = last
    return Line(*spaced[1:])


def all_of(pieces: Iterable[Piece]) -> Line:
    return joined(pieces, last=" and ")


def any_of(pieces: Iterable[Piece]) -> Line:
    return joined(pieces, last=" or ")


@dataclass(frozen=True)
class Point:
    """One item of a list, and the items under it."""

    line: Line
    under: Sequence["Point"] = ()
    fine: Sequence["Point"] = ()
    """The exact terms behind it, which a renderer keeps out of the way."""


@dataclass(frozen=True)
class Points:
    points: Sequence[Point]


@dataclass(frozen=True)
class Facts:
    """Short values, each with its label."""

    rows: Sequence[tuple[Piece, Piece]]


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Piece]]


Block = Line | Points | Facts | Table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Entry:
    title: str
    subtitle: str
    sections: Sequence[Section]
    glyph: str = ""
    colour: str = ""


def section(title: str, *blocks: Block | None) -> Iterator[Section]:
    """A section of the blocks that have something in them, or none at all."""
    if kept := [block for block in blocks if block and _filled(block)]:
        yield Section(title, kept)


def facts(*rows: tuple[Piece, Piece]) -> Facts:
    """The rows that have a value."""
    return Facts([row for row in rows if Line(row[1])])


def _filled(block: Block) -> bool:
    if isinstance(block, Line):
        return True
    return bool(block.points if isinstance(block, Points) else block.rows)
