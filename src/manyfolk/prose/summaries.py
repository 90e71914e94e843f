"""Records side by side: the columns by which each kind is compared."""

from collections.abc import Callable
from typing import Any

from manyfolk.content import Content
from manyfolk.content.variables import word
from manyfolk.content.words import ATTRIBUTES
from manyfolk.prose.document import Line, Piece, Table, capital, joined
from manyfolk.prose.records.formulas import amount
from manyfolk.prose.records.traits import attack_line
from manyfolk.prose.records.voice import Voice, spaced
from manyfolk.rules import ratings
from manyfolk.rules.birth import base_attributes

Column = Callable[[Voice, Any], Piece]


def _field(name: str, unit: str = "") -> Column:
    def cell(_: Voice, record: Any) -> Piece:
        value = getattr(record, name)
        return None if value is None else f"{value}{unit}"

    return cell


def _fields(*names: str) -> dict[str, Column]:
    return {name.upper() if len(name) == 2 else capital(name): _field(name) for name in names}


def _score(name: str) -> Column:
    return lambda _, species: base_attributes(species)[name]


def _bonus(name: str) -> Column:
    return lambda _, cls: f"{cls.attributes[name]:+}" if cls.attributes.get(name) else None


def _tags(_: Voice, record: Any) -> Piece:
    return joined(spaced(tag) for tag in record.tags if tag != word(record.id))


def _depths(_: Voice, record: Any) -> Piece:
    return joined(dict.fromkeys(record.depths), " to ")


_POWERS: dict[str, Column] = {
    **_fields("level", "cost"),
    "Failure": lambda voice, power: amount(voice, power.failure),
    "Tags": _tags,
}
_COLUMNS: dict[str, dict[str, Column]] = {
    "species": {
        "Exp": _field("experience_percent", "%"),
        **{capital(name): _score(name) for name in ATTRIBUTES},
    },
    "classes": {
        "Exp": _field("experience_percent", "%"),
        "Hit die": lambda _, cls: cls.hit_die or None,
        **{capital(name): _bonus(name) for name in ATTRIBUTES},
    },
    "monsters": {
        "Glyph": _field("glyph"),
        "Difficulty": lambda voice, monster: ratings.difficulty(voice.content, monster),
        "Exp": lambda voice, monster: ratings.experience(voice.content, monster),
        **_fields("level", "speed", "ac", "mr"),
        "Attacks": lambda voice, it: joined(attack_line(voice, each) for each in it.attacks),
    },
    "elements": _fields("divisor", "cap", "resistant"),
    "spells": _POWERS,
    "powers": _POWERS,
    "items": {**_fields("glyph", "depth", "weight", "price"), "Tags": _tags},
    "mutations": {**_fields("levels"), "Tags": _tags},
    "qualities": {**_fields("group", "depth"), "Fits": lambda _, it: joined(map(spaced, it.fits))},
    "terrain": {"Glyph": _field("glyph"), "Tags": _tags},
    "floors": {"Floors": _depths, **_fields("layout")},
    "lairs": {"Floors": _depths},
    "attack_methods": _fields("delivery"),
}


def summary(content: Content, kind: str) -> Table:
    """One row for each record of a kind."""
    voice, columns = Voice(content), _COLUMNS.get(kind, {"About": _field("text")})
    rows: list[list[Piece]] = [
        [
            voice.link(kind, record.id),
            record.pack,
            *(Line(column(voice, record)) for column in columns.values()),
        ]
        for record in content.of_kind(kind).values()
    ]
    return Table(("Name", "Pack", *columns), rows)
