"""Faults that no single field shows: cycles, long chains and figures at odds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise

from manyfolk.content.catalogue import Content
from manyfolk.content.drafts import RULEBOOK
from manyfolk.content.effects import DrawRow, Effect, Project, UseList
from manyfolk.content.feeds import Place, feeds
from manyfolk.content.lines import KeyPath
from manyfolk.content.sizes import HIGH_LEVEL, check_odds
from manyfolk.content.variables import TIERS, word
from manyfolk.dice import Formula, FormulaError

Links = dict[str, dict[str, Place]]  # from one thing to another, and where that is written

MAX_CHAIN = 20
_MAX_CYCLES = 50  # each takes a search of its own


def cross_faults(content: Content) -> Iterator[tuple[Place, str]]:
    yield from _clashes(content)
    for links, why in (
        (_stat_links(content), "stats depend on each other"),
        (_effect_links(content), "effects set each other off"),
        (_type_links(content), "attack types name each other"),
    ):
        yield from (cycles := list(islice(_cycles(links, why), _MAX_CYCLES)))
        if len(cycles) < _MAX_CYCLES:
            yield from _chains(links, why)
    yield from _places_at_odds(content)
    yield from _growth_at_odds(content)
    yield from _wide_dice(content)


def _wide_dice(content: Content) -> Iterator[tuple[Place, str]]:
    for kind in content.monsters.values():
        rolls: dict[KeyPath, Formula | None] = {("hit_points",): kind.hit_points}
        rolls |= {("attacks", at, "damage"): it.damage for at, it in enumerate(kind.attacks)}
        for path, formula in rolls.items():
            try:
                if formula and formula.has_dice:
                    check_odds(formula, kind.level)
            except FormulaError as error:
                yield ("monsters", kind.id, path), f"{path[-1]}: {error}"


def _places_at_odds(content: Content) -> Iterator[tuple[Place, str]]:
    for kind, records in (("floors", content.floors), ("lairs", content.lairs)):
        for record in records.values():
            if record.depths[0] > record.depths[1]:
                yield (kind, record.id, ("depths",)), "depths: the first must not exceed the last"
    for plan in content.floors.values():
        if (ground := content.terrain.get(plan.ground)) and ground.solid:
            yield ("floors", plan.id, ("ground",)), "ground: it is solid, so nobody could stand"


def _growth_at_odds(content: Content) -> Iterator[tuple[Place, str]]:
    tables: dict[Place, Formula] = {}
    if content.rulebook:
        for key in ("experience", "skill_points"):
            tables["rulebook", RULEBOOK, ("growth", key)] = getattr(content.rulebook.growth, key)
    for cls in content.classes.values():
        if cls.experience:
            tables["classes", cls.id, ("experience",)] = cls.experience
        for name in (name for name, (least, most) in cls.ranges.items() if least > most):
            yield (
                ("classes", cls.id, ("ranges", name)),
                f"{name}: the first must not exceed the last",
            )
    for place, table in tables.items():
        needs = [table.value({"level": at}) for at in range(1, HIGH_LEVEL + 1)]
        # A table may level off, since a class may stop short of the last level.
        falls = (at for at, (a, b) in enumerate(pairwise(needs), 2) if b < a or b <= needs[0])
        if level := next(falls, None):
            yield place, f"{place[2][-1]}: it must rise with the level, and does not at {level}"


def _clashes(content: Content) -> Iterator[tuple[Place, str]]:
    for full_id in content.spells.keys() & content.powers.keys():
        yield ("spells", full_id, ()), "a power has this id too, and would hide the spell"
    taken = dict.fromkeys((name for tier in TIERS for name in tier), "a variable")
    for kind in ("stats", "flags"):
        for full_id in content.of_kind(kind):
            if other := taken.get(word(full_id)):
                yield (kind, full_id, ()), f"formulas already know '{word(full_id)}' as {other}"
            taken.setdefault(word(full_id), full_id)


def _cycles(links: Links, why: str) -> Iterator[tuple[Place, str]]:
    while True:
        try:
            TopologicalSorter(links).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
        steps = list(pairwise(circle))
        # Blame the step that was written last: it is the one that closed the circle.
        order = {place: at for at, place in enumerate(_places(links))}
        start, end = max(steps, key=lambda step: order[links[step[0]][step[1]]])
        yield links[start].pop(end), f"a cycle: {why}: {' -> '.join(circle)}"


def _chains(links: Links, why: str) -> Iterator[tuple[Place, str]]:
    lengths: dict[str, int] = {}
    for start in TopologicalSorter(links).static_order():
        ends = links.get(start, {})
        lengths[start] = max((lengths[end] + 1 for end in ends), default=0)
        if lengths[start] == MAX_CHAIN + 1:
            place = ends[max(ends, key=lengths.__getitem__)]
            yield place, f"{why} in a chain of more than {MAX_CHAIN}"


def _places(links: Links) -> list[Place]:
    places = [place for targets in links.values() for place in targets.values()]
    return sorted(places, key=lambda place: not place[1].startswith("core:"))


def _stat_links(content: Content) -> Links:
    links: Links = defaultdict(dict)
    for stat, variable, place in feeds(content):
        if variable in content.stat_named:
            links[stat].setdefault(variable, place)
    return links


def _effect_links(content: Content) -> Links:
    links: Links = defaultdict(dict)

    def link(kind: str, full_id: str, effects: Iterable[Effect], path: KeyPath) -> None:
        for at, effect in enumerate(effects):
            called = None
            if isinstance(effect, UseList):
                called = f"lists {effect.list}"
            elif isinstance(effect, DrawRow):
                called = f"tables {effect.table}"
            elif isinstance(effect, Project) and effect.type:
                called = f"elements {effect.type}"
            if called:
                links[f"{kind} {full_id}"][called] = kind, full_id, (*path, at)
            link(kind, full_id, vars(effect).get("effects", ()), (*path, at, "effects"))

    for each in content.lists.values():
        link("lists", each.id, each.effects, ("effects",))
    for table in content.tables.values():
        for at, row in enumerate(table.rows):
            link("tables", table.id, row.effects, ("rows", at, "effects"))
    for element in content.elements.values():
        link("elements", element.id, element.effects, ("effects",))
        link("elements", element.id, element.ground, ("ground",))
    return links


def _type_links(content: Content) -> Links:
    return {
        each.id: dict.fromkeys(each.one_of, ("attack_types", each.id, ("one_of",)))
        for each in content.attack_types.values()
        if each.one_of
    }
