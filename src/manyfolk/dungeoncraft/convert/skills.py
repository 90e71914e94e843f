"""A baseclass's skills as pack formulas. The arithmetic is the evaluator's, never repeated here.

Adjustments are not chained, so a skill is its value by level, plus what the race adds to that,
plus what each score adds. These are kept in hundredths, since only their sum is rounded.
"""

from collections.abc import Callable, Collection, Mapping
from itertools import chain

from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.convert.defaults import ATTRIBUTE
from manyfolk.dungeoncraft.convert.formulas import table, total
from manyfolk.dungeoncraft.scales import SCORES
from manyfolk.dungeoncraft.skills import LEVEL_CAP, Person, SkillLines

_ANYONE = ""  # in place of a race that has no lines of its own

Row = list[int]


class SkillFormulas:
    def __init__(self, career: Career, levels: range, races: Mapping[str, str]) -> None:
        """`races` has the condition that holds for a hero of each."""
        self._record, self._levels, self._races = career.baseclasses[0], levels, races
        self._people = {race: career.person(race, {}) for race in races}

    def level_cap(self) -> str:
        last = self._levels[-1]
        # Raising an attribute lifts the cap, but wearing a ring does not.
        cap = self._formula(LEVEL_CAP, self._levels[-1:], absent=last, prefix="base.")
        return str(min(last, int(cap))) if cap.isdecimal() else f"min({last}, {cap})"

    def skill(self, name: str, absent: int) -> str:
        """`absent` is the value for one who lacks the skill."""
        return self._formula(name, self._levels, absent, prefix="")

    def _formula(self, name: str, levels: range, absent: int, prefix: str) -> str:
        parts = {
            race: _Parts(lines, self._record.name, levels, absent)
            for race, lines in self._lines(name).items()
        }
        usual = parts[_ANYONE].by_level()
        by_race = {race: each.added_to(usual) for race, each in parts.items() if race != _ANYONE}
        by_score: dict[str, dict[str, list[Row]]] = {}
        for race, each in parts.items():
            for ability in each.abilities():
                by_score.setdefault(ability, {})[race] = each.added_by(ability)

        grids = (grid for races in by_score.values() for grid in races.values())
        whole = _is_whole(*usual, *chain(*by_race.values(), *chain(*grids)))

        def over(variable: str, row: Row) -> str:
            return table(variable, (n // 100 for n in row) if whole else row)

        terms = [self._for_race({race: over("level", row) for race, row in by_race.items()})]
        for ability, races in by_score.items():
            variable = prefix + ATTRIBUTE[ability]
            formulas = {
                race: table("level", (over(variable, row) for row in grid))
                for race, grid in races.items()
            }
            terms.append(self._for_race(formulas))
        first = over("level", usual)
        if not whole and _is_whole(*usual):
            first = f"100 * {table('level', (n // 100 for n in usual))}"
        return total([first, *terms]) if whole else f"({total([first, *terms])} + 50) / 100"

    def _lines(self, name: str) -> dict[str, SkillLines]:
        """A skill's lines for anyone, and for each race that has others."""
        usual = SkillLines(name, [self._record], Person())
        return {_ANYONE: usual} | {
            race: lines
            for race, person in self._people.items()
            if (lines := SkillLines(name, [self._record], person)).racial_bases
            or lines.adjustments != usual.adjustments
        }

    def _for_race(self, formulas: Mapping[str, str]) -> str:
        """One formula that picks the hero's race's from these."""
        chosen = formulas.get(_ANYONE, "0")
        alike: dict[str, list[str]] = {}
        for race, formula in formulas.items():
            if formula != chosen:
                alike.setdefault(formula, []).append(self._races[race])
        for formula, conditions in reversed(alike.items()):
            chosen = f"if({' or '.join(conditions)}, {formula}, {chosen})"
        return chosen


class _Parts:
    """One skill of one race, in hundredths."""

    def __init__(self, lines: SkillLines, baseclass: str, levels: range, absent: int) -> None:
        self._lines, self._baseclass, self._levels, self._absent = lines, baseclass, levels, absent
        self._base_varies = any(len(base) > 1 for _, base in lines.bases)

    def abilities(self) -> list[str]:
        named = (line.subject for line in self._lines.adjustments if line.basis == "ability")
        return [ability for ability in dict.fromkeys(named) if ability in ATTRIBUTE]

    def by_level(self) -> Row:
        changes = self._lines.changes_at(self._baseclass)
        return _row(self._levels, changes, lambda level: self._value(level, {}))

    def added_to(self, usual: Row) -> Row:
        """By the race, at each level. One figure serves for all, unless the race alters a table."""
        if self._base_varies or self._lines.race_alters_levels:
            return [own - plain for own, plain in zip(self.by_level(), usual, strict=True)]
        return [self._value(self._levels[0], {}) - usual[0]]

    def added_by(self, ability: str) -> list[Row]:
        """By score. There is a row for each level if the base depends on it, and otherwise one."""
        levels = self._levels if self._base_varies else self._levels[:1]
        return [self._added(ability, level) for level in levels]

    def _added(self, ability: str, level: int) -> Row:
        without, changes = self._value(level, {}), self._lines.changes_at(ability)
        return _row(SCORES, changes, lambda score: self._value(level, {ability: score}) - without)

    def _value(self, level: int, scores: Mapping[str, int]) -> int:
        value = self._lines.add_up({self._baseclass: level}, scores)
        return round(100 * (value.exact if value else self._absent))


def _row(places: range, changes: Collection[int], value: Callable[[int], int]) -> Row:
    """The value at each place, worked out only where it may have changed."""
    row: Row = []
    for place in places:
        row.append(value(place) if place in changes or not row else row[-1])
    return row


def _is_whole(*hundredths: int) -> bool:
    return not any(n % 100 for n in hundredths)
