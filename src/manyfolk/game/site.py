"""The floor being played: its terrain, who stands where, and what can be seen from where.

Nothing here is saved. It is all derived from the `Floor`, and cached until the terrain changes.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from manyfolk.content import Content
from manyfolk.content.places import Terrain
from manyfolk.game.floor import Floor
from manyfolk.game.grid import CELLS, HEIGHT, WIDTH, Cell, is_inside, square, xy
from manyfolk.game.walking import FAR, Walk
from manyfolk.rules.creature import Creature
from manyfolk.rules.facts import felt
from manyfolk.rules.sheet import Sheet

TRAIL = 14  # how far away a hunter can find its way to the hero
SEARCH_RADIUS = 2
_NUMBERS = np.arange(CELLS).reshape(HEIGHT, WIDTH)
_UNREACHED = np.full((HEIGHT, WIDTH), FAR, np.int32)
_MAX_SURVEYS = 2048
Window = tuple[slice, slice]
T = TypeVar("T")
Args = TypeVarTuple("Args")


def as_array(layer: bytearray) -> NDArray[np.uint8]:
    """The same memory, as rows and columns."""
    return np.frombuffer(layer, np.uint8).reshape(HEIGHT, WIDTH)


def _window(cell: Cell, radius: int) -> tuple[Window, tuple[int, int]]:
    """The part of the map around a square, and where that square is in it."""
    x, y = xy(cell)
    left, top = max(0, x - radius), max(0, y - radius)
    return np.s_[top : y + radius + 1, left : x + radius + 1], (y - top, x - left)


def can_cross(sheet: Sheet, terrain: Terrain) -> bool:
    return bool(terrain.passable.value(sheet)) if terrain.passable else not terrain.solid


def is_safe(sheet: Sheet, terrain: Terrain) -> bool:
    """Whether a creature can stand on this terrain, and would choose to."""
    safe: bool | None = sheet.memo.get(terrain)
    if safe is None:
        safe = can_cross(sheet, terrain) and not terrain.dangerous.value(sheet)
        sheet.memo[terrain] = safe
    return safe


def _per_square(per_code: list[bool], floor: Floor) -> NDArray[np.bool_]:
    return as_array(floor.tiles.translate(bytes(per_code).ljust(256))).view(np.bool_)


def _steps_from(cell: Cell, open_squares: NDArray[np.bool_]) -> NDArray[np.int32]:
    return Walk(open_squares, 1, 1).distances(divmod(cell, WIDTH))


class _Lie:
    """The lie of the land: what follows from the terrain alone."""

    def __init__(self, content: Content, floor: Floor) -> None:
        # Nothing is ever of the terrain 0, so any record can hold its place.
        self.kinds = [content.terrain[each or floor.palette[1]] for each in floor.palette]
        self.felt = [felt(content, kind.id) for kind in self.kinds]
        self.solid = _per_square([kind.solid for kind in self.kinds], floor)
        self.clear = ~self.solid
        walkable = [not (kind.solid or kind.passable) or bool(kind.opens_to) for kind in self.kinds]
        self.walkable = _per_square(walkable, floor)
        self.sights: dict[Cell, frozenset[Cell]] = {}
        self.trails: dict[Cell, Sequence[int]] = {}
        self.surveys: dict[Hashable, Any] = {}
        self._stairs = floor.up

    @cached_property
    def sealed(self) -> frozenset[Cell]:
        far = _steps_from(self._stairs, self.walkable)
        return frozenset(_NUMBERS[(far == FAR) & self.walkable].tolist())


class Site:
    def __init__(self, content: Content, floor: Floor, like: "Site | None" = None) -> None:
        self.content, self.floor = content, floor
        self.occupants: dict[Cell, Creature] = {each.cell: each for each in floor.monsters}
        self.views: dict[tuple[Cell, int], frozenset[Cell]] = {}
        """What the hero saw from each square, with each radius of light."""
        self._lie: _Lie = like._lie if like else _Lie(content, floor)
        self.kinds, self.felt = self._lie.kinds, self._lie.felt
        """For each code of the floor's palette, its terrain, and that id if a sheet can feel it."""
        self.near_hidden = {near for cell in floor.hidden for near in square(cell, SEARCH_RADIUS)}

    def terrain(self, cell: Cell) -> Terrain:
        return self.kinds[self.floor.tiles[cell]]

    def apparent(self, cell: Cell) -> int:
        """The code of what a square looks like."""
        if cell in self.floor.hidden and (disguise := self.terrain(cell).disguise):
            return self.floor.palette.index(disguise)
        return self.floor.tiles[cell]

    def set_terrain(self, cell: Cell, terrain_id: str) -> None:
        floor, terrain = self.floor, self.content.terrain[terrain_id]
        floor.tiles[cell] = floor.code(terrain_id)
        if cell in floor.hidden:
            floor.hidden.remove(cell)
        if terrain.disguise:
            floor.code(terrain.disguise)
            floor.hidden.append(cell)
            self.near_hidden.update(square(cell, SEARCH_RADIUS))
        self._lie = _Lie(self.content, floor)
        self.kinds, self.felt = self._lie.kinds, self._lie.felt
        self.views.clear()

    def is_free(self, cell: Cell, sheet: Sheet) -> bool:
        """Whether a creature with this sheet could safely be put here."""
        return cell not in self.occupants and is_inside(cell) and is_safe(sheet, self.terrain(cell))

    def is_sealed(self, cell: Cell) -> bool:
        """Whether it is ground from which nobody could walk to the stairs, as a quake may leave."""
        return cell in self._lie.sealed

    def has_way_out(self, cell: Cell, sheet: Sheet) -> bool:
        """Whether a creature could reach the stairs, by any means of its own."""
        crossable = [can_cross(sheet, kind) or bool(kind.opens_to) for kind in self.kinds]
        return bool(_steps_from(self.floor.up, _per_square(crossable, self.floor)).flat[cell] < FAR)

    def surveyed(self, survey: Callable[["Site", *Args], T], *args: *Args) -> T:
        """What a function of the terrain alone gives, which is kept, and so must not be changed."""
        surveys = self._lie.surveys
        result: T | None = surveys.get((survey, args))
        if result is None:
            if len(surveys) == _MAX_SURVEYS:
                surveys.clear()
            result = surveys[survey, args] = survey(self, *args)
        return result

    def sight(self, cell: Cell) -> frozenset[Cell]:
        """The squares in line of sight, lit or not. Sight is the same both ways."""
        if (seen := self._lie.sights.get(cell)) is None:
            seen = self._lie.sights[cell] = self.exposed(cell, self.content.rulebook.world.sight)
        return seen

    def exposed(self, cell: Cell, radius: int) -> frozenset[Cell]:
        window, eye = _window(cell, radius)
        clear, solid = self._lie.clear[window], self._lie.solid[window]
        mask = tcod.map.compute_fov(
            clear, eye, radius + 1, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        )
        # Shadowcasting drops the odd square from a straight wall, which looks like a doorway.
        mask[:, 1:-1] |= mask[:, :-2] & mask[:, 2:] & solid[:, 1:-1]
        mask[1:-1] |= mask[:-2] & mask[2:] & solid[1:-1]
        return frozenset(_NUMBERS[window][mask].tolist())

    @cached_property
    def _walk(self) -> Walk:
        return Walk(np.zeros((2 * TRAIL + 1, 2 * TRAIL + 1), np.bool_), 2, 3)

    def trail(self, cell: Cell) -> Sequence[int]:
        """How far a walker has to go to this square from each other, or `FAR` if it is not near."""
        if (steps := self._lie.trails.get(cell)) is None:
            window, goal = _window(cell, TRAIL)
            walkable, walk = self._lie.walkable[window], self._walk
            corner = np.s_[: walkable.shape[0], : walkable.shape[1]]
            walk.cost[:] = False
            walk.cost[corner] = walkable
            far = _UNREACHED.copy()
            far[window] = walk.distances(goal)[corner]
            steps = self._lie.trails[cell] = far.ravel().data
        return steps
