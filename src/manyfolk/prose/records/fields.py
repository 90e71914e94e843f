"""The fields of any record, each by its type and its saying."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from manyfolk.content.effects import BaseEffect
from manyfolk.content.fields import Part, Record
from manyfolk.content.folk import KitItem
from manyfolk.content.items import Use
from manyfolk.content.traits import Trait
from manyfolk.dice import Formula
from manyfolk.prose.document import (
    Facts,
    Line,
    Piece,
    Point,
    Points,
    Section,
    capital,
    joined,
    plural,
    section,
)
from manyfolk.prose.records.effects import effects
from manyfolk.prose.records.formulas import (
    always,
    amount,
    condition,
    figure,
    how_often,
    never,
    whenever,
)
from manyfolk.prose.records.mentions import kinds_named
from manyfolk.prose.records.points import flat, headed
from manyfolk.prose.records.sayings import SAYINGS, UNSAID, WORDS
from manyfolk.prose.records.traits import traits
from manyfolk.prose.records.voice import Voice, spaced

_HEADINGS = {"Traits": "What it gives"}


def listing(title: str, points: Iterable[Point]) -> Iterator[Section]:
    return section(title, Points([_begun(each) for each in points]))


def _begun(point: Point) -> Point:
    return Point(point.line.capital(), [*map(_begun, point.under)], [*map(_begun, point.fine)])


def fields(voice: Voice, kind: str, record: Record, but: Collection[str] = ()) -> Iterator[Section]:
    """Every field that the record sets, but for those that its own describer tells."""
    figures: list[tuple[Piece, Piece]] = []
    sentences: list[Line] = []
    later: list[Section] = []
    for name, value in _set_fields(record):
        saying = SAYINGS.get(kind, {}).get(name, capital(spaced(name)))
        if name in but or not saying:
            continue
        if (points := _points(voice, value)) is not None:
            later += listing(_HEADINGS.get(saying, saying.rstrip(":")), points)
        elif "{if}" in saying:
            sentences.append(_tested(voice, saying, value))
        elif saying.endswith("."):
            before, gap, after = saying.partition("{}")
            sentences.append(Line(before, _value(voice, record, name) if gap else None, after))
        else:
            figures.append((saying, _value(voice, record, name)))
    paragraph = joined(sentences, " ")
    yield from section(
        "", Facts(figures), *(sentences if len(str(paragraph)) > 200 else [paragraph])
    )
    yield from later


def _tested(voice: Voice, saying: str, formula: Formula) -> Line:
    before, _, after = saying.partition("{if}")
    if always(voice, formula) or never(voice, formula):
        plain = before.removesuffix(" if ").removesuffix(" while ").removesuffix(" only")
        return Line(plain, ": always" if always(voice, formula) else ": never", after)
    return Line(before, condition(voice, formula), after)


def _set_fields(part: Part) -> Iterator[tuple[str, Any]]:
    for name, info in type(part).model_fields.items():
        value = getattr(part, name)
        if name not in UNSAID and value != info.default and value not in ((), {}, None):
            yield name, value


def _points(voice: Voice, value: Any) -> list[Point] | None:
    """The points of a field that holds effects, traits or other parts."""
    many = list(value.values()) if isinstance(value, dict) else value
    match many:
        case [BaseEffect(), *_]:
            return effects(voice, value) or [Point(Line("only a message"))]
        case [Trait(), *_]:
            return traits(voice.between("it", "it"), value)
        case [Use(), *_]:
            return [point for verb, use in value.items() for point in _use(voice, verb, use)]
        case [KitItem(), *_]:
            return [Point(line) for line in kit(voice.knowing(level=1), value)]
        case [Part(), *_]:
            return [Point(_part(voice, each)) for each in many]
    return None


def field_line(voice: Voice, part: Part, name: str) -> Line:
    """Any one field, on one line."""
    points = _points(voice, getattr(part, name))
    return _value(voice, part, name) if points is None else joined(map(flat, points), "; ")


def _value(voice: Voice, part: Part, name: str) -> Line:
    value, kinds = getattr(part, name), kinds_named(type(part)).get(name)

    def one(each: Any) -> Piece:
        match each:
            case None:
                return None
            case (int(low), int(high)):
                return joined(dict.fromkeys((low, high)), " to ")
            case tuple():
                return joined(map(one, each))
            case dict():
                return joined((Line(one(key), ": ", one(it)) for key, it in each.items()), "; ")
            case Formula():
                return amount(voice, each)
            case Part():
                return _part(voice, each)
            case bool():
                return "yes" if each else "no"
            case int() if name == "hands":
                return f"{each / 2:g}"
            case int():
                return each
            case str() if kinds in (("stats",), ("flags",)):
                return voice.stat(each) if kinds == ("stats",) else voice.flag(each)
            case str() if kinds and ":" in each:
                return voice.link(kinds, each)
            case str() if name == "attribute":
                return voice.stat(each)
        return WORDS.get((name, each), str(each)).replace("_", " ").replace("{item}", "...")

    return Line(one(value))


def _part(voice: Voice, part: Part) -> Line:
    named = (Line(spaced(name), ": ", _value(voice, part, name)) for name, _ in _set_fields(part))
    return joined(named, "; ")


def _use(voice: Voice, verb: str, use: Use) -> list[Point]:
    voice = voice.between("the user", "the user")
    if isinstance(use.power.node, str | int):
        voice = voice.knowing(power=use.power.node)
    points = effects(voice, use.effects) or [Point(Line("only a message"))]
    powered = any("power" in str(flat(point)) for point in points)
    notes = (
        None if always(voice, use.when) else Line("only ", whenever(voice, use.when)),
        None if never(voice, use.unwise) else joined(("unwise", whenever(voice, use.unwise)), " "),
        None if never(voice, use.failure)
        else Line("fails ", how_often(voice, use.failure)),
        Line("power is ", amount(voice, use.power)) if powered else None,
        None if use.time.constant == 10 else Line("takes ", _duration(voice, use.time)),
        Line("it is not used up" * (not use.consumes)),
        Line("trains ", joined(voice.links("skills", use.trains))) if use.trains else None,
    )  # fmt: skip
    return headed(f"to {spaced(verb)}", points + [Point(note) for note in notes if note])


def _duration(voice: Voice, tenths: Formula) -> Line:
    if not isinstance(known := voice.node(tenths), int):
        return Line(figure(voice, tenths), " tenths of a turn")
    return Line(f"{known / 10:g} turn{'s' * (known != 10)}" if known else "no time")


def kit(voice: Voice, items: Iterable[KitItem]) -> Iterator[Line]:
    for each in (each for each in items if not never(voice, each.when)):
        count = None if each.count.constant == 1 else figure(voice, each.count)
        sign = "+" * ((each.plus.constant or 0) >= 0)
        plus = None if never(voice, each.plus) else Line(sign, figure(voice, each.plus))
        instead = each.replaces and Line("in place of any ", voice.tag(each.replaces))
        link = voice.link("items", each.item)
        if count:
            link = replace(link, text=voice.content.items[each.item].plural or plural(link.text))
        item = joined((count, plus, link), " ")
        yield joined((item, instead, whenever(voice, each.when)))
