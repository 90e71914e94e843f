"""The rulebook's own formulas, as pages."""

import re
from collections.abc import Iterator

from manyfolk.codex.declarations import about, field_docs
from manyfolk.codex.page import Extra, Page, Rule
from manyfolk.content import Content
from manyfolk.content.drafts import RULEBOOK
from manyfolk.content.fields import Part
from manyfolk.content.traits import StatRecord
from manyfolk.dice import Formula
from manyfolk.prose.document import Code, Entry, Line, Section, capital, joined, section
from manyfolk.prose.records.fields import field_line, listing
from manyfolk.prose.records.traits import traits
from manyfolk.prose.records.voice import Voice, spaced

_NOTATION = (
    "All numbers are whole, and / rounds toward zero. A comparison is 1 or 0. rand(n) is from 0 to "
    "n - 1. step(x, 5: a, 10: b) is a from 5, b from 10, and 0 below."
)
_TITLES = {
    "growth": "Levels and skills",
    "monsters": "Monster rules",
    "items": "Item rules",
    "world": "The world",
}


def mechanics_pages(content: Content) -> Iterator[Page]:
    voice, book = Voice(content), content.rulebook
    source = f"From the rulebook of {', '.join(content.history['rulebook', RULEBOOK])}"
    shared: list[Section] = []
    for name, part in book:
        if isinstance(part, Part):
            intro = [*section("", joined((_unmarked(about(type(part))), _NOTATION), " "))]
            entry = Entry(_TITLES.get(name, capital(name)), source, intro)
            yield Page(f"mechanics/{name}.html", entry, [*_rules(voice, part)])
        else:
            shared += listing(field_docs(type(book))[name].rstrip("."), traits(voice, part))
    yield Page("mechanics/everyone.html", Entry("True of everyone", source, shared))


def _rules(voice: Voice, part: Part) -> Iterator[Extra]:
    docs = field_docs(type(part))
    for name, value in part:
        line = (
            written(voice, value) if isinstance(value, Formula) else field_line(voice, part, name)
        )
        if line:
            yield Rule(capital(spaced(name)), _unmarked(docs.get(name, "")), line)


def stat_rules(voice: Voice, stat: StatRecord) -> list[Extra]:
    formulas = {"Start, as written": stat.start, "Finish, as written": stat.finish}
    return [Rule(name, "", written(voice, it)) for name, it in formulas.items() if it]


def written(voice: Voice, formula: Formula) -> Line:
    def piece(text: str) -> Line:
        name = text.removeprefix("target.")
        kinds = ("skills",) if name.startswith("skill.") else ("stats", "flags")
        link = text in formula.variables and voice.named(kinds, name.removeprefix("skill."), text)
        return Line(link or Code(text))

    return Line(*map(piece, filter(None, re.split("([a-z_][a-z0-9_.]*)", str(formula)))))


def _unmarked(doc: str) -> str:
    return doc.replace("`", "")
