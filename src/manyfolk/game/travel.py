"""Going from floor to floor."""

import numpy as np

from manyfolk.content.words import Flag
from manyfolk.dice import Stream
from manyfolk.game import loot
from manyfolk.game.arrivals import anywhere, around, release, withdraw
from manyfolk.game.changes import feel_ground, put, refresh
from manyfolk.game.context import Context, fire
from manyfolk.game.events import Arrived, Daybreak
from manyfolk.game.grid import CELLS, distance
from manyfolk.game.maps import make_floor
from manyfolk.game.maps.layouts import neighbours
from manyfolk.game.maps.stocking import stock_floor
from manyfolk.game.site import as_array
from manyfolk.game.world import World
from manyfolk.rules.creature import Creature

_FOLLOW = 3  # how near an ally must be to come along


def go_to_floor(world: World, depth: int, by_stairs: bool) -> None:
    """Going to the floor that the hero is on makes it afresh."""
    state, hero = world.state, world.hero
    descending, again = depth > state.depth, depth == state.depth and bool(state.floors)
    followers = _leave(world, forever=again) if state.floors else []
    known = state.floors.get(depth)
    # A floor has streams of its own, so that a seed means the same maps for every hero.
    name = f"floor {depth}" + (f" on turn {world.turn}" if again else "")
    world.settle_on(known or make_floor(world.content, depth, Stream(state.start.seed, name)))
    floor, plan = world.floor, world.content.floors[world.floor.plan]
    state.deepest, world.bound_for = max(state.deepest, depth), None
    world.emit(Arrived(depth, plan.id, floor.alignment, known is None))

    stairs = floor.up if descending else floor.down
    cell = stairs if by_stairs or not depth else anywhere(world, world.stream, hero.sheet) or stairs
    if squatter := world.site.occupants.get(cell):
        if aside := next(around(world, cell, squatter.sheet), None):
            put(world, squatter, aside)
        else:
            cell = anywhere(world, world.stream, hero.sheet) or cell
    put(world, hero, cell)
    if hero.place != plan.id:
        hero.place = plan.id
        refresh(world, hero)
    for follower in followers:
        if beside := next(around(world, cell, follower.sheet), None):
            floor.monsters.append(follower)
            put(world, follower, beside)
    if known is None:
        floor.aged_until = world.turn
        if plan.outdoors:
            map_open_ground(world)
        stock_floor(world, Stream(state.start.seed, f"stock of {name}"))
    for monster in floor.monsters:
        away = 0 if monster in followers else world.turn - floor.aged_until
        figures = {"max_hp": monster.max_hp, "away": away}
        monster.hp = min(monster.max_hp, monster.hp + world.rules.monsters.recovery.value(figures))
        monster.ready = hero.ready
    loot.age_items(world)
    follow_the_sun(world, quietly=True)
    world.look()
    fire(Context(world, hero), "arrived")


def _leave(world: World, forever: bool) -> list[Creature]:
    hero, state = world.hero, world.state
    release(world, hero)
    allies = [m for m in world.floor.monsters if m.ally and distance(m.cell, hero.cell) <= _FOLLOW]
    for ally in allies:
        withdraw(world, ally)
    if forever:
        for monster in world.floor.monsters:
            if Flag.UNIQUE in monster.sheet.flags and monster.monster in state.barred:
                state.barred.remove(monster.monster)
        del state.floors[state.depth]
    return allies


def free_if_walled_in(world: World) -> None:
    """A hero who went through a wall, and no longer can, is not left there to starve."""
    hero, site = world.hero, world.site
    if not site.is_sealed(hero.cell) or site.has_way_out(hero.cell, hero.sheet):
        return
    if cell := anywhere(world, world.stream, hero.sheet):
        world.tell_of(hero, "teleported")
        release(world, hero)
        put(world, hero, cell)


def map_open_ground(world: World) -> None:
    """All but the depths of the rock."""
    site, floor = world.site, world.floor
    solid = np.array([kind.solid for kind in site.kinds])[as_array(floor.tiles)]
    as_array(floor.known)[:] = as_array(floor.tiles) * (neighbours(~solid) > 0)
    for cell in floor.hidden:
        floor.known[cell] = site.apparent(cell)


def is_day(world: World) -> bool:
    day = world.rules.world.day
    return 2 * (world.turn % day) < day


def follow_the_sun(world: World, quietly: bool = False) -> None:
    floor = world.floor
    if world.content.floors[floor.plan].outdoors and floor.daylight != is_day(world):
        floor.daylight = not floor.daylight
        floor.lit[:] = bytes([floor.daylight]) * CELLS
        world.site.views.clear()
        feel_ground(world, world.hero)
        if not quietly:
            world.emit(Daybreak(floor.daylight))
