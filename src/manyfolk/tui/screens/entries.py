"""A description, laid out and coloured for a pane."""

import re
from dataclasses import replace
from itertools import dropwhile, islice

from manyfolk.prose.document import Block, Entry, Facts, Line, Point, Points, Section
from manyfolk.prose.safe import plain
from manyfolk.prose.text import Role, lay_out
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.rows import Frame, Row

_FIGURE = re.compile(r"((?<![\w\[])[-+]?\d[\d,./d]*(?<![,.])%?)")
_NARROW = 70
_COLOURS = {"title": "bright", "subtitle": "faint", "heading": "accent"}


class Scroll:
    """An entry is laid out only as far as it has been read, so a long one opens at once."""

    def __init__(self, ink: Ink, entry: Entry, width: int, top: int = 0) -> None:
        self.ink, self.entry, self.width, self.top = ink, entry, width, top
        self.more = False
        """Whether it goes on below the rows last shown."""
        self._lines: list[tuple[Role, str]] = []
        self._rest = dropwhile(lambda line: not line[1], lay_out(_fitted(entry, width), width))

    def rows(self, height: int) -> Frame:
        self.top = max(0, self.top)
        self._lines += islice(self._rest, max(0, self.top + height + 1 - len(self._lines)))
        self.top = max(0, min(self.top, len(self._lines) - height))
        self.more = self.top + height < len(self._lines)
        return [self._coloured(*line) for line in self._lines[self.top : self.top + height]]

    def _coloured(self, role: Role, text: str) -> Row:
        ink, entry = self.ink, self.entry
        if role == "body":
            parts = enumerate(_FIGURE.split(text))
            return [ink(it, "bright_blue" if at % 2 else "plain", "panel") for at, it in parts]
        if role == "title" and entry.glyph:
            glyph = ink(f"{entry.glyph} ", entry.colour or "gray", "panel", True)
            return [glyph, ink(plain(entry.title), "bright", "panel", True)]
        return [ink(text, _COLOURS[role], "panel", role != "subtitle")]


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
