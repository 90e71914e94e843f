"""Which squares a projection covers. Previews and the real thing both ask here."""

from collections.abc import Callable, Collection, Iterable

from manyfolk.game.grid import Cell, bearing, ray, span, square
from manyfolk.game.site import Site
from manyfolk.game.world import World
from manyfolk.rules.creature import Creature

CONE_DEGREES = 30
_LEANS = (0, -2, 2, -3, 3)


def path(
    world: World, start: Cell, aim: Cell, reach: int, through_walls: bool = False
) -> list[Cell]:
    """Through the aim and on, up to and including the first wall."""
    return world.site.surveyed(_path, start, aim, reach, through_walls)


def _path(site: Site, start: Cell, aim: Cell, reach: int, through_walls: bool) -> list[Cell]:
    terrain = site.terrain

    def follow(lean: int) -> list[Cell]:
        cells: list[Cell] = []
        for cell in ray(start, aim, lean):
            if span(start, cell) > reach and cells:
                break
            cells.append(cell)
            if (kind := terrain(cell)).solid and (kind.permanent or not through_walls):
                break
        return cells

    # Whatever can be seen should be in reach, so lean round a corner if that helps.
    return next((cells for cells in map(follow, _LEANS) if aim in cells), None) or follow(0)


def is_clear_shot(
    world: World, start: Cell, aim: Cell, reach: int, blocks: Callable[[Creature], bool] = bool
) -> bool:
    cells = path(world, start, aim, reach)
    if aim not in cells:
        return False
    between = map(world.site.occupants.get, cells[: cells.index(aim)])
    return not any(each and blocks(each) for each in between)


def area(
    world: World,
    shape: str,
    start: Cell,
    aim: Cell,
    reach: int,
    radius: int,
    through_walls: bool = False,
) -> list[tuple[Cell, int]]:
    """Each square with its distance from the centre, from the centre outwards.

    A bolt's is its whole path, since whoever is in the way may dodge.
    """
    return world.site.surveyed(_area, shape, start, aim, reach, radius, through_walls)


def _area(
    site: Site, shape: str, start: Cell, aim: Cell, reach: int, radius: int, through_walls: bool
) -> list[tuple[Cell, int]]:
    if shape == "burst":
        return _blast(site, aim, radius, through_walls)
    cells = site.surveyed(_path, start, aim, reach, through_walls)
    if shape in ("bolt", "beam"):
        return [(cell, 0) for cell in cells]
    if shape == "cone":
        ahead, around = bearing(start, aim), _open(site, start, reach, through_walls)
        fan = [
            cell
            for cell in around
            if (bearing(start, cell) - ahead + CONE_DEGREES / 2) % 360 <= CONE_DEGREES
        ]
        return _outwards(start, reach, {*fan, *cells}.intersection(around) - {start})
    flown = cells[: cells.index(aim) + 1] if aim in cells else cells
    open_ground = [cell for cell in flown if through_walls or not site.terrain(cell).solid]
    return _blast(site, open_ground[-1] if open_ground else start, radius, through_walls)


def _blast(site: Site, centre: Cell, radius: int, through_walls: bool) -> list[tuple[Cell, int]]:
    return _outwards(centre, radius, _open(site, centre, radius, through_walls))


def _open(site: Site, centre: Cell, radius: int, through_walls: bool) -> Collection[Cell]:
    return [*square(centre, radius)] if through_walls else site.exposed(centre, radius)


def _outwards(centre: Cell, radius: int, cells: Iterable[Cell]) -> list[tuple[Cell, int]]:
    outwards = sorted([(span(centre, cell), cell) for cell in cells])
    return [(cell, far) for far, cell in outwards if far <= radius]
