"""Writing a database tidily, in the form that Dungeon Craft itself reads as we do."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from manyfolk.dungeoncraft.database import SKILL_TABLE_MARK, Database, Entry, Line, Record
from manyfolk.dungeoncraft.keywords import BY_BASECLASS, SKILL, SPELL_ROW, Keyword
from manyfolk.dungeoncraft.values import Adjustment, Skill


def format_database(database: Database) -> str:
    """The database's text. Lines keep their order, and what was not understood stays as it is."""
    lines = [database.kind.title]
    for part in database.parts:
        lines += [part] if isinstance(part, str) else _record(part)
    pairs = zip(["", *lines], lines, strict=False)
    return "\n".join(line for above, line in pairs if above or line).rstrip("\n") + "\n"


def encoded(text: str) -> bytes:
    """Text as Dungeon Craft saves it. UTF-8 keeps the letters that Windows-1252 lacks."""
    text = text.replace("\n", "\r\n")
    try:
        return text.encode("cp1252")
    except UnicodeEncodeError:
        return text.encode()


def _record(record: Record) -> Iterator[str]:
    yield record.opening
    for line in _spell_rows_rising(record.lines):
        match line:
            case str():
                yield line
            case Entry(verbatim=str(text)):
                yield text
            case Entry(value=Skill(name, table)) if table[1:] and _can_split(line, record):
                yield SKILL_TABLE_MARK
                yield _setting(SKILL, Skill(name, (0,)))
                yield _setting(BY_BASECLASS, Adjustment("baseclass", name, record.name, "+", table))
            case _:
                yield _setting(line.keyword, line.value)
    yield record.closing
    yield ""


def _can_split(skill: Entry[Any], record: Record) -> bool:
    """Whether a Skill counts, and an adjustment could name its record."""
    return skill in record.entries(SKILL) and bool(record.name.strip()) and "," not in record.name


def _setting(keyword: Keyword[Any], value: object) -> str:
    text = keyword.write(value).replace("\\", "\\\\").replace("=", "\\=")
    if keyword.several and "," in text and not text.startswith('"'):
        text = f'"{text}"'
    return f"{keyword.name} = {text}"


def _spell_rows_rising(lines: list[Line]) -> list[Line]:
    """Dungeon Craft lets a row of slots overwrite the rows above it, so they must come later."""
    rows: dict[str, dict[int, Entry[Any]]] = defaultdict(dict)
    for place, line in enumerate(lines):
        if isinstance(line, Entry) and line.keyword is SPELL_ROW:
            rows[line.value.school][place] = line
    ordered = lines.copy()
    for school in rows.values():
        rising = sorted(school.values(), key=lambda row: row.value.level)
        for place, row in zip(school, rising, strict=True):
            ordered[place] = row
    return ordered
