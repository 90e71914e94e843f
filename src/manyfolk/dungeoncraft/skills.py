"""How a skill adds up. Adjustments are not chained: each is a difference from the same base."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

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


_SIZE = attrgetter("difference")


class Term(NamedTuple):
    source: str
    """The race, baseclass or ability that the line depends on, with its level or score."""
    operator: str
    value: int
    difference: float


class SkillSum(NamedTuple):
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
    scores: Mapping[str, int] = field(default_factory=dict)

    def score(self, ability: str | None) -> int | None:
        return self.scores.get(ability) if ability else None


class SkillLines:
    """The lines that bear on one skill of one race, gathered once for any levels and scores."""

    def __init__(self, skill: str, baseclasses: Sequence[Record], person: Person) -> None:
        race = person.race_record
        self._best = min if skill == LEVEL_CAP else max
        self.bases = [
            (record.name, base.by_level)
            for record in baseclasses
            for base in record.all(SKILL)
            if base.name == skill
        ]
        racial = race.all(RACE_SKILL) if race else []
        self.racial_bases = [base.by_level[0] for base in racial if base.name == skill]
        self.adjustments = [
            line
            for line in _adjustments(skill, baseclasses, race)
            if line.basis != "race" or line.subject == person.race
        ]

    def add_up(self, levels: Mapping[str, int], scores: Mapping[str, int]) -> SkillSum | None:
        """The skill's value, or None for a character who lacks it, which is not the same as 0."""
        bases = [entry_at(table, levels[name]) for name, table in self.bases] + self.racial_bases
        base = self._best(bases, default=0)

        # One line counts for the race, one for all the baseclasses, and one for each ability.
        counted: dict[str, Term] = {}
        for line in self.adjustments:
            by_score = line.basis == "ability"
            place = (
                1 if line.basis == "race" else (scores if by_score else levels).get(line.subject)
            )
            if place is None:
                continue
            value = entry_at(line.table, place)
            source = line.subject if line.basis == "race" else f"{line.subject} {place}"
            term = Term(source, line.operator, value, _DIFFERENCE[line.operator](base, value))
            group = f"by {line.subject}" if by_score else line.basis
            rival = counted.get(group)
            counted[group] = self._best(rival, term, key=_SIZE) if rival else term
        return SkillSum(base, tuple(counted.values())) if bases or counted else None


def add_up(
    skill: str, baseclasses: Sequence[Record], levels: Mapping[str, int], person: Person
) -> SkillSum | None:
    return SkillLines(skill, baseclasses, person).add_up(levels, person.scores)


def _adjustments(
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
