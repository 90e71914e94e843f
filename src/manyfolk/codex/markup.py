"""The blocks of a description as HTML, with all their text escaped.

They are most of the site's bulk, and template macros print them several times slower.
"""

from collections.abc import Iterator, Sequence
from html import escape

from manyfolk.codex.page import Extra, Grid, Rule, path_of
from manyfolk.codex.plot import Chart, figure
from manyfolk.prose.document import Block, Facts, Line, Link, Piece, Point, Points, Span, Table
from manyfolk.prose.text import is_numeric

_FILTER = (
    '<p class="filter"><input type="search" placeholder="Filter these rows" '
    'aria-label="Filter these rows"> <output></output></p>'
)
_MANY_FACTS = 8
_SHORT_FACT = 28


def line(piece: Piece, root: str = "../") -> str:
    """`root` leads from the page to the top of the site."""
    return "".join([_span(each, root) for each in Line(piece).spans])


def _span(span: Span, root: str) -> str:
    if isinstance(span, str):
        return escape(span)
    if isinstance(span, Link):
        return f'<a href="{root}{path_of(span.kind, span.id)}">{escape(span.text)}</a>'
    return f"<code>{escape(span.text)}</code>"


def block(shown: Block | Extra) -> str:
    match shown:
        case Line():
            return f"<p>{line(shown)}</p>"
        case Points():
            return _points(shown.points)
        case Facts():
            return "\n".join(_facts(shown))
        case Table():
            return "\n".join(_table(shown))
        case Grid():
            return "\n".join((_FILTER, *_table(shown.table, shown)))
        case Chart():
            return figure(shown)
        case Rule():
            about = f"<p>{line(shown.about)}</p>" if shown.about else ""
            formula = f"<pre>{line(shown.formula)}</pre>"
            return f'<div class="formula"><h3>{line(shown.name)}</h3>{about}{formula}</div>'


def _points(points: Sequence[Point]) -> str:
    return "\n".join(("<ul>", *map(_point, points), "</ul>")) if points else ""


def _point(point: Point) -> str:
    fine = _points(point.fine)
    if fine:
        fine = f' <details class="fine"><summary>fine print</summary>{fine}</details>'
    return f"<li>{line(point.line)}{fine}{_points(point.under)}</li>"


def _facts(facts: Facts) -> Iterator[str]:
    short = (len(str(Line(value))) < _SHORT_FACT for _, value in facts.rows)
    in_columns = len(facts.rows) > _MANY_FACTS and all(short)
    yield '<dl class="brief">' if in_columns else "<dl>"
    for label, value in facts.rows:
        yield f"<div><dt>{line(label)}</dt><dd>{line(value)}</dd></div>"
    yield "</dl>"


def _table(table: Table, grid: Grid | None = None) -> Iterator[str]:
    numeric = [
        bool(table.rows) and is_numeric(str(Line(row[at])).rstrip("*") for row in table.rows)
        for at in range(len(table.headings))
    ]

    def heading(text: str, is_number: bool) -> str:
        start = '<th scope="col" class="n">' if is_number else '<th scope="col">'
        return f"{start}<button>{line(text)}</button></th>" if grid else f"{start}{line(text)}</th>"

    def cell(piece: Piece, is_number: bool) -> str:
        if not is_number:
            return f"<td>{line(piece)}</td>"
        return f'<td class="n {grid.shade(Line(piece)) if grid else ""}">{line(piece)}</td>'

    style = "scroll" if not grid else "scroll grid upright" if grid.upright else "scroll grid"
    yield f'<div class="{style}" tabindex="0"><table>'
    yield f"<thead><tr>{''.join(map(heading, table.headings, numeric))}</tr></thead>"
    yield "<tbody>"
    for row in table.rows:
        yield f"<tr>{''.join(map(cell, row, numeric))}</tr>"
    yield "</tbody></table></div>"
