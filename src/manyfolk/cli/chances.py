"""Printing a distribution."""

from typing import TYPE_CHECKING

from manyfolk.cli.output import print_table

if TYPE_CHECKING:
    from manyfolk.dice.distribution import Distribution

_BARS, _BAR_LENGTH = 30, 40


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
