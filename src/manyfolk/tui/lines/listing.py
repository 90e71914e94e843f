"""A menu, told line by line."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from manyfolk.prose.document import Line
from manyfolk.tui.questions import Menu, Option, Title

_LONGEST_LIST = 80


def listed(menu: Menu) -> Iterator[str]:
    yield f"{Line(menu.title).sentence()} {menu.text * (not menu.again)}".strip()
    if len(menu.options) > _LONGEST_LIST:
        yield "Type a name, or part of one."
    elif not menu.again:
        for group, options in groupby(menu.options, lambda option: option.group):
            yield from [group.partition("\t")[0] + ":"] * bool(group)
            yield from map(option_line, options)
    way_out = "takes the first" if isinstance(menu, Title) else "goes back"
    reading = ", or put ? first to read about one" * any(each.detail for each in menu.options)
    yield f"Choose{reading}. An empty line {way_out}."


def option_line(option: Option) -> str:
    """Each figure is given its column's word, since a listener cannot look up at the heading."""
    columns = zip_longest(option.group.partition("\t")[2].split(), option.note.split("\t"))
    figures = (f"{word or ''} {it}".split() for word, it in columns if it and it.strip())
    notes = "; ".join(filter(None, (", ".join(map(" ".join, figures)), option.barred)))
    return f"  {option.key}{') ' * bool(option.key)}{option.label}" + f": {notes}" * bool(notes)
