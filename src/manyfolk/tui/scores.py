"""The table of high scores."""

from collections.abc import Sequence

from manyfolk.prose.document import Entry, Line, Table, section
from manyfolk.tui.home import Score


def score_entry(scores: Sequence[Score]) -> Entry:
    rows: list[list[str | int]] = [
        [at, each.score, each.name, f"Level {each.level} {each.build}. {each.fate}, {each.date}."]
        for at, each in enumerate(scores, 1)
    ]
    table = Table(("", "Score", "Name", "Story"), rows)
    return Entry(
        "High scores", "", [*section("", table if rows else Line("No game has ended yet."))]
    )
