"""Finding the hero's way, over only what the hero knows."""

from collections import deque
from collections.abc import Callable

from manyfolk.content.words import Flag
from manyfolk.game.behaviour import habits_of
from manyfolk.game.floor import UNKNOWN
from manyfolk.game.grid import STEPS, WIDTH, Cell, distance, is_inside
from manyfolk.game.site import can_cross, is_safe
from manyfolk.game.world import World
from manyfolk.rules.creature import Creature


def route(world: World, is_goal: Callable[[Cell], bool]) -> list[Cell] | None:
    """The steps to the nearest goal, round danger if that can be done."""
    return _search(world, is_goal, careful=True) or _search(world, is_goal, careful=False)


def _search(world: World, is_goal: Callable[[Cell], bool], careful: bool) -> list[Cell] | None:
    sheet, known, start = world.hero.sheet, world.floor.known, world.hero.cell
    hands = Flag.NO_HANDS not in sheet.flags
    enterable = [
        bool(hands and kind.opens_to)
        or (is_safe(sheet, kind) if careful or kind.solid else can_cross(sheet, kind))
        for kind in world.site.kinds
    ]
    enterable[UNKNOWN] = False
    came_from, queue = {start: start}, deque([start])
    obstacles = _obstacles(world) if careful else set()
    while queue:
        here = queue.popleft()
        if is_goal(here):
            steps = []
            while here != start:
                steps.append(here)
                here = came_from[here]
            return steps[::-1]
        for step in STEPS if here not in obstacles else ():
            there = here + step
            if there not in came_from and enterable[known[there]] and is_inside(there):
                came_from[there] = here
                queue.append(there)
    return None


def _obstacles(world: World) -> set[Cell]:
    """Foes that the hero has seen and that will not come to the hero."""
    return {
        each.cell
        for each in world.floor.monsters
        if each.spotted and world.hero.opposes(each) and (each.asleep or _is_harmless(world, each))
    }


def _is_harmless(world: World, foe: Creature) -> bool:
    """Whether it does nothing to those who leave it alone."""
    methods = (world.content.attack_methods[each.method] for _, each in foe.sheet.body.attacks)
    return habits_of(foe.sheet).idle or all(m.delivery == "passive" or m.on_death for m in methods)


def borders_unknown(world: World, cell: Cell) -> bool:
    known = world.floor.known
    return any(UNKNOWN in known[row - 1 : row + 2] for row in (cell - WIDTH, cell, cell + WIDTH))


def threats(world: World) -> list[Creature]:
    """The foes in sight that are awake and could come to blows, nearest first."""
    return [foe for foe in world.foes_in_sight() if not foe.asleep and _can_come(world, foe)]


def _can_come(world: World, foe: Creature) -> bool:
    here, habits = world.hero.cell, habits_of(foe.sheet)
    apart = distance(here, foe.cell)
    if _is_harmless(world, foe):
        return False
    if apart <= habits.reach:
        return True
    return (
        not habits.rooted
        and is_safe(foe.sheet, world.site.terrain(here))
        and (foe.cell in world.site.trail(here) or apart <= 3)
    )
