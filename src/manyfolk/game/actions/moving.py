"""Steps, doors, stairs and waiting."""

from manyfolk.content.words import Flag, Stat
from manyfolk.game import commands
from manyfolk.game.actions.dispatch import performs
from manyfolk.game.actions.fighting import melee
from manyfolk.game.actions.pack import pick_up_unasked
from manyfolk.game.actions.trade import restock
from manyfolk.game.changes import put
from manyfolk.game.context import Context, run
from manyfolk.game.events import Happened, Said, TerrainEvent
from manyfolk.game.grid import STEPS, Cell, is_inside
from manyfolk.game.searching import discover, search
from manyfolk.game.site import can_cross
from manyfolk.game.travel import go_to_floor
from manyfolk.game.world import Refusal, World
from manyfolk.rules.clock import step_ticks, ticks
from manyfolk.rules.creature import Creature


@performs
def move(world: World, command: commands.Move) -> int:
    hero = world.hero
    erratic = hero.sheet[Stat.ERRATIC]
    if not erratic:
        return _step(world, hero.cell + command.direction.step)
    # Chance is drawn now, so whatever goes wrong must cost the turn.
    step = world.stream.choice(STEPS) if world.stream.percent(erratic) else command.direction.step
    try:
        return _step(world, hero.cell + step)
    except Refusal:
        world.emit(Said("You stumble about."))
        return ticks(hero.sheet, 10)


def _step(world: World, cell: Cell) -> int:
    hero, site = world.hero, world.site
    sheet, other = hero.sheet, site.occupants.get(cell)
    if other and not (other.ally or other.peaceful):
        return melee(world, other)
    if hero.hold or Flag.HELD in sheet.flags:
        world.emit(Said("You struggle, but you are held fast.", "bad"))
        return ticks(sheet, 10)
    terrain = site.kinds[world.floor.tiles[cell]]
    if not can_cross(sheet, terrain) or not is_inside(cell):
        return _push(world, cell)
    if other:
        _swap(world, other)
    else:
        put(world, hero, cell)
    cost = step_ticks(hero.sheet)
    if (
        cell in world.floor.items
        or terrain.entered
        or terrain.uses
        or terrain.shop
        or terrain.stairs
    ):
        _arrive(world, cell)
    return cost


def _swap(world: World, other: Creature) -> None:
    hero = world.hero
    here, there = hero.cell, other.cell
    world.emit(Happened(world.who(other), "swapped"))
    del world.site.occupants[there]
    put(world, hero, there)
    put(world, other, here)


def _push(world: World, cell: Cell) -> int:
    """Walk at what cannot be entered."""
    terrain, sheet = world.site.terrain(cell), world.hero.sheet
    if terrain.opens_to is None or cell in world.floor.hidden:
        seeming = world.site.kinds[world.site.apparent(cell)]
        raise Refusal(f"You cannot go into the {seeming.name}.")
    if Flag.NO_HANDS in sheet.flags:
        raise Refusal(f"You have no hands for the {terrain.name}.")
    world.site.set_terrain(cell, terrain.opens_to)
    world.emit(TerrainEvent("opened", terrain.id, cell))
    return ticks(sheet, 10)


def _arrive(world: World, cell: Cell) -> None:
    terrain = world.site.terrain(cell)
    world.look()
    if terrain.shop:
        restock(world, world.content.shops[terrain.shop])
    if cell in world.floor.hidden:
        discover(world, cell)
    elif terrain.uses or terrain.shop or terrain.stairs:
        world.emit(TerrainEvent("entered", terrain.id, cell))
    run(Context(world, world.hero).but(cause=terrain.name), terrain.entered)
    if world.hero.cell == cell:
        pick_up_unasked(world)


@performs
def wait(world: World, command: commands.Wait) -> int:
    hero, state = world.hero, world.state
    if hero.cell in world.site.near_hidden:
        search(world, waiting=True)
    state.rested = state.rested + 1 if hero.spent_slots and not world.foes_in_sight() else 0
    if state.rested >= world.rules.world.memorise:
        state.rested = 0
        hero.spent_slots.remove(min(hero.spent_slots))
        world.emit(Happened(world.who(hero), "memorised"))
    return ticks(hero.sheet, 10)


@performs
def close(world: World, command: commands.Close) -> int:
    hero, site = world.hero, world.site
    steps = [command.direction.step] if command.direction else STEPS
    doors = [(c, shut) for step in steps if (shut := site.terrain(c := hero.cell + step).closes_to)]
    clear = [
        (c, shut) for c, shut in doors if c not in site.occupants and c not in world.floor.items
    ]
    if Flag.NO_HANDS in hero.sheet.flags:
        raise Refusal("You have no hands to do that with.")
    if not clear:
        raise Refusal(
            "Something is in the doorway." if doors else "There is nothing here to close."
        )
    cell, shut = clear[0]
    world.emit(TerrainEvent("closed", site.terrain(cell).id, cell))
    site.set_terrain(cell, shut)
    return ticks(hero.sheet, 10)


def climb(world: World, down: bool) -> int:
    hero = world.hero
    if Flag.HELD in hero.sheet.flags or hero.hold:
        raise Refusal("You are held fast.")
    cost = ticks(hero.sheet, hero.sheet[Stat.STAIR_DELAY])
    go_to_floor(world, world.depth + (1 if down else -1), by_stairs=True)
    return cost
