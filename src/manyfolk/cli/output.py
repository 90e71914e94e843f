"""Printing, shared by every command."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated

from cyclopts import Parameter

from manyfolk.prose.safe import plain

Json = Annotated[bool, Parameter(name="--json", negative="", help="Print JSON for a script.")]


def say(text: str = "") -> None:
    print(plain(text))


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of text to the left and of numbers to the right."""
    body = [list(row) for row in rows]
    columns = list(zip(headings, *body, strict=True))
    widths = [max(len(str(cell)) for cell in column) for column in columns]
    numeric = [all(isinstance(c, int | float) or c == "" for c in col[1:]) for col in columns]
    for row in (headings, *body):
        cells = zip(map(str, row), widths, numeric, strict=True)
        say("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells).rstrip())
