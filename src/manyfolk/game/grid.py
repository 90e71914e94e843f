"""Squares and the geometry between them. A square is one number, counted along the rows."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from math import atan2, degrees

WIDTH, HEIGHT = 72, 36
CELLS = WIDTH * HEIGHT
Cell = int


class Direction(Enum):
    NORTH = "n"
    EAST = "e"
    SOUTH = "s"
    WEST = "w"
    NORTH_EAST = "ne"
    SOUTH_EAST = "se"
    SOUTH_WEST = "sw"
    NORTH_WEST = "nw"

    def __init__(self, letters: str) -> None:
        self.dx = ("e" in letters) - ("w" in letters)
        self.dy = ("s" in letters) - ("n" in letters)
        self.step = self.dy * WIDTH + self.dx


DIRECTIONS = tuple(Direction)
STEPS = tuple(direction.step for direction in DIRECTIONS)
DIRECTION_OF = dict(zip(STEPS, DIRECTIONS, strict=True))


def at(x: int, y: int) -> Cell:
    return y * WIDTH + x


def xy(cell: Cell) -> tuple[int, int]:
    return cell % WIDTH, cell // WIDTH


def is_inside(cell: Cell) -> bool:
    """Within the border, where every neighbour exists. Nothing ever stands on the border."""
    return WIDTH < cell < CELLS - WIDTH and 0 < cell % WIDTH < WIDTH - 1


@cache
def beside(cell: Cell) -> tuple[Cell, ...]:
    return tuple(cell + step for step in STEPS)


def inside(x: int, y: int) -> Cell:
    """The nearest square that is within the border."""
    return at(max(1, min(WIDTH - 2, x)), max(1, min(HEIGHT - 2, y)))


# On rows twice as wide, the difference of two squares tells both offsets, and so can be looked up.
_SPREAD = [cell + cell // WIDTH * WIDTH for cell in range(CELLS)]
_OFFSETS = [(abs(x), abs(y)) for y in range(-HEIGHT, HEIGHT) for x in range(-WIDTH, WIDTH)]
_OFFSETS = _OFFSETS[2 * CELLS + WIDTH :] + _OFFSETS[: 2 * CELLS + WIDTH]
_DISTANCES = [x if x > y else y for x, y in _OFFSETS]
_SPANS = [x + y // 2 if x > y else y + x // 2 for x, y in _OFFSETS]


def distance(a: Cell, b: Cell) -> int:
    """In steps."""
    return _DISTANCES[_SPREAD[a] - _SPREAD[b]]


def span(a: Cell, b: Cell) -> int:
    """Nearer to the straight distance, so that blasts are round."""
    return _SPANS[_SPREAD[a] - _SPREAD[b]]


def bearing(start: Cell, end: Cell) -> float:
    """In degrees."""
    return degrees(atan2(end // WIDTH - start // WIDTH, end % WIDTH - start % WIDTH))


def step_toward(start: Cell, end: Cell) -> int:
    dx, dy = end % WIDTH - start % WIDTH, end // WIDTH - start // WIDTH
    return ((dy > 0) - (dy < 0)) * WIDTH + (dx > 0) - (dx < 0)


def square(centre: Cell, radius: int) -> Iterator[Cell]:
    """Row by row, every square within so many steps."""
    x, y = xy(centre)
    for row in range(max(0, y - radius), min(HEIGHT, y + radius + 1)):
        yield from range(at(max(0, x - radius), row), at(min(WIDTH, x + radius + 1), row))


def disc(centre: Cell, radius: int) -> list[Cell]:
    if not radius:  # as when a blast alters each square that it crosses
        return [centre]
    origin = _SPREAD[centre]
    return [cell for cell in square(centre, radius) if _SPANS[_SPREAD[cell] - origin] <= radius]


def ray(start: Cell, through: Cell, lean: int = 0) -> Iterator[Cell]:
    """From beside `start` to the border. `lean`, from -3 to 3, shifts it by eighths of a square."""
    (x, y), (to_x, to_y) = xy(start), xy(through)
    dx, dy = to_x - x, to_y - y
    length = max(abs(dx), abs(dy))

    def along(offset: int, step: int) -> int:
        moved = (8 * abs(offset) * step + (4 + lean) * length) // (8 * length)
        return moved if offset >= 0 else -moved

    for step in range(1, WIDTH if length else 0):
        cell = at(x + along(dx, step), y + along(dy, step))
        yield cell
        if not is_inside(cell):
            return
