"""Effects that hurt a creature, or change what it is."""

from manyfolk.content import effects as e
from manyfolk.game.arrivals import banish
from manyfolk.game.changes import end_status, refresh, set_status
from manyfolk.game.context import Context, handles, run
from manyfolk.game.events import Acquired
from manyfolk.game.grid import STEPS, Cell, distance, is_inside, square
from manyfolk.game.projections import MAX_REACH, Projection, project
from manyfolk.game.wounds import die, harm, provoke
from manyfolk.rules import grants
from manyfolk.rules.creature import FOREVER
from manyfolk.rules.spawning import is_essential


@handles
def damage(context: Context, effect: e.Damage) -> None:
    harm(context, context.roll(effect.amount), effect.type, effect.soaked)


@handles
def send(context: Context, effect: e.Project) -> None:
    shape = effect.shape
    if shape == "bolt" and context.world.stream.percent(context.roll(effect.beam)):
        shape = "beam"
    shot = Projection(
        shape,
        context.world.content.elements.get(effect.type or ""),
        context.roll(effect.amount),
        context.roll(effect.range),
        context.roll(effect.radius),
        context.roll(effect.accuracy) if effect.accuracy else None,
        effect.effects,
    )
    for aim in _aims(context, effect, shot):
        project(context, shot, aim)


def _aims(context: Context, effect: e.Project, shot: Projection) -> list[Cell]:
    start, stream = context.source.cell, context.world.stream
    if effect.around:
        far = range(1, max(1, min(shot.reach, MAX_REACH) // 2) + 1)
        lines = ([start + step * n for n in far] for step in STEPS)
        # With no target to fly to, a ball bursts on the first creature in its way.
        occupants = context.world.site.occupants
        return [
            next((c for c in line if c in occupants or not is_inside(c)), line[-1])
            for line in lines
        ]
    aim = context.place if effect.shape == "burst" or context.aim is None else context.aim
    if scatter := max(0, context.roll(effect.scatter)):
        aim = stream.choice(list(square(aim, scatter)))
    if aim == start and effect.shape in ("bolt", "beam", "cone"):
        aim += stream.choice(STEPS)
    return [aim]


@handles
def kill(context: Context, effect: e.Kill) -> None:
    world, target = context.world, context.target
    if target.hp <= 0:
        return
    if not effect.vanish:
        die(context.but(cause=effect.cause or context.cause))
    elif target is not world.hero and not is_essential(world.content, target.monster):
        world.tell_of(target, "vanished")
        banish(world, target)


@handles
def give_status(context: Context, effect: e.SetStatus) -> None:
    status = context.world.content.statuses[effect.status]
    if set_status(context, status, _turns(context, effect)) and status.tone in ("bad", "danger"):
        provoke(context.world, context.target, context.source)


@handles
def hold(context: Context, effect: e.Hold) -> None:
    source, target = context.source, context.target
    if target.hold or source.hp <= 0 or distance(source.cell, target.cell) != 1:
        return
    if set_status(context, context.world.content.statuses[effect.status], _turns(context, effect)):
        target.held_by, target.hold = source.id, effect.status


def _turns(context: Context, effect: e.SetStatus | e.Hold) -> int:
    return max(0, context.roll(effect.turns)) if effect.turns else FOREVER


@handles
def cure(context: Context, effect: e.Cure) -> None:
    world, target = context.world, context.target
    for status in [world.content.statuses[each] for each in target.statuses]:
        if status.id in target.statuses and not status.tagged.isdisjoint(effect.tags):
            left = target.statuses[status.id] - context.roll(effect.turns) if effect.turns else 0
            if left > 0:
                target.statuses[status.id] = left
            else:
                end_status(world, target, status)


@handles
def mutate(context: Context, effect: e.Mutate) -> None:
    world, hero = context.world, context.target
    if hero is not world.hero:
        return
    content, rules, before = world.content, world.rules.growth, hero.sheet
    if effect.remove:
        if lost := grants.lose_mutation(content, hero, world.stream, effect.tag):
            world.emit(Acquired("mutations", lost.id, gained=False))
    elif drawn := grants.draw_mutation(content, hero, world.stream, effect.tag):
        own = Context(world, hero).but(facing=hero.sheet.toward(drawn.tagged), cause=context.cause)
        if own.roll(rules.mutation_fails):
            run(own, rules.instead_of_mutation)
            return
        changed, grew = grants.gain_mutation(content, hero, drawn)
        world.emit(Acquired("mutations", changed.id, grew))
    refresh(world, hero, before)


@handles
def grant(context: Context, effect: e.Grant) -> None:
    world, target, before = context.world, context.target, context.target.sheet
    gifts, changed = world.content.gifts, None
    if not effect.remove:
        changed = grants.draw_gift(world.content, target, world.stream, effect.tag)
    elif held := [each for each in target.gifts if effect.tag in gifts[each].tagged]:
        changed = gifts[world.stream.choice(held)]
        target.gifts.remove(changed.id)
    if changed and target is world.hero:
        world.emit(Acquired("gifts", changed.id, not effect.remove))
    refresh(world, target, before)


@handles
def convey(context: Context, effect: e.Convey) -> None:
    world, eater = context.world, context.target
    if context.item is None or context.item.monster is None:
        return
    options = grants.conveyed(world.content, world.content.monsters[context.item.monster])
    gift = world.stream.choice(options) if options else None
    if gift and gift.id not in eater.gifts and world.stream.percent(gift.chance.value(context)):
        eater.gifts.append(gift.id)
        world.emit(Acquired("gifts", gift.id))
        refresh(world, eater)


@handles
def worship(context: Context, effect: e.Worship) -> None:
    world, hero, before = context.world, context.target, context.target.sheet
    old, new = (world.content.patrons.get(each or "") for each in (hero.patron, effect.patron))
    if hero is not world.hero or grants.why_not_worship(world.content, hero, new):
        return
    grants.swear(world.content, hero, new)
    for patron, gained in ((old, False), (new, True)):
        if patron:
            world.emit(Acquired("patrons", patron.id, gained))
    refresh(world, hero, before)
    if old:
        run(Context(world, hero).but(cause=old.name), old.wrath)
