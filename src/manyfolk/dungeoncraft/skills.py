"""How a skill adds up. Adjustments are not chained: each is a difference from the same base."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.keywords import RACE_SKILL, SKILL
from manyfolk.dungeoncraft.values import Adjustment, entry_at

LEVEL_CAP = "MaxLevel$SYS$"
SAVES = ("Save Vs PPDM", "Save Vs PP", "Save Vs RSW", "Save Vs BR", "Save Vs SP")
BUILT_IN_SKILLS = (
    *(LEVEL_CAP, *SAVES, "BackstabMultiplier", "Turn", "RangerBonusLevel"),
    *("PickPockets", "OpenLocks", "FindTraps", "MoveSilent", "HideInShadows"),
    *("HearNoise", "ClimbWalls", "ReadLanguages"),
)
"""The skills that Dungeon Craft's own rules read. Any other name is for a design's scripts."""

_DIFFERENCE: dict[str, Callable[[int, int], float]] = {
    "+": lambda base, value: value,
    "-": lambda base, value: -value,
    "%": lambda base, value: base * value / 100 - base,
    "=": lambda base, value: value - base,
    "*": lambda base, value: base * (value - 1),
}


@dataclass(frozen=True)
class Term:
    source: str
    """The race, baseclass or ability that the line depends on, with its level or score."""
    operator: str
    value: int
    difference: float


@dataclass(frozen=True)
class SkillSum:
    base: int
    terms: tuple[Term, ...]

    @property
    def exact(self) -> float:
        return self.base + sum(term.difference for term in self.terms)

    @property
    def total(self) -> int:
        return int(self.exact + 0.5)

    def __str__(self) -> str:
        terms = (f"{t.difference:+g} ({t.source}: {t.operator}{t.value})" for t in self.terms)
        return " ".join([str(self.base), *terms])


@dataclass(frozen=True)
class Person:
    """What skills depend on besides levels. Whatever is not given adjusts nothing."""

    race: str | None = None
    race_record: Record | None = None
    scores: Mapping[str, int] | None = None

    def score(self, ability: str | None) -> int | None:
        return self.scores.get(ability) if self.scores and ability else None


def add_up(
    skill: str, baseclasses: Sequence[Record], levels: Mapping[str, int], person: Person
) -> SkillSum | None:
    """A skill's value, or None for a character who lacks it, which is not the same as 0."""
    best = min if skill == LEVEL_CAP else max
    bases = [
        entry_at(base.by_level, levels[record.name])
        for record in baseclasses
        for base in record.all(SKILL)
        if base.name == skill
    ]
    if person.race_record:
        bases += [
            base.by_level[0] for base in person.race_record.all(RACE_SKILL) if base.name == skill
        ]
    base = best(bases, default=0)

    # One line counts for the race, one for all the baseclasses, and one for each ability.
    rivals: dict[str, list[Term]] = {}
    for line in adjustments(skill, baseclasses, person.race_record):
        if line.basis == "race":
            place, source = 1 if line.subject == person.race else None, line.subject
        else:
            ability = line.basis == "ability"
            place = person.score(line.subject) if ability else levels.get(line.subject)
            source = f"{line.subject} {place}"
        if place is not None:
            value = entry_at(line.table, place)
            term = Term(source, line.operator, value, _DIFFERENCE[line.operator](base, value))
            group = f"by {line.subject}" if line.basis == "ability" else line.basis
            rivals.setdefault(group, []).append(term)
    if not bases and not rivals:
        return None
    return SkillSum(
        base, tuple(best(terms, key=lambda t: t.difference) for terms in rivals.values())
    )


def adjustments(
    skill: str, baseclasses: Sequence[Record], race: Record | None
) -> Iterator[Adjustment]:
    """The working lines that bear on a skill."""
    borrowed = {skill}
    for record in baseclasses:
        for entry in record.adjustments():
            if entry.value.skill == skill and entry.value.borrows:
                borrowed.add(entry.value.subject)
            elif entry.value.skill == skill and entry.value.works:
                yield entry.value
    for entry in race.adjustments() if race else ():
        if entry.value.skill in borrowed and entry.value.works and not entry.value.borrows:
            yield entry.value
