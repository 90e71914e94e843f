"""A heat map of chances to win. It has shades and figures, so it can be read without colour."""

from collections.abc import Mapping
from statistics import fmean

from rich.console import Console
from rich.text import Text

from manyfolk.lab.odds import Odds
from manyfolk.prose.safe import plain

_SHADES = "·░▒▓█"
_COLOURS = ("#d7301f", "#fc8d59", "#fee090", "#91bfdb", "#4575b4")
_CELL = 7


def print_heat_map(cells: Mapping[str, Mapping[str, Odds]]) -> None:
    """A row for each monster, easiest first, and a numbered column for each hero."""
    console = Console(highlight=False, soft_wrap=True)
    heroes = list(enumerate(dict.fromkeys(hero for row in cells.values() for hero in row), 1))
    monsters = sorted(cells, key=lambda name: -fmean(odds.win for odds in cells[name].values()))
    margin = max(map(len, monsters), default=0) + 1
    across = max(1, (console.width - margin) // _CELL)
    for first in range(0, len(heroes), across):
        band = heroes[first : first + across]
        for number, hero in band:
            console.print(Text(plain(f"{number:>3}  {hero}")))
        console.print(Text("\n" + " " * margin + "".join(f"{n:>{_CELL - 1}} " for n, _ in band)))
        for monster in monsters:
            row = (_cell(cells[monster].get(hero)) for _, hero in band)
            console.print(Text.assemble(plain(monster).ljust(margin), *row))
        console.print()
    key = ((f" {_SHADES[at] * 2} {20 * at}-{20 * at + 20}", _COLOURS[at]) for at in range(5))
    console.print(Text.assemble("Chance to win, in percent:", *key))


def _cell(odds: Odds | None) -> tuple[str, str]:
    if odds is None:
        return " " * _CELL, ""
    heat = min(4, int(5 * odds.win))
    figure = "~" * bool(odds.fights) + f"{100 * odds.win:.0f}"
    return f"{_SHADES[heat] * 2}{figure:>4} ", _COLOURS[heat]
