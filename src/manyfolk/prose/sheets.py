"""A character sheet."""

from collections.abc import Iterator

from manyfolk.content import Content
from manyfolk.content.traits import Attack
from manyfolk.content.words import ATTRIBUTES, Stat
from manyfolk.dice import Formula
from manyfolk.dice.binding import bind
from manyfolk.prose.document import (
    Entry,
    Facts,
    Line,
    Piece,
    Point,
    Points,
    Section,
    Table,
    all_of,
    capital,
    facts,
    joined,
    section,
)
from manyfolk.prose.records.fields import listing
from manyfolk.prose.records.formulas import TIMES
from manyfolk.prose.records.traits import attack_line, banned
from manyfolk.prose.records.voice import Voice
from manyfolk.rules import casting
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import experience_for, experience_percent, origins, shown_variant
from manyfolk.rules.sheet import Sheet

_ENDS = {"start": "to begin with", "finish": "in the end"}
LEADING_STATS = (Stat.MAX_HP, Stat.MAX_MANA, *ATTRIBUTES)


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
    figures = [(Line(voice.stat(name)).capital(), sheet[name]) for name in shown_stats(content)]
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
        *section("Figures", Facts(figures)),
        *_resistances(voice, sheet),
        *section("Skills", Facts([
            (voice.link("skills", skill), level) for skill, level in hero.skills.items() if level
        ])),
        *listing("Nature", _nature(voice, hero)),
        *_powers(voice, hero),
    ]  # fmt: skip
    if explain:
        sections += workings(content, hero)
    who = f"{capital(folk)} {cls.name}"
    named = hero.name not in ("", who)
    return Entry(hero.name or who, f"Level {hero.level}" + f" {who}" * named, sections)


def workings(content: Content, hero: Creature) -> Iterator[Section]:
    voice, names = Voice(content), dict.fromkeys((*LEADING_STATS, *shown_stats(content)))
    return section("How it adds up", Points([reasons(voice, hero.sheet, it) for it in names]))


def shown_stats(content: Content) -> list[str]:
    """In the order of their names, which is how a player looks for one."""
    stats = content.stat_named
    shown = (name for name, stat in stats.items() if stat.shown)
    return sorted(shown, key=lambda name: stats[name].name.casefold())


def spell_slots(content: Content, hero: Creature) -> list[str]:
    return [f"{left}/{total}" for left, total in casting.slots(content, hero) if total]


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
    slots = joined(spell_slots(voice.content, hero))
    table = Table(("Name", "Level", "Cost", "Failure"), rows)
    yield from section("Powers and spells", table, slots and Line("Spell slots by tier: ", slots))


def reasons(voice: Voice, sheet: Sheet, name: str, depth: int = 2) -> Point:
    """One stat, with each source's part in it and what that part was worked out from."""
    stat, parts = voice.content.stat_named[name], []
    explained = sheet.explain(name)
    if stat.finish and sum(each.amount for each in explained[:-1]) == sheet[name]:
        explained.pop()  # a last step that changed nothing
    for source, value, written in explained:
        if source in _ENDS:
            figure = Line(value)
        elif value == {"sum": 0, "percent": 100}.get(stat.fold):
            continue
        else:
            figure = Line(TIMES, value, "%") if stat.fold == "percent" else Line(f"{value:+}")
            figure = figure if stat.fold in ("sum", "percent") else Line(value)
        read = _inputs(voice, sheet, Formula.parse(written))
        basis = all_of(Line(voice.noun(each), " ", sheet[each]) for each in read)
        deeper = [each for each in read if depth and _is_altered(voice, sheet, each)]
        line = Line(capital(_ENDS.get(source, source)), ": ", figure, basis and ", from ", basis)
        if value or source != "start":
            parts.append(Point(line, [reasons(voice, sheet, each, depth - 1) for each in deeper]))
    bare = [each.source for each in explained] == ["start"] and name in ATTRIBUTES
    return Point(Line(voice.noun(name), " ", sheet[name]).capital(), [] if bare else parts)


def _inputs(voice: Voice, sheet: Sheet, formula: Formula) -> list[str]:
    """The quantities that a formula reads for this sheet, on the branches that it takes."""
    read: dict[str, int] = {}

    def look_up(name: str) -> int:
        # These belong to one source, which an explanation names but does not hold.
        own = name in ("rank", "total") or name.startswith("item.")
        return 1 if own else read.setdefault(name, sheet[name])

    bind(formula.node, look_up)
    percents = {key for key, stat in voice.content.stat_named.items() if stat.fold == "percent"}
    return [
        name
        for name, value in read.items()
        if value != 100 * (name in percents) and not voice.is_state(name)
    ]


def _is_altered(voice: Voice, sheet: Sheet, name: str) -> bool:
    """Whether this is a stat that has no line of its own, and owes something to a trait."""
    stat = voice.content.stat_named.get(name)
    if stat is None or stat.shown or name in LEADING_STATS:
        return False
    return any(each.source not in _ENDS for each in sheet.explain(name))
