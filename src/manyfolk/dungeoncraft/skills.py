"""How a skill adds up. Adjustments are not chained: each is a difference from the same base."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.keywords import RACE_SKILL, SKILL
from manyfolk.dungeoncraft.scales import entry_at
from manyfolk.dungeoncraft.values import Adjustment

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


class Term(NamedTuple):
    """What one line adds to a skill."""

    line: Adjustment
    place: int | None
    """The level or the score at which its table was read."""
    value: int
    difference: float

    def __str__(self) -> str:
        source = f"{self.line.subject} {self.place}" if self.place else self.line.subject
        return f"{self.difference:+g} ({source}: {self.line.operator}{self.value})"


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
        return " ".join(map(str, [self.base, *self.terms]))


@dataclass(frozen=True)
class Person:
    """What skills depend on besides levels. Whatever is not given adjusts nothing."""

    race: str | None = None
    race_record: Record | None = None
    scores: Mapping[str, int] = field(default_factory=dict)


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
        own, racial_lines = _adjustments(skill, baseclasses, race)
        self.adjustments = [
            line
            for line in own + racial_lines
            if line.works
            and not line.borrows
            and (line.basis != "race" or line.subject == person.race)
        ]
        self.race_alters_levels = bool(self.racial_bases) or any(
            line.basis == "baseclass" for line in racial_lines
        )
        """Whether the race can change what each level adds, and not just add to it."""

    def add_up(self, levels: Mapping[str, int], scores: Mapping[str, int]) -> SkillSum | None:
        """The skill's value, or None for a character who lacks it, which is not the same as 0."""
        bases = [entry_at(table, levels[name]) for name, table in self.bases] + self.racial_bases
        base = self._best(bases, default=0)

        # One line counts for the race, one for all the baseclasses, and one for each ability.
        counted: dict[str, Term] = {}
        for line in self.adjustments:
            match line.basis:
                case "race":
                    group, place = "race", None
                case "baseclass" if line.subject in levels:
                    group, place = "baseclass", levels[line.subject]
                case "ability" if line.subject in scores:
                    group, place = f"by {line.subject}", scores[line.subject]
                case _:
                    continue
            value = entry_at(line.table, place or 1)
            term = Term(line, place, value, _DIFFERENCE[line.operator](base, value))
            rival = counted.get(group)
            counted[group] = self._best(rival, term, key=lambda t: t.difference) if rival else term
        return SkillSum(base, tuple(counted.values())) if bases or counted else None

    def changes_at(self, subject: str) -> set[int]:
        """The levels of a baseclass, or the scores of an ability, at which the value may change."""
        tables = [table for name, table in self.bases if name == subject]
        tables += [line.table for line in self.adjustments if line.subject == subject]
        return {at for table in tables for at, (a, b) in enumerate(pairwise(table), 2) if a != b}


def add_up(
    skill: str, baseclasses: Sequence[Record], levels: Mapping[str, int], person: Person
) -> SkillSum | None:
    return SkillLines(skill, baseclasses, person).add_up(levels, person.scores)


def _adjustments(
    skill: str, baseclasses: Sequence[Record], race: Record | None
) -> tuple[list[Adjustment], list[Adjustment]]:
    """The baseclasses' lines for a skill, and the race's with any that they borrow."""
    own = [line for record in baseclasses for line in record.adjustments_to.get(skill, ())]
    names = dict.fromkeys([skill, *(line.subject for line in own if line.borrows)])
    racial = [line for name in names for line in race.adjustments_to.get(name, ())] if race else []
    return own, racial
