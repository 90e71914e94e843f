"""One description of every kind of record, generated from its fields."""

from collections.abc import Callable, Iterator
from typing import Any

from manyfolk.content import KINDS, Content
from manyfolk.content.effects import Table
from manyfolk.content.fields import Record
from manyfolk.content.items import ItemKind
from manyfolk.content.monsters import Monster
from manyfolk.prose.document import Entry, Line, Section, capital, joined, section
from manyfolk.prose.records import elements, folk, gear, monsters
from manyfolk.prose.records.backlinks import named_by
from manyfolk.prose.records.effects import rows
from manyfolk.prose.records.fields import fields, listing
from manyfolk.prose.records.sayings import noun
from manyfolk.prose.records.voice import Voice, spaced, title
from manyfolk.rules.creature import Creature

# Who the two creatures of a formula are, where they are not "it" and "the target".
_VOICES = {
    "castings": ("the caster", "the caster"),
    "statuses": ("it", "it"),
    "patrons": ("the hero", "the hero"),
    "terrain": ("it", "it"),
    "attack_methods": ("the attacker", "the victim"),
    "attack_types": ("the attacker", "the victim"),
    "lists": ("the source", "the target"),
    "tables": ("the source", "the target"),
}


def _table(voice: Voice, table: Table) -> Iterator[Section]:
    yield from listing("Rows", rows(voice, table))
    yield from named_by(voice, "tables", table)


_DESCRIBERS: dict[str, Callable[[Voice, Any], Iterator[Section]]] = {
    "species": folk.species,
    "classes": folk.class_,
    "mutations": folk.mutation,
    "patrons": folk.patron,
    "skills": folk.skill,
    "elements": elements.element,
    "tables": _table,
    "qualities": gear.quality,
    "spells": gear.power,
    "powers": gear.power,
}


def _kind_of(content: Content, record: Record) -> str:
    return next(kind for kind in KINDS if content.of_kind(kind).get(record.id) is record)


def entry(
    content: Content,
    record: Record,
    hero: Creature | None = None,
    one: Creature | None = None,
    *,
    brief: bool = False,
) -> Entry:
    """A record in full.

    A monster's entry also says what its attacks would do to `hero`: those of the `one` given, or
    else of one at its base level. An item's says how often it would fail them.
    A `brief` one leaves out the records that name this one, and an item's price.
    """
    kind = _kind_of(content, record)
    me, foe = _VOICES.get(kind, ("it", "the target"))
    voice = Voice(content, me, foe, brief=brief)
    if isinstance(record, Monster):
        body = [*monsters.monster(voice, record, hero, one)]
    elif isinstance(record, ItemKind):
        body = [*gear.item(voice, record, hero)]
    elif kind in _DESCRIBERS:
        body = [*_DESCRIBERS[kind](voice, record)]
    else:
        body = [*fields(voice, kind, record), *named_by(voice, kind, record)]
    maker, *patchers = content.history[kind, record.id]
    changed = f", changed by {', '.join(patchers)}" * bool(patchers)
    name = title(content, kind, record.id).removesuffix(f" ({maker})")
    words = (
        Line("Also called ", joined(record.aka), ".") if record.aka else None,
        Line("Tags: ", joined(map(spaced, record.tags)), ".") if record.tags else None,
    )
    return Entry(
        capital(name),
        f"{capital(noun(kind))} from {maker}{changed}",
        [*section("", Line(record.text)), *body, *section("", joined(words, " "))],
        vars(record).get("glyph") or "",
        vars(record).get("colour") or "",
    )
