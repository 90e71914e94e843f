"""Keeping messages short."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from manyfolk.errors import Fault

_MOST_RANGES = 24
MENDABLE = " (`manyfolk dc format` mends this)"


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def some_of(names: Sequence[str], most: int = 20) -> str:
    """A list, short enough for a message."""
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def grouped(faults: Iterable[Fault]) -> list[Fault]:
    """Each message once for a file, with the other lines that earn it."""
    lines: dict[Fault, list[int]] = defaultdict(list)
    for fault in sorted(set(faults)):
        lines[replace(fault, line=0)].append(fault.line)
    return sorted(
        replace(fault, line=first, message=fault.message + _also(others))
        for fault, (first, *others) in lines.items()
    )


def _also(lines: list[int]) -> str:
    if not lines:
        return ""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(lines), lambda at: at[1] - at[0])]
    shown = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES]]
    hidden = sum(map(len, runs[_MOST_RANGES:]))
    more = f" and {hidden} more" if hidden else ""
    return f" [also line{'s' if lines[1:] else ''} {', '.join(shown)}{more}]"
