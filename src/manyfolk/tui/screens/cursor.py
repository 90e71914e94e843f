"""Looking at a square of the map, or aiming at one."""

from manyfolk.game.grid import Cell, inside, xy
from manyfolk.prose.safe import plain
from manyfolk.tui import reckoning, sights
from manyfolk.tui.actions import RUNS, STEPS
from manyfolk.tui.questions import Aim
from manyfolk.tui.screens.dungeon import tiles_of
from manyfolk.tui.screens.field import Field
from manyfolk.tui.screens.layer import Answer, Layer, Work
from manyfolk.tui.screens.rows import Frame

_LEAP = 5


class Cursor(Layer):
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
        self.remark = self.aim.remark(cell)
        self.odds: list[str] = []
        self.work = None if self.aim.preview else self._reckon()

    def _reckon(self) -> Work:
        if reckoning.can_be_fought(self.play.view, self.cell):
            self.odds = ["Working out the odds…"]
            yield True
        working = reckoning.odds(self.play, self.cell)
        try:
            while True:
                so_far = next(working)
                self.odds = so_far or self.odds
                yield bool(so_far)
        except StopIteration as done:
            self.odds = done.value

    def draw(self, width: int, height: int) -> Frame:
        tiles = self.tiles[:]
        for cell in self.area:
            tiles[cell] = (*tiles[cell][:2], "orange/35", tiles[cell][3])
        tiles[self.cell] = (tiles[self.cell][0], "paper", "accent", True)
        hints = [("enter", "go ahead" if self.aim.preview else "read more"), ("tab", "next")]
        hints += [("arrows", "move"), ("esc", "back")]
        return self.field.compose(tiles, self.cell, self._words(width - 2), hints, width, height)

    def _words(self, width: int) -> Frame:
        view, title = self.play.view, self.ink(f"{self.aim.title}: ", "accent", bold=True)
        if self.aim.preview and self.cell == view.hero.cell:
            return [[title, self.ink("Move the cursor to a square.", "bright")]]
        where = self.ink(f"  {sights.offset(view.hero.cell, self.cell)}", "faint")
        words = [[title, self.ink(plain(sights.square(view, self.cell)), "bright"), where]]
        notes = [(line, "faint" if place else "plain") for place, line in enumerate(self.odds)]
        if caught := sights.caught(view, self.area):
            notes.append((f"In the area: {', '.join(caught)}.", "plain"))
        if self.remark[0]:
            notes.append(self.remark)
        for note, tone in notes:
            words += self.paragraph(note, width, tone, "paper")
        return words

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
            self._move_to(inside(x, y))
        elif key == "enter" or action in ("fire", "throw", "cast", "recast", "wait"):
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
