"""Lists of figures as the shortest pack formulas that give them."""

from collections.abc import Iterable
from itertools import groupby


def table(variable: str, entries: Iterable[object]) -> str:
    """The shortest formula that gives the entries as `variable` runs from 1, then the last."""
    picks: list[str] = []
    steps, last = [], 0
    for entry, run in groupby(entries):
        text, last = str(entry), len(picks) + 1
        steps += [f"{last}: {text}"] if picks or text != "0" else []  # a step starts from 0
        picks += [text] * len([*run])
    if last == 1:
        return picks[0]
    forms = (
        f"pick({variable}, {', '.join(picks[:last])})",
        f"step({variable}, {', '.join(steps)})",
    )
    return min(forms, key=len)


def total(terms: Iterable[str]) -> str:
    return " + ".join(term for term in terms if term != "0").replace("+ -", "- ") or "0"


def gated(formula: str, variable: str, holds: list[bool]) -> str:
    """The formula where a list holds, as `variable` runs from 1, and 0 elsewhere."""
    if all(holds):
        return formula
    if any(holds) and holds == sorted(holds):
        return f"if({variable} >= {holds.index(True) + 1}, {formula}, 0)"
    return f"if({table(variable, map(int, holds))}, {formula}, 0)"
