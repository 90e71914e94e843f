"""Printing, shared by every command."""

import json
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

from cyclopts import Parameter

from manyfolk.prose.document import Entry
from manyfolk.prose.safe import plain
from manyfolk.prose.text import columns, render

Json = Annotated[
    bool, Parameter(name="--json", negative="", show_default=False, help="Print JSON for a script.")
]

_WIDEST = 100


def say(text: str = "") -> None:
    print(plain(text))


def warn(*messages: object) -> None:
    """On standard error, where it does not spoil what a script reads."""
    for message in messages:
        print(plain(str(message)), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    say("\n".join(columns(headings, rows)))


def print_entry(entry: Entry) -> None:
    say(render(entry, min(_WIDEST, shutil.get_terminal_size().columns)))
