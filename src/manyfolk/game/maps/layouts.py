"""The shapes of floors, before any terrain is chosen."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from manyfolk.dice import Stream
from manyfolk.game.grid import CELLS, HEIGHT, WIDTH, Cell, at, xy

Mask = NDArray[np.bool_]


def _mask() -> Mask:
    return np.zeros((HEIGHT, WIDTH), np.bool_)


@dataclass
class Layout:
    open: Mask = field(default_factory=_mask)
    lit: Mask = field(default_factory=_mask)
    built: Mask = field(default_factory=_mask)
    doorways: list[Cell] = field(default_factory=list)
    roomy: Mask | None = None
    """Where features and stairs may go, if not on all open ground."""


@dataclass
class _Room:
    left: int
    top: int
    right: int
    bottom: int

    def area(self, margin: int = 0) -> tuple[slice, slice]:
        return np.s_[
            self.top - margin : self.bottom + margin, self.left - margin : self.right + margin
        ]

    def spot(self, stream: Stream) -> tuple[int, int]:
        return stream.between(self.left, self.right - 1), stream.between(self.top, self.bottom - 1)


def rooms(stream: Stream, lit_percent: int, _: int) -> Layout:
    """A room in most cells of a coarse grid, each joined to its neighbours."""
    layout, across, down = Layout(), 5, 3
    wide, tall = (WIDTH - 2) // across, (HEIGHT - 2) // down
    placed: dict[tuple[int, int], _Room] = {}
    for column, row in stream.shuffled([(c, r) for c in range(across) for r in range(down)])[:12]:
        width, height = stream.between(4, wide - 3), stream.between(3, tall - 4)
        left = 2 + column * wide + stream.below(wide - 2 - width)
        top = 2 + row * tall + stream.below(tall - 2 - height)
        placed[column, row] = room = _Room(left, top, left + width, top + height)
        layout.open[room.area()] = True
        layout.lit[room.area(1)] = stream.percent(lit_percent)
        if width >= 7 and height >= 5 and stream.percent(30):
            layout.open[top + 1 : top + height - 1 : 2, left + 1 : left + width - 1 : 2] = False
    layout.roomy = layout.open.copy()
    for (column, row), room in placed.items():
        for other in ((column + 1, row), (column, row + 1)):
            if other in placed and stream.percent(85):
                _corridor(layout, stream, room, placed[other], level=other[1] == row)
    return layout


def _corridor(layout: Layout, stream: Stream, a: _Room, b: _Room, level: bool) -> None:
    """Out of one wall, a jog half way, and in at the facing wall."""
    (ax, ay), (bx, by) = a.spot(stream), b.spot(stream)
    if level:
        turn = stream.between(a.right + 1, b.left - 2)
        points = [(a.right - 1, ay), (turn, ay), (turn, by), (b.left, by)]
        layout.doorways += [at(a.right, ay), at(b.left - 1, by)]
    else:
        turn = stream.between(a.bottom + 1, b.top - 2)
        points = [(ax, a.bottom - 1), (ax, turn), (bx, turn), (bx, b.top)]
        layout.doorways += [at(ax, a.bottom), at(bx, b.top - 1)]
    for (x, y), (to_x, to_y) in pairwise(points):
        layout.open[min(y, to_y) : max(y, to_y) + 1, min(x, to_x) : max(x, to_x) + 1] = True


def _noise(stream: Stream) -> NDArray[np.float64]:
    random = stream.random
    return np.array([random() for _ in range(CELLS)]).reshape(HEIGHT, WIDTH)


def neighbours(mask: Mask) -> NDArray[np.int8]:
    """How many of the nine squares around each one are set."""
    padded = np.pad(mask.astype(np.int8), 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.int8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return counts


def _inner(mask: Mask) -> Mask:
    mask[[0, -1], :] = mask[:, [0, -1]] = False
    return mask


def caves(stream: Stream, lit_percent: int, _: int) -> Layout:
    """Noise, smoothed until it forms caverns."""
    hollow = _noise(stream) < 0.51
    for _ in range(4):
        hollow = _inner(neighbours(hollow) >= 5)
    layout, patch = Layout(open=hollow), 12
    for top in range(0, HEIGHT, patch):
        for left in range(0, WIDTH, patch):
            layout.lit[top : top + patch, left : left + patch] = stream.percent(lit_percent)
    layout.roomy = neighbours(hollow) >= 8
    return layout


def maze(stream: Stream, lit_percent: int, _: int) -> Layout:
    """A depth-first maze with some walls knocked through, so that there is more than one way."""
    layout, start = Layout(), at(13, 5)
    flat, trail = layout.open.reshape(CELLS), [start]
    flat[start] = True

    def within(cell: Cell) -> bool:
        x, y = xy(cell)
        return 13 <= x < WIDTH - 13 and 5 <= y < HEIGHT - 5

    while trail:
        here = trail[-1]
        steps = [step for step in (1, -1, WIDTH, -WIDTH) if within(here + 2 * step)]
        if fresh := [step for step in steps if not flat[here + 2 * step]]:
            step = stream.choice(fresh)
            flat[here + step] = flat[here + 2 * step] = True
            trail.append(here + 2 * step)
        else:
            flat[here + stream.choice(steps)] |= stream.percent(12)
            trail.pop()
    layout.lit[:] = stream.percent(lit_percent)
    return layout


def town(stream: Stream, _: int, houses: int) -> Layout:
    """Two rows of houses on a street, in a ragged valley."""
    layout = Layout()
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    valley = (abs(columns - WIDTH / 2) / 27) ** 4 + (abs(rows - HEIGHT / 2) / 9.5) ** 4
    layout.open = _inner(neighbours(valley < 0.5 + _noise(stream)) >= 5)
    per_row = max(1, (houses + 1) // 2)
    plot = min(11, 44 // per_row)
    for house in range(min(houses, 22)):
        north, left = house % 2 == 0, (WIDTH - plot * per_row) // 2 + house // 2 * plot + 1
        width, height = max(1, plot - stream.between(3, 5)), stream.between(2, 3)
        top = HEIGHT // 2 - 2 - height if north else HEIGHT // 2 + 2
        room = _Room(left, top, left + width, top + height)
        layout.open[room.area(1)] = True
        layout.open[room.area()], layout.built[room.area()] = False, True
        layout.doorways.append(at(left + width // 2, room.bottom - 1 if north else room.top))
    layout.roomy = neighbours(layout.open) == 9
    return layout
