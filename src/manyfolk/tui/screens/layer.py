"""What every screen is, and what it draws with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from rich.cells import cell_len
from rich.segment import Segment

from manyfolk.prose.safe import plain
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.rows import Frame, Row

Hints = Sequence[tuple[str, str]]
Work = Iterator[bool | None]
ONWARD = ("enter", "escape", "space")
"""All that leaves the end of a game, so that a key still held from the fight does not."""


@dataclass
class Answer:
    value: object


class Layer:
    """One question on the screen. An input gives an `Answer`, or None if there is more to come."""

    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        self.work: Work | None = None
        """Whatever is slow, in slices between keys. A drawing follows True, and the end."""

    def draw(self, width: int, height: int) -> Frame:
        raise NotImplementedError

    def press(self, key: str) -> Answer | None:
        raise NotImplementedError

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        return None if main else Answer(None)

    def wheel(self, x: int, rows: int) -> None:
        """By default there is nothing to scroll."""

    def row(self, width: int, *segments: Segment, on: str = "paper") -> Row:
        return Segment.adjust_line_length([*segments], width, self.ink.style("plain", on, False))

    def paragraph(self, text: str, width: int, tone: str = "plain", on: str = "panel") -> Frame:
        lines = wrap(plain(text), max(1, width))
        return [self.row(width, self.ink(line, tone, on), on=on) for line in lines]

    def hints(self, hints: Hints, room: int) -> Row:
        """As many as fit."""
        ink, row = self.ink, []
        for key, words in hints:
            room -= cell_len(key + words) + 3
            if room >= 0:
                row += [ink(f" {key}", "accent", "panel"), ink(f" {words} ", "faint", "panel")]
        return row
