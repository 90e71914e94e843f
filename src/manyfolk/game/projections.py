"""An element crossing the map: floor items first, then creatures, then terrain."""

from dataclasses import dataclass

from manyfolk.content.effects import Effects
from manyfolk.content.monsters import Element
from manyfolk.dice import Overlay
from manyfolk.game import loot
from manyfolk.game.areas import area
from manyfolk.game.context import Context, foes_around, run
from manyfolk.game.events import Missed, Projected
from manyfolk.game.grid import Cell
from manyfolk.game.wounds import harm, provoke
from manyfolk.rules.items import tags_of

MAX_REACH = 40
_BLASTS = ("ball", "burst", "cone")


@dataclass
class Projection:
    shape: str
    element: Element | None
    amount: int
    reach: int = 20
    radius: int = 0
    accuracy: int | None = None
    riders: Effects = ()
    rolled: int | None = None
    """What riders read as `amount`, if the roll was not all damage."""


def project(context: Context, shot: Projection, aim: Cell) -> None:
    world, source = context.world, context.source
    if shot.shape in ("touch", "sight"):
        victims = [context.target] if shot.shape == "touch" else foes_around(world, source, None)
        for victim in victims:
            _strike(context.but(target=victim, cell=None), shot, shot.amount)
        return
    element = shot.element
    reach, radius = min(shot.reach, MAX_REACH), max(0, min(shot.radius, MAX_REACH))
    through_walls = bool(element and element.through_walls)
    cells = area(world, shot.shape, source.cell, aim, reach, radius, through_walls)
    announcement = Projected(world.who(source), element.id if element else None, (), shot.shape)
    if any(cell in world.visible for cell, _ in cells):
        world.emit(announcement)
    if element and shot.shape in _BLASTS:
        for cell, _ in cells:
            _destroy_pile(context, element, cell)
    cells = _strike_along(context, shot, cells)
    announcement.cells = tuple(cell for cell, _ in cells if cell in world.visible)
    if element and element.ground:
        for cell, _ in cells:
            run(context.but(cell=cell, amount=shot.amount), element.ground)


def _strike_along(
    context: Context, shot: Projection, cells: list[tuple[Cell, int]]
) -> list[tuple[Cell, int]]:
    """Gives the squares that it reached."""
    world, rules = context.world, context.world.rules.combat
    # Settled first, so that one who is flung further along is not struck twice.
    victims = [world.site.occupants.get(cell) for cell, _ in cells]
    for at, victim in enumerate(victims):
        if victim is None or victim is context.source or victim.hp <= 0:
            continue
        struck = context.but(target=victim, cell=None)
        if shot.accuracy is not None:
            chance = rules.bolt_chance.value(Overlay(struck, {"aim": shot.accuracy}))
            if not world.stream.percent(chance):
                if world.sees(context.source) or world.sees(victim):
                    world.emit(Missed(world.who(context.source), world.who(victim)))
                provoke(world, victim, context.source)
                continue
        figures = {"amount": shot.amount, "distance": cells[at][1], "cone": shot.shape == "cone"}
        _strike(struck, shot, rules.falloff.value(figures))
        if shot.shape == "bolt":
            return cells[: at + 1]
    return cells


def _strike(context: Context, shot: Projection, amount: int) -> None:
    victim, element = context.target, shot.element
    protection = victim.sheet.protection(element.id if element else "")
    damage = harm(context, amount, element.id if element else None)
    context = context.but(amount=amount, damage=damage, resisted=protection.resists)
    if element and not protection.immune and victim.hp > 0:
        run(context, element.effects)
    run(context if shot.rolled is None else context.but(amount=shot.rolled), shot.riders)


def _destroy_pile(context: Context, element: Element, cell: Cell) -> None:
    world = context.world
    for item in list(world.floor.items.get(cell, ())):
        doomed = not tags_of(world.content, item).isdisjoint(element.destroys_floor)
        if doomed and not world.content.items[item.kind].artifact:
            part = loot.remove(world, item, item.count, world.hero, cell)
            if cell in world.visible:
                world.tell("destroyed", part)
