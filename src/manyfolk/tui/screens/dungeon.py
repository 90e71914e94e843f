"""The map, as a window that follows the hero."""

from itertools import groupby

from rich.segment import Segment

from manyfolk.content.places import Terrain
from manyfolk.game.grid import HEIGHT, WIDTH, Cell, at, xy
from manyfolk.game.view import View
from manyfolk.prose.safe import plain
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.rows import Frame, Row
from manyfolk.tui.sights import hero_tile, is_in_peril, is_landmark, monster_glyph

Tile = tuple[str, str, str, bool]  # a glyph, its colour, the colour behind it, and boldness
_BLANK: Tile = (" ", "plain", "paper", False)


class Dungeon:
    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        self.left = self.top = -WIDTH
        self._rows: dict[tuple[Tile, ...], Row] = {}

    def cell_at(self, x: int, y: int) -> Cell | None:
        x, y = x + self.left, y + self.top
        return at(x, y) if 0 <= x < WIDTH and 0 <= y < HEIGHT else None

    def draw(self, tiles: list[Tile], focus: Cell, width: int, height: int) -> Frame:
        x, y = xy(focus)
        self.left = _followed(self.left, x, width, WIDTH)
        self.top = _followed(self.top, y, height, HEIGHT)
        first, last = max(0, self.left), min(WIDTH, self.left + width)
        margin = (_BLANK,) * (first - self.left)
        rows = []
        for row in range(self.top, self.top + height):
            seen = tiles[at(first, row) : at(last, row)] if 0 <= row < HEIGHT else []
            rows.append((*margin, *seen, *(_BLANK,) * (width - len(margin) - len(seen))))
        self._rows = {row: self._rows.get(row) or self._drawn(row) for row in rows}
        return [self._rows[row] for row in rows]

    def _drawn(self, tiles: tuple[Tile, ...]) -> Row:
        segments = [
            Segment(plain("".join(tile[0] for tile in run)), self.ink.style(*style))
            for style, run in groupby(tiles, lambda tile: tile[1:])
        ]
        return Segment.adjust_line_length(segments, len(tiles))


def _followed(start: int, focus: int, room: int, size: int) -> int:
    """The window stays still until the focus nears its edge, and then it centres."""
    if room >= size:
        return (size - room) // 2
    margin = min(room // 3, 12)
    if not start + margin <= focus < start + room - margin:
        start = focus - room // 2
    return max(0, min(size - room, start))


def tiles_of(view: View) -> list[Tile]:
    """Every square as the hero knows it."""
    (codes, kinds), visible = view.memory, view.visible
    remembered = [_ground(kind, seen=False) for kind in kinds]
    lit = [_ground(kind, seen=True) for kind in kinds]
    tiles = [remembered[code] for code in codes]
    for cell in visible:
        tiles[cell] = lit[codes[cell]]
    for cell, pile in view.piles().items():
        colour = pile[-1].colour + "/70" * (cell not in visible)
        tiles[cell] = (pile[-1].glyph, colour, tiles[cell][2], False)
    for seen in view.monsters():
        kind = view.content.monsters.get(seen.who.kind or "")
        on = "good/30" if seen.who.ally else tiles[seen.cell][2]
        glyph, colour = (monster_glyph(kind), kind.colour) if kind else ("?", "white")
        tiles[seen.cell] = (glyph, colour, on, True)
    tiles[view.hero.cell] = (*hero_tile(view), "danger/50" if is_in_peril(view) else "chosen", True)
    return tiles


def _ground(kind: Terrain | None, seen: bool) -> Tile:
    if kind is None:
        return _BLANK
    glyph, colour = kind.glyph.replace(".", "·"), kind.colour
    if is_landmark(kind) or kind.opens_to or kind.entered:
        return (glyph, colour if seen else f"{colour}/75", "panel" if seen else "paper", True)
    if kind.solid:
        return (
            (glyph, f"{colour}/70", f"{colour}/30", False)
            if seen
            else (glyph, "memory/75", "memory/22", False)
        )
    if kind.passable or kind.traits:
        return (
            (glyph, colour, f"{colour}/25", False)
            if seen
            else (glyph, f"{colour}/50", f"{colour}/10", False)
        )
    return (glyph, colour, "panel", False) if seen else (glyph, "memory/75", "paper", False)
