"""What a species or a class gains: always, with experience, and at times."""

from collections.abc import Iterable, Iterator

from manyfolk.content.traits import Traits
from manyfolk.content.words import ATTRIBUTES
from manyfolk.dice import Formula
from manyfolk.prose.document import Line, Piece, Point, Points, Section, Table, section
from manyfolk.prose.records.fields import listing
from manyfolk.prose.records.formulas import TIMES, always
from manyfolk.prose.records.levels import by_level
from manyfolk.prose.records.stats import stat_line
from manyfolk.prose.records.traits import traits
from manyfolk.prose.records.voice import Voice

_MARKS = (1, 5, 10, 15, 20, 30, 40)
_TIMED = ("from level ", "at level", "up to level ", "every ")
_WORTH_A_TABLE = 3
_ABLE = 15  # a usual score in the attribute that a class rests on


def gains(voice: Voice, listed: Traits, draws: Iterable[Point]) -> Iterator[Section]:
    rising = _rising(voice, listed)
    if len(rising) < _WORTH_A_TABLE:
        rising = {}
    rest = {
        key: trait.model_copy(
            update={"stats": {n: it for n, it in trait.stats.items() if (key, n) not in rising}}
        )
        for key, trait in listed.items()
    }
    passing = {key: it for key, it in rest.items() if not by_level(voice, voice.node(it.when))}
    lasting = traits(voice, {key: it for key, it in rest.items() if key not in passing})
    timed = [each for each in lasting if str(each.line).startswith(_TIMED)]
    yield from listing("What it gains", (each for each in lasting if each not in timed))
    yield from listing("With experience", (*timed, *draws))
    yield from listing("At times", traits(voice, passing))
    yield from _table(voice, listed, rising)


def _rising(voice: Voice, listed: Traits) -> dict[tuple[str, str], list[int]]:
    """By trait and stat, the values of each that always holds and changes with the level."""
    rising = {}
    for key, trait in listed.items():
        for name, formula in trait.stats.items() if always(voice, trait.when) else ():
            values = by_level(voice, _typical(voice, formula).node(formula))
            if values and len(set(values)) > 1:
                rising[key, name] = values
    return rising


def _typical(voice: Voice, formula: Formula) -> Voice:
    scores = {lead + name: _ABLE for name in ATTRIBUTES for lead in ("", "base.")}
    return voice.knowing(**scores, **{v: 0 for v in formula.variables if v.startswith("kin.")})


def _table(
    voice: Voice, listed: Traits, rising: dict[tuple[str, str], list[int]]
) -> Iterator[Section]:
    top = voice.levels[-1]
    marks = [*(at for at in _MARKS if at < top), top]
    rows: list[list[Piece]] = []
    exact, starred = [], False
    for (key, name), values in rising.items():
        formula = listed[key].stats[name]
        varies = formula.variables != ("level",)
        starred |= varies
        stat = voice.content.stat_named[name]
        scaled = f" {TIMES}%" * (stat.fold == "percent")
        # A part of a sum that starts elsewhere must not be taken for the whole.
        added = stat.fold == "sum" and stat.start is not None and stat.start.constant != 0
        unit = "%" * (stat.fold == "sum" and stat.name.endswith(", percent"))
        label = Line(voice.stat(name), scaled, "*" * varies).capital()
        figures = (values[at - 1] for at in marks)
        rows.append([label, *(Line("+" * (added and n >= 0), n, unit) for n in figures)])
        exact.append(Point(Line(stat_line(voice, name, formula)).capital()))
    star = f"* With attributes of {_ABLE}, and before any change for kin." * starred
    yield from section(
        "Figures by level",
        Table(("Level", *map(str, marks)), rows),
        Line(star),
        Points([Point(Line("How each is worked out"), fine=exact)] * bool(rows)),
    )
