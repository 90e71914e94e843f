"""Making items, putting them down, and letting them age."""

from collections.abc import Iterable

from manyfolk.content import Content, remembered
from manyfolk.content.items import ItemKind
from manyfolk.dice import Overlay, Stream
from manyfolk.game.changes import refresh, weigh
from manyfolk.game.context import Context
from manyfolk.game.grid import Cell, is_inside, span, square
from manyfolk.game.world import World
from manyfolk.rules import gear
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, facts_of, full_charges, may_have, set_quality, stacks_with

MAX_ITEMS = 100  # from one effect, monster or floor
_SCATTER = 3  # how far an item may roll to find open ground


def deal_disguises(content: Content, seed: int) -> dict[str, str]:
    disguises: dict[str, str] = {}
    for looks_id, kinds in _disguised(content).items():
        names = Stream(seed, looks_id).shuffled(content.looks[looks_id].names)
        disguises |= {kind: names[at % len(names)] for at, kind in enumerate(kinds)}
    return disguises


@remembered
def _disguised(content: Content) -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for kind_id, kind in sorted(content.items.items()):
        if kind.looks:
            families.setdefault(kind.looks, []).append(kind_id)
    return families


@remembered
def _findable(content: Content, depth: int, tags: tuple[str, ...]) -> list[ItemKind]:
    return [
        kind
        for _, kind in sorted(content.items.items())
        if kind.frequency and kind.depth <= depth and (not tags or kind.tagged.intersection(tags))
    ]


def random_item(
    world: World,
    stream: Stream,
    depth: int,
    tags: tuple[str, ...] = (),
    luck: int = 0,
    artifacts: bool = True,
) -> Item | None:
    kinds = _findable(world.content, max(1, depth + 5 * luck), tags)
    kind = stream.weighted(kinds, [each.frequency for each in kinds])
    while kind and kind.artifact and (kind.id in world.state.artifacts or not artifacts):
        kinds = [each for each in kinds if each is not kind]
        kind = stream.weighted(kinds, [each.frequency for each in kinds])
    if kind is None:
        return None
    item = make_item(world, kind, stream, depth, luck)
    item.count = max(1, kind.count.roll(stream, {"depth": depth})) if kind.stacks else 1
    return item


def make_item(world: World, kind: ItemKind, stream: Stream, depth: int, luck: int = 0) -> Item:
    """One of a kind, with the enchantment, curse and qualities that chance gives it."""
    content, rules, item = world.content, world.rules.items, Item(kind.id)
    facing = world.hero.sheet.toward(frozenset(), facts_of(content, item))
    scope = Overlay(facing, {"depth": depth, "luck": luck})
    item.plus = (kind.plus or rules.plus).roll(stream, scope)
    item.charges = full_charges(content, item, stream, depth)
    if kind.artifact:
        world.state.artifacts.append(kind.id)
        return item
    facing = facing.toward(frozenset(), facts_of(content, item))
    item.blessing = rules.blessing.roll(stream, Overlay(facing, scope))
    for group, chance in rules.qualities.items():
        if stream.percent(chance.roll(stream, scope)):
            options = [
                each
                for _, each in sorted(content.qualities.items())
                if each.group == group and each.depth <= depth and may_have(content, item, each.id)
            ]
            if quality := stream.weighted(options, [each.frequency for each in options]):
                set_quality(content, item, quality.id)
    return item


def drop(world: World, item: Item, cell: Cell) -> None:
    """Let an item fall on a square, or on the nearest that is open."""
    site = world.site
    if site.terrain(cell).solid:
        near = (c for c in square(cell, _SCATTER) if is_inside(c) and not site.terrain(c).solid)
        cell = min(near, key=lambda each: span(cell, each), default=cell)
    if site.terrain(cell).swallows and not world.content.items[item.kind].artifact:
        if cell in world.visible:
            world.tell("sank", item)
        return
    item.letter, item.worn, item.seen = "", False, cell in world.visible
    if not item.seen:
        site.views.clear()  # or it would never be seen from a square already looked from
    pile = world.floor.items.setdefault(cell, [])
    if stack := next((each for each in pile if stacks_with(world.content, item, each)), None):
        stack.count += item.count
        stack.known |= item.known
        stack.thrown |= item.thrown
        stack.dropped |= item.dropped
    else:
        pile.append(item)


def give(world: World, creature: Creature, item: Item) -> Item:
    """Into the pack or, if that is full, on to the floor."""
    stack = gear.stow(world.content, creature, item)
    if stack is None:
        drop(world, item, creature.cell)
    weigh(world, creature)
    return stack or item


def remove(world: World, item: Item, count: int, owner: Creature, cell: Cell | None = None) -> Item:
    """Take some of a stack from a creature's pack or else from a square, by default its own."""
    if item in owner.items:
        part = gear.take(owner, item, count)
        (refresh if item.worn and not item.count else weigh)(world, owner)
        return part
    part = item.part(min(count, item.count))
    item.count -= part.count
    cell = owner.cell if cell is None else cell
    pile = world.floor.items.get(cell, [])
    if not item.count and item in pile:
        pile.remove(item)
        if not pile:
            del world.floor.items[cell]
    return part


def learn_kind(world: World, item: Item) -> bool:
    """True if that was news."""
    news = not world.knows(item.kind)
    if news:
        world.state.known_kinds.append(item.kind)
    return news


def has_secrets(world: World, item: Item) -> bool:
    """Whether there could be more to learn of it. It goes by the kind, to give nothing away."""
    content, rules, kind = world.content, world.rules.items, world.content.items[item.kind]
    if item.known or not world.knows(kind.id):
        return not world.knows(kind.id)
    facing = world.hero.sheet.toward(frozenset(), facts_of(content, Item(kind.id)))
    drawn = (
        each.bind(facing, ("depth", "luck")) for each in (kind.plus or rules.plus, rules.blessing)
    )
    branded = any(may_have(content, item, each) for each in content.qualities)
    return bool(kind.slot or kind.charges or branded or any(each.has_dice for each in drawn))


def age_items(world: World) -> None:
    """Bring the pack and this floor up to the present turn."""
    floor, hero = world.floor, world.hero
    turns, floor.aged_until = world.turn - floor.aged_until, world.turn
    for cell, pile in list(floor.items.items()):
        _age(world, pile, turns, cell)
    turns, world.state.pack_aged_until = world.turn - world.state.pack_aged_until, world.turn
    _age(world, hero.items, turns, None)


def _age(world: World, items: Iterable[Item], turns: int, cell: Cell | None) -> None:
    kinds, timed = world.content.items, _timed(world.content)
    for item in [each for each in items if each.kind in timed]:
        item.age += turns
        kind = kinds[item.kind]
        if kind.recharge and not item.charges and item.age >= kind.recharge:
            item.charges = 1
            if cell is None:
                world.tell("recharged", item)
        for _ in timed:  # no more changes than there are kinds, even if they form a circle
            if not item.count or (ageing := kinds[item.kind].ages) is None:
                break
            life = ageing.turns.constant or ageing.turns.value(
                Context(world, world.hero).with_item(item)
            )
            if life <= 0 or item.age < life:
                break
            if cell is None:
                world.tell("aged" if ageing.into else "perished", item)
            if ageing.into is None:
                remove(world, item, item.count, world.hero, cell)
            else:
                item.kind = ageing.into
                if cell is None:
                    weigh(world, world.hero)
        if item.worn:  # its traits may read its age
            refresh(world, world.hero)


@remembered
def _timed(content: Content) -> frozenset[str]:
    return frozenset(kind.id for kind in content.items.values() if kind.ages or kind.recharge)
