"""Keeping a creature's sheet true as it moves and as its statuses come and go."""

from manyfolk.content.traits import Status
from manyfolk.content.words import Stat
from manyfolk.game.context import Context, run
from manyfolk.game.events import Became, StatusChanged
from manyfolk.game.grid import Cell
from manyfolk.game.world import World
from manyfolk.rules import gear
from manyfolk.rules.creature import FOREVER, Creature
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet, refold


def refresh(world: World, creature: Creature, before: Sheet | None = None) -> None:
    """Refold after any change to a band or a source of traits, and tell the player what is new.

    `before` is the sheet to compare with, if `rules` has already replaced it.
    """
    content, old = world.content, (before or creature.sheet).body
    refold(content, creature)
    if creature is not world.hero:
        return
    body = creature.sheet.body
    misfits = [creature.worn[at] for at in body.misfits]
    for item in misfits:
        item.worn = False
        world.tell("removed", item)
    burden = gear.burden(content, creature)
    if misfits or burden != creature.burden:
        creature.burden = burden
        refold(content, creature)
    for label, tone in creature.sheet.body.labels.items():
        if label not in old.labels:
            world.emit(Became(label, tone))


def weigh(world: World, creature: Creature) -> None:
    """After the pack has changed."""
    if creature is world.hero and gear.burden(world.content, creature) != creature.burden:
        refresh(world, creature)


def feed(world: World, creature: Creature, amount: int) -> None:
    sheet = creature.sheet
    # A floor on satiation stops hunger. It must not feed a creature that is below it.
    least = min(creature.satiation, sheet[Stat.MIN_SATIATION])
    creature.satiation = max(least, min(sheet[Stat.MAX_SATIATION], creature.satiation + amount))
    band = world.rules.world.hunger.value({"satiation": creature.satiation})
    if band != creature.hunger and creature is world.hero:
        creature.hunger = band
        refresh(world, creature)


def put(world: World, creature: Creature, cell: Cell) -> None:
    """Stand a creature on a square."""
    occupants = world.site.occupants
    if occupants.get(creature.cell) is creature:
        del occupants[creature.cell]
    occupants[cell], creature.cell = creature, cell
    feel_ground(world, creature)


def feel_ground(world: World, creature: Creature) -> None:
    floor, cell = world.floor, creature.cell
    ground = world.site.felt[floor.tiles[cell]]
    changed = ground != creature.ground
    if creature is world.hero:
        lit = world.feels_light and bool(floor.lit[cell])
        sunlit = floor.daylight and bool(floor.lit[cell])
        changed = changed or lit != creature.lit or sunlit != creature.sunlit
        creature.lit, creature.sunlit = lit, sunlit
    if changed:
        creature.ground = ground
        refresh(world, creature)


def set_status(context: Context, status: Status, turns: int) -> bool:
    """Give the target a status. False if something blocked it."""
    world, creature = context.world, context.target
    if creature.hp <= 0 or (turns < 1 and turns != FOREVER):
        return False
    if creature.sheet.body.banned_by(status.tagged):
        return False
    if status.unless.roll(world.stream, Live(creature, world)):
        return False
    left = creature.statuses.get(status.id)
    if left is not None:
        if FOREVER in (left, turns):
            creature.statuses[status.id] = FOREVER
        elif status.stacking != "keep":
            total = left + turns if status.stacking == "add" else max(left, turns)
            creature.statuses[status.id] = min(status.limit, total)
        return True
    for other in [world.content.statuses[each] for each in creature.statuses]:
        if status.group and other.group == status.group:
            end_status(world, creature, other)
    creature.statuses[status.id] = min(status.limit, turns)
    _status_changed(world, creature, status, on=True)
    run(context, status.starts)
    return True


def end_status(world: World, creature: Creature, status: Status, expired: bool = False) -> None:
    if creature.statuses.pop(status.id, None) is None:
        return
    _status_changed(world, creature, status, on=False, told=not (expired and status.is_fatal))
    context = Context(world, creature).but(cause=status.name)
    run(context, (*status.ends, *status.expires) if expired else status.ends)


def _status_changed(
    world: World, creature: Creature, status: Status, on: bool, told: bool = True
) -> None:
    seen, hp, most = world.sees(creature), creature.hp, creature.max_hp
    if told and seen and (not status.hidden or (status.start_text if on else status.end_text)):
        world.emit(StatusChanged(world.who(creature), status.id, on))
    refresh(world, creature)
    if creature.max_hp != most and hp > 0:
        creature.hp = max(1, hp * creature.max_hp // most)


def tick_statuses(world: World, creature: Creature) -> None:
    scope = Live(creature, world)
    for status_id in list(creature.statuses):
        status, left = world.content.statuses[status_id], creature.statuses.get(status_id)
        if left is None or creature.hp <= 0:
            continue
        if status.lasts and not status.lasts.value(scope):
            end_status(world, creature, status)
        elif left != FOREVER:
            left -= status.fades.value(scope)
            if left > 0:
                creature.statuses[status_id] = left
            else:
                end_status(world, creature, status, expired=True)
