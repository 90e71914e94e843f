"""Things that are used: items, their qualities, spells and powers."""

from collections.abc import Iterable, Iterator

from manyfolk.content import Content, remembered
from manyfolk.content.effects import Effect, SetStatus
from manyfolk.content.items import ItemKind, Quality
from manyfolk.content.magic import Power, Spell
from manyfolk.content.variables import ITEM_FIGURES, KIND_FIGURES
from manyfolk.prose.document import Section
from manyfolk.prose.records.backlinks import named_by
from manyfolk.prose.records.fields import fields, listing
from manyfolk.prose.records.traits import traits
from manyfolk.prose.records.voice import Voice
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, facts_of
from manyfolk.rules.scopes import is_live

# How it is made and found, which is of no use to a hero who has one in hand.
_MAKING = ("depth", "frequency", "count", "plus", "tier", "looks")


def item(voice: Voice, kind: ItemKind, hero: Creature | None = None) -> Iterator[Section]:
    content = voice.content
    facts = facts_of(content, Item(kind.id))
    fixed = {f"item.{name}": facts.read(name) for name in _fixed_facts(content)}
    told = voice.knowing(**fixed).calling(rank="its plus")
    unsaid = ["price"] if voice.brief else []
    if hero:
        yield from fields(told, "items", _as_used_by(hero, kind), but=(*unsaid, *_MAKING))
    else:
        yield from fields(told, "items", kind, but=unsaid)
    yield from _statuses(voice, (each for use in kind.uses.values() for each in use.effects))
    yield from named_by(voice, "items", kind)


@remembered
def _fixed_facts(content: Content) -> set[str]:
    """What formulas read of an item that is the same for every item of a kind."""
    varying = {*ITEM_FIGURES, *(tag for it in content.qualities.values() for tag in it.tagged)}
    read = {it.removeprefix("item.") for it in content.variables_read if it.startswith("item.")}
    return (read - varying) | {*KIND_FIGURES}


def _as_used_by(hero: Creature, kind: ItemKind) -> ItemKind:
    """The kind, with the chances of failure that this hero has."""
    uses = {}
    for verb, use in kind.uses.items():
        unsettled = (it for it in use.failure.variables if is_live(it) or it.startswith("item."))
        failure = use.failure.bind(hero.sheet, tuple(unsettled))
        uses[verb] = use.model_copy(update={"failure": failure})
    return kind.model_copy(update={"uses": uses})


def quality(voice: Voice, record: Quality) -> Iterator[Section]:
    yield from fields(voice.calling(rank="its plus"), "qualities", record)
    yield from named_by(voice, "qualities", record)


def power(voice: Voice, record: Power) -> Iterator[Section]:
    kind, who = ("spells", "the caster") if isinstance(record, Spell) else ("powers", "the user")
    yield from fields(voice.between(who, who), kind, record)
    yield from _statuses(voice, record.effects)
    yield from named_by(voice, kind, record)


def _statuses(voice: Voice, effects: Iterable[Effect]) -> Iterator[Section]:
    """What the statuses do, where giving one is the point of the thing."""
    for full_id in dict.fromkeys(each.status for each in effects if isinstance(each, SetStatus)):
        status = voice.content.statuses[full_id]
        inner = voice.between("it", "it").deeper()
        yield from listing(f"The status {status.name}", traits(inner, status.traits))
