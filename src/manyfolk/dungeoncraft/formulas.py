"""The evaluator's answers as pack formulas. No skill arithmetic is repeated here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.evaluate import (
    NO_SLOTS,
    Career,
    base_slots,
    bonus_spells,
    experience_percent,
    hit_dice,
    spell_limits,
    thac0,
)
from manyfolk.dungeoncraft.skills import LEVEL_CAP, Person, SkillLines
from manyfolk.dungeoncraft.values import ABILITIES, SCORES, SPELL_LEVELS

ATTRIBUTE = {ability: ability[:3].lower() for ability in ABILITIES}
ANYONE = Person()


def table(variable: str, entries: Iterable[object]) -> str:
    """The shortest formula that gives the entries as `variable` runs from 1, then the last."""
    texts = list(map(str, entries))
    while len(texts) > 1 and texts[-1] == texts[-2]:
        texts.pop()
    if len(texts) == 1:
        return texts[0]
    pairs = enumerate(zip(["0", *texts], texts, strict=False), 1)
    steps = [f"{place}: {text}" for place, (before, text) in pairs if text != before]
    forms = (f"pick({variable}, {', '.join(texts)})", f"step({variable}, {', '.join(steps)})")
    return min(forms, key=len)


def total(terms: Iterable[str]) -> str:
    return " + ".join(term for term in terms if term != "0").replace("+ -", "- ") or "0"


@dataclass(frozen=True)
class Tables:
    """One baseclass's figures, for every level that it can reach in play."""

    career: Career
    levels: range
    races: Mapping[str, str]
    """The condition that holds for a hero of each race."""

    @property
    def record(self) -> Record:
        return self.career.baseclasses[0]

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {race: self.career.person(race, {}) for race in self.races}

    def experience(self) -> str:
        # A level needs every threshold below it too, and the first level needs none.
        # In a pack the second always needs some, even if the cap keeps a hero from it.
        second, *later = self.record.all(key.EXP_LEVEL)[1 : len(self.levels)] or [1]
        needed = accumulate([0, max(1, second), *later], max)
        return table("level", needed)

    def thac0(self) -> str:
        return table("level", (thac0(self.record, level) for level in self.levels))

    def hit_dice(self) -> str:
        return table("level", (hit_dice(self.record, level).formula() for level in self.levels))

    def experience_percent(self) -> str:
        lines = [line for line in self.record.all(key.BONUS_XP) if line.operator == "%"]
        abilities = dict.fromkeys(line.ability for line in lines)
        # The lowest line counts, so hold every other ability at its best while one varies.
        best = {
            ability: max(
                SCORES, key=lambda n: min(e.percent(n) for e in lines if e.ability == ability)
            )
            for ability in abilities
            if ability in ATTRIBUTE
        }
        parts = [
            table(
                ATTRIBUTE[ability],
                (
                    experience_percent(self.record, Person(scores=best | {ability: n}))
                    for n in SCORES
                ),
            )
            for ability in best
        ]
        return f"min({', '.join(parts)})" if len(parts) > 1 else "".join(parts) or "100"

    def level_cap(self) -> str:
        last = self.levels[-1]
        # Raising an attribute lifts the cap, but wearing a ring does not.
        cap = self._skill(LEVEL_CAP, self.levels[-1:], absent=last, prefix="base.")
        return str(min(last, int(cap))) if cap.isdecimal() else f"min({last}, {cap})"

    def skill(self, name: str, absent: int = 0) -> str:
        return self._skill(name, self.levels, absent, prefix="")

    def _skill(self, name: str, levels: range, absent: int, prefix: str) -> str:
        """A skill as its value by level, plus what the race and each score add to that."""

        own = self.record.name

        def hundredths(lines: SkillLines, level: int, scores: Mapping[str, int]) -> int:
            value = lines.add_up({own: level}, scores)
            return round(100 * (value.exact if value else absent))

        usual = SkillLines(name, [self.record], ANYONE)
        # What a score adds depends on the level only through a base that does.
        varies = any(base[1:] for _, base in usual.bases)
        by_level = [hundredths(usual, level, {}) for level in levels]
        by_race: dict[str, list[int]] = {}
        by_score: dict[str, dict[str | None, list[list[int]]]] = {}
        for race in [None, *self.races]:
            lines = SkillLines(name, [self.record], self._people[race]) if race else usual
            if race:
                if not lines.racial_bases and lines.adjustments == usual.adjustments:
                    continue
                by_race[race] = [
                    hundredths(lines, at, {}) - n for at, n in zip(levels, by_level, strict=True)
                ]
            abilities = (each.subject for each in lines.adjustments if each.basis == "ability")
            for ability in dict.fromkeys(each for each in abilities if each in ATTRIBUTE):
                by_score.setdefault(ability, {})[race] = [
                    [hundredths(lines, level, {ability: score}) - without for score in SCORES]
                    for level in (levels if varies else levels[:1])
                    for without in [hundredths(lines, level, {})]
                ]

        rows = [by_level, *by_race.values()]
        rows += [row for races in by_score.values() for grid in races.values() for row in grid]
        unit = 1 if any(n % 100 for row in rows for n in row) else 100

        def row_over(variable: str, row: list[int]) -> str:
            return table(variable, (n // unit for n in row))

        terms = [self._by_race({race: row_over("level", row) for race, row in by_race.items()})]
        for ability, races in by_score.items():
            variable = prefix + ATTRIBUTE[ability]
            grids = {
                r: table("level", (row_over(variable, row) for row in g)) for r, g in races.items()
            }
            terms.append(self._by_race(grids))
        if unit == 100:
            return total([row_over("level", by_level), *terms])
        if any(n % 100 for n in by_level):
            return f"({total([row_over('level', by_level), *terms])} + 50) / 100"
        whole = table("level", (n // 100 for n in by_level))
        return f"({total([f'100 * {whole}', *terms])} + 50) / 100"

    def _by_race(self, formulas: Mapping[str, str] | Mapping[str | None, str]) -> str:
        """The formula for the hero's race, or else the one under None."""
        usual = next((text for race, text in formulas.items() if race is None), "0")
        alike: dict[str, list[str]] = {}
        for race, text in formulas.items():
            if race is not None and text != usual:
                alike.setdefault(text, []).append(self.races[race])
        for text, conditions in reversed(alike.items()):
            usual = f"if({' or '.join(conditions)}, {text}, {usual})"
        return usual

    def first_levels(self, school: str) -> list[int | None]:
        """The level that brings the first slot of each spell level."""
        rows = sorted(base_slots(self.record, school).items())
        return [
            next((level for level, slots in rows if slots[n - 1] and level in self.levels), None)
            for n in SPELL_LEVELS
        ]

    def slots(self, school: str) -> list[str]:
        """A school's slots for each spell level, with the prime limit and bonus spells."""
        rows = base_slots(self.record, school)
        bases = [rows.get(level, NO_SLOTS) for level in self.levels]
        limit = spell_limits(self.record).get(school)
        formulas = []
        for n in SPELL_LEVELS:
            reaches = [any(base[n - 1 :]) for base in bases]
            if not any(reaches):
                break
            slots = table("level", (base[n - 1] for base in bases))
            if (bonus := self._bonus_spells(n)) != "0":
                gate = _condition("level", reaches)
                slots = total([slots, f"if({gate}, {bonus}, 0)" if gate else bonus])
            if limit and limit.ability in ATTRIBUTE:
                gate = _condition(ATTRIBUTE[limit.ability], [top >= n for top in limit.by_score])
                slots = f"if({gate}, {slots}, 0)" if gate else slots
            formulas.append(slots)
        return formulas

    def _bonus_spells(self, spell_level: int) -> str:
        ability = self.record.one(key.SPELL_BONUS_ABILITY)
        if ability not in ATTRIBUTE:
            return "0"
        gains = (bonus_spells(self.record, score)[spell_level - 1] for score in SCORES)
        return table(ATTRIBUTE[ability], gains)


def _condition(variable: str, holds: list[bool]) -> str:
    """When a list, which runs from 1, holds. Empty if it always does."""
    if all(holds):
        return ""
    if any(holds) and holds == sorted(holds):
        return f"{variable} >= {holds.index(True) + 1}"
    return table(variable, map(int, holds))
