"""Commands that go on until something happens. The screens and the bot share them."""

from collections.abc import Iterable, Iterator

from manyfolk.content.traits import Status
from manyfolk.content.words import Flag, Stat
from manyfolk.game import commands, events
from manyfolk.game.actions.dispatch import act, performs
from manyfolk.game.actions.fighting import fire_missile, melee
from manyfolk.game.actions.moving import climb, move
from manyfolk.game.actions.pack import is_wanted, pick_up_unasked
from manyfolk.game.areas import is_clear_shot, path
from manyfolk.game.commands import Command
from manyfolk.game.events import HERO, Event, Stopped
from manyfolk.game.grid import CELLS, DIRECTION_OF, STEPS, Cell, distance, is_inside
from manyfolk.game.projections import MAX_REACH
from manyfolk.game.routes import borders_unknown, is_harmless, route, threats
from manyfolk.game.site import is_safe
from manyfolk.game.world import Refusal, World
from manyfolk.rules.blows import facing_missile
from manyfolk.rules.creature import Creature
from manyfolk.rules.missiles import launcher_and_missiles

MAX_STEPS = 1000


def _carry_on(world: World, steps: Iterable[Command], walking: bool = True) -> int:
    """Take each step until the hero is disturbed."""
    hero = world.hero
    near = threats(world)
    # Foes that the hero cannot get at would hold up a journey for ever, so it goes step by step.
    if not walking or (near and _route_to(world, [foe.cell for foe in near]) is not None):
        _refuse_near(world, near)
    if walking and not hero.sheet.flags.isdisjoint((Flag.CONFUSED, Flag.BLIND, Flag.HELD)):
        raise Refusal("You are in no state to find your way.")
    for count, step in enumerate(steps, 1):
        told, hp = len(world.events), hero.hp
        try:
            act(world, step)
        except Refusal:
            if count == 1:
                raise
            break
        news = world.events[told:]
        hurt = hero.hp < hp and (walking or not _can_bear_it(world))
        if world.state.outcome or hurt or any(_disturbs(world, each) for each in news):
            break
        if foes := threats(world):  # one that has been met before, or has woken
            if not (near or any(isinstance(each, events.Happened) for each in news)):
                world.tell_of(foes[0], "spotted")
            break
        if count == MAX_STEPS:
            world.emit(Stopped("tired"))
            break
    return 0


def _refuse_near(world: World, foes: list[Creature]) -> None:
    if foes:
        kind = world.content.monsters.get(world.who(foes[0]).kind or "")
        foe = f"a foe in view ({kind.name})" if kind else "an unseen foe beside you"
        raise Refusal(f"Not with {foe}.")


def _disturbs(world: World, event: Event) -> bool:
    match event:
        case events.Happened(who, what):
            peaceful = any(m.id == who.id and m.peaceful for m in world.floor.monsters)
            return what == "teleported" or (what == "spotted" and not (who.ally or peaceful))
        case events.Became(_, tone) | events.Said(_, tone):
            return tone in ("bad", "danger")
        case events.StatusChanged(who, status, on):
            return who == HERO and on and world.content.statuses[status].tone in ("bad", "danger")
        case events.TerrainEvent(action):
            return action == "found"
        case events.Struck(attacker, defender) | events.Missed(attacker, defender):
            return HERO in (attacker, defender)
    return isinstance(event, events.Arrived | events.LevelChanged)


def _follow(world: World, cells: list[Cell]) -> Iterator[Command]:
    """A door takes a move to open and another to enter."""
    hero = world.hero
    for cell in cells:
        for _ in range(3):
            there = world.site.occupants.get(cell)
            if distance(hero.cell, cell) == 1 and not (
                there and hero.opposes(there) and world.sees(there)
            ):
                yield commands.Move(DIRECTION_OF[cell - hero.cell])
        if hero.cell != cell:
            return


@performs
def explore(world: World, command: commands.Explore) -> int:
    return _carry_on(world, _exploring(world))


def _exploring(world: World) -> Iterator[Command]:
    hero, floor = world.hero, world.floor

    def has_prize(cell: Cell) -> bool:
        return any(item.seen and is_wanted(world, item) for item in floor.items[cell])

    def is_goal(cell: Cell) -> bool:
        return cell != hero.cell and (
            borders_unknown(floor.known, cell) or (cell in floor.items and has_prize(cell))
        )

    if hero.cell in floor.items and has_prize(hero.cell):
        pick_up_unasked(world)
    started, stairs_known = hero.ready, floor.known[floor.down]
    while cells := route(world, is_goal):
        before, goal = hero.cell, cells[-1]
        for step in _follow(world, cells):
            yield step
            if (
                floor.known[floor.down]
                and not stairs_known
                and world.site.terrain(floor.down).stairs
            ):
                world.emit(events.TerrainEvent("found", floor.terrain_id(floor.down), floor.down))
                return
            if not is_goal(goal):
                break
        if hero.cell == before and is_goal(goal):
            break
    if hero.ready == started:
        raise Refusal("A foe bars the way." if cells else "There is nothing left to explore here.")
    world.emit(Stopped("partly_explored" if cells else "explored"))


def _travel(world: World, cells: list[Cell] | None) -> int:
    if not cells:
        raise Refusal("You know of no way there." if cells is None else "You are there already.")
    blocker = world.site.occupants.get(cells[0])
    if blocker and world.hero.opposes(blocker) and world.sees(blocker):
        raise Refusal("A foe bars the way.")
    return _carry_on(world, _follow(world, cells))


@performs
def travel(world: World, command: commands.Travel) -> int:
    known = 0 <= command.to < CELLS and world.floor.known[command.to]
    return _travel(world, route(world, command.to.__eq__) if known else None)


@performs
def stairs(world: World, command: commands.Stairs) -> int:
    way = "down" if command.down else "up"
    if world.site.terrain(world.hero.cell).stairs == way:
        return climb(world, command.down)
    cells = route(world, lambda cell: world.site.terrain(cell).stairs == way)
    if cells is None:
        raise Refusal(f"You know of no way {way} from here. Explore to find one.")
    return _travel(world, cells)


@performs
def run_on(world: World, command: commands.Run) -> int:
    return _carry_on(world, _running(world, command))


def _running(world: World, command: commands.Run) -> Iterator[Command]:
    hero, site = world.hero, world.site

    def surroundings() -> list[int]:
        return [site.apparent(hero.cell + step) for step in STEPS[:4]]

    yield commands.Move(command.direction)
    first = surroundings()
    while is_inside(ahead := hero.cell + command.direction.step) and ahead not in site.occupants:
        looks = site.kinds[site.apparent(ahead)]
        if (
            not is_safe(hero.sheet, looks)
            or hero.cell in world.floor.items
            or surroundings() != first
        ):
            return
        yield commands.Move(command.direction)


@performs
def rest(world: World, command: commands.Rest) -> int:
    if not needs_rest(world):
        _refuse_near(world, world.foes_in_sight() if world.hero.spent_slots else [])
        hurt = world.hero.hp < world.hero.max_hp
        raise Refusal(
            "As you are now, rest will not heal you." if hurt else "Resting would do you no good."
        )
    return _carry_on(world, _resting(world), walking=False)


def needs_rest(world: World) -> bool:
    hero, sheet = world.hero, world.hero.sheet
    return bool(
        (hero.hp < hero.max_hp and sheet[Stat.HP_REGEN] > 0)
        or (hero.mana < sheet[Stat.MAX_MANA] and sheet[Stat.MANA_REGEN] > 0)
        or (hero.spent_slots and not world.foes_in_sight())
        or _is_ailing(world)
    )


def _can_bear_it(world: World) -> bool:
    """An ailment is waited out until it has taken half of the hero's health."""
    return 2 * world.hero.hp > world.hero.max_hp and _is_ailing(world)


def _is_ailing(world: World) -> bool:
    statuses = world.content.statuses
    return any(
        left > 0 and _is_waited_out(statuses[key]) for key, left in world.hero.statuses.items()
    )


def _is_waited_out(status: Status) -> bool:
    """An ailment, or the wait for something to happen."""
    return status.tone == "bad" or (
        status.tone == "plain" and not status.hidden and bool(status.expires)
    )


def _resting(world: World) -> Iterator[Command]:
    while needs_rest(world):
        yield commands.Wait()
    world.emit(Stopped("rested" if world.hero.hp == world.hero.max_hp else "cannot_heal"))


def quarry(world: World) -> list[Creature]:
    """Whom `Fight` goes for, the best first. What only answers blows is left until last."""
    here, foes = world.hero.cell, world.foes_in_sight()
    pressing = [foe for foe in foes if not (foe.sheet.body.answers and is_harmless(world, foe))]
    foes = pressing if any(not foe.asleep for foe in pressing) else foes
    if beside := [foe for foe in foes if distance(foe.cell, here) == 1]:
        return sorted(beside, key=lambda foe: (foe.asleep, foe.hp * 100 // foe.max_hp))
    return [foe for foe in foes if not foe.asleep] or foes


@performs
def fight(world: World, command: commands.Fight) -> int:
    hero, foes = world.hero, quarry(world)
    if not foes:
        raise Refusal("There is no foe in view.")
    if distance(foes[0].cell, hero.cell) == 1:
        return melee(world, foes[0])
    targets = [foe.cell for foe in foes]
    if _can_shoot(world, targets[0]):
        return fire_missile(world, commands.Fire(targets[0]))
    cells = _route_to(world, targets)
    # A foe may be seen by its warmth, across ground that is not known yet.
    ahead = (cells or path(world, hero.cell, targets[0], MAX_REACH))[0]
    if not cells and not is_safe(hero.sheet, world.site.terrain(ahead)):
        raise Refusal("You know of no way to reach that foe.")
    return move(world, commands.Move(DIRECTION_OF[ahead - hero.cell]))


def _route_to(world: World, foes: list[Cell]) -> list[Cell] | None:
    return route(world, lambda cell: any(distance(cell, each) == 1 for each in foes))


def _can_shoot(world: World, aim: Cell) -> bool:
    hero = world.hero
    launcher, missiles = launcher_and_missiles(world.content, hero)
    if launcher is None or Flag.NO_HANDS in hero.sheet.flags:
        return False
    facing = facing_missile(world.content, hero.sheet, missiles[0], launcher)
    return is_clear_shot(world, hero.cell, aim, world.rules.combat.throw_range.value(facing))
