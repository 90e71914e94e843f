"""Filling a new floor with monsters and items."""

from manyfolk.content.places import Lair, Terrain
from manyfolk.dice import Stream
from manyfolk.game import loot
from manyfolk.game.arrivals import MAX_MONSTERS, anywhere, around, spawn, spawn_group
from manyfolk.game.events import Said
from manyfolk.game.grid import Cell, distance
from manyfolk.game.maps.furnishing import is_plain_walk
from manyfolk.game.site import is_safe
from manyfolk.game.world import World
from manyfolk.rules.creature import Creature
from manyfolk.rules.ratings import base_sheet
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet

_BREATHING_ROOM = 7  # nothing starts nearer than this to the hero


def stock_floor(world: World, stream: Stream) -> None:
    plan, scope = world.content.floors[world.floor.plan], {"depth": world.depth}
    made: list[Creature] = []
    world.visible = frozenset()  # it was of the last floor
    for _ in range(min(loot.MAX_ITEMS, plan.items.roll(stream, scope))):
        cell = anywhere(world, stream, world.hero.sheet, lambda c: _is_dry(world.site.terrain(c)))
        _lay_item(world, stream, cell, luck=0)
    for _, lair in sorted(world.content.lairs.items()):
        within = lair.depths[0] <= world.depth <= lair.depths[1]
        if within and stream.percent(lair.chance.roll(stream, scope)):
            made += _place_lair(world, lair, stream)
    for _ in range(min(MAX_MONSTERS, plan.monsters.roll(stream, scope))):
        made += spawn_group(world, stream, lambda cell: _is_far(world, cell))
    for monster in made:
        scene = Live(monster, world, world.hero)
        monster.asleep = bool(world.rules.monsters.asleep.roll(stream, scene))


def _is_far(world: World, cell: Cell) -> bool:
    return distance(cell, world.hero.cell) >= _BREATHING_ROOM


def _is_dry(terrain: Terrain) -> bool:
    return is_plain_walk(terrain) and not (terrain.stairs or terrain.entered or terrain.swallows)


def _lay_item(world: World, stream: Stream, cell: Cell | None, luck: int) -> None:
    if cell and (item := loot.random_item(world, stream, world.depth, luck=luck)):
        loot.drop(world, item, cell)
        item.seen = False


def _suits(lair: Lair, terrain: Terrain) -> bool:
    return lair.terrain in terrain.tagged if lair.terrain else _is_dry(terrain)


def _homes(world: World, lair: Lair, sheet: Sheet) -> list[Cell]:
    """Where a lair could be, whose first monster has this sheet."""
    site = world.site
    fit = [_suits(lair, terrain) and is_safe(sheet, terrain) for terrain in site.kinds]
    cells = [cell for cell, code in enumerate(world.floor.tiles) if fit[code]]
    return [cell for cell in cells if cell not in site.occupants and _is_far(world, cell)]


def _place_lair(world: World, lair: Lair, stream: Stream) -> list[Creature]:
    content, scope = world.content, {"depth": world.depth}
    count = min(MAX_MONSTERS, lair.count.roll(stream, scope)) if lair.monsters else 0
    kinds = [*lair.leaders, *(stream.choice(lair.monsters) for _ in range(count))]
    if not kinds or any(leader in world.state.barred for leader in lair.leaders):
        return []
    homes = _homes(world, lair, base_sheet(content, content.monsters[kinds[0]]))
    if not homes:
        return []
    centre, made = stream.choice(homes), []
    for kind in map(content.monsters.__getitem__, kinds):
        near = around(world, centre, base_sheet(content, kind))
        cell = next((each for each in near if _suits(lair, world.site.terrain(each))), None)
        if cell and (monster := spawn(world, kind, cell, stream)):
            made.append(monster)
    for _ in range(min(loot.MAX_ITEMS, lair.items.roll(stream, scope)) if made else 0):
        _lay_item(world, stream, stream.choice(made).cell, luck=1)
    if made and lair.arrival_text:
        world.emit(Said(lair.arrival_text, "bad"))
    return made
