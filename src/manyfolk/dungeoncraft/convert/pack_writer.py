"""Laying a conversion out as a pack that a person can read and edit."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import tomlkit

from manyfolk.content.folders import BUNDLED_ORDER, FORMAT
from manyfolk.dungeoncraft.convert.classes import Conversion
from manyfolk.dungeoncraft.convert.defaults import HOME

MARK = "# Written by `manyfolk dc import`.\n"
_WIDTH = 110
_INLINE_KEY = 30  # the room left for what stands before a value in an inline table
# Keys that hold formulas, which may be broken across lines, and keys that get their own heading.
_FORMULAS = ("admits", "experience", "hp_gain", "slots", "stats", "level")
_HEADED = ("traits", "tables", "stats", "eyes")


def pack_files(conversion: Conversion, id: str) -> dict[str, str]:
    """The text of each file, by its name."""
    added = [pack.id for pack in conversion.content.packs if pack.id not in BUNDLED_ORDER]
    manifest = {
        "id": id,
        "format": FORMAT,
        "requires": [HOME, "zangband", *added],
        "text": "Baseclasses imported from a Dungeon Craft design.",
    }
    return {
        "classes.toml": _as_toml({"classes": conversion.classes, "castings": conversion.castings}),
        "species.toml": _as_toml({"species": conversion.races.species}),
        "pack.toml": MARK + tomlkit.dumps(manifest),
    }


def _as_toml(kinds: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> str:
    return "\n".join(
        section
        for kind, records in kinds.items()
        for id, record in records.items()
        for section in _sections(f"{kind}.{id}", record, formulas=False)
    )


def _sections(heading: str, data: Mapping[str, Any], *, formulas: bool) -> Iterator[str]:
    lines = [
        f"{key} = {_value(value, len(key) + 3, '', formulas or key in _FORMULAS)}\n"
        for key, value in data.items()
        if key not in _HEADED
    ]
    if lines:
        yield f"[{heading}]\n{''.join(lines)}"
    for key in (key for key in data if key in _HEADED):
        yield from _sections(f"{heading}.{key}", data[key], formulas=key in _FORMULAS)


def _value(value: Any, column: int, indent: str, formula: bool) -> str:
    """A value that starts at `column`, on one line if it fits."""
    if isinstance(value, dict):
        pairs = (
            f"{k} = {_value(v, column + _INLINE_KEY, indent, formula)}" for k, v in value.items()
        )
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        inner = indent + "  "
        entries = [_value(each, len(inner) + 1, inner, formula) for each in value]
        if column + len(line := f"[{', '.join(entries)}]") <= _WIDTH:
            return line
        rows = entries if formula or isinstance(value[0], dict) else _packed(entries, ", ", inner)
        return "[\n" + "".join(f"{inner}{row},\n" for row in rows) + f"{indent}]"
    if formula and isinstance(value, str):
        if re.fullmatch("-?[0-9]+", value):
            return value
        if column + len(value) + 2 > _WIDTH:
            return '"""' + "".join(f"\n{indent}  {row}" for row in _formula_rows(value)) + '"""'
    return _scalar(value)


@lru_cache(maxsize=1024)
def _scalar(value: str | int) -> str:
    text: str = tomlkit.item(value).as_string()
    return text


def _formula_rows(formula: str) -> Iterator[str]:
    """Each term of a sum starts a row, and a long term breaks after a comma."""
    for term in re.split(r" (?=\+ [a-z])", formula):
        glue = ", " if "," in term else " "
        *rows, last = _packed(term.split(glue), glue, " " * 10)
        for place, row in enumerate([*(row + glue.strip() for row in rows), last]):
            yield f"  {row}" if place else row


def _packed(pieces: list[str], glue: str, indent: str) -> list[str]:
    rows = pieces[:1]
    for piece in pieces[1:]:
        if len(indent + rows[-1] + glue + piece) < _WIDTH:
            rows[-1] += glue + piece
        else:
            rows.append(piece)
    return rows
