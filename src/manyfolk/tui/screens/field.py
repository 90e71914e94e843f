"""The playing screen: map, side panel, messages and hints, with or without a cursor."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from rich.cells import cell_len
from rich.segment import Segment
from textual.strip import Strip

from manyfolk.game.grid import HEIGHT, WIDTH, Cell, at, xy
from manyfolk.prose.safe import plain
from manyfolk.tui import sights
from manyfolk.tui.actions import RUNS, STEPS
from manyfolk.tui.play import Message, Play
from manyfolk.tui.questions import Aim
from manyfolk.tui.screens.dungeon import Dungeon, Tile, tiles_of
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.layer import Answer, Frame, Hints, Layer
from manyfolk.tui.screens.panel import Panel

_HINTS = (
    ("help", "help"), ("explore", "explore"), ("fight", "fight"), ("look", "look"),
    ("pack", "pack"), ("cast", "magic"), ("rest", "rest"), ("down", "descend"), ("eat", "eat"),
    ("fire", "fire"), ("sheet", "sheet"), ("travel", "travel"), ("quit", "save and quit"),
)  # fmt: skip
_LEAP = 5


class Field(Layer):
    def __init__(self, ink: Ink, play: Play) -> None:
        super().__init__(ink)
        self.play, self.dungeon = play, Dungeon(ink)
        self.map_size = (0, 0)
        self.looked_at: Cell | None = None
        """Where a right click has asked the next look to begin."""

    def draw(self, width: int, height: int) -> Frame:
        play, tiles = self.play, tiles_of(self.play.view)
        for flash in play.flashes:
            colour = play.content.elements[flash.element].colour if flash.element else "gray"
            for cell in play.view.visible.intersection(flash.cells):
                mark = tiles[cell][0] if tiles[cell][3] else "*"
                tiles[cell] = (mark, colour, f"{colour}/35", True)
        hints: Hints = [(play.how_to(action), words) for action, words in _HINTS]
        if play.view.state.outcome:
            hints = [("enter", "read how it ended")]
        words = self._messages(width - 2, self.text_rows(height))
        return self.compose(tiles, play.view.hero.cell, words, hints, width, height)

    @staticmethod
    def text_rows(height: int) -> int:
        return min(10, max(height // 6, height - HEIGHT - 1))

    def compose(
        self, tiles: list[Tile], focus: Cell, words: Frame, hints: Hints, width: int, height: int
    ) -> Frame:
        side = min(max(22, width - WIDTH), 32) if width < 80 or width > 96 else 24
        below = max(self.text_rows(height), min(len(words), height // 2))
        self.map_size = across, down = width - side, height - self.text_rows(height) - 1
        margin, gap = self.ink(" ", on="panel"), self.ink(" ")
        rows = Panel(self.ink, self.play, side - 2).rows(down) + [[]] * down
        frame = [
            Strip([*strip, *self.row(side, margin, *row, on="panel")], width)
            for strip, row in zip(self.dungeon.draw(tiles, focus, across, down), rows, strict=False)
        ][: height - below - 1]
        frame += [self.row(width, gap, *row) for row in words[:below]]
        frame += [self.row(width)] * (height - 1 - len(frame))
        return [*frame, self.row(width, *self.hints(hints, "panel", width), on="panel")]

    def _messages(self, width: int, height: int) -> Frame:
        """Each round's messages run on as one paragraph, and the older ones are dim."""
        play = self.play
        rows: Frame = []
        newest_first = groupby(reversed(play.messages), lambda message: message.round)
        for when, said in islice(newest_first, height):
            rows[:0] = self._flowed([*said][::-1], width, when == play.round)
            if when == play.round and len(rows) > height:
                more = f"({len(rows) - height + 1} lines before these: {play.how_to('messages')})"
                return [Strip([self.ink(more, "accent")]), *rows[1 - height :]]
            if len(rows) >= height:
                break
        return rows[-height:]

    def _flowed(self, messages: list[Message], width: int, fresh: bool) -> Frame:
        rows: list[list[Segment]] = [[]]
        used = 0
        for message in messages:
            for word in re.findall(r"\S+", str(message)):
                if used and used + cell_len(word) > width:
                    rows.append([])
                    used = 0
                rows[-1].append(self.ink(f"{word} ", message.tone if fresh else "old"))
                used += cell_len(word) + 1
        return [Strip(row).simplify() for row in rows]

    def cell_at(self, x: int, y: int) -> Cell | None:
        return self.dungeon.cell_at(x, y) if x < self.map_size[0] and y < self.map_size[1] else None

    def press(self, key: str) -> Answer | None:
        if self.play.view.state.outcome:  # a key still held from the fight must not skip the end
            return Answer(None) if key in ("enter", "escape", "space") else None
        action = self.play.settings.actions.get(key)
        return Answer(action) if action else None

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        cell = self.cell_at(x, y)
        self.looked_at = None if main else cell
        return None if cell is None else Answer(cell if main else "look")


class Cursor(Layer):
    """Looking at a square, or aiming at one."""

    def __init__(self, field: Field, aim: Aim) -> None:
        super().__init__(field.ink)
        self.field, self.aim, self.play = field, aim, field.play
        view = self.play.view
        self.tiles, self.targets = tiles_of(view), sights.targets(view, not aim.preview)
        start, field.looked_at = aim.start or field.looked_at, None
        self._move_to(start or next(iter(self.targets), view.hero.cell))

    def _move_to(self, cell: Cell) -> None:
        self.cell = cell
        self.area = self.aim.preview(cell) if self.aim.preview else set()
        self.odds: list[str] = []
        self.work = None if self.aim.preview else self._reckon()

    def _reckon(self) -> Iterator[bool | None]:
        if sights.can_be_fought(self.play.view, self.cell):
            self.odds = ["Working out the odds…"]
            yield True
            self.odds = yield from sights.odds(self.play, self.cell)
            yield True

    def draw(self, width: int, height: int) -> Frame:
        view, tiles = self.play.view, self.tiles[:]
        for cell in self.area:
            tiles[cell] = (*tiles[cell][:2], "orange/35", tiles[cell][3])
        tiles[self.cell] = (tiles[self.cell][0], "paper", "accent", True)
        title = self.ink(f"{self.aim.title}: ", "accent", bold=True)
        where = self.ink(f"  {sights.offset(view.hero.cell, self.cell)}", "faint")
        words = [Strip([title, self.ink(plain(sights.square(view, self.cell)), "bright"), where])]
        if caught := sights.caught(view, self.area):
            tone = "danger" if view.hero.cell in self.area else "plain"
            words += self.paragraph(f"In the area: {', '.join(caught)}.", width - 2, tone, "paper")
        for place, line in enumerate(self.odds):
            words += self.paragraph(line, width - 2, "faint" if place else "plain", "paper")
        hints = [("enter", "go ahead" if self.aim.preview else "read more"), ("tab", "next")]
        hints += [("arrows", "move"), ("esc", "back")]
        return self.field.compose(tiles, self.cell, words, hints, width, height)

    def press(self, key: str) -> Answer | None:
        action = self.play.settings.actions.get(key, "")
        if key == "escape" or action == "look":
            return Answer(None)
        if key in ("tab", "space", "shift+tab") and self.targets:
            step = -1 if key == "shift+tab" else 1
            place = self.targets.index(self.cell) + step if self.cell in self.targets else 0
            self._move_to(self.targets[place % len(self.targets)])
        elif direction := STEPS.get(action) or RUNS.get(action):
            (x, y), far = xy(self.cell), _LEAP if action in RUNS else 1
            x, y = x + direction.dx * far, y + direction.dy * far
            self._move_to(at(max(1, min(WIDTH - 2, x)), max(1, min(HEIGHT - 2, y))))
        elif key == "enter" or action in ("fire", "throw", "cast", "wait"):
            return Answer(self.cell)
        return None

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        """One click moves the cursor, and a second on the same square accepts it."""
        cell = self.field.cell_at(x, y)
        if cell is None or (cell == self.cell and not main):
            return Answer(None)
        if cell == self.cell:
            return Answer(cell)
        self._move_to(cell)
        return None
