"""Picking up, dropping and wearing."""

from manyfolk.game import commands, loot
from manyfolk.game.actions.aiming import at_hand, carried
from manyfolk.game.actions.dispatch import performs
from manyfolk.game.changes import refresh, weigh
from manyfolk.game.context import Context, fire
from manyfolk.game.world import Refusal, World
from manyfolk.rules import gear
from manyfolk.rules.casting import is_studied
from manyfolk.rules.clock import ticks
from manyfolk.rules.items import Item, tags_of, weight_of


def is_wanted(world: World, item: Item) -> bool:
    """Whether it would be picked up unasked. Nothing is, if it would add to the hero's burden."""
    content, hero = world.content, world.hero
    if item.kind == world.rules.items.money:
        return True
    listed = not tags_of(content, item).isdisjoint(world.state.pickup)
    if not item.thrown and (item.dropped or not listed or _is_known_junk(world, item)):
        return False
    added = weight_of(content, item) * item.count
    return gear.has_room(content, hero, item) and gear.burden(content, hero, added) <= hero.burden


def _is_known_junk(world: World, item: Item) -> bool:
    return world.knows(item.kind) and is_of_no_use(world, item)


def is_of_no_use(world: World, item: Item) -> bool:
    """Whether it is barred to the hero, harmful or past studying."""
    content, body = world.content, world.hero.sheet.body
    kind, tags = content.items[item.kind], tags_of(content, item)
    if kind.spells:
        return not any(is_studied(world.hero, content.spells[each]) for each in kind.spells)
    if kind.slot or kind.shatters or not kind.uses:
        return body.banned_by(tags) is not None
    return all(
        body.banned_by(tags | {verb}) or use.unwise.constant for verb, use in kind.uses.items()
    )


def pick_up_unasked(world: World) -> None:
    for item in list(world.floor.items.get(world.hero.cell, ())):
        if is_wanted(world, item):
            _take(world, item)
        else:
            world.tell("seen", item)


def _take(world: World, item: Item) -> None:
    hero = world.hero
    stack = gear.stow(world.content, hero, loot.remove(world, item, item.count, hero))
    assert stack
    fire(Context(world, hero).with_item(stack), "picked_up", tags_of(world.content, stack))
    world.tell("picked_up", stack)
    weigh(world, hero)


@performs
def pick_up(world: World, command: commands.PickUp) -> int:
    content, hero = world.content, world.hero
    pile = world.floor.items.get(hero.cell, [])
    items = list(pile) if command.item is None else [at_hand(world, command.item)]
    if not any(gear.has_room(content, hero, item) for item in items):
        raise Refusal("Your pack is full." if items else "There is nothing here to pick up.")
    for item in items:
        if gear.has_room(content, hero, item):
            _take(world, item)
    return ticks(world.hero.sheet)


def part_with(world: World, letter: str, count: int | None) -> Item:
    """Take some of a stack out of the pack, to be dropped or sold."""
    item = carried(world, letter)
    if count is not None and count < 1:
        raise Refusal("That is too few.")
    if item.worn and (why := gear.why_not_remove(world.content, world.hero, item)):
        raise Refusal(why)
    return loot.remove(world, item, count or item.count, world.hero)


@performs
def drop(world: World, command: commands.Drop) -> int:
    item = carried(world, command.item)
    tenths = 10 + (_wearing_time(world, item) if item.worn else 0)
    part = part_with(world, command.item, command.count)
    part.dropped = True
    world.tell("dropped", part)
    loot.drop(world, part, world.hero.cell)
    return ticks(world.hero.sheet, tenths)


def _wearing_time(world: World, item: Item) -> int:
    return world.content.slots[world.content.items[item.kind].slot or ""].time


@performs
def equip(world: World, command: commands.Equip) -> int:
    hero, item = world.hero, carried(world, command.item)
    if item.worn:
        raise Refusal("You have that on already.")
    if why := gear.why_not_wear(world.content, hero, item):
        raise Refusal(why)
    if command.instead and (
        why := gear.why_not_remove(world.content, hero, carried(world, command.instead))
    ):
        raise Refusal(why)
    for old in gear.wear(world.content, hero, item, command.instead):
        world.tell("removed", old)
    loot.learn_kind(world, item)
    item.known = True
    world.tell("equipped", item)
    refresh(world, hero)
    return ticks(hero.sheet, _wearing_time(world, item))


@performs
def unequip(world: World, command: commands.Unequip) -> int:
    hero, item = world.hero, carried(world, command.item)
    if not item.worn:
        raise Refusal("You do not have that on.")
    if why := gear.why_not_remove(world.content, hero, item):
        raise Refusal(why)
    item.worn = False
    world.tell("removed", item)
    refresh(world, hero)
    return ticks(hero.sheet, _wearing_time(world, item))


@performs
def set_pickup(world: World, command: commands.SetPickup) -> int:
    world.state.pickup = list(command.tags)
    return 0
