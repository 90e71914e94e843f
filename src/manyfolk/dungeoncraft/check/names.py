"""Names that clash, break the convention or point at nothing. Dungeon Craft checks none of them."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from functools import cache

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.database import Database, Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.scales import ABILITIES
from manyfolk.dungeoncraft.skills import BUILT_IN_SKILLS, LEVEL_CAP
from manyfolk.dungeoncraft.wording import quoted
from manyfolk.errors import Fault, did_you_mean

# Finding a nearest name reads every name, so a huge file gets only so many hints.
_MOST_HINTS = 200


class NameCheck:
    def __init__(self, database: Database, design: Design, taken: Mapping[str, list[str]]) -> None:
        """`taken` holds the names of items and spells, each with its bearers."""
        self.taken = taken
        self.database = database
        self.design = design
        self.found: list[Fault] = []
        self.hints: dict[tuple[str, str], str] = {}
        baseclasses = design.records(key.BASECLASSES).values()
        races = design.records(key.RACES).values()
        self.allowed_races = {name for r in baseclasses for name in r.all(key.ALLOWED_RACE)}
        self.lent = {skill for race in races for skill in race.adjustments_to}
        self.skills = {
            LEVEL_CAP,
            *(skill.name for record in baseclasses for skill in record.all(key.SKILL)),
            *(skill.name for race in races for skill in race.all(key.RACE_SKILL)),
            *(line.subject for r in baseclasses for line in r.all(key.BY_RACE) if line.borrows),
        }

    def faults(self) -> list[Fault]:
        races = self.design.records(key.RACES)
        for record in self.database.records.values():
            self._own_name(record)
            self._skills(record)
            self._class(record)
            for line, ability in _abilities_named(record):
                self._ability(line, ability)
            for entry in record.entries(key.ALLOWED_RACE):
                if entry.value.lower() == "any" and entry.value not in races:
                    self._report(entry.line, "'any' is not special here; name each race")
                else:
                    self._record(entry.line, entry.value, key.RACES)
            for entry in record.entries(key.MULTI_CLASS):
                self._record(entry.line, entry.value, key.CLASSES)
            for entry in record.entries(key.ROLL):
                for match in re.finditer(r'"(Race|Class)_([^"]+)"|(Race|Class)_(\w+)', entry.value):
                    kind = key.RACES if "Race" in (match[1], match[3]) else key.CLASSES
                    self._record(entry.line, match[2] or match[4], kind)
        return self.found

    def _report(self, line: int, message: str) -> None:
        self.found.append(Fault(self.database.file, line, message, "warning"))

    def _expect(self, line: int, name: str, names: Collection[str], complaint: str) -> None:
        if name in names:
            return
        if (name, complaint) not in self.hints and len(self.hints) < _MOST_HINTS:
            self.hints[name, complaint] = did_you_mean(name[:100], sorted(names))
        self._report(line, f"{complaint} {quoted(name)}{self.hints.get((name, complaint), '')}")

    def _record(self, line: int, name: str, kind: key.Kind) -> None:
        """A reference to a record, which can be judged only if its database is at hand."""
        if kind in self.design.databases:
            self._expect(line, name, self.design.records(kind), f"no {kind.noun} is named")

    def _ability(self, line: int, name: str) -> None:
        declared = self.design.records(key.ABILITIES)
        self._expect(line, name, declared or ABILITIES, "no ability is named")
        if name in declared and name not in ABILITIES:
            self._report(line, f"only the six usual abilities work in play, not {quoted(name)}")

    def _own_name(self, record: Record) -> None:
        name, line, kind = record.name, record.name_line, self.database.kind
        for other, database in self.design.databases.items():
            if other is not kind and name in database.records:
                where = f"{database.file}:{database.records[name].name_line}"
                self._report(line, f"{quoted(name)} clashes with the {other.noun} at {where}")
        for bearer in self.taken.get(name, ()):
            self._report(line, f"{quoted(name)} clashes with the {bearer}")
        if kind is key.BASECLASSES and name[0].isupper():
            self._report(
                line, f"a baseclass starts with a lower-case letter, unlike {quoted(name)}"
            )
        if kind is key.CLASSES and name[0].islower():
            self._report(line, f"a class starts with a capital letter, unlike {quoted(name)}")

    def _skills(self, record: Record) -> None:
        for base in record.entries(key.SKILL) + record.entries(key.RACE_SKILL):
            if meant := _built_in_like(base.value.name):
                message = f"Dungeon Craft's rules do not read the skill {quoted(base.value.name)}"
                self._report(base.line, f"{message}; did you mean '{meant}'?")
        for entry in record.adjustments():
            line, adjustment = entry.line, entry.value
            if key.BASECLASSES in self.design.databases:
                self._expect(line, adjustment.skill, self.skills, "no Skill line gives a base to")
            if adjustment.basis == "baseclass":
                self._record(line, adjustment.subject, key.BASECLASSES)
            elif adjustment.borrows and self.database.kind is key.RACES:
                self._report(line, "the operator 'I' works only in a baseclass")
            elif adjustment.borrows and key.RACES in self.design.databases:
                self._expect(line, adjustment.subject, self.lent, "no race adjusts the skill")
            elif adjustment.basis == "race" and not adjustment.borrows:
                self._race_adjusted(line, adjustment.subject, record)

    def _race_adjusted(self, line: int, race: str, record: Record) -> None:
        if key.RACES not in self.design.databases:
            self._expect(line, race, self.allowed_races, "no Allowed Race line names")
        elif race not in self.design.records(key.RACES):
            self._record(line, race, key.RACES)
        elif self.database.kind is key.RACES and race != record.name:
            message = f"a line for {quoted(race)} never applies in the race {quoted(record.name)}"
            self._report(line, message)

    def _class(self, record: Record) -> None:
        if self.database.kind is not key.CLASSES:
            return
        members = record.all(key.MEMBER)
        if not members:
            self._report(record.name_line, f"{quoted(record.name)} has no Baseclass line")
        for entry in record.entries(key.MEMBER):
            self._record(entry.line, entry.value, key.BASECLASSES)
        for entry in record.entries(key.HIT_DICE_FROM):
            choices = ["*Average*", "*Maximum*", *members]
            self._expect(entry.line, entry.value, choices, "the class has no baseclass")
        counted: dict[tuple[str, str], int] = {}
        for bonus in record.entries(key.LEVEL_BONUS) + record.entries(key.OLD_LEVEL_BONUS):
            owner = bonus.value.owner or next(iter(members), "")
            self._expect(bonus.line, owner, members, "the class has no baseclass")
            first = counted.setdefault((owner, bonus.value.ability), bonus.line)
            if first != bonus.line:
                message = (
                    f"{bonus.keyword.name}: the {bonus.value.ability} bonus of {quoted(owner)} "
                    f"counts twice, here and in HitDiceLevelBonus at line {first}"
                )
                self._report(bonus.line, message)


def _abilities_named(record: Record) -> Iterator[tuple[int, str]]:
    yield from ((e.line, e.value.ability) for e in record.entries(key.REQUIREMENT))
    yield from ((e.line, e.value.ability) for e in record.entries(key.BONUS_XP))
    yield from ((e.line, e.value.subject) for e in record.entries(key.BY_ABILITY))
    yield from ((e.line, e.value) for e in record.entries(key.SPELL_BONUS_ABILITY))
    for keyword in key.MAX_SPELL_LEVEL, key.MAX_SPELLS, key.LEVEL_BONUS, key.OLD_LEVEL_BONUS:
        yield from ((e.line, e.value.ability) for e in record.entries(keyword))


@cache
def _built_in_like(name: str) -> str | None:
    """The built-in skill that `name` is a slip away from. Designers may invent any other."""
    if name in BUILT_IN_SKILLS:
        return None
    built_in = {key.squeezed(skill): skill for skill in BUILT_IN_SKILLS}
    near = get_close_matches(key.squeezed(name), built_in, n=1, cutoff=0.9)
    return built_in[near[0]] if near else None
