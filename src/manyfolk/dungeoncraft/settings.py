"""One `keyword = value` line, with whatever Dungeon Craft would make of it amiss."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from manyfolk.dungeoncraft.fields import BadValueError, Fields, Remark
from manyfolk.dungeoncraft.keywords import EXP_LEVEL, Keyword, Kind, squeezed
from manyfolk.dungeoncraft.wording import MENDABLE, quoted
from manyfolk.errors import did_you_mean

_SETTING = re.compile(r"((?:[^\\=]++|\\.)*+)=(.*)")  # split at the first unescaped =


class Setting(NamedTuple):
    values: list[tuple[Keyword[Any], Any]]
    """One as a rule. A line that says nothing, or cannot be read, has none."""
    remarks: list[Remark]


@lru_cache(maxsize=1024)  # most lines of a record are in the records around it too
def read_setting(line: str, kind: Kind, races: frozenset[str]) -> Setting:
    """`races` tells a name that holds a comma from a list."""
    remarks: list[Remark] = []
    try:
        return Setting(_values(line, kind, races, remarks), remarks)
    except BadValueError as error:
        return Setting([], [*remarks, Remark(str(error), "error")])


def _values(
    line: str, kind: Kind, races: frozenset[str], remarks: list[Remark]
) -> list[tuple[Keyword[Any], Any]]:
    if not (match := _SETTING.fullmatch(line)):
        raise BadValueError(f"{quoted(line)} is not 'keyword = value', and is ignored")
    keyword = _keyword(match[1].strip(), kind, remarks)
    try:
        text = _unescaped(match[2], remarks).strip()
        parts = _parts(text, keyword, races, remarks)
        values = [_value(part, keyword, remarks) for part in parts if part or keyword.reads_empty]
    except BadValueError as error:
        shifts = ", which shifts every later level" if keyword is EXP_LEVEL else ""
        raise BadValueError(f"{keyword.name} is ignored{shifts}: {error}") from None
    return [(keyword, value) for value in values if value is not None]


def _keyword(key: str, kind: Kind, remarks: list[Remark]) -> Keyword[Any]:
    stem, _, suffix = key.rpartition(" ")
    if suffix.isdecimal() and suffix.strip("0"):  # `ExpLevel 3` is a plain ExpLevel
        key = stem.rstrip()
    if not (keyword := kind.by_key.get(squeezed(key))):
        hint = did_you_mean(key[:60], (keyword.name for keyword in kind.keywords))
        raise BadValueError(f"{quoted(key)} is no {kind.noun} keyword, and is ignored{hint}")
    if key.lower() != keyword.name.lower():
        message = f"Dungeon Craft knows this only as '{keyword.name}'{MENDABLE}"
        remarks.append(Remark(message, "error"))
    return keyword


def _unescaped(text: str, remarks: list[Remark]) -> str:
    if "\\" not in text:
        return text
    if (len(text) - len(text.rstrip("\\"))) % 2:
        raise BadValueError("a line cannot end in a backslash, nor go on to the next")
    if set(re.findall(r"\\(.)", text)) - {"\\", "="}:
        remarks.append(Remark("a backslash is dropped unless it is doubled"))
    return re.sub(r"\\(.)", r"\1", text)


def _parts(
    text: str, keyword: Keyword[Any], races: frozenset[str], remarks: list[Remark]
) -> list[str]:
    """The text of each value, where the help page allows a line several."""
    if not keyword.several or text.strip('"') in races or re.fullmatch('"[^"]*"', text):
        return [text]
    parts = re.split(rf"(?i),|{keyword.name}\s*=", text)
    if len(parts) > 1:
        message = f"{keyword.name}: Dungeon Craft reads only one value from a line{MENDABLE}"
        remarks.append(Remark(message))
    return [part.strip() for part in parts if part.strip()] or [""]


def _value(text: str, keyword: Keyword[Any], remarks: list[Remark]) -> object:
    fields = Fields(text)
    value = keyword.read(fields)
    for remark in dict.fromkeys(fields.remarks):
        remarks.append(replace(remark, message=f"{keyword.name}: {remark.message}"))
    return value
