"""Printing, shared by every command."""

import json
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from manyfolk.prose.document import Entry
from manyfolk.prose.safe import plain
from manyfolk.prose.text import columns, render

if TYPE_CHECKING:
    from manyfolk.dice.distribution import Distribution

Json = Annotated[bool, Parameter(name="--json", negative="", help="Print JSON for a script.")]

_WIDEST = 100
_BARS, _BAR_LENGTH = 30, 40


def say(text: str = "") -> None:
    print(plain(text))


def warn(*messages: object) -> None:
    """On standard error, where it does not spoil what a script reads."""
    for message in messages:
        print(plain(str(message)), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of text to the left and of numbers to the right."""
    say("\n".join(columns(headings, rows)))


def print_entry(entry: Entry) -> None:
    say(render(entry, min(_WIDEST, shutil.get_terminal_size().columns)))


def spread(chances: "Distribution") -> dict[str, object]:
    """A distribution for a script."""
    listed = {str(value): chance for value, chance in chances.items()}
    return {"min": chances.min, "mean": round(chances.mean, 9), "max": chances.max, "odds": listed}


def print_chart(chances: "Distribution") -> None:
    """A bar for each result, or for each range of them if they are many."""
    step = 1 if len(chances.values) <= _BARS else -(-(chances.max - chances.min + 1) // _BARS)
    bars: dict[int, float] = {}
    for value, chance in chances.items():
        low = value - (value - chances.min) % step
        bars[low] = bars.get(low, 0) + chance
    rows, tallest, left = [], max(bars.values()), 1.0
    for low, chance in bars.items():
        high = min(low + step - 1, chances.max)
        bar = "#" * round(_BAR_LENGTH * chance / tallest)
        label = f"{low} to {high}" if high > low else low
        rows.append((label, f"{chance:.2%}", f"{max(0, left):.2%}", bar))
        left -= chance
    print_table(("Result", "Chance", "At least", ""), rows)
