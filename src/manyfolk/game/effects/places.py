"""Effects that move creatures, alter terrain or reveal the map."""

from collections.abc import Iterator

from manyfolk.content import effects as e
from manyfolk.content.places import Terrain
from manyfolk.content.words import Flag
from manyfolk.game.arrivals import anywhere, around, release
from manyfolk.game.changes import feel_ground, put
from manyfolk.game.context import Context, fire, handles
from manyfolk.game.events import Detected
from manyfolk.game.floor import UNKNOWN
from manyfolk.game.grid import CELLS, STEPS, Cell, disc, distance, is_inside, span, step_toward
from manyfolk.game.searching import discover
from manyfolk.game.site import can_cross
from manyfolk.rules.items import tags_of

_SENSED_TURNS = 3
_FAR_ENOUGH = 15  # a teleport goes half its range, or this far, if there is room


@handles
def teleport(context: Context, effect: e.Teleport) -> None:
    world, target = context.world, context.target
    if target.hp <= 0:
        return
    if target is world.hero and effect.to in ("up", "down", "recall", "anew"):
        _change_floor(context, effect.to)
        return
    cell = _landing(context, effect.to, max(1, context.roll(effect.range)))
    if cell is None or cell == target.cell:
        return
    world.tell_of(target, "pushed" if effect.to == "away" else "teleported")
    release(world, target)
    put(world, target, cell)
    world.look()


def _change_floor(context: Context, to: str) -> None:
    world, depth = context.world, context.world.depth
    if to == "recall":
        world.bound_for = 0 if depth else max(1, world.state.deepest)
    elif to == "anew":
        world.bound_for = depth
    else:
        down = depth == 0 or (to == "down" and depth < world.rules.world.depth)
        world.bound_for = depth + (1 if down else -1)


def _landing(context: Context, to: str, reach: int) -> Cell | None:
    world, target, source = context.world, context.target, context.source
    start, sheet, aim = target.cell, target.sheet, context.aim
    if to == "source":
        return next(around(world, source.cell, sheet), None)
    if to == "away":
        step = step_toward(source.cell, start)
        while step and reach and world.site.is_free(start + step, sheet):
            start, reach = start + step, reach - 1
        return start
    controlled = to == "aim" or (target is source and Flag.TELEPORT_CONTROL in sheet.flags)
    if controlled and aim is not None and distance(start, aim) <= reach:
        near = (cell for cell in around(world, aim, sheet) if not world.site.is_sealed(cell))
        if cell := next(near, None):
            return cell

    def at_least(far: int) -> Cell | None:
        return anywhere(world, world.stream, sheet, lambda cell: far <= span(start, cell) <= reach)

    return at_least(min(reach // 2, _FAR_ENOUGH)) or at_least(1)


def _squares(context: Context, effect: e.AlterTerrain | e.Detect) -> Iterator[Cell]:
    share = context.roll(effect.share)
    for cell in disc(context.place, max(0, context.roll(effect.radius))):
        if context.world.stream.percent(share):
            yield cell


@handles
def alter_terrain(context: Context, effect: e.AlterTerrain) -> None:
    world, site = context.world, context.world.site
    new, changed = world.content.terrain.get(effect.into or ""), False
    for cell in _squares(context, effect):
        old = site.terrain(cell)
        if effect.tags and old.tagged.isdisjoint(effect.tags):
            continue
        if effect.light not in (None, world.floor.lit[cell]):
            world.floor.lit[cell], changed = bool(effect.light), True
        if new and new is not old and _may_replace(context, cell, old, new):
            site.set_terrain(cell, new.id)
            changed = True
            if occupant := site.occupants.get(cell):
                feel_ground(world, occupant)
            fire(Context(world, context.source), "destroyed", old.tagged)
    if changed:
        site.views.clear()
        feel_ground(world, world.hero)
        world.look()


def _may_replace(context: Context, cell: Cell, old: Terrain, new: Terrain) -> bool:
    occupant = context.world.site.occupants.get(cell)
    buries = (new.solid or new.swallows) and cell in context.world.floor.items
    traps = occupant is not None and not can_cross(occupant.sheet, new)
    return is_inside(cell) and not (old.permanent or buries or traps)


@handles
def detect(context: Context, effect: e.Detect) -> None:
    world = context.world
    if context.target is not world.hero:
        return
    if effect.what == "forget":
        _forget(context, effect)
        return
    find = {"items": _find_items, "terrain": _find_terrain}.get(effect.what, _find_monsters)
    world.emit(Detected(effect.what, find(context, effect, list(_squares(context, effect)))))


def _find_monsters(context: Context, effect: e.Detect, cells: list[Cell]) -> int:
    world, found = context.world, 0
    for monster in filter(None, map(world.site.occupants.get, cells)):
        if monster is world.hero or not context.but(target=monster).roll(effect.among):
            continue
        if effect.what == "monsters":
            monster.sensed_until, monster.spotted = world.turn + _SENSED_TURNS, True
        monster.probed |= effect.what == "health" and world.sees(monster)
        found += world.sees(monster)
    return found


def _find_items(context: Context, effect: e.Detect, cells: list[Cell]) -> int:
    world, found = context.world, 0
    for item in (item for cell in cells for item in world.floor.items.get(cell, ())):
        if not effect.tags or not tags_of(world.content, item).isdisjoint(effect.tags):
            item.seen, found = True, found + 1
    return found


def _find_terrain(context: Context, effect: e.Detect, cells: list[Cell]) -> int:
    world, site, found = context.world, context.world.site, 0
    for cell in cells:
        if effect.tags and site.terrain(cell).tagged.isdisjoint(effect.tags):
            continue
        if effect.tags and cell in world.floor.hidden:
            discover(world, cell)
        beside = (cell + step for step in (0, *STEPS))
        if any(is_inside(each) and not site.terrain(each).solid for each in beside):
            world.floor.known[cell], found = site.apparent(cell), found + 1
    return found


def _forget(context: Context, effect: e.Detect) -> None:
    """Stairs are never forgotten, so that a floor can always be left."""
    world, floor = context.world, context.world.floor
    radius, share = context.roll(effect.radius), context.roll(effect.share)
    for cell in range(CELLS):
        far = floor.known[cell] and span(context.place, cell) > radius
        if far and not world.site.terrain(cell).stairs and world.stream.percent(share):
            floor.known[cell] = UNKNOWN
    world.site.views.clear()
    world.look()
