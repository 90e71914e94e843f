"""Finding what the terrain hides."""

from manyfolk.dice import Overlay
from manyfolk.game.events import TerrainEvent
from manyfolk.game.grid import Cell, distance
from manyfolk.game.progress import practise
from manyfolk.game.site import SEARCH_RADIUS
from manyfolk.game.world import World
from manyfolk.rules.scopes import Live


def search(world: World, waiting: bool) -> None:
    hero = world.hero
    for cell in list(world.floor.hidden):
        apart = distance(hero.cell, cell)
        if apart <= SEARCH_RADIUS and cell in world.visible:
            scope = Overlay(Live(hero, world), {"distance": apart, "waiting": waiting})
            if world.stream.percent(world.rules.world.search.value(scope)):
                discover(world, cell)
                practise(world, "search")


def discover(world: World, cell: Cell) -> None:
    floor, terrain = world.floor, world.site.terrain(cell)
    floor.hidden.remove(cell)
    if terrain.opens_to:
        world.site.set_terrain(cell, terrain.opens_to)
    floor.known[cell] = floor.tiles[cell]
    world.emit(TerrainEvent("found", terrain.id, cell))
