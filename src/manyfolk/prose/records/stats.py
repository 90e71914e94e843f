"""What a trait does to stats."""

from collections.abc import Mapping

from manyfolk.dice import Formula
from manyfolk.prose.document import Line, Point, all_of, joined
from manyfolk.prose.records.formulas import (
    TIMES,
    growing,
)
from manyfolk.prose.records.levels import by_level
from manyfolk.prose.records.voice import Voice

_LONG = 100
_MANY_LINKED = 3


def stat_points(voice: Voice, stats: Mapping[str, Formula], since: int = 1) -> list[Point]:
    """Plain numbers share a line. A long formula is named by what it reads."""
    numbers, points = [], []
    linked = [name for name, formula in stats.items() if _reads_only_stats(voice, formula)]
    if len(linked) >= _MANY_LINKED:
        exact = [Point(Line(stat_line(voice, name, stats[name]))) for name in linked]
        follow = Line(all_of(map(voice.stat, linked)), " follow from its other figures")
        return [
            *stat_points(
                voice, {name: it for name, it in stats.items() if name not in linked}, since
            ),
            Point(follow, fine=exact),
        ]
    for name, formula in stats.items():
        line, node = stat_line(voice, name, formula, since), voice.node(formula)
        if isinstance(node, int):
            numbers.append(line)
        elif line and len(str(line)) > _LONG and by_level(voice, node) is None:
            read = all_of(voice.noun(v) for v in Formula(node).variables if not voice.is_state(v))
            points.append(
                Point(Line(voice.stat(name), ", by ", read or "circumstance"), fine=[Point(line)])
            )
        elif line:
            points.append(Point(line))
    return [Point(joined(numbers))] * any(numbers) + points


def _reads_only_stats(voice: Voice, formula: Formula) -> bool:
    read = Formula(voice.node(formula)).variables
    return bool(read) and all(name in voice.content.stat_named for name in read)


def stat_line(voice: Voice, name: str, formula: Formula, since: int = 1) -> Line | None:
    stat, value = voice.content.stat_named[name], voice.node(formula)
    link = voice.stat(name)
    unit = "%" * (link.text != stat.name)
    match stat.fold:
        case "sum" if value != 0:
            return Line(link, " ", growing(voice, formula, "+", unit, since))
        case "percent" if value != 100:
            return Line(link, " ", growing(voice, formula, TIMES, "%", since))
        case "best" | "least":
            bound = " at least " if stat.fold == "best" else " at most "
            bound = " " if {*stat.name.split()} & {"least", "most", "cap"} else bound
            return Line(
                link,
                bound if isinstance(value, int) else ": ",
                growing(voice, formula, "", unit, since),
            )
    return None
