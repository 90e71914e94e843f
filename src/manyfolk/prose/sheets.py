"""A character sheet."""

from collections.abc import Iterator

from manyfolk.content import Content
from manyfolk.content.traits import Attack
from manyfolk.content.words import ATTRIBUTES, Stat
from manyfolk.dice import Formula
from manyfolk.prose.document import (
    Entry,
    Facts,
    Line,
    Piece,
    Point,
    Points,
    Section,
    Table,
    capital,
    facts,
    joined,
    section,
)
from manyfolk.prose.records.fields import listing
from manyfolk.prose.records.formulas import TIMES, amount
from manyfolk.prose.records.traits import attack_line, banned
from manyfolk.prose.records.voice import Voice
from manyfolk.rules import casting
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import experience_for, experience_percent, origins, shown_variant
from manyfolk.rules.sheet import Sheet


def sheet_entry(content: Content, hero: Creature, explain: bool = False) -> Entry:
    """What the player may know of a hero. With `explain`, also where each number comes from."""
    voice, sheet = Voice(content), hero.sheet
    species, cls = origins(content, hero)
    variant = shown_variant(content, hero)
    folk = species.variants[variant].name if variant else species.name
    growing = hero.level < sheet[Stat.MAX_LEVEL]
    ahead = f", next level at {experience_for(content, hero, hero.level + 1):,}" if growing else ""
    cost = f" (cost {experience_percent(species, cls)}%)"
    patron = hero.patron and Line(voice.link("patrons", hero.patron), f", piety {hero.piety}")
    shown = [name for name, stat in content.stat_named.items() if stat.shown]
    sections = [
        *section("", facts(
            ("Species", voice.link("species", species.id)),
            ("Class", voice.link("classes", cls.id)),
            ("Level", f"{hero.level} of {sheet[Stat.MAX_LEVEL]}"),
            ("Experience", f"{hero.experience:,}{ahead}{cost}"),
            ("Hit points", f"{hero.hp} of {hero.max_hp}"),
            ("Mana", f"{hero.mana} of {sheet[Stat.MAX_MANA]}" * bool(sheet[Stat.MAX_MANA])),
            ("Attributes", joined(_attribute(hero, each) for each in ATTRIBUTES)),
            ("Patron", patron),
            ("State", joined(sheet.body.labels)),
        )),
        *section("Figures", Facts([(Line(voice.stat(n)).capital(), sheet[n]) for n in shown])),
        *_resistances(voice, sheet),
        *section("Skills", Facts([
            (voice.link("skills", skill), level) for skill, level in hero.skills.items() if level
        ])),
        *listing("Nature", _nature(voice, hero)),
        *_powers(voice, hero),
    ]  # fmt: skip
    if explain:
        names = dict.fromkeys((Stat.MAX_HP, Stat.MAX_MANA, *ATTRIBUTES, *shown))
        sections += section("How it adds up", Points([reasons(voice, sheet, n) for n in names]))
    who = f"{capital(folk)} {cls.name}"
    return Entry(hero.name or who, f"Level {hero.level} {who}", sections)


def _attribute(hero: Creature, name: str) -> str:
    drained = f" (drained by {hero.drained.get(name)})" * bool(hero.drained.get(name))
    return f"{capital(name)} {hero.sheet[name]}{drained}"


def _resistances(voice: Voice, sheet: Sheet) -> Iterator[Section]:
    rows = [
        (Line(voice.link("elements", element)).capital(), f"{100 * protection.mean:.0f}%")
        for element in voice.content.elements
        if (protection := sheet.protection(element)).shares
    ]
    yield from section("Damage let through", Facts(rows))


def _nature(voice: Voice, hero: Creature) -> Iterator[Point]:
    body, mutations = hero.sheet.body, voice.content.mutations
    grown = (
        Line(voice.link("mutations", each), f" {level}" * (mutations[each].levels > 1))
        for each, level in body.mutations.items()
    )
    allowed = {tags for _, trait in body.held for tags in trait.allows}
    bans = dict.fromkeys(tags for _, t in body.held for tags in t.bans if tags not in allowed)
    lists: dict[str, Line] = {
        "": joined(map(voice.flag, sorted(body.flags)), "; "),
        "mutations: ": joined(grown),
        "gifts: ": joined(voice.links("gifts", hero.gifts)),
        "barred from: ": joined(banned(voice, bans)),
        "extra attacks: ": joined((attack_line(voice, each) for each in _attacks(hero)), "; "),
    }
    return (Point(Line(label, line)) for label, line in lists.items() if line)


def _attacks(hero: Creature) -> Iterator[Attack]:
    for source, attack in hero.sheet.body.attacks:
        scope = hero.sheet.scope_for(source)
        known = {"damage": attack.damage.bind(scope), "chance": attack.chance.bind(scope)}
        if attack.chance.value(scope) > 0:
            yield attack.model_copy(update=known)


def _powers(voice: Voice, hero: Creature) -> Iterator[Section]:
    rows: list[list[Piece]] = [
        [
            voice.link(("powers", "spells"), each.record.id),
            each.level,
            each.cost,
            f"{each.failure}%",
        ]
        for each in casting.known_powers(voice.content, hero)
    ]
    slots = joined(f"{left}/{total}" for left, total in casting.slots(voice.content, hero) if total)
    table = Table(("Name", "Level", "Cost", "Failure"), rows)
    yield from section("Powers and spells", table, slots and Line("Spell slots by tier: ", slots))


def reasons(voice: Voice, sheet: Sheet, name: str, depth: int = 2) -> Point:
    """One stat, with each source's part in it and the stats that those read in turn."""
    stat, parts = voice.content.stat_named[name], []
    for source, value, written in sheet.explain(name):
        formula = Formula.parse(written)
        ending = source == "finish"
        idle = {"sum": 0, "percent": 100}.get(stat.fold)
        read = [each for each in formula.variables if each in voice.content.stat_named]
        if (value == idle and source not in ("start", "finish")) or (
            ending and _is_idle(sheet, name)
        ):
            continue
        sign = {"sum": "+" * (value >= 0), "percent": TIMES}.get(stat.fold, "")
        figure = (
            Line(value)
            if source in ("start", "finish")
            else Line(sign, value, "%" * (sign == TIMES))
        )
        how = None if formula.constant is not None else Line(" (", amount(voice, formula), ")")
        label = {"start": "to begin with", "finish": "in the end"}.get(source, source)
        deeper = [each for each in read if depth and _is_altered(voice, sheet, each)]
        under = [reasons(voice, sheet, each, depth - 1) for each in deeper]
        parts.append(Point(Line(capital(label), ": ", figure, how), under))
    return Point(Line(voice.stat(name), " ", sheet[name]).capital(), parts)


def _is_idle(sheet: Sheet, name: str) -> bool:
    """Whether a stat's last step leaves the sum of its parts as it is."""
    return sum(each.amount for each in sheet.explain(name)[:-1]) == sheet[name]


def _is_altered(voice: Voice, sheet: Sheet, name: str) -> bool:
    """Whether a stat that has no line of its own owes anything to a trait."""
    listed = voice.content.stat_named[name].shown or name in (*ATTRIBUTES, *Stat)
    return not listed and any(
        each.source not in ("start", "finish") for each in sheet.explain(name)
    )
