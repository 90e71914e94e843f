"""One item, or one stack of them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from manyfolk.content import Content, remembered
from manyfolk.content.items import ItemKind
from manyfolk.content.variables import KIND_FIGURES, word
from manyfolk.dice import Stream


@dataclass(slots=True, eq=False)
class Item:
    kind: str
    count: int = 1
    plus: int = 0
    blessing: int = 0
    """Below 0 it is cursed, and above it blessed."""
    qualities: list[str] = field(default_factory=list)
    charges: int = 0
    age: int = 0
    """Turns since it was made or, for an item that recharges, since it was used."""
    monster: str | None = None
    """The kind whose remains it is."""
    known: bool = False
    """Whether its plus, blessing, brand and charges are known."""
    dropped: bool = False
    """The hero put it down, so it is not picked up unasked."""
    thrown: bool = False
    """The hero threw or fired it, so it is picked up unasked."""
    seen: bool = False
    letter: str = ""
    worn: bool = False

    def part(self, count: int) -> "Item":
        """A new stack of this many, like this one."""
        return replace(self, count=count, qualities=list(self.qualities), letter="", worn=False)


class ItemFacts(NamedTuple):
    """An item as formulas see it, fixed at one moment."""

    kind: ItemKind
    tags: frozenset[str]
    weight: int
    plus: int
    blessing: int
    age: int
    charges: int
    qualities: tuple[str, ...] = ()

    def read(self, name: str) -> int:
        if name in KIND_FIGURES:
            return int(getattr(self.kind, name))
        if name in ("weight", "plus", "age", "charges"):
            return int(getattr(self, name))
        if name in ("cursed", "blessed"):
            return int(self.blessing < 0 if name == "cursed" else self.blessing > 0)
        return int(name in self.tags)


def item_figure(item: ItemFacts | None, name: str, facts: dict[str, int]) -> int:
    """What follows `item.` in a formula, for a creature with these facts."""
    if item and name == "skill":
        return facts.get(f"skill.{word(item.kind.skill or '')}", 0)
    return item.read(name) if item else 0


@remembered
def _tags(content: Content, kind_id: str, qualities: tuple[str, ...]) -> frozenset[str]:
    kind = content.items[kind_id]
    skill = (word(kind.skill),) if kind.skill else ()
    records = [content.qualities[each] for each in qualities]
    tags = kind.tagged.union(skill, *(each.tagged for each in records))
    return tags.difference(*(each.drops for each in records))


def tags_of(content: Content, item: Item) -> frozenset[str]:
    return _tags(content, item.kind, tuple(item.qualities))


def is_corpse(content: Content, item: Item) -> bool:
    return word(content.rulebook.items.corpse) in content.items[item.kind].tagged


def weight_of(content: Content, item: Item) -> int:
    """Of one of the stack."""
    if item.monster and is_corpse(content, item):
        return content.monsters[item.monster].weight
    return content.items[item.kind].weight


def facts_of(content: Content, item: Item) -> ItemFacts:
    qualities = tuple(item.qualities)
    return ItemFacts(
        content.items[item.kind],
        _tags(content, item.kind, qualities),
        weight_of(content, item),
        item.plus,
        item.blessing,
        item.age,
        item.charges,
        qualities,
    )


def stacks_with(content: Content, item: Item, other: Item) -> bool:
    def likeness(it: Item) -> object:
        return it.kind, it.plus, it.blessing, it.qualities, it.charges, it.age, it.monster

    return content.items[item.kind].stacks and likeness(item) == likeness(other)


def may_have(content: Content, item: Item, quality_id: str) -> bool:
    """Whether a make or brand suits this kind of item."""
    kind_tags = _tags(content, item.kind, ())
    suits = not kind_tags.isdisjoint(content.qualities[quality_id].fits)
    return suits and not content.items[item.kind].artifact


def set_quality(content: Content, item: Item, quality_id: str) -> None:
    group = content.qualities[quality_id].group
    kept = [each for each in item.qualities if content.qualities[each].group != group]
    item.qualities = [*kept, quality_id]


def full_charges(content: Content, item: Item, stream: Stream, depth: int) -> int:
    kind = content.items[item.kind]
    return kind.charges.roll(stream, {"depth": depth}) if kind.charges else int(kind.recharge > 0)


def price_of(content: Content, item: Item) -> int:
    price = content.items[item.kind].price
    for quality in item.qualities:
        price = price * content.qualities[quality].price_percent // 100
    return price
