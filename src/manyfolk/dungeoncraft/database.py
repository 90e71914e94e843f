"""A database as read: its lines as they stand, and the records that they come to."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from manyfolk.dungeoncraft.fields import Severity
from manyfolk.dungeoncraft.keywords import ADJUSTMENTS, NAME, Keyword, Kind
from manyfolk.dungeoncraft.values import Adjustment
from manyfolk.errors import Fault

T = TypeVar("T")

BEGIN = "\\(BEGIN)"
END = "\\(END)"
SKILL_TABLE_MARK = "// The next two lines stand for one Skill with a base for each level."
"""Dungeon Craft cannot read such a Skill, so it is written as two lines that we join again."""


@dataclass(slots=True)
class Entry(Generic[T]):
    """A `key = value` line that could be read."""

    line: int
    keyword: Keyword[T]
    value: T
    verbatim: str | None = None
    """The line as typed, if tidying it would hide a fault."""


Line = Entry[Any] | str
"""A comment, a blank and a line that could not be read are kept as text."""


@dataclass
class Record:
    line: int
    opening: str = BEGIN
    closing: str = END
    last_line: int = 0
    lines: list[Line] = field(default_factory=list)
    counted: dict[Keyword[Any], list[Entry[Any]]] = field(default_factory=dict)
    """The entries that take effect, once repeats are settled."""

    @property
    def name(self) -> str:
        return entries[0].value if (entries := self.entries(NAME)) else ""

    @property
    def name_line(self) -> int:
        return self.entries(NAME)[0].line if self.name else self.line

    def entries(self, keyword: Keyword[T]) -> list[Entry[T]]:
        return self.counted.get(keyword, [])

    def all(self, keyword: Keyword[T]) -> list[T]:
        return [entry.value for entry in self.entries(keyword)]

    def one(self, keyword: Keyword[T]) -> T | None:
        return next(iter(self.all(keyword)), None)

    def adjustments(self) -> list[Entry[Adjustment]]:
        return [entry for keyword in ADJUSTMENTS for entry in self.entries(keyword)]

    @cached_property
    def adjustments_to(self) -> dict[str, list[Adjustment]]:
        """By the skill that they adjust."""
        by_skill: dict[str, list[Adjustment]] = {}
        for entry in self.adjustments():
            by_skill.setdefault(entry.value.skill, []).append(entry.value)
        return by_skill


@dataclass
class Database:
    file: str
    kind: Kind
    parts: list[Record | str] = field(default_factory=list)
    """Everything below the title: each record, kept or not, and the text between them."""
    records: dict[str, Record] = field(default_factory=dict)
    """The records that can be played, by name."""
    faults: list[Fault] = field(default_factory=list)

    def fault(self, line: int, message: str, severity: Severity = "error") -> None:
        self.faults.append(Fault(self.file, line, message, severity))

    def errors_in(self, record: Record) -> list[Fault]:
        lines = range(record.line, record.last_line + 1)
        return [f for f in self.faults if f.severity == "error" and f.line in lines]
