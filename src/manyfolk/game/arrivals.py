"""Bringing monsters on to the floor, and taking them off it."""

from collections import deque
from collections.abc import Callable, Iterator

from manyfolk.content.monsters import Monster
from manyfolk.content.words import Flag
from manyfolk.dice import Stream
from manyfolk.game import loot
from manyfolk.game.changes import end_status, put
from manyfolk.game.context import Context, fire
from manyfolk.game.events import Said
from manyfolk.game.grid import CELLS, Cell, beside, distance, is_inside
from manyfolk.game.world import World
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, is_corpse
from manyfolk.rules.ratings import base_sheet
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet
from manyfolk.rules.spawning import make_monster, spawn_weights

MAX_MONSTERS = 200  # on one floor
_GROUP_RADIUS = 5
_TRIES = 2000


def choose_kind(
    world: World, stream: Stream, deeper: int = 0, suits: Callable[[Monster], bool] | None = None
) -> Monster | None:
    """A kind fit for this floor. If none there `suits`, the nearest depth that has one will do."""
    depth, level = max(1, world.depth + deeper), world.hero.level
    barred = set(world.state.barred)
    nearest = sorted(range(1, 2 * world.rules.world.depth), key=lambda each: abs(each - depth))
    for each in nearest:
        weights = spawn_weights(world.content, each, level, world.floor.alignment)
        kinds = [kind for kind in filter(suits, weights) if kind.id not in barred]
        if kinds:
            return stream.weighted(kinds, [weights[kind] for kind in kinds])
        level = max(level, each)
    return None


def around(world: World, cell: Cell, sheet: Sheet) -> Iterator[Cell]:
    """The free squares near one, nearest first, without going through walls."""
    site, queue, seen = world.site, deque([cell]), {cell}
    while queue:
        here = queue.popleft()
        if site.is_free(here, sheet):
            yield here
        for there in beside(here):
            near = there not in seen and is_inside(there) and distance(cell, there) <= _GROUP_RADIUS
            if near and not site.terrain(there).solid:
                seen.add(there)
                queue.append(there)


def anywhere(
    world: World, stream: Stream, sheet: Sheet, suits: Callable[[Cell], bool] = bool
) -> Cell | None:
    """A free square on open ground, at random, and never a sealed one."""
    site = world.site
    for _ in range(_TRIES):
        cell = stream.below(CELLS)
        free = not site.terrain(cell).solid and site.is_free(cell, sheet)
        if free and suits(cell) and not site.is_sealed(cell):
            return cell
    return None


def spawn(
    world: World, kind: Monster, near: Cell, stream: Stream, level: int | None = None
) -> Creature | None:
    """One monster, awake, on or near a square. None if it cannot appear or there is no room."""
    content, state = world.content, world.state
    if kind.id in state.barred or len(world.floor.monsters) >= MAX_MONSTERS:
        return None
    cell = next(around(world, near, base_sheet(content, kind)), None)
    if cell is None:
        return None
    monster = make_monster(content, kind, stream, world, world.hero, level)
    monster.id = state.last_id = state.last_id + 1
    monster.ready = state.now
    monster.peaceful = bool(
        world.rules.monsters.peaceful.roll(stream, Live(monster, world, world.hero))
    )
    monster.hidden = Flag.HIDES in monster.sheet.flags
    if Flag.UNIQUE in monster.sheet.flags:
        state.barred.append(kind.id)
    world.floor.monsters.append(monster)
    put(world, monster, cell)
    fire(Context(world, monster), "birth")
    return monster


def spawn_group(world: World, stream: Stream, suits: Callable[[Cell], bool]) -> list[Creature]:
    """A random monster and its company, somewhere that `suits`."""
    kind = choose_kind(world, stream)
    cell = anywhere(world, stream, base_sheet(world.content, kind), suits) if kind else None
    leader = spawn(world, kind, cell, stream) if kind and cell else None
    if not (kind and leader):
        return []
    company = world.rules.monsters.company.roll(stream, Live(leader, world, world.hero))
    others = (spawn(world, kind, leader.cell, stream) for _ in range(min(company, MAX_MONSTERS)))
    return [leader, *filter(None, others)]


def raise_corpses(world: World) -> None:
    """Each corpse of a kind that revives may get up, on the floor or out of the hero's pack."""
    content, hero = world.content, world.hero
    piles = [*world.floor.items.items(), (hero.cell, hero.items)]
    for cell, item in [(cell, item) for cell, pile in piles for item in pile if item.monster]:
        kind = content.monsters[item.monster or ""]
        if not (kind.revives and is_corpse(content, item)):
            continue
        rises = world.stream.percent(kind.revives.value({"age": item.age}))
        if rises and (monster := spawn(world, kind, cell, world.stream)):
            loot.remove(world, item, 1, hero, cell)
            if world.sees(monster):
                who = world.who(monster)
                world.emit(Said("{target} rise[s] from the dead!", "bad", who, who))


def withdraw(world: World, monster: Creature) -> None:
    """Take a monster off this floor, and free whoever it held."""
    world.floor.monsters.remove(monster)
    del world.site.occupants[monster.cell]
    release_held(world, monster)


def release_held(world: World, holder: Creature) -> None:
    for other in (world.hero, *world.floor.monsters):
        if other.held_by == holder.id:
            release(world, other)


def banish(world: World, monster: Creature) -> None:
    """It leaves the game. Its hit points show as much to anything that still refers to it."""
    monster.hp = 0
    withdraw(world, monster)
    for item in belongings(world, monster):
        loot.drop(world, item, monster.cell)
    monster.items, monster.gold = [], 0


def belongings(world: World, monster: Creature) -> list[Item]:
    """What it has stolen or been issued with, which stays behind however it goes."""
    purse = [Item(world.rules.items.money, monster.gold)] if monster.gold else []
    return [*monster.items, *purse]


def release(world: World, creature: Creature) -> None:
    status, creature.held_by, creature.hold = creature.hold, None, None
    if status:
        end_status(world, creature, world.content.statuses[status])
