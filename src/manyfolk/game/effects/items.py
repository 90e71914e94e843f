"""Effects that make items or change them."""

from manyfolk.content import effects as e
from manyfolk.game import loot
from manyfolk.game.changes import refresh
from manyfolk.game.context import Context, handles, run
from manyfolk.game.events import ItemAction
from manyfolk.rules.items import Item, may_have, set_quality, tags_of


@handles
def create_item(context: Context, effect: e.CreateItem) -> None:
    world, count = context.world, context.roll(effect.count)
    kind, luck = world.content.items.get(effect.item or ""), context.roll(effect.luck)
    stacked = kind is not None and kind.stacks
    for _ in range(min(count, 1 if stacked else loot.MAX_ITEMS)):
        if kind:
            item: Item | None = loot.make_item(world, kind, world.stream, world.depth, luck)
        else:
            item = loot.random_item(world, world.stream, world.depth, effect.tags, luck)
        if item is None:
            return
        if stacked:
            item.count, item.blessing = count, 0
        _finish(context, effect, item)


def _finish(context: Context, effect: e.CreateItem, item: Item) -> None:
    world, target = context.world, context.target
    if context.item and context.item.monster:
        item.monster, item.age = context.item.monster, context.item.age
    if effect.age:
        item.age = context.roll(effect.age)
    if effect.plus:
        item.plus = context.roll(effect.plus)
    if effect.quality:
        set_quality(world.content, item, effect.quality)
    if effect.item and effect.carried:
        loot.learn_kind(world, item)
    if effect.carried and target.hp > 0:
        item.letter = loot.give(world, target, item.part(item.count)).letter
    else:
        loot.drop(world, item, context.place)
    if target is world.hero:
        world.tell("made", item)


def suits(context: Context, effect: e.AlterItem, item: Item) -> bool:
    content = context.world.content
    if effect.tags and tags_of(content, item).isdisjoint(effect.tags):
        return False
    if effect.quality and not may_have(content, item, effect.quality):
        return False
    if effect.action == "identify" and not loot.has_secrets(context.world, item):
        return False
    return bool(context.with_item(item).roll(effect.among))


def _picked(context: Context, effect: e.AlterItem) -> list[Item]:
    world, target, pick = context.world, context.target, effect.pick
    if pick in ("chosen", "used"):
        items = list(filter(None, [context.chosen if pick == "chosen" else context.item]))
    elif pick == "underfoot":
        items = world.floor.items.get(context.place, [])
    else:
        items = target.worn if pick.endswith("equipped") else target.items
    items = [item for item in items if item.count and suits(context, effect, item)]
    return [world.stream.choice(items)] if items and pick in ("equipped", "carried") else items


@handles
def alter_item(context: Context, effect: e.AlterItem) -> None:
    world, target = context.world, context.target
    for item in _picked(context, effect):
        own = context.with_item(item)
        plus = own.roll(effect.plus) if effect.plus else 0
        charges = own.roll(effect.charges) if effect.charges else 0
        harmful = min(plus, charges) < 0 or effect.action in ("curse", "destroy")
        artifact = world.content.items[item.kind].artifact
        if harmful and artifact and not world.stream.percent(own.roll(effect.artifacts)):
            continue
        item.plus += plus
        item.charges = max(0, item.charges + charges)
        if effect.quality:
            set_quality(world.content, item, effect.quality)
        action = _act_on(context, effect, item)
        if action is None and (plus or charges or effect.quality):
            action = "damaged" if harmful else "improved"
        if action and target is world.hero:
            world.tell(action, item.part(1) if action == "destroyed" else item)
        if action in ("destroyed", "stolen"):
            _take_away(context, item, keep=action == "stolen", whole=effect.pick.startswith("all"))
        if item.worn:
            refresh(world, target)
        if action or not (effect.action or effect.plus or effect.charges):
            run(own, effect.effects)


def _act_on(context: Context, effect: e.AlterItem, item: Item) -> ItemAction | None:
    """What to tell the player, if the effect's action changed anything."""
    match effect.action:
        case "identify" if loot.learn_kind(context.world, item) or not item.known:
            item.known = True
            return "identified"
        case "curse" if item.blessing >= 0:
            item.blessing = -1
            return "cursed"
        case "uncurse" if item.blessing < 0:
            item.blessing = 0
            return "uncursed"
        case "bless" if item.blessing < 1:
            item.blessing = 1
            return "improved"
        case "destroy":
            return "destroyed"
        case "steal":
            return "stolen"
    return None


def _take_away(context: Context, item: Item, keep: bool, whole: bool) -> None:
    world = context.world
    count = item.count if keep or whole else 1
    part = loot.remove(world, item, count, context.target, context.place)
    if keep and context.source.hp > 0:
        loot.give(world, context.source, part)
    elif keep:
        loot.drop(world, part, context.source.cell)
