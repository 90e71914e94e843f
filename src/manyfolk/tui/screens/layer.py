"""What every screen is, and what they are drawn with."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from textwrap import wrap

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.strip import Strip

from manyfolk.prose.document import Block, Entry, Facts, Line, Point, Points, Section
from manyfolk.prose.safe import plain
from manyfolk.prose.text import lay_out
from manyfolk.tui.screens.ink import Ink

Frame = list[Strip]
Hints = Sequence[tuple[str, str]]
TextLine = tuple[str, str]  # a role, and its words

_FIGURE = re.compile(r"((?<![\w\[])[-+]?\d[\d,./d]*(?<![,.])%?)")
_NARROW = 70
_ROLES = {"title": "bright", "subtitle": "faint", "heading": "accent"}


@dataclass
class Answer:
    value: object


class Layer:
    """One question on the screen. An input gives an `Answer`, or None if there is more to come."""

    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        self.work: Iterator[bool | None] | None = None
        """Whatever is slow, in slices that run between keys. True asks for a new drawing."""

    def draw(self, width: int, height: int) -> Frame:
        raise NotImplementedError

    def press(self, key: str) -> Answer | None:
        raise NotImplementedError

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        return None if main else Answer(None)

    def wheel(self, x: int, rows: int) -> None:
        """By default there is nothing to scroll."""

    def row(self, width: int, *segments: Segment, on: str = "paper") -> Strip:
        return Strip(segments).adjust_cell_length(width, self.ink.style("plain", on, False))

    def paragraph(self, text: str, width: int, tone: str = "plain", on: str = "panel") -> Frame:
        lines = wrap(plain(text), max(1, width))
        return [self.row(width, self.ink(line, tone, on), on=on) for line in lines]

    def entry_rows(self, entry: Entry, lines: Iterable[TextLine], width: int) -> Frame:
        """Apart from the layout, so that a long page need colour only the lines on show."""
        ink, on = self.ink, "panel"
        rows: Frame = []
        for role, text in lines:
            if role == "body":
                parts = enumerate(_FIGURE.split(text))
                segments = [ink(it, "bright_blue" if at % 2 else "plain", on) for at, it in parts]
            elif role == "title" and entry.glyph:
                glyph = ink(f"{entry.glyph} ", entry.colour or "gray", on, True)
                segments = [glyph, ink(plain(entry.title), "bright", on, True)]
            else:
                segments = [ink(text, _ROLES[role], on, role != "subtitle")]
            rows.append(self.row(width, *segments, on=on))
        return rows

    def hints(self, hints: Hints, on: str, room: int) -> list[Segment]:
        """As many as fit."""
        segments: list[Segment] = []
        for key, words in hints:
            room -= cell_len(key + words) + 3
            if room >= 0:
                segments += [self.ink(f" {key}", "accent", on), self.ink(f" {words} ", "faint", on)]
        return segments

    def boxed(self, title: str, rows: Frame, hints: Hints, corner: str = "") -> Frame:
        """A border and a margin add 4 to the rows' width."""
        ink, inner = self.ink, rows[0].cell_length + 2

        def edge(left: str, words: list[Segment], right: str) -> Strip:
            rest = "─" * (inner - 1 - Segment.get_line_length(words) - len(right) + 1)
            ends = ink(f"{left}─", "rule", "panel"), ink(rest, "rule", "panel")
            tail = ink(right[:-1], "faint", "panel"), ink(right[-1], "rule", "panel")
            return self.row(inner + 2, ends[0], *words, ends[1], *tail)

        heading = [ink(f" {clipped(title, inner - 4)} ", "accent", "panel", True)] * bool(title)
        left, right = ink("│ ", "rule", "panel"), ink(" │", "rule", "panel")
        return [
            edge("╭", heading, "╮"),
            *(Strip([left, *row, right], inner + 2) for row in rows),
            edge("╰", self.hints(hints, "panel", inner - 1 - len(corner)), f"{corner}╯"),
        ]


def entry_lines(entry: Entry, width: int) -> list[TextLine]:
    return list(dropwhile(lambda line: not line[1], lay_out(_fitted(entry, width), width)))


def _fitted(entry: Entry, width: int) -> Entry:
    """In a narrow pane, facts line up if they are all short, and otherwise run on as a list."""

    def fitted(block: Block) -> Block:
        if not isinstance(block, Facts) or width >= _NARROW:
            return block
        rows = [(str(Line(label)), str(Line(value))) for label, value in block.rows]
        labels, values = (max(map(len, side)) for side in zip(*rows, strict=True))
        if labels + values + 4 <= width:
            return Facts([(label.ljust(labels), value) for label, value in rows])
        return Points([Point(Line(label, ": ", value)) for label, value in rows])

    parts = [Section(each.title, [*map(fitted, each.blocks)]) for each in entry.sections]
    return replace(entry, sections=parts)


def clipped(text: str, width: int) -> str:
    text = plain(text).replace("\n", " ").replace("\t", " ")
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def pasted(under: Frame, rows: Iterable[Strip], x: int, y: int) -> Frame:
    frame = under[:]
    for at, row in zip(range(y, len(frame)), rows, strict=False):
        old = frame[at]
        frame[at] = Strip.join(
            [old.crop(0, x), row, old.crop(x + row.cell_length, old.cell_length)]
        )
    return frame


def progress(top: int, shown: int, total: int) -> str:
    return f" {'↑' * (top > 0)}{'↓' * (top + shown < total)} more " if total > shown else ""
