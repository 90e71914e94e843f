"""What a career comes to for one person at one level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import add
from typing import Self

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.baseclass import (
    NO_SLOTS,
    base_slots,
    bonus_spells,
    max_level,
    schools,
    spell_limits,
    thac0,
)
from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.scales import SPELL_LEVELS, entry_at
from manyfolk.dungeoncraft.skills import LEVEL_CAP, SAVES, Person, SkillSum, add_up


@dataclass(frozen=True)
class Casting:
    """One school's slots, each list running from spell level 1."""

    base: tuple[int, ...]
    bonus: tuple[int, ...]
    highest: int
    """The highest spell level that the prime ability allows."""

    @property
    def slots(self) -> list[int]:
        rows = zip(SPELL_LEVELS, self.base, self.bonus, strict=True)
        return [base + bonus if level <= self.highest else 0 for level, base, bonus in rows]


@dataclass(frozen=True)
class Character:
    career: Career
    person: Person
    levels: Mapping[str, int]
    """In each baseclass, by its name."""

    @classmethod
    def at_levels(cls, career: Career, person: Person, levels: Sequence[int]) -> Self:
        """With one level for each baseclass, or as near as the caps allow."""
        pairs = zip(career.baseclasses, levels, strict=True)
        return cls(career, person, {r.name: min(n, max_level(r, person)) for r, n in pairs})

    @classmethod
    def at_experience(cls, career: Career, person: Person, experience: int) -> Self:
        share = -(-experience // len(career.baseclasses))  # each baseclass's, rounded up
        tables = (record.all(key.EXP_LEVEL) for record in career.baseclasses)
        passed = (list(takewhile(lambda needed: needed <= share, table)) for table in tables)
        return cls.at_levels(career, person, [max(1, len(each)) for each in passed])

    @property
    def thac0(self) -> int:
        return min(thac0(record, self.levels[record.name]) for record in self.career.baseclasses)

    def hit_point_bonus(self, baseclass: Record) -> int:
        """What the class adds at each level of a baseclass."""
        tables = self.career.hit_point_bonuses(baseclass)
        return sum(
            entry_at(t.by_score, n) for t in tables if (n := self.person.scores.get(t.ability))
        )

    def hit_points(self) -> tuple[int, int]:
        """The least and the most. Baseclasses are summed, never divided."""
        least = most = 0
        for record in self.career.baseclasses:
            level = self.levels[record.name]
            rows = [row for row in record.all(key.HIT_DICE) if row.level <= level]
            sure = level * self.hit_point_bonus(record) + sum(row.constant for row in rows)
            least += sure + sum(row.count for row in rows if row.sides)
            most += sure + sum(row.count * row.sides for row in rows)
        return max(1, least), max(1, most)

    @cached_property
    def skills(self) -> dict[str, SkillSum]:
        """Every skill the character has. The level cap belongs to a baseclass, so is not here."""
        records = [*self.career.baseclasses, *filter(None, [self.person.race_record])]
        names = [base.name for r in records for base in r.all(key.SKILL) + r.all(key.RACE_SKILL)]
        lines = [entry.value for record in records for entry in record.adjustments()]
        # A race's percentage of a skill that the character never learnt is not a skill.
        names += [line.skill for line in lines if line.operator in "+-="]
        # Nor is a name under which a race keeps lines for baseclasses to borrow.
        every = self.career.design.records(key.BASECLASSES).values()
        lent = {line.subject for r in every for line in r.all(key.BY_RACE) if line.borrows}
        sums = {
            name: add_up(name, self.career.baseclasses, self.levels, self.person)
            for name in names
            if name != LEVEL_CAP and name not in lent
        }
        return {name: total for name, total in sums.items() if total}

    def best_saves(self) -> dict[str, int]:
        """Each save of the best single baseclass. Dungeon Craft gives a multi-class its worst."""
        best: dict[str, int] = {}
        for record in self.career.baseclasses:
            for save in SAVES:
                if own := add_up(save, [record], self.levels, self.person):
                    best[save] = min(own.total, best.get(save, own.total))
        return best

    def casting(self) -> dict[str, Casting]:
        records = self.career.baseclasses
        names = dict.fromkeys(school for record in records for school in schools(record))
        return {school: self._casting(school) for school in names}

    def _casting(self, school: str) -> Casting:
        base, bonus, highest = list(NO_SLOTS), list(NO_SLOTS), SPELL_LEVELS[-1]
        for record in self.career.baseclasses:
            if not (rows := base_slots(record, school)):
                continue
            base = list(map(max, base, rows.get(self.levels[record.name], NO_SLOTS)))
            limit = spell_limits(record).get(school)
            if limit and (prime := self.person.scores.get(limit.ability)):
                highest = entry_at(limit.by_score, prime)
            score = self.person.scores.get(record.one(key.SPELL_BONUS_ABILITY) or "", 0)
            bonus = list(map(add, bonus, bonus_spells(record, score)))
        reach = min(highest, max((n for n in SPELL_LEVELS if base[n - 1]), default=0))
        usable = (bonus[n - 1] if n <= reach else 0 for n in SPELL_LEVELS)
        return Casting(tuple(base), tuple(usable), highest)
