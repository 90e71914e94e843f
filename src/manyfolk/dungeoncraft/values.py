"""What can stand to the right of a keyword. Each value reads itself, and `str` writes it."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, Self

from manyfolk.dungeoncraft.fields import BadValueError, Fields, number
from manyfolk.dungeoncraft.scales import (
    ALIGNMENTS,
    BYTE,
    LEVELS,
    LONG,
    SCORES,
    SHORT,
    SPELL_LEVELS,
    entry_at,
)
from manyfolk.dungeoncraft.wording import MENDABLE, quoted
from manyfolk.errors import did_you_mean

Basis = Literal["ability", "baseclass", "race"]
OPERATORS: dict[Basis, str] = {"ability": "+%", "baseclass": "+%-=*", "race": "+%-=I"}
"""The operators that work in each kind of skill adjustment."""


def joined(*fields: object) -> str:
    return ",".join(map(str, fields))


def read_name(fields: Fields) -> str | None:
    if "//" in fields.text:
        fields.warn("'//' starts no comment here, and becomes part of the name")
    return fields.text[1:-1] or None if re.fullmatch('".*"', fields.text) else fields.text


def write_name(name: str) -> str:
    return f'"{name}"' if name != name.strip() or re.fullmatch('".*"', name) else name


def read_alignment(fields: Fields) -> str:
    name = read_name(fields) or ""
    for alignment in ("any", *ALIGNMENTS):
        if name.lower() == alignment.lower():
            return alignment
    raise BadValueError(f"{quoted(name)} is not an alignment{did_you_mean(name, ALIGNMENTS)}")


def read_yes_or_no(fields: Fields) -> bool:
    if fields.text.lower() not in ("yes", "true", "no", "false", ""):
        raise BadValueError(f"{quoted(fields.text)} is neither yes nor no")
    return fields.text.lower() in ("yes", "true")


def read_dice(fields: Fields) -> str:
    """A dice expression, whose form is checked. Nothing here rolls it."""
    # Its shape has an x for each operand and a * for each operator that cannot be a sign.
    shape = re.sub(r'[0-9]+[dD][0-9]+|[0-9]+|"[^"]+"|[^\W\d]\w*', "x", "".join(fields.text.split()))
    shape = re.sub(r"\|<|>\||[<>=!]=|[<>*/%]", "*", shape)
    term = r"[-+(]*x\)*"
    depths = list(accumulate(((mark == "(") - (mark == ")") for mark in shape), initial=0))
    if min(depths) < 0 or depths[-1] or not re.fullmatch(rf"{term}(?:[-+*]{term})*", shape):
        raise BadValueError(f"{quoted(fields.text)} is not a dice expression")
    return fields.text


def _read_operator(fields: Fields, working: str) -> str:
    operator = fields.name("operator")
    if operator[0] not in "+%-=*I/|":
        raise fields.misplaced(operator, "operator")
    if operator[0] not in working:
        choices = " ".join(working)
        fields.warn(f"the operator {quoted(operator)} does nothing here; use one of {choices}")
        return operator
    if len(operator) > 1:
        fields.misread(
            f"no comma after the operator in {quoted(operator)}, so that number is lost "
            "and the list shifts by one place"
        )
    return operator[0]


@dataclass(frozen=True)
class BonusExperience:
    ability: str
    operator: str
    by_score: tuple[int, ...]

    @classmethod
    def read(cls, fields: Fields) -> Self | None:
        if re.fullmatch(r",[\s,0]*", fields.text):  # how the editor writes "none"
            return None
        ability, operator = fields.ability(), _read_operator(fields, "%")
        return cls(ability, operator, fields.table(len(SCORES), LONG))

    def __str__(self) -> str:
        return joined(self.ability, self.operator, *self.by_score)

    def percent(self, score: int) -> int:
        """Designers write a tenth more both as 10 and as 110."""
        entry = entry_at(self.by_score, score)
        return entry + 100 if entry < 50 else entry


@dataclass(frozen=True)
class Requirement:
    ability: str
    least: int
    most: int
    least_percentile: int = 0
    most_percentile: int = 0

    @classmethod
    def read(cls, fields: Fields) -> Self:
        limit = r"([0-9]{1,3})(?:\s*\(([0-9]{1,3})\))?"
        if not (match := re.fullmatch(rf"(\S+)\s+{limit}\s*/\s*{limit}", fields.text)):
            raise BadValueError(f"{quoted(fields.text)} is not in the form 'Wisdom 9/18'")
        least, least_percentile, most, most_percentile = (int(n or 0) for n in match.groups()[1:])
        if least > most:
            fields.warn(f"the minimum {least} is above the maximum {most}")
        elif least not in SCORES or most not in SCORES:
            fields.warn(f"scores run from {SCORES[0]} to {SCORES[-1]}")
        return cls(match[1], least, most, least_percentile, most_percentile)

    def __str__(self) -> str:
        limits = (self.least, self.least_percentile), (self.most, self.most_percentile)
        return f"{self.ability} " + "/".join(f"{n}({p})" if p else f"{n}" for n, p in limits)


@dataclass(frozen=True)
class SpellRow:
    level: int
    school: str
    slots: tuple[int, ...]

    @classmethod
    def read(cls, fields: Fields) -> Self:
        level, school = fields.number(LEVELS, "the level"), fields.name("school")
        slots = fields.numbers(BYTE)
        if missing := max(0, len(SPELL_LEVELS) - len(slots)):
            if slots and slots[-1]:
                fields.warn(
                    "a short row is read with no higher slots, but Dungeon Craft repeats its "
                    f"last number for every higher spell level{MENDABLE}"
                )
            slots += [0] * missing
        return cls(level, school, fields.fit(slots, len(SPELL_LEVELS)))

    def __str__(self) -> str:
        return joined(self.level, self.school, *self.slots)


@dataclass(frozen=True)
class ScoreTable:
    """A figure for each score of an ability, which belongs to a school or to a baseclass."""

    owner: str
    ability: str
    by_score: tuple[int, ...]

    @classmethod
    def read_for_school(cls, fields: Fields) -> Self:
        return cls(fields.name("school"), fields.ability(), fields.table(len(SCORES), BYTE))

    @classmethod
    def read_for_baseclass(cls, fields: Fields) -> Self:
        baseclass, ability = fields.name("baseclass"), fields.ability()
        return cls(baseclass, ability, fields.table(len(SCORES), SHORT))

    @classmethod
    def read_unowned(cls, fields: Fields) -> Self | None:
        if len(fields) == 1:  # the editor writes the class's name here
            return None
        return cls("", fields.ability(), fields.table(len(SCORES), SHORT))

    def __str__(self) -> str:
        return joined(self.owner, self.ability, *self.by_score).removeprefix(",")


@dataclass(frozen=True)
class HitDice:
    level: int
    count: int = 0
    sides: int = 0
    constant: int = 0

    @classmethod
    def read(cls, fields: Fields) -> Self:
        level, numbers = fields.number(LEVELS, "the level"), fields.numbers(SHORT)
        if len(numbers) < 3:
            numbers += (numbers or [level])[-1:] * (3 - len(numbers))
            fields.misread(
                f"level, dice, sides and bonus are all needed; this reads {joined(level, *numbers)}"
            )
        elif len(numbers) > 3:
            fields.misread("only level, dice, sides and bonus are read; the rest is ignored")
        count, sides, constant = numbers[:3]
        if count < 0 or sides < 0:
            raise BadValueError("dice and sides cannot be negative")
        if count and not sides:
            fields.warn("dice with no sides give no hit points")
        return cls(level, count, sides, constant)

    def __str__(self) -> str:
        return joined(self.level, self.count, self.sides, self.constant)

    def formula(self, bonus: int = 0) -> str:
        extra = self.constant + bonus
        if not (self.count and self.sides):
            return str(extra)
        return f"{self.count}d{self.sides}" + (f"{extra:+}" if extra else "")


@dataclass(frozen=True)
class Skill:
    name: str
    by_level: tuple[int, ...]
    """One base for every level, or one for each."""

    @classmethod
    def read(cls, fields: Fields) -> Self:
        name, numbers = fields.name("skill"), fields.numbers(LONG)
        if len(set(numbers[: len(LEVELS)])) <= 1:
            return cls(name, fields.fit(numbers[:1], 1))
        if min(numbers) not in SHORT or max(numbers) not in SHORT:
            raise BadValueError(f"a base for each level must be within {SHORT[0]} to {SHORT[-1]}")
        fields.warn(f"read as a base for each level; Dungeon Craft reads only the first{MENDABLE}")
        return cls(name, fields.fit(numbers, len(LEVELS)))

    @classmethod
    def read_single(cls, fields: Fields) -> Self:
        return cls(fields.name("skill"), fields.table(1, LONG))

    def __str__(self) -> str:
        return joined(self.name, *self.by_level)


@dataclass(frozen=True)
class Adjustment:
    """A change to a skill that depends on an ability's score, a baseclass's level or a race."""

    basis: Basis
    skill: str
    subject: str
    operator: str
    table: tuple[int, ...]

    @classmethod
    def read(cls, basis: Basis, fields: Fields) -> Self:
        skill, subject = fields.name("skill"), fields.name(basis)
        if basis == "race" and len(fields) == 2 and not fields.text.split(",")[2].strip():
            operator = fields.word() or "%"
        else:
            operator = _read_operator(fields, OPERATORS[basis])
        if basis == "race" and any(remark.ambiguous for remark in fields.remarks):
            raise BadValueError("the operator must be one character, with a comma after it")
        length = {"ability": len(SCORES), "baseclass": len(LEVELS), "race": 1}[basis]
        return cls(basis, skill, subject, operator, fields.table(length, SHORT))

    def __str__(self) -> str:
        return joined(self.skill, self.subject, self.operator, *self.table)

    @property
    def works(self) -> bool:
        return self.operator in tuple(OPERATORS[self.basis])

    @property
    def borrows(self) -> bool:
        """The subject is no race but another skill, whose lines in the race count for this one."""
        return self.basis == "race" and self.operator == "I"


@dataclass(frozen=True)
class BonusSpells:
    score: int
    gains: tuple[tuple[int, int], ...]
    """Pairs of count and spell level, the reverse of the order that the help page gives."""

    @classmethod
    def read(cls, fields: Fields) -> Self:
        score, numbers = fields.number(SCORES, "the score"), fields.numbers(BYTE)
        if not numbers or len(numbers) % 2:
            raise BadValueError("the score must be followed by pairs of count and spell level")
        gains = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        for _, spell_level in gains:
            if spell_level not in SPELL_LEVELS:
                raise BadValueError(
                    f"{spell_level} is no spell level; a pair is count, spell level"
                )
        return cls(score, gains)

    def __str__(self) -> str:
        return joined(self.score, *(n for pair in self.gains for n in pair))


@dataclass(frozen=True)
class SpecialAbility:
    name: str
    parameter: str

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.name("name"), fields.text.partition(",")[2])

    def __str__(self) -> str:
        return joined(self.name, self.parameter) if self.parameter else self.name


@dataclass(frozen=True)
class Equipment:
    item: str
    quantity: int = 1

    @classmethod
    def read(cls, fields: Fields) -> Self:
        item, rest = fields.name("item"), fields.text.partition(",")[2].strip()
        return cls(item, number(rest or "1", range(2**31), "the quantity") or 1)

    def __str__(self) -> str:
        return joined(self.item, self.quantity) if self.quantity > 1 else self.item
