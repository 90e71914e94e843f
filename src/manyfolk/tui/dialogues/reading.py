"""Pages: help, the look-up, the sheet and past messages."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from manyfolk.content import Content, remembered
from manyfolk.game.grid import Direction
from manyfolk.prose.document import (
    Entry,
    Facts,
    Line,
    Point,
    Points,
    Section,
    Table,
    capital,
    section,
)
from manyfolk.prose.records import entry
from manyfolk.prose.records.sayings import noun
from manyfolk.prose.records.voice import title
from manyfolk.prose.sheets import sheet_entry
from manyfolk.tui.actions import GROUPS, RUNS, STEPS
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Menu, Option, Page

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
        yield Section("Mouse and menus", [Line(_POINTING)])
    yield Section("Settings", [Line(f"Keys, colours and pickup: {play.keeper.home.settings}")])


@remembered
def _index(content: Content) -> list[Option]:
    return [
        Option(
            capital(title(content, kind, record.id)),
            record,
            note=noun(kind),
            glyph=vars(record).get("glyph") or " ",
            colour=vars(record).get("colour") or "gray",
            detail=partial(entry, content, record),
        )
        for kind, record in content.records()
    ]


def look_up(play: Play) -> Dialogue[None]:
    if record := (yield Menu("Look up", _index(play.content))):
        yield Page(entry(play.content, record, play.view.hero))


def sheet(play: Play) -> Dialogue[None]:
    if (yield Page(sheet_entry(play.content, play.view.hero), ("%", "how it adds up"))):
        yield from explain(play)


def explain(play: Play) -> Dialogue[None]:
    whole = sheet_entry(play.content, play.view.hero, explain=True)
    yield Page(Entry(whole.title, whole.subtitle, whole.sections[-1:]))


def messages(play: Play) -> Dialogue[None]:
    rounds = groupby(play.messages, lambda message: message.round)
    points = [Point(Line(" ".join(map(str, said)))) for _, said in rounds]
    recent = points[-20:] if play.by_line else points
    yield Page(Entry("Messages", "", [*section("", Points(recent))]), from_end=True)


def known_items(play: Play) -> Dialogue[None]:
    kinds = play.content.items
    rows = sorted(
        (capital(kinds[kind].name), look) for kind, look in play.view.known_kinds().items()
    )
    body = Facts(rows) if rows else Line("None yet.")
    yield Page(Entry("Items that you have recognised", "", [*section("", body)]))
