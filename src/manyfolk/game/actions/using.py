"""Using items and terrain, and the one-key meal."""

from collections.abc import Iterator
from dataclasses import dataclass

from manyfolk.content.items import Use
from manyfolk.game import commands, loot
from manyfolk.game.actions.aiming import at_hand, prepared
from manyfolk.game.actions.dispatch import act, performs
from manyfolk.game.changes import refresh
from manyfolk.game.context import Context, fire, run
from manyfolk.game.events import Used
from manyfolk.game.grid import Cell
from manyfolk.game.progress import train
from manyfolk.game.world import Refusal, World
from manyfolk.rules.clock import ticks
from manyfolk.rules.items import Item
from manyfolk.rules.needs import needs


@dataclass(frozen=True)
class Option:
    """One thing that could be done with an item or with the terrain underfoot."""

    verb: str
    use: Use
    context: Context
    refusal: str | None

    @property
    def unwise(self) -> bool:
        return bool(self.use.unwise.value(self.context))

    @property
    def is_meal(self) -> bool:
        """By its verb, or because the thing nourishes however it is taken."""
        world, item = self.context.world, self.context.item
        nourishes = item and world.knows(item.kind) and world.content.items[item.kind].nutrition
        return self.verb in world.rules.items.meal_verbs or bool(nourishes and self.use.consumes)


def options(world: World, item: Item | None) -> Iterator[Option]:
    hero = world.hero
    record = world.content.items[item.kind] if item else world.site.terrain(hero.cell)
    for verb, use in record.uses.items():
        context = Context(world, hero).but(cause=record.name)
        if item:
            context = context.with_item(item, frozenset({verb}))
        else:
            context.facing = hero.sheet.toward(record.tagged | {verb})
        yield Option(verb, use, context, _why_not(context, verb, use))


def _why_not(context: Context, verb: str, use: Use) -> str | None:
    item, facing = context.item, context.facing
    assert facing
    if banner := facing.body.banned_by(facing.using):
        return f"You cannot {verb} {'that' if item else 'here'} ({banner})."
    if not use.when.value(context):
        return use.refusal
    kind = facing.item.kind if facing.item else None
    if not (item and kind):
        return None
    if kind.slot and not use.consumes and (not item.worn or kind.slot in facing.body.melded):
        return "You must have that on to use it."
    if use.consumes and not item.charges and (kind.charges or kind.recharge):
        return "That is still charging." if kind.recharge else "That has no charges left."
    return None


def choose(world: World, item: Item | None, verb: str | None) -> Option:
    """The use that a command means: the first that is possible, or else the first of all."""
    found = [each for each in options(world, item) if verb in (None, each.verb)]
    if not found:
        raise Refusal(
            f"You cannot {verb or 'use'} that." if item else "There is nothing here to use."
        )
    return next((each for each in found if not each.refusal), found[0])


@performs
def use(world: World, command: commands.Use) -> int:
    hero = world.hero
    item = None if command.item is None else at_hand(world, command.item)
    option = choose(world, item, command.verb)
    if option.refusal:
        raise Refusal(option.refusal)
    how, wanted = option.use, needs(world.content, option.use.effects)
    if item and (wanted.item or wanted.monster) and loot.learn_kind(world, item):
        # The player could not have known to choose, so the first try only tells what it is.
        world.tell("identified", item)
        return ticks(hero.sheet)
    unaimed = item and wanted.aim and command.aim is None and not world.knows(item.kind)
    if unaimed and not world.foes_in_sight():
        command = commands.Use(command.item, command.verb, aim=hero.cell)
    context = prepared(option.context, how.effects, command)
    context.power, cost = how.power.value(context), ticks(hero.sheet, how.time.value(context))
    pile = hero.cell  # where the item may lie, wherever its effects send the hero
    failed = world.stream.percent(how.failure.value(context))
    _announce(world, option, item, failed)
    if not failed:
        assert context.facing
        fire(context, "used", context.facing.using)
        run(context, how.effects)
    if item and how.consumes and item.count:
        _consume(world, item, pile, failed)
    train(world, how.trains)
    return cost


def _announce(world: World, option: Option, item: Item | None, failed: bool) -> None:
    if item is None:
        world.emit(Used(option.verb, None, world.floor.terrain_id(world.hero.cell), failed))
        return
    if not failed:
        loot.learn_kind(world, item)
    world.emit(Used(option.verb, world.look_of(item.part(1)), failed=failed))


def _consume(world: World, item: Item, pile: Cell, failed: bool) -> None:
    kind = world.content.items[item.kind]
    if not (kind.charges or kind.recharge):
        loot.remove(world, item, 1, world.hero, pile)
    elif not failed:
        item.charges, item.age = max(0, item.charges - 1), 0
        item.known |= not item.charges
        if item.worn:
            refresh(world, world.hero)


def _sensible(world: World, preparing: bool) -> list[tuple[commands.Use, Item]]:
    """Meals, or else things to make a meal of."""
    kinds, rules = world.content.items, world.rules.items
    verbs = (rules.prepare_verb,) if preparing else rules.meal_verbs
    pile = world.floor.items.get(world.hero.cell, [])
    at_hand_now: list[tuple[str | int, Item]] = [
        *enumerate(pile),
        *((item.letter, item) for item in world.hero.items),
    ]
    return [
        (commands.Use(name, option.verb), item)
        for name, item in at_hand_now
        if world.knows(item.kind)
        and (kinds[item.kind].nutrition or not kinds[item.kind].uses.keys().isdisjoint(verbs))
        for option in options(world, item)
        if (option.verb in verbs if preparing else option.is_meal)
        and not (option.refusal or option.unwise)
    ]


def next_course(world: World) -> commands.Use | None:
    """What will spoil comes first, then a corpse to prepare, then what keeps."""
    kinds, meals = world.content.items, _sensible(world, preparing=False)
    spoiling = sorted((m for m in meals if kinds[m[1].kind].ages), key=lambda meal: -meal[1].age)
    keeping = sorted(meals, key=lambda meal: kinds[meal[1].kind].nutrition)
    courses = spoiling or _sensible(world, preparing=True) or keeping
    return courses[0][0] if courses else None


def _lack(world: World) -> str:
    """What keeps the hero from living off its kills, which it should learn before it starves."""
    rules = world.rules.items
    ways = (each for each in options(world, Item(rules.corpse)) if each.verb == rules.prepare_verb)
    return next((each.refusal for each in ways if each.refusal), "")


@performs
def eat(world: World, command: commands.Eat) -> int:
    course = next_course(world)
    if course is None:
        raise Refusal(f"You have nothing that it would be wise to eat now. {_lack(world)}".strip())
    if course.verb != world.rules.items.prepare_verb:
        return use(world, course)
    act(world, course)
    meal = None if world.state.outcome or world.foes_in_sight() else next_course(world)
    if meal is None or meal.item is None or meal.verb == course.verb:
        return 0
    spoils = world.content.items[at_hand(world, meal.item).kind].ages
    return use(world, meal) if spoils else 0
