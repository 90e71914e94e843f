"""Species, classes and what they are made of."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from statistics import mode

from manyfolk.content.folk import Class, Draw, Skill, Species
from manyfolk.content.traits import Mutation, Patron
from manyfolk.content.words import ATTRIBUTES
from manyfolk.dice import Formula
from manyfolk.prose.document import (
    Facts,
    Line,
    Point,
    Points,
    Section,
    Table,
    all_of,
    any_of,
    capital,
    facts,
    joined,
    section,
)
from manyfolk.prose.records.backlinks import named_by
from manyfolk.prose.records.fields import fields, kit, listing
from manyfolk.prose.records.formulas import always, amount, condition, growing, whenever
from manyfolk.prose.records.growth import gains
from manyfolk.prose.records.levels import by_level, steps
from manyfolk.prose.records.points import headed
from manyfolk.prose.records.traits import traits
from manyfolk.prose.records.voice import Voice, spaced
from manyfolk.rules.birth import admits, base_attributes
from manyfolk.rules.skills import aptitude

_GIFTED = 18  # high enough to open every tier of spell
_LONG_CONDITION = 100


def species(voice: Voice, folk: Species) -> Iterator[Section]:
    scores = (f"{capital(each)} {base_attributes(folk)[each]}" for each in ATTRIBUTES)
    among = all_of(map(capital, folk.attributes or ATTRIBUTES))
    spread = Line(f"; {folk.random_points} more at random among ", among)
    grown = voice.knowing(hit_die=folk.hit_die).calling(roll="the level's roll")
    yield from section("", facts(
        ("Experience cost", f"{folk.experience_percent}%"),
        ("Attributes", Line(joined(scores), spread if folk.random_points else None)),
        ("Hit points a level", amount(grown, folk.hp_gain)),
        ("The level's roll", amount(voice, voice.content.rulebook.growth.level_roll)),
        ("Mana", _running_total(voice, folk.mana_gain)),
        ("Kin", joined(map(spaced, folk.kin))),
        ("Starting gear", folk.make and voice.link("qualities", folk.make)),
        ("Brings", joined(kit(voice.knowing(level=1), folk.kit), "; ")),
    ))  # fmt: skip
    yield from gains(voice, folk.traits, _draws(voice, folk.draws))
    yield from _variants(voice, folk)
    costs = {each: aptitude(folk, None, each) for each in voice.content.skills}
    if set(costs.values()) - {100}:
        note = Line("The percent cost of each skill, so lower is better.")
        yield from section("Aptitudes", note, _by_skill(voice, costs))
    told = ["experience_percent", "attributes", "random_points", "hit_die", "hp_gain", "mana_gain"]
    told += ["kin", "make", "kit", "traits", "draws", "variants", "variant_shown_at", "aptitudes"]
    yield from fields(voice, "species", folk, but=told)
    yield from named_by(voice, "species", folk)


def _running_total(voice: Voice, gain: Formula) -> Line:
    values = by_level(voice, gain.node)
    if values is None:
        return Line(amount(voice, gain), " a level")
    marks = dict.fromkeys((1, *range(10, len(values), 10), len(values)))
    return joined(f"{sum(values[:at])} at {'level ' * (at == 1)}{at}" for at in marks)


def _by_skill(voice: Voice, figures: Mapping[str, int]) -> Facts:
    return Facts([(voice.link("skills", each), figure) for each, figure in figures.items()])


def _variants(voice: Voice, folk: Species) -> Iterator[Section]:
    points = []
    for variant in folk.variants.values():
        costs = joined(Line(skill, " ", n) for skill, n in _by_skill(voice, variant.aptitudes).rows)
        inner = [Point(Line(variant.text))] * bool(variant.text) + traits(voice, variant.traits)
        inner += [Point(Line("aptitudes: ", costs))] * bool(costs)
        points.append(Point(Line(variant.name), inner))
    shown = f", and shown at level {folk.variant_shown_at}" * (folk.variant_shown_at > 1)
    for part in listing("Variants", points):
        yield Section(part.title, [Line(f"One is drawn evenly at birth{shown}."), *part.blocks])


def _draws(voice: Voice, draws: Iterable[Draw]) -> Iterator[Point]:
    def drawn(kind: str, tag: str | None, noun: str) -> Line | None:
        if tag is None:
            return None
        if named := voice.named([kind], tag):
            return Line(named)
        among = [each.id for each in voice.content.of_kind(kind).values() if tag in each.tagged]
        links = any_of(voice.links(kind, among))
        return Line(f"a random {noun}", links and Line(" (", links, ")"))

    for draw in draws:
        gained = (
            Line("+1 to ", any_of(map(voice.stat, draw.attribute))) if draw.attribute else None,
            drawn("gifts", draw.gift, "gift"),
            drawn("mutations", draw.mutation, "mutation"),
            drawn("patrons", draw.patron, "patron"),
        )
        when = whenever(voice, draw.when) or "at every level"
        if len(str(when)) > _LONG_CONDITION:
            yield Point(Line("at some levels: ", all_of(gained)), fine=[Point(Line(when))])
        else:
            yield from headed(when, [Point(all_of(gained))])


def class_(voice: Voice, cls: Class) -> Iterator[Section]:
    grown = voice.knowing(hit_die=cls.hit_die).calling(roll="the level's roll")
    yield from section("", facts(
        ("Experience cost", f"{cls.experience_percent}%"),
        ("Open to", "any species" if always(voice, cls.admits)
         else Line("a species if ", condition(voice, cls.admits))),
        ("Attributes", joined(f"{capital(name)} {n:+}" for name, n in cls.attributes.items() if n)),
        ("Born within", joined(f"{capital(n)} {a} to {b}" for n, (a, b) in cls.ranges.items())),
        ("Hit points a level", amount(grown, cls.hp_gain)),
        ("Skills", joined(Line(skill, " ", n) for skill, n in _by_skill(voice, cls.skills).rows)),
        ("Casting", cls.casting and Line(voice.link("castings", cls.casting), ", by ",
                                         voice.stat(cls.attribute))),
        ("Starts with", joined(kit(voice.knowing(level=1), cls.kit), "; ")),
    ))  # fmt: skip
    yield from gains(voice, cls.traits, _draws(voice, cls.draws))
    choices = ((each.name, any_of(voice.links("gifts", each.gifts))) for each in cls.choices)
    yield from section("Chosen at birth", Facts([(capital(name), of) for name, of in choices]))
    if not always(voice, cls.admits):
        admitted = (each.id for each in voice.content.species.values() if admits(each, cls))
        yield from section("Species admitted", joined(voice.links("species", admitted)))
    yield from _slots(voice, cls)
    if cls.experience and (needed := by_level(voice, cls.experience.node)):
        rows = [(f"Level {at}", points) for at, points in steps(needed)]
        yield from section("Experience needed", Facts(rows))
    told = ["experience_percent", "admits", "attributes", "ranges", "hit_die", "hp_gain", "skills"]
    told += ["casting", "attribute", "kit", "traits", "draws", "choices", "slots", "experience"]
    yield from fields(voice, "classes", cls, but=(*told, "outfit", "slot_tags"))
    yield from named_by(voice, "classes", cls)


def _slots(voice: Voice, cls: Class) -> Iterator[Section]:
    names = [f"{tag} {tier}".strip() for tag, tier in cls.slot_tiers]
    pairs = zip(names, cls.slots, strict=True)
    exact = [Point(Line(f"Tier {name}: ", growing(voice, it))) for name, it in pairs]
    gifted = voice.knowing(
        **{lead + name: _GIFTED for name in ATTRIBUTES for lead in ("", "base.")}
    )
    tiers = [values for each in cls.slots if (values := by_level(gifted, gifted.node(each)))]
    if not tiers or len(tiers) < len(exact):
        yield from listing("Spell slots", exact)
        return
    runs = groupby(enumerate(zip(*tiers, strict=True), 1), key=lambda pair: pair[1])
    rows = [[next(run)[0], *(count or None for count in counts)] for counts, run in runs]
    table = Table(("From level", *names), rows)
    note = Point(Line(f"By tier, with attributes of {_GIFTED}"), fine=exact)
    yield from section("Spell slots", Points([note]), table)


def mutation(voice: Voice, record: Mutation) -> Iterator[Section]:
    yield from fields(voice, "mutations", record, but=("traits",))
    points = []
    for rank in range(1, min(record.levels, 10) + 1):
        inner = traits(voice.knowing(rank=rank), record.traits)
        points += headed(f"level {rank}" * (record.levels > 1), inner)
    yield from listing("What it does", points)
    yield from named_by(voice, "mutations", record)


def patron(voice: Voice, record: Patron) -> Iterator[Section]:
    voice = voice.calling(rank="the rank of piety")
    usual = _usual_stats(voice, record)
    yield from fields(voice.knowing(**usual), "patrons", record)
    figures = all_of(Line(voice.stat(name), " at its usual ", n) for name, n in usual.items())
    yield from section("", figures and Line("The chances are for ", figures, "."))
    read = {name for each in record.traits.values() for name in each.when.variables}
    if "rank" in read:
        growth = voice.content.rulebook.growth
        yield from section("Rank of piety", amount(voice, growth.piety_rank).sentence())
    yield from named_by(voice, "patrons", record)


def _usual_stats(voice: Voice, record: Patron) -> dict[str, int]:
    """The stats by which it weights its tables, each as it stands at most levels."""
    rows = (row for table in voice.content.tables.values() for row in table.rows)
    weighing = {name for row in rows for name in row.weight.variables}
    return {
        name: mode(values)
        for trait in record.traits.values()
        for name, formula in trait.stats.items()
        if name in weighing and always(voice, trait.when)
        if (values := by_level(voice, formula.node))
    }


def skill(voice: Voice, record: Skill) -> Iterator[Section]:
    yield from fields(voice, "skills", record)
    costs: dict[int, list[str]] = {}
    for folk in voice.content.species.values():
        costs.setdefault(aptitude(folk, None, record.id), []).append(folk.id)
    rows = [(cost, joined(voice.links("species", ids))) for cost, ids in sorted(costs.items())]
    yield from section("Aptitudes", Table(("Cost", "Species"), rows))
    yield from named_by(voice, "skills", record, but=("aptitudes",))
