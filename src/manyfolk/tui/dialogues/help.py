"""The help page, with the keys as the player has bound them."""

from collections.abc import Iterator

from manyfolk.game.grid import Direction
from manyfolk.prose.document import Entry, Facts, Line, Section, Table, capital
from manyfolk.tui.actions import GROUPS, RUNS, STEPS
from manyfolk.tui.dialogues.reading import look_up
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Page
from manyfolk.tui.sights import FIGURES

_ARROWS = ("↖↑↗", "←@→", "↙↓↘")
_BY_LINE = (
    ("n, ne, e, se...", "step or attack that way"),
    ("run n", "run that way"),
    ("view", "list all that is in view, and the ways out"),
    ("status", "say how you are"),
    ("map", "print the map"),
)
_ANSWERS = (
    "Answer a menu with a letter or part of a name, and leave it with an empty line. Put ? before "
    "a choice to read about it. Aim with a number from the list, a direction, or steps such as "
    "3n 2e. Answers can follow on the same line: drop c, or look 1."
)
_POINTING = (
    "Click a square to go there, and right-click it to look. While looking or aiming, tab goes to "
    "the next thing in view. In a menu, page up and page down scroll the description, and ? "
    "opens it in full."
)


def help_(play: Play) -> Dialogue[None]:
    if (yield Page(Entry("Help", "", [*_help(play)]), ("/", "look anything up"))):
        yield from look_up(play)


def _help(play: Play) -> Iterator[Section]:
    def keys(name: str) -> str:
        return name if play.by_line else " ".join(play.settings.keys[name]) or "(no key)"

    def compass(names: dict[str, Direction]) -> Table:
        at = {(way.dx, way.dy): keys(name) for name, way in names.items()}
        top, *rows = (
            [f"{_ARROWS[y + 1][x + 1]} {at.get((x, y), '')}" for x in (-1, 0, 1)]
            for y in (-1, 0, 1)
        )
        return Table(top, rows)

    if play.by_line:
        yield Section("Moving and seeing", [Table(("Type", "To"), _BY_LINE), Line(_ANSWERS)])
    else:
        yield Section("Step, or attack", [compass(STEPS)])
    for heading, group in GROUPS.items():
        rows = [(keys(name).ljust(9), action.help) for name, action in group.items()]
        yield Section(heading, [Facts(rows)])
    if not play.by_line:
        yield Section("Run", [compass(RUNS)])
        yield Section("Beside the map", [Facts([*_figures(play)])])
        yield Section("Mouse and menus", [Line(_POINTING)])
    yield Section("Settings", [Line(f"Keys, colours and pickup: {play.keeper.home.settings}")])


def _figures(play: Play) -> Iterator[tuple[str, str]]:
    for label, name in (each for row in FIGURES for each in row.items()):
        stat = play.content.stat_named[name]
        yield label, f"{capital(stat.name)}. " * (stat.name != label) + stat.text
