"""A monster: every figure with its word, its attacks and its nature."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from manyfolk.content import Content, remembered
from manyfolk.content.monsters import Monster
from manyfolk.content.traits import Attack
from manyfolk.dice import Overlay
from manyfolk.prose.document import Line, Point, Section, facts, joined, section
from manyfolk.prose.records.backlinks import named_by
from manyfolk.prose.records.effects import effects
from manyfolk.prose.records.fields import fields, listing
from manyfolk.prose.records.threat import against
from manyfolk.prose.records.traits import attack_line, resistances, traits
from manyfolk.prose.records.voice import Voice
from manyfolk.rules import grants, ratings, spawning
from manyfolk.rules.blows import attack_type
from manyfolk.rules.creature import Creature

_FREQUENCIES = (
    "never by chance", "very rare", "quite rare", "rare", "uncommon", "common", "very common",
    "prolific",
)  # fmt: skip
_TOLD = (
    "family", "level", "speed", "ac", "mr", "alignment", "frequency", "size", "weight", "nutrition",
    "attacks", "resists", "conveys", "flags", "hit_points", "difficulty_points", "worth", "traits",
)  # fmt: skip


def monster(
    voice: Voice, kind: Monster, hero: Creature | None = None, one: Creature | None = None
) -> Iterator[Section]:
    content, sheet = voice.content, ratings.base_sheet(voice.content, kind)
    level = ratings.base_level(content, kind)
    actual = one.sheet if one else sheet
    resists = {key: it for _, trait in sheet.body.held for key, it in trait.resists.items()}
    flesh = kind.corpse_of is None and "no_corpse" in sheet.flags
    yield from section("", facts(
        ("Family", kind.family),
        ("Difficulty", ratings.difficulty(content, kind)),
        ("Level", _worded(kind.level, f"plays as level {level}" * (level != kind.level))),
        ("Hit points", _hit_points(content, kind)),
        ("Experience", ratings.experience(content, kind, actual, hero.sheet if hero else None)),
        ("Speed", _worded(kind.speed, ratings.speed_word(content, kind.speed))),
        ("Armour class", _worded(actual["armour_class"], f"defence {actual['defence']}")),
        ("Magic resistance", _worded(kind.mr, _resistance_word(kind.mr))),
        ("Alignment", alignment(kind)),
        ("Frequency", _worded(kind.frequency, _frequency_word(content, kind))),
        ("Size", kind.size),
        ("Weight", kind.weight),
        ("Nutrition", _worded(kind.nutrition, "but it leaves no corpse" * flesh)),
        ("Genocide", "possible" if "genocidable" in sheet.flags else "not possible"),
        ("Resistances", joined(resistances(voice, resists), "; ") or "none"),
        ("Conveys", joined(voice.links("gifts", conveyed(content, kind))) or "nothing"),
    ))  # fmt: skip
    if hero:
        yield from against(content, kind, hero, one)
    yield from listing("Attacks", [*_attacks(voice, kind.attacks)] or [Point(Line("none"))])
    flags = joined((voice.flag(each) for each in kind.flags if each != "genocidable"), "; ")
    nature = [Point(Line("it ", flags))] * bool(flags)
    yield from listing("Nature", nature + traits(voice, kind.traits))
    yield from fields(voice, "monsters", kind, but=_TOLD)
    yield from named_by(voice, "monsters", kind)


def _worded(figure: int, word: str) -> Line:
    return Line(figure, word and f" ({word})")


def _hit_points(content: Content, kind: Monster) -> Line:
    """At its base level."""
    ends = spawning.hit_points(content, kind).ends(ratings.base_sheet(content, kind))
    least, most = sorted(max(1, each) for each in ends)
    return Line(least, " to ", most) if least < most else Line(most)


def _frequency_word(content: Content, kind: Monster) -> str:
    """An aligned floor favours some kinds enough to bring even those of frequency 0."""
    sheet, weight = ratings.base_sheet(content, kind), content.rulebook.monsters.weight
    floors = (Overlay(sheet, {"depth": 1, "aligned": 1, "floor_alignment": n}) for n in (-1, 0, 1))
    if not kind.frequency and any(weight.value(floor) > 0 for floor in floors):
        return "only on an aligned floor"
    return _FREQUENCIES[min(kind.frequency, 7)]


def _resistance_word(figure: int) -> str:
    return "none" if figure == 0 else "complete" if figure >= 100 else ""


def alignment(kind: Monster) -> Line:
    if kind.alignment is None:
        return Line("none")
    word = "lawful" if kind.alignment > 0 else "chaotic" if kind.alignment < 0 else "neutral"
    return _worded(kind.alignment, word)


def conveyed(content: Content, kind: Monster) -> list[str]:
    return [gift.id for gift in grants.conveyed(content, kind)]


def _attacks(voice: Voice, attacks: Iterable[Attack]) -> Iterator[Point]:
    for _, alike in groupby(attacks, key=lambda each: str(attack_line(voice, each))):
        attack, *more = alike
        times = f", {len(more) + 1} times" if more else None
        notes, exact = _attack_notes(voice.content, attack.method, attack.type)
        yield Point(Line(attack_line(voice, attack), times), notes, exact)


@remembered
def _attack_notes(
    content: Content, method_id: str, type_id: str | None
) -> tuple[list[Point], list[Point]]:
    """What such an attack does, and the fine print. The pack's own words come first."""
    method, kind = content.attack_methods[method_id], attack_type(content, type_id)
    usual = method.delivery == "melee" and not method.effects
    texts = ("" if usual else method.text, kind.text if type_id else "")
    notes = [Point(Line(text)) for text in texts if text]
    voice = Voice(content, "it", "the victim").calling(amount="the roll")
    exact = effects(voice, (*method.effects, *kind.effects))
    return (notes, exact) if notes else (exact, [])
