"""The playing screen: map, side panel, messages and hints."""

from manyfolk.game.grid import HEIGHT, WIDTH, Cell
from manyfolk.rules import casting
from manyfolk.rules.sheet import Sheet
from manyfolk.tui.play import Play
from manyfolk.tui.screens import log
from manyfolk.tui.screens.dungeon import Dungeon, Tile, tiles_of
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.layer import ONWARD, Answer, Hints, Layer, Work
from manyfolk.tui.screens.panel import Panel
from manyfolk.tui.screens.rows import Frame

_HINTS = (
    ("help", "help"), ("explore", "explore"), ("fight", "fight"), ("look", "look"),
    ("pack", "pack"), ("cast", "magic"), ("rest", "rest"), ("down", "descend"), ("eat", "eat"),
    ("fire", "fire"), ("sheet", "sheet"), ("travel", "travel"), ("quit", "save and quit"),
)  # fmt: skip


class Field(Layer):
    def __init__(self, ink: Ink, play: Play) -> None:
        super().__init__(ink)
        self.play, self.dungeon = play, Dungeon(ink)
        self.map_size = (0, 0)
        self.looked_at: Cell | None = None
        """Where a right click has asked the next look to begin."""
        self._readied: Sheet | None = None

    def draw(self, width: int, height: int) -> Frame:
        play, tiles = self.play, tiles_of(self.play.view)
        if self._readied is not play.view.hero.sheet:
            self._readied, self.work = play.view.hero.sheet, self._ready_spells()
        for flash in play.flashes:
            colour = play.content.elements[flash.element].colour if flash.element else "gray"
            for cell in play.view.visible.intersection(flash.cells):
                mark = tiles[cell][0] if tiles[cell][3] else "*"
                tiles[cell] = (mark, colour, f"{colour}/35", True)
        hints: Hints = [(play.how_to(action), words) for action, words in _HINTS]
        if play.view.state.outcome:
            hints = [("enter", "read how it ended")]
        words = log.latest(self.ink, play, width - 2, self.text_rows(height))
        return self.compose(tiles, play.view.hero.cell, words, hints, width, height)

    def _ready_spells(self) -> Work:
        """A new sheet folds once for each kind of spell. A menu should not wait for that."""
        content, hero = self.play.content, self.play.view.hero
        for spell in (*hero.sheet.body.powers, *hero.spells):
            casting.terms(content, hero, content.power(spell))
            yield None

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
            [*strip, *self.row(side, margin, *row, on="panel")]
            for strip, row in zip(self.dungeon.draw(tiles, focus, across, down), rows, strict=False)
        ][: height - below - 1]
        frame += [self.row(width, gap, *row) for row in words[:below]]
        frame += [self.row(width)] * (height - 1 - len(frame))
        return [*frame, self.row(width, *self.hints(hints, width), on="panel")]

    def cell_at(self, x: int, y: int) -> Cell | None:
        return self.dungeon.cell_at(x, y) if x < self.map_size[0] and y < self.map_size[1] else None

    def press(self, key: str) -> Answer | None:
        if self.play.view.state.outcome:
            return Answer(None) if key in ONWARD else None
        action = self.play.settings.actions.get(key)
        return Answer(action) if action else None

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        cell = self.cell_at(x, y)
        self.looked_at = None if main else cell
        return None if cell is None else Answer(cell if main else "look")
