"""Rolling the blows that `rules` has worked out, for the hero and for monsters alike."""

from manyfolk.content.words import Flag
from manyfolk.dice import Overlay
from manyfolk.game.areas import is_clear_shot
from manyfolk.game.context import Context, fire, pull, run
from manyfolk.game.events import SOMETHING, Missed, Struck
from manyfolk.game.grid import beside, distance
from manyfolk.game.progress import practise
from manyfolk.game.projections import MAX_REACH, Projection, project
from manyfolk.game.world import World
from manyfolk.game.wounds import provoke, wound
from manyfolk.rules.blows import CLOSE, Blow, Form, blows
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item
from manyfolk.rules.scopes import Live

_FELT_TURNS = 3
_UNSEEN = SOMETHING, SOMETHING


def attack(world: World, attacker: Creature, defender: Creature, first: Blow | None = None) -> bool:
    """Try each of the attacker's blows in turn. False if none could be made.

    `first` takes the place of the first of them.
    """
    planned = blows(world.content, attacker.sheet, defender.sheet)
    made, hits, apart = False, 0, distance(attacker.cell, defender.cell)
    for blow in (first, *planned[1:]) if first else planned:
        if apart not in blow.reach:
            continue
        if attacker.hp <= 0 or defender.hp <= 0 or world.state.outcome:
            break
        method = blow.method
        delivery, holding = method.delivery, defender.held_by == attacker.id
        if delivery == "passive" or (delivery == "hold" and hits < 2 and not holding):
            continue
        if method.on_death or not _is_tried(world, attacker, defender, blow, apart):
            continue
        made, attacker.hidden = True, False
        if delivery == "burst":
            _burst(world, attacker, blow)
        else:
            certain = holding and delivery == "engulf"
            hits = hits + 1 if strike(world, attacker, defender, blow, certain) else 0
        if method.after:
            run(Context(world, attacker).but(facing=blow.sheet), method.after)
        apart = distance(attacker.cell, defender.cell)
    return made


def _is_tried(world: World, attacker: Creature, defender: Creature, blow: Blow, apart: int) -> bool:
    if Flag.AFRAID in attacker.sheet.flags and blow.method.delivery in CLOSE:
        return False
    if (chance := blow.tried.constant) is None:
        chance = blow.tried.value(Overlay(Live(attacker, world, defender), {"distance": apart}))
    if chance < 100 and not world.stream.percent(chance):
        return False
    flies = apart > 1 and (blow.method.rolls_to_hit or blow.method.shape != "touch")
    return not flies or is_clear_shot(world, attacker.cell, defender.cell, MAX_REACH)


def strike(
    world: World,
    attacker: Creature,
    defender: Creature,
    blow: Blow,
    certain: bool = False,
    missile: Item | None = None,
) -> bool:
    """One blow. True if it landed."""
    stream, hero, context = world.stream, world.hero, Context(world, attacker, defender)
    if hero in (attacker, defender) and distance(attacker.cell, defender.cell) == 1:
        (defender if attacker is hero else attacker).felt_until = world.turn + _FELT_TURNS
    missed = not certain and not stream.percent(context.roll(blow.hit))
    blocked = not (certain or missed) and stream.percent(context.roll(blow.block))
    if missed or blocked:
        if (who := (world.who(attacker), world.who(defender))) != _UNSEEN:
            world.emit(Missed(*who, blocked))
        if defender is hero:
            practise(world, "block" if blocked else "dodge")
        provoke(world, defender, attacker)
        return False
    form = blow.forms[0]
    if len(blow.forms) > 1:
        form = stream.weighted(blow.forms, [each.share for each in blow.forms]) or form
    context.facing, context.item = blow.sheet, missile
    context.amount = context.roll(form.amount)
    if blow.method.shape == "touch":
        _land(context, blow, form, context.roll(form.harm))
    else:
        _loose(context, blow, form)
    return True


def _announce(context: Context, blow: Blow, form: Form, damage: int | None) -> None:
    world, attacker, defender = context.world, context.source, context.target
    if (who := (world.who(attacker), world.who(defender))) != _UNSEEN:
        missile = world.look_of(context.item) if context.item else None
        stab = "stab" in blow.sheet.using
        world.emit(Struck(*who, blow.method.id, damage, form.name, stab, missile, form.element))


def _land(context: Context, blow: Blow, form: Form, damage: int) -> None:
    world, attacker, defender = context.world, context.source, context.target
    element, context.damage = form.element, max(0, damage)
    context.resisted = element is not None and defender.sheet.protection(element).resists
    _announce(context, blow, form, None if form.harm.constant == 0 else context.damage)
    provoke(world, defender, attacker)
    wound(context, context.damage, element)
    run(context, form.riders)
    for source, trigger in blow.triggers:
        pull(context, source, trigger)
    if defender.hp <= 0:
        return
    if defender is world.hero and defender.sheet["armour_weight"]:
        practise(world, "soak")
    if "was_hit" in defender.sheet.body.triggers:
        answer = Context(world, defender, attacker).but(damage=context.damage)
        fire(answer, "was_hit", blow.sheet.using)
    if defender.sheet.body.answers and blow.method.delivery in CLOSE and context.item is None:
        _answer(world, defender, attacker)


def _loose(context: Context, blow: Blow, form: Form) -> None:
    """A blow that is a projection, and so strikes whoever is in its way."""
    _announce(context, blow, form, None)
    element = context.world.content.elements.get(form.element or "")
    amount = context.roll(form.type.damage)
    shot = Projection(blow.method.shape, element, amount, radius=2, riders=form.riders)
    shot.rolled = context.amount
    project(context, shot, context.target.cell)


def _answer(world: World, struck: Creature, striker: Creature) -> None:
    for blow in blows(world.content, struck.sheet, striker.sheet):
        answers = blow.method.delivery == "passive" and struck.hp > 0 and striker.hp > 0
        apart = distance(struck.cell, striker.cell)
        if answers and apart in blow.reach and _is_tried(world, struck, striker, blow, apart):
            strike(world, struck, striker, blow)


def _burst(world: World, source: Creature, blow: Blow) -> None:
    """The same attack against everyone around, each by their own sheet."""
    for victim in filter(None, [world.site.occupants.get(cell) for cell in beside(source.cell)]):
        for own in blows(world.content, source.sheet, victim.sheet):
            if own.attack is blow.attack and victim.hp > 0:
                strike(world, source, victim, own)


def last_acts(world: World) -> None:
    """Let those who have just died make the attacks that they make only then."""
    while world.fallen:
        dead = world.fallen.pop(0)
        if not any(method.on_death for method in dead.sheet.body.methods):
            continue
        for blow in blows(world.content, dead.sheet, dead.sheet):
            if blow.method.on_death:
                _burst(world, dead, blow)
