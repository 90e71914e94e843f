"""Finding the hero's way, over only what the hero knows."""

from collections.abc import Callable, Sequence

from manyfolk.content.places import Terrain
from manyfolk.content.words import Flag
from manyfolk.game.behaviour import habits_of
from manyfolk.game.floor import UNKNOWN
from manyfolk.game.grid import HEIGHT, STEPS, WIDTH, Cell, distance
from manyfolk.game.site import can_cross, is_safe
from manyfolk.game.walking import FAR
from manyfolk.game.world import World
from manyfolk.rules.creature import Creature
from manyfolk.rules.sheet import Sheet


def route(world: World, is_goal: Callable[[Cell], object]) -> list[Cell] | None:
    """The steps to the nearest goal, round danger if that can be done."""
    hero, known, kinds = world.hero, world.floor.known, world.site.kinds
    safe = footing(hero.sheet, known, kinds, careful=True)
    for cell in _obstacles(world):
        safe[cell] &= bool(is_goal(cell))
    if (found := search(safe, hero.cell, is_goal)) is not None:
        return found
    possible = footing(hero.sheet, known, kinds, careful=False)
    return None if possible == safe else search(possible, hero.cell, is_goal)


def footing(
    sheet: Sheet, known: bytes | bytearray, kinds: Sequence[Terrain | None], careful: bool
) -> bytearray:
    """For each square of a remembered map, whether a walker would go into it."""
    hands, enterable = Flag.NO_HANDS not in sheet.flags, bytearray(256)
    for code, kind in enumerate(kinds):
        if kind and code != UNKNOWN:
            enterable[code] = (
                is_safe(sheet, kind)
                or bool(hands and kind.opens_to)
                or (not (careful or kind.solid) and can_cross(sheet, kind))
            )
    squares = bytearray(known).translate(enterable)
    squares[:WIDTH] = squares[-WIDTH:] = bytes(WIDTH)
    squares[::WIDTH] = squares[WIDTH - 1 :: WIDTH] = bytes(HEIGHT)
    return squares


def search(squares: bytearray, start: Cell, is_goal: Callable[[Cell], object]) -> list[Cell] | None:
    """The fewest steps to a goal, over the squares that `footing` allows."""
    unvisited, came_from, queue = squares[:], {start: start}, [start]
    unvisited[start] = False
    for here in queue:
        if is_goal(here):
            steps = []
            while here != start:
                steps.append(here)
                here = came_from[here]
            return steps[::-1]
        for step in STEPS:
            if unvisited[there := here + step]:
                unvisited[there], came_from[there] = False, here
                queue.append(there)
    return None


def _obstacles(world: World) -> set[Cell]:
    """Foes that the hero has seen and that will not come to the hero."""
    return {
        each.cell
        for each in world.floor.monsters
        if each.spotted and world.hero.opposes(each) and (each.asleep or is_harmless(world, each))
    }


def is_harmless(world: World, foe: Creature) -> bool:
    """Whether it does nothing to those who leave it alone."""
    methods = (world.content.attack_methods[each.method] for _, each in foe.sheet.body.attacks)
    return habits_of(foe.sheet).idle or all(m.delivery == "passive" or m.on_death for m in methods)


def borders_unknown(known: bytes | bytearray, cell: Cell) -> bool:
    above, below = cell - WIDTH, cell + WIDTH
    return (
        UNKNOWN in known[above - 1 : above + 2]
        or UNKNOWN in known[below - 1 : below + 2]
        or UNKNOWN in known[cell - 1 : cell + 2]
    )


def threats(world: World) -> list[Creature]:
    """The foes in sight that are awake and could come to blows, nearest first."""
    return [foe for foe in world.foes_in_sight() if not foe.asleep and _can_come(world, foe)]


def _can_come(world: World, foe: Creature) -> bool:
    here, habits = world.hero.cell, habits_of(foe.sheet)
    apart = distance(here, foe.cell)
    if is_harmless(world, foe):
        return False
    if apart <= habits.reach:
        return True
    return (
        not habits.rooted
        and is_safe(foe.sheet, world.site.terrain(here))
        and (apart <= 3 or world.site.trail(here)[foe.cell] < FAR)
    )
