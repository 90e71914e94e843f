"""From a database's text to its records, noting whatever Dungeon Craft would lose on the way."""

import re
from collections.abc import Collection
from typing import Any

from manyfolk.dungeoncraft import keywords
from manyfolk.dungeoncraft.database import (
    BEGIN,
    END,
    SKILL_TABLE_MARK,
    Database,
    Entry,
    Line,
    Record,
)
from manyfolk.dungeoncraft.keywords import KINDS, Kind, squeezed
from manyfolk.dungeoncraft.settings import read_setting
from manyfolk.dungeoncraft.values import Adjustment, Skill
from manyfolk.dungeoncraft.wording import MENDABLE, quoted

_NOT_FOR_PLAY = "$$"  # how designers name a record that is only a change log


def split_lines(text: str) -> list[str]:
    return re.split(r"\r*\n|\r", text)


def titled_kind(line: str) -> Kind | None:
    return next((kind for kind in KINDS if squeezed(line) == squeezed(kind.title)), None)


def read_database(text: str, kind: Kind, file: str, races: Collection[str] = ()) -> Database:
    """Read `text`, whatever is in it. `races` tells a name that holds a comma from a list."""
    return _Reader(Database(file, kind), races).read(split_lines(text))


def record_names(text: str) -> dict[str, int]:
    """The line of each record's name, in a database whose other keywords we do not know."""
    names: dict[str, int] = {}
    for number, line in enumerate(split_lines(text), 1):
        key, _, value = line.partition("=")
        if squeezed(key) == keywords.NAME.name:
            names.setdefault(value.strip().strip('"'), number)
    return names


class _Reader:
    def __init__(self, database: Database, races: Collection[str]) -> None:
        self.database = database
        self.races = frozenset(races)
        self.fault = database.fault
        # Lines above the first BEGIN are a record too, if they have a name.
        self.record: Record | None = Record(line=1)
        self.begun = False
        self.reported_stray = False

    def read(self, lines: list[str]) -> Database:
        title = self.database.kind.title
        if lines[0] != title:
            message = f"Dungeon Craft refuses a file whose first line is not '{title}'{MENDABLE}"
            self.fault(1, message, "warning")
        first = next((n for n, line in enumerate(lines) if line.strip()), 0)
        start = first + 1 if titled_kind(lines[first]) else first
        for number, line in enumerate(lines[start:], start + 1):
            self._line(number, line)
        self._close(len(lines), ended=False)
        return self.database

    def _line(self, number: int, line: str) -> None:
        text = line.strip()
        indented = line[:1].isspace()
        marker = text[: len(BEGIN)].upper()
        if marker == BEGIN:
            if indented:
                self.fault(
                    number, f"Dungeon Craft loses a record whose BEGIN is indented{MENDABLE}"
                )
            self._close(number - 1, ended=False)
            self.record, self.begun = Record(number, BEGIN + text[len(BEGIN) :]), True
        elif self.record is None:
            self._stray(number, line)
        elif marker.startswith(END):
            if indented:
                self.fault(number, f"Dungeon Craft misses an indented END{MENDABLE}", "warning")
            self.record.closing = END + text[len(END) :]
            self._close(number, ended=True)
        elif not text or text.startswith("//"):
            if text and indented:
                self.fault(number, f"a comment must start in column 1{MENDABLE}", "warning")
            self.record.lines.append(text)
        else:
            self.record.lines += self._entries(number, text) or [text]

    def _entries(self, number: int, text: str) -> list[Line]:
        values, remarks = read_setting(text, self.database.kind, self.races)
        verbatim = None
        for remark in remarks:
            self.fault(number, remark.message, remark.severity)
            verbatim = text if remark.ambiguous else verbatim
        return [Entry(number, keyword, value, verbatim) for keyword, value in values]

    def _stray(self, number: int, line: str) -> None:
        """A line between an END and the next BEGIN."""
        text = line.strip()
        self.database.parts.append(text)
        if not text or text.startswith("//") or self.reported_stray:
            return
        if "=" in text:
            self.reported_stray = True
            self.fault(number, f"lines outside a record are lost, from here to the next {BEGIN}")
        else:
            self.fault(number, "text outside a record is ignored", "warning")

    def _close(self, last_line: int, *, ended: bool) -> None:
        record, self.record, self.reported_stray = self.record, None, False
        if record is None:
            return
        parts = self.database.parts
        record.last_line = last_line
        if not (self.begun or ended or any(isinstance(line, Entry) for line in record.lines)):
            parts.extend(line for line in record.lines if isinstance(line, str))
            return
        # Where a marker is missing, the comments at that edge are not the record's.
        if not self.begun:
            above = _margin(record.lines)
            parts.extend(above)
            del record.lines[: len(above)]
        below = [] if ended else _margin(record.lines[::-1])[::-1]
        del record.lines[len(record.lines) - len(below) :]
        parts.extend([record, *below])
        self._join_skill_tables(record)
        self._settle_repeats(record)
        self._admit(record)
        if record.name and not (self.begun and ended):
            message = f"a record should lie between {BEGIN} and {END}{MENDABLE}"
            self.fault(record.name_line, message, "warning")

    def _join_skill_tables(self, record: Record) -> None:
        """Undo the writer's split of a Skill that has a base for each level."""
        marks = [place for place, line in enumerate(record.lines) if line == SKILL_TABLE_MARK]
        for place in reversed(marks):
            match record.lines[place + 1 : place + 3]:
                case [
                    Entry(line, keywords.SKILL, Skill(name, (0,)), None),
                    Entry(_, _, Adjustment("baseclass", skill, _, "+", table), None),
                ] if name == skill and len(set(table)) > 1:
                    whole = Entry(line, keywords.SKILL, Skill(name, table))
                    record.lines[place : place + 3] = [whole]

    def _settle_repeats(self, record: Record) -> None:
        """Fill in what counts: of the lines on one topic, the last or else the first."""
        winners: dict[object, Entry[Any]] = {}
        for place, entry in enumerate(record.lines):
            if isinstance(entry, str):
                continue
            keyword = entry.keyword
            topic = (keyword, keyword.topic(entry.value)) if keyword.topic else place
            earlier = winners.setdefault(topic, entry)
            if earlier is entry:
                continue
            if earlier.value == entry.value:
                self.fault(
                    entry.line, f"{keyword.name}: says again what is already said", "warning"
                )
            elif keyword.first_wins:
                self.fault(entry.line, f"{keyword.name} is ignored: line {earlier.line} came first")
            else:
                self.fault(entry.line, f"{keyword.name} repeats line {earlier.line}, which is lost")
                winners[topic] = entry
        for entry in winners.values():
            record.counted.setdefault(entry.keyword, []).append(entry)

    def _admit(self, record: Record) -> None:
        name, line, records = record.name, record.name_line, self.database.records
        if not name:
            if record.counted:
                first = min(entries[0].line for entries in record.counted.values())
                self.fault(line if self.begun else first, "a record with no name is dropped")
        elif name.lower() == "template":
            self.fault(line, "a record named 'template' is dropped", "warning")
        elif name in records:
            first = records[name].name_line
            self.fault(line, f"{quoted(name)} repeats the record at line {first}, and is dropped")
        elif not name.startswith(_NOT_FOR_PLAY):
            records[name] = record


def _margin(lines: list[Line]) -> list[str]:
    """The blanks and comments with which `lines` start."""
    margin = []
    for line in lines:
        if isinstance(line, Entry) or line[:2] not in ("", "//") or line == SKILL_TABLE_MARK:
            break
        margin.append(line)
    return margin
