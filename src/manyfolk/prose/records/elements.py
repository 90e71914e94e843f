"""Elements: what they do, who resists them and who deals them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from manyfolk.content import Content
from manyfolk.content.monsters import Element, Monster
from manyfolk.content.shares import Share
from manyfolk.content.traits import Attack, Trait
from manyfolk.prose.document import Facts, Line, Point, Section, facts, joined, section
from manyfolk.prose.records.backlinks import by_kind
from manyfolk.prose.records.effects import effects
from manyfolk.prose.records.fields import fields
from manyfolk.prose.records.formulas import amount, never
from manyfolk.prose.records.levels import by_level
from manyfolk.prose.records.mentions import Mention, mentions
from manyfolk.prose.records.voice import Voice, spaced
from manyfolk.rules.resistance import Protection, share_of
from manyfolk.rules.sheet import Sheet


def element(voice: Voice, record: Element) -> Iterator[Section]:
    yield from _summary(voice, record)
    named = mentions(voice.content, "elements", record.id)
    holders: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    for each in named:
        if isinstance(each.part, Trait | Monster) and each.field == "resists":
            title = _standing(share_of(voice.content, record.id, each.part.resists[record.id]))
            holders[title] |= dict.fromkeys(((each.kind, each.id), *_bearers(voice, each)))
    for title in ("Resistant", "Immune", "Vulnerable"):
        yield from section(title, by_kind(voice, holders[title]))
    gifts = [full_id for found in holders.values() for kind, full_id in found if kind == "gifts"]
    eaten = [m for gift in gifts for m in mentions(voice.content, "gifts", gift)]
    corpses = dict.fromkeys(each.id for each in eaten if each.field == "conveys")
    yield from section("Resistance is conveyed by", joined(voice.links("monsters", corpses)))
    yield from _dealers(voice, named)


def _standing(share: Share | None) -> str:
    if share and share.mean > 1:
        return "Vulnerable"
    return "Immune" if share and not share.mean else "Resistant"


def _bearers(voice: Voice, giver: Mention) -> Iterator[tuple[str, str]]:
    """Those who have a resistance through a flag, or through enough levels of a mutation."""
    for each in mentions(voice.content, giver.kind, giver.id):
        if each.field == "flags":
            yield each.kind, each.id
        elif (
            isinstance(each.part, Trait)
            and isinstance(giver.part, Trait)
            and each.field == "mutations"
        ):
            ranks = by_level(voice, each.part.mutations[giver.id].node) or [1]
            if not all(never(voice.knowing(rank=n), giver.part.when) for n in {*ranks} - {0}):
                yield each.kind, each.id


def _summary(voice: Voice, record: Element) -> Iterator[Section]:
    """The element by itself, without those who meet it."""
    vulnerable = record.vulnerable or voice.content.rulebook.combat.vulnerable
    breath = record.divisor and f"the breather's hit points / {record.divisor}"
    yield from section("", facts(
        ("A breath does", joined((breath, record.cap and f"at most {record.cap}"))),
        ("Resistance lets through", str(record.resistant or "")),
        ("Vulnerability lets through", str(vulnerable) * (record.taken.constant != 0)),
    ))  # fmt: skip
    victim = voice.between("the source", "the victim").calling(amount="the amount")
    if record.taken.constant == 0:
        yield from section("", Line("It does no damage."))
    elif record.taken.node != "amount":
        taken = amount(victim.between("the victim", "the victim"), record.taken)
        yield from section("", Line("Before resistance, it does ", taken, "."))
    told = ("divisor", "cap", "resistant", "vulnerable", "taken")
    yield from fields(victim, "elements", record, but=told)


def side_effects(content: Content, record: Element, victim: Sheet | None = None) -> list[Point]:
    """What a projection may do beside damage, without whatever this victim's sheet rules out."""
    voice = Voice(content, "the source", "the victim").calling(amount="the amount")
    protection = victim.protection(record.id) if victim else Protection()
    if protection.immune:
        return []
    if victim:
        voice = replace(voice.knowing(resisted=int(protection.resists)), foe_sheet=victim)
    destroyed = joined(map(spaced, record.destroys))
    points = effects(voice, record.effects)
    return points + [Point(Line("may destroy these in the pack: ", destroyed))] * bool(destroyed)


def _dealers(voice: Voice, named: list[Mention]) -> Iterator[Section]:
    types = [each.id for each in named if each.kind == "attack_types" and each.field != "one_of"]
    mixed = (each for kind in types for each in mentions(voice.content, "attack_types", kind))
    types += [each.id for each in (*named, *mixed) if each.field == "one_of"]
    typed = [each for kind in types for each in mentions(voice.content, "attack_types", kind)]
    methods: dict[str, dict[str, None]] = defaultdict(dict)
    others: dict[tuple[str, str], None] = {}
    for each in (*named, *typed):
        if isinstance(each.part, Attack) and each.kind == "monsters":
            methods[each.part.method][each.id] = None
        elif each.field in ("type", "element", "projected"):
            others[each.kind, each.id] = None
    rows = [
        (Line(voice.link("attack_methods", method)).capital(), joined(voice.links("monsters", ids)))
        for method, ids in methods.items()
    ]
    yield from section("Monsters that deal it", Facts(rows))
    yield from section("Also dealt by" if rows else "Dealt by", by_kind(voice, others))
