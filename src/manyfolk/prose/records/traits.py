"""Traits as points of a list, and as the story of what is gained when."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from manyfolk.content import KINDS, Content, remembered
from manyfolk.content.magic import Power
from manyfolk.content.shares import Share
from manyfolk.content.traits import Attack, Trait, Traits, Trigger
from manyfolk.content.words import BLOW_TAGS, Moment
from manyfolk.dice import Formula
from manyfolk.dice.tree import Apply
from manyfolk.prose.document import Line, Piece, Point, all_of, any_of, joined, plural
from manyfolk.prose.records.effects import drawn, effects
from manyfolk.prose.records.formulas import (
    always,
    figure,
    how_often,
    never,
    whenever,
)
from manyfolk.prose.records.levels import by_level, steps
from manyfolk.prose.records.points import headed
from manyfolk.prose.records.states import state
from manyfolk.prose.records.stats import stat_points
from manyfolk.prose.records.voice import Voice, spaced
from manyfolk.rules.casting import tags_of_power

_MOMENTS: dict[Moment, str] = {
    "birth": "at birth", "turn": "each turn", "level_gained": "on gaining a level",
    "arrived": "on reaching a floor", "attacked": "on attacking", "hit": "on landing a blow",
    "was_hit": "on being hit", "hurt": "on being hurt", "killed": "on a kill",
    "dying": "at the point of death", "used": "on use", "studied": "on learning a spell",
    "picked_up": "on picking up an item", "destroyed": "on altering terrain",
}  # fmt: skip
_WITH_A_FOE = ("attacked", "hit", "was_hit", "killed")
_GRADES = {"immune": "immune to ", "resistant": "resists ", "vulnerable": "vulnerable to "}
_BANNABLE = tuple(kind for kind in KINDS if kind not in ("stats", "flags", "lists", "looks"))
_DOING = {"swap": "swapping", "throw": "throwing", "zap": "zapping"}
_MANY_BANS = 8


def traits(voice: Voice, listed: Traits) -> list[Point]:
    """Those that always hold, then those that come by level, then the rest."""
    groups: dict[str, tuple[Line, list[Point]]] = {}
    for trait in sorted(listed.values(), key=lambda each: _first_level(voice, each.when)):
        if not never(voice, trait.when):
            for head, points in _parts(voice, trait):
                groups.setdefault(str(head), (head, []))[1].extend(points)
    ordered = sorted(groups.values(), key=lambda group: _place(group[0]))
    return [point for head, points in ordered for point in headed(head, points)]


def _first_level(voice: Voice, when: Formula) -> int:
    values = by_level(voice, voice.node(when)) or [1]
    return next((at for at, value in enumerate(values, 1) if value), 0)


def _place(head: Line) -> float:
    """No heading comes first, then `from level N` in order, then any other."""
    timed = str(head).removeprefix("from level ").split(" ")[0].rstrip(",")
    return int(timed) if timed.isdecimal() else float("inf") if head else 0


def _parts(voice: Voice, trait: Trait) -> Iterator[tuple[Line, list[Point]]]:
    head = whenever(voice, trait.when, "while")
    points = _trait_points(voice, trait)
    if trait.label and not head:
        points.append(Point(Line("is shown as ", trait.label)))
    elif trait.label:
        timed = not str(head).startswith("while ")
        head = Line(head, f" ({trait.label})") if timed else Line(trait.label, ", ", head)
    for full_id, levels in trait.mutations.items():
        values = by_level(voice, voice.node(levels))
        if values is None:
            points.append(Point(Line(voice.link("mutations", full_id), " ", figure(voice, levels))))
            continue
        first = _first_level(voice, trait.when)
        for at, rank in steps([rank * (at >= first) for at, rank in enumerate(values, 1)]):
            if rank > 0 and at == first:
                points += innate(voice, full_id, rank)
            elif rank > 0:
                later = Formula.parse(f"({trait.when}) and level >= {at}")
                yield whenever(voice, later, "while"), innate(voice, full_id, rank)
    yield head, points


def innate(voice: Voice, full_id: str, rank: int) -> list[Point]:
    mutation = voice.content.mutations[full_id]
    name = Line(voice.link("mutations", full_id), f" {rank}" * (mutation.levels > 1))
    inner = traits(voice.deeper().knowing(rank=rank), mutation.traits) if voice.expand else []
    return headed(name, inner) or [Point(name)]


def _trait_points(voice: Voice, trait: Trait) -> list[Point]:
    """All that one trait does, but for its mutations."""
    since = _first_level(voice, trait.when)
    points = stat_points(voice, trait.stats, since)
    for stats, alike in groupby(trait.bonuses, key=trait.bonuses.__getitem__):
        points += headed(
            all_of(_toward(voice, tags) for tags in alike), stat_points(voice, stats, since)
        )
    triggers = [point for each in trait.triggers for point in _trigger(voice, each)]
    if trait.text:
        # The pack's own words stand for whatever is too intricate to read at a glance.
        intricate = [each for point in points for each in point.fine]
        plain = [point for point in points if not point.fine]
        points, triggers = [Point(Line(trait.text), fine=intricate + triggers), *plain], []
    flags = [*map(voice.flag, trait.flags), *(voice.flag(f, False) for f in trait.lacks)]
    wordy = any("," in flag.text or " and " in flag.text for flag in flags)
    melded = all_of(voice.links("slots", trait.melds))
    lines: list[Piece] = [
        joined(flags, "; ") if wordy else all_of(flags),
        *resistances(voice, trait.resists),
        *(Line("an extra attack: ", attack_line(voice, each)) for each in trait.attacks),
        melded and Line("has no use of its ", melded, " slot", "s" * (len(trait.melds) > 1)),
    ]
    points += [Point(line) for each in lines if (line := Line(each))]
    points += _bans(voice, "is barred from ", trait.bans)
    points += _bans(voice, "is allowed ", trait.allows)
    points += [_study(voice, tag) for tag in trait.studies]
    if trait.techniques:
        table = voice.content.tables[trait.techniques]
        points += drawn(voice, "bare-handed strikes are drawn from ", table)
    points += [_power(voice, voice.content.power(each)) for each in trait.powers]
    return points + triggers


def _bans(voice: Voice, words: str, tags: Iterable[str]) -> list[Point]:
    things = list(banned(voice, tags))
    if len(things) <= _MANY_BANS:
        return [Point(Line(words, all_of(things)))] * bool(things)
    first, rest = things[:3], things[3:]
    return [Point(Line(words, joined(first), f" and {len(rest)} more"), fine=[Point(all_of(rest))])]


def _study(voice: Voice, tag: str) -> Point:
    spells = [each for each in voice.content.spells.values() if tag in tags_of_power(each)]
    listed = joined(voice.link("spells", it.id) for it in sorted(spells, key=lambda it: it.level))
    return Point(Line("may study ", voice.tag(tag), " spells"), fine=[Point(listed)] * bool(listed))


@remembered
def _verbs(content: Content) -> set[str]:
    return {verb for item in content.items.values() for verb in item.uses}


def banned(voice: Voice, tags: Iterable[str]) -> Iterator[Line]:
    for tag in tags:
        first, _, rest = tag.partition(" ")
        if first in _verbs(voice.content) or first in _DOING:
            doing = _DOING.get(first, f"{spaced(first).removesuffix('e')}ing")
            yield joined((doing, rest and plural(spaced(rest))), " ")
        else:
            yield voice.tag(tag, *_BANNABLE)


def _toward(voice: Voice, tags: str) -> Line:
    things = [tag for tag in tags.split() if not tag.startswith("vs.")]
    foes = all_of(state(voice, tag[3:])[1] for tag in tags.split() if tag.startswith("vs."))
    blows = " blows" * any(tag in BLOW_TAGS and tag != "spell" for tag in things)
    what = voice.tag(" ".join(things), "skills", "spells", "items")
    return joined(
        (what and Line("for ", what, blows), foes and Line("against a foe that ", foes)), " "
    )


def resistances(voice: Voice, resists: Mapping[str, Share | str]) -> list[Line]:
    grades = defaultdict(list)
    for element, grade in resists.items():
        grades[str(grade)].append(voice.link("elements", element))
    return [
        Line(_GRADES[grade], all_of(elements))
        if grade in _GRADES
        else Line(f"takes {grade} of the damage from ", all_of(elements))
        for grade, elements in grades.items()
    ]


def attack_line(voice: Voice, attack: Attack) -> Line:
    kind = attack.type and voice.link(("attack_types", "elements"), attack.type)
    dice = None if never(voice, attack.damage) else _dice(voice, attack.damage)
    sure = voice.node(attack.chance) == 100
    return joined((
        joined((voice.link("attack_methods", attack.method), dice, kind), " "),
        None if sure else how_often(voice, attack.chance),
    ))  # fmt: skip


def _dice(voice: Voice, damage: Formula) -> Line:
    """Rolls that are scaled by other rolls are easier to read as their range."""
    rolled = Formula(voice.node(damage))
    match rolled.node:
        case Apply("/", Apply("*", _, _), int()) if not rolled.variables:
            return joined(sorted({*rolled.ends()}), " to ")
    return figure(voice, damage)


def _power_terms(voice: Voice, power: Power) -> Line:
    return joined((
        f"level {power.level}" * (power.level > 1),
        f"cost {power.cost}" * bool(power.cost),
        f"food {power.food}" * bool(power.food),
        None if never(voice, power.failure) else Line(figure(voice, power.failure), "% failure"),
        power.attribute and voice.stat(power.attribute),
    ))  # fmt: skip


def _power(voice: Voice, power: Power) -> Point:
    terms = _power_terms(voice, power)
    head = Line("the power ", voice.link(("powers", "spells"), power.id), terms and " (", terms)
    user = Voice(voice.content, "the user", "the user", expand=voice.deeper().expand)
    inner = effects(user, power.effects) if voice.expand else []
    return Point(Line(head, terms and ")", ":" * bool(inner)), inner)


def _trigger(voice: Voice, trigger: Trigger) -> list[Point]:
    voice = voice.between(voice.me, "the foe" if trigger.on in _WITH_A_FOE else voice.me)
    if never(voice, trigger.when):
        return []
    only = any_of(banned(voice, trigger.tags))
    moment = Line(_MOMENTS.get(trigger.on, spaced(trigger.on)), only and Line(" (", only, ")"))
    head = joined((moment, None if always(voice, trigger.when) else whenever(voice, trigger.when)))
    return headed(head, effects(voice, trigger.effects))
