"""Pages: the look-up, the sheet, past messages and known items."""

from functools import partial

from manyfolk.content import Content, remembered
from manyfolk.prose.document import Entry, Facts, Line, capital, section
from manyfolk.prose.records import entry
from manyfolk.prose.records.sayings import noun
from manyfolk.prose.records.voice import title
from manyfolk.prose.sheets import sheet_entry, workings
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Menu, Option, Page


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
    yield Page(Entry(play.view.hero.name, "", [*workings(play.content, play.view.hero)]))


def messages(play: Play) -> Dialogue[None]:
    told = play.history(20 if play.by_line else len(play.messages))
    yield Page(Entry("Messages", "", [*section("", told)]), from_end=True)


def known_items(play: Play) -> Dialogue[None]:
    kinds = play.content.items
    rows = sorted(
        (capital(kinds[kind].name), look) for kind, look in play.view.known_kinds().items()
    )
    body = Facts(rows) if rows else Line("None yet.")
    yield Page(Entry("Items that you have recognised", "", [*section("", body)]))
