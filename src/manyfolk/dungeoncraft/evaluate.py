"""What a baseclass or a class comes to for one character."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import add

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.fields import some_of
from manyfolk.dungeoncraft.skills import LEVEL_CAP, SAVES, Person, SkillSum, add_up
from manyfolk.dungeoncraft.values import (
    ABILITIES,
    ALIGNMENTS,
    LEVELS,
    SCORES,
    SPELL_LEVELS,
    HitDice,
    Requirement,
    ScoreTable,
    entry_at,
)
from manyfolk.errors import ManyfolkError, did_you_mean

USUAL_SCORES = (3, 18)
WORST_THAC0 = 20
NO_SLOTS = (0,) * len(SPELL_LEVELS)


def find_name(name: str, names: Iterable[str]) -> str | None:
    """The name meant: as typed if there is one, else whatever its case, spaces and hyphens."""
    names = list(names)
    loose = key.squeezed(name.replace("-", ""))
    near = (each for each in names if key.squeezed(each.replace("-", "")) == loose)
    return name if name in names else next(near, None)


@dataclass(frozen=True)
class Career:
    """A class with its baseclasses, or one baseclass by itself."""

    design: Design
    baseclasses: tuple[Record, ...]
    cls: Record | None = None

    @classmethod
    def find(cls, design: Design, name: str) -> "Career":
        baseclasses, classes = design.records(key.BASECLASSES), design.records(key.CLASSES)
        names = [*baseclasses, *classes]
        if (found := find_name(name, names)) is None:
            listed = f"; there are {some_of(names)}" if names else ""
            hint = did_you_mean(name, names) or listed
            raise ManyfolkError(f"no baseclass or class is named '{name}'{hint}")
        if found in baseclasses:
            return cls(design, (baseclasses[found],))
        members = classes[found].all(key.MEMBER)
        if not members:
            raise ManyfolkError(f"the class '{found}' has no Baseclass line")
        for member in members:
            if member not in baseclasses:
                raise ManyfolkError(
                    f"the class '{found}' needs the baseclass '{member}', which is not in "
                    f"{key.BASECLASSES.file_name}{did_you_mean(member, baseclasses)}"
                )
        return cls(design, tuple(baseclasses[member] for member in members), classes[found])

    @property
    def name(self) -> str:
        return (self.cls or self.baseclasses[0]).name

    def requirements(self, race: Record | None = None) -> dict[str, tuple[int, int]]:
        """The least and most of each ability. A record that lists none asks for 3 to 18."""
        records = [*self.baseclasses, race] if race else self.baseclasses
        listed = [{each.ability: each for each in r.all(key.REQUIREMENT)} for r in records]
        limits = {}
        for ability in dict.fromkeys([*ABILITIES, *(name for each in listed for name in each)]):
            asked = [each.get(ability, Requirement(ability, *USUAL_SCORES)) for each in listed]
            limits[ability] = max(each.least for each in asked), min(each.most for each in asked)
        return limits

    def races(self) -> list[str]:
        """A baseclass's own list counts only where it is the whole class."""
        own = self.baseclasses[0].all(key.ALLOWED_RACE) if len(self.baseclasses) == 1 else []
        races = self.design.records(key.RACES).values() if self.cls else ()
        asking = [race.name for race in races if self.name in race.all(key.MULTI_CLASS)]
        return list(dict.fromkeys(own + asking))

    def alignments(self) -> list[str]:
        lists = [record.all(key.ALLOWED_ALIGNMENT) or ["any"] for record in self.baseclasses]
        return [name for name in ALIGNMENTS if all(name in each or "any" in each for each in lists)]

    def hit_point_bonuses(self, baseclass: Record) -> list[ScoreTable]:
        if self.cls is None:
            return []
        tables = [each for each in self.cls.all(key.LEVEL_BONUS) if each.owner == baseclass.name]
        return tables + (
            self.cls.all(key.OLD_LEVEL_BONUS) if baseclass is self.baseclasses[0] else []
        )

    def person(self, race: str | None, scores: Mapping[str, int]) -> Person:
        """A race and scores as a user typed them, matched to the design's names."""
        races = self.design.records(key.RACES)
        if race is not None:
            lines = [line for record in self.baseclasses for line in record.all(key.BY_RACE)]
            known = [*races, *self.races(), *(line.subject for line in lines if not line.borrows)]
            found = find_name(race, known)
            if found is None and races:
                raise ManyfolkError(f"no race is named '{race}'{did_you_mean(race, known)}")
            race = found or race
        abilities = [*ABILITIES, *self.design.records(key.ABILITIES)]
        named = {}
        for name, score in scores.items():
            short = (each for each in abilities if each[:3].lower() == name.lower())
            if (ability := find_name(name, abilities) or next(short, None)) is None:
                raise ManyfolkError(f"no ability is named '{name}'{did_you_mean(name, abilities)}")
            if score not in SCORES:
                raise ManyfolkError(f"{ability} {score} is outside {SCORES[0]} to {SCORES[-1]}")
            named[ability] = score
        return Person(race, races.get(race or ""), named)

    def at_levels(self, levels: Sequence[int], person: Person) -> "Character":
        """A character with one level for each baseclass, or as near as the caps allow."""
        pairs = zip(self.baseclasses, levels, strict=True)
        return Character(self, person, {r.name: min(n, max_level(r, person)) for r, n in pairs})

    def at_experience(self, experience: int, person: Person) -> "Character":
        share = -(-experience // len(self.baseclasses))  # each baseclass's, rounded up
        tables = (record.all(key.EXP_LEVEL) for record in self.baseclasses)
        earned = [sum(1 for _ in takewhile(share.__ge__, table)) for table in tables]
        return self.at_levels([max(1, level) for level in earned], person)


def max_level(baseclass: Record, person: Person) -> int:
    """The end of the experience table or the racial cap, whichever comes first."""
    # A baseclass that is still being written, with no table yet, may be looked at at any level.
    last = len(baseclass.entries(key.EXP_LEVEL)) or len(LEVELS)
    cap = add_up(LEVEL_CAP, [baseclass], {baseclass.name: last}, person)
    return max(1, min(last, cap.total)) if cap else last


def experience_percent(baseclass: Record, person: Person) -> int:
    """The share of an award that BonusXP gives: the lowest of its lines."""
    percents = [
        100 if (score := person.score(line.ability)) is None else line.percent(score)
        for line in baseclass.all(key.BONUS_XP)
        if line.operator == "%"
    ]
    return min(percents, default=100)


def thac0(baseclass: Record, level: int) -> int:
    return min(WORST_THAC0, entry_at(baseclass.one(key.THAC0) or (0,), level))


def base_slots(baseclass: Record, school: str) -> dict[int, tuple[int, ...]]:
    """By level. A level that has no row has no slots."""
    return {row.level: row.slots for row in baseclass.all(key.SPELL_ROW) if row.school == school}


def hit_dice(baseclass: Record, level: int) -> HitDice:
    return next((row for row in baseclass.all(key.HIT_DICE) if row.level == level), HitDice(level))


def spell_limits(baseclass: Record) -> dict[str, ScoreTable]:
    """Each school's highest spell level by score. The later of its two keys names the ability."""
    entries = [*baseclass.entries(key.MAX_SPELL_LEVEL), *baseclass.entries(key.MAX_SPELLS)]
    ability = {e.value.owner: e.value.ability for e in sorted(entries, key=lambda e: e.line)}
    limits = baseclass.all(key.MAX_SPELL_LEVEL)
    return {limit.owner: replace(limit, ability=ability[limit.owner]) for limit in limits}


def bonus_spells(baseclass: Record, score: int) -> list[int]:
    """The extra slots of each spell level that a score earns. Every line up to it counts."""
    lines = [line for line in baseclass.all(key.BONUS_SPELLS) if line.score <= score]
    gains = [gain for line in lines for gain in line.gains]
    return [sum(count for count, level in gains if level == n) for n in SPELL_LEVELS]


def schools(baseclass: Record) -> list[str]:
    return list(dict.fromkeys(row.school for row in baseclass.all(key.SPELL_ROW)))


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

    @property
    def thac0(self) -> int:
        return min(thac0(record, self.levels[record.name]) for record in self.career.baseclasses)

    def hit_point_bonus(self, baseclass: Record) -> int:
        """What the class adds at each level of a baseclass."""
        tables = self.career.hit_point_bonuses(baseclass)
        return sum(entry_at(t.by_score, n) for t in tables if (n := self.person.score(t.ability)))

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

    def skill(self, name: str) -> SkillSum | None:
        return add_up(name, self.career.baseclasses, self.levels, self.person)

    @cached_property
    def skills(self) -> dict[str, SkillSum]:
        """Every skill the character has. The level cap belongs to a baseclass, so is not here."""
        records = [*self.career.baseclasses, *filter(None, [self.person.race_record])]
        names = [base.name for r in records for base in r.all(key.SKILL) + r.all(key.RACE_SKILL)]
        lines = [entry.value for record in records for entry in record.adjustments()]
        # A race's percentage of a skill that the character never learnt is not a skill.
        names += [line.skill for line in lines if line.operator in "+-="]
        every = self.career.design.records(key.BASECLASSES).values()
        lent = {line.subject for r in every for line in r.all(key.BY_RACE) if line.borrows}
        sums = {name: self.skill(name) for name in names if name != LEVEL_CAP and name not in lent}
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
            if limit and (prime := self.person.score(limit.ability)):
                highest = entry_at(limit.by_score, prime)
            score = self.person.score(record.one(key.SPELL_BONUS_ABILITY)) or 0
            bonus = list(map(add, bonus, bonus_spells(record, score)))
        reach = min(highest, max((n for n in SPELL_LEVELS if base[n - 1]), default=0))
        usable = (bonus[n - 1] if n <= reach else 0 for n in SPELL_LEVELS)
        return Casting(tuple(base), tuple(usable), highest)
