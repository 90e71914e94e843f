"""Writing the site: plain files that work from a disk, with no network."""

import html
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from manyfolk.codex import page as geometry
from manyfolk.codex.charts import figures_for
from manyfolk.codex.comparisons import comparison_pages, kind_page
from manyfolk.codex.mechanics import mechanics_pages, stat_rules
from manyfolk.codex.page import Page, links_in, path_of
from manyfolk.content import KINDS, Content
from manyfolk.content.traits import StatRecord
from manyfolk.errors import ManyfolkError
from manyfolk.prose.document import Code, Entry, Facts, Line, Link, Piece, Span
from manyfolk.prose.records import entry
from manyfolk.prose.records.fields import by_kind
from manyfolk.prose.records.sayings import noun
from manyfolk.prose.records.voice import Voice, title
from manyfolk.prose.safe import plain
from manyfolk.prose.text import is_numeric

_STATIC = Path(__file__).parent / "static"
_MARK = '<meta name="generator" content="manyfolk codex">'
_MAIN_KINDS = KINDS[: KINDS.index("skills") + 1]


def write_site(content: Content, folder: Path) -> int:
    """Fill a folder that is new, empty or an earlier codex. Gives the number of pages."""
    index = folder / "index.html"
    if folder.exists() and any(folder.iterdir()) and not _is_ours(index):
        raise ManyfolkError(f"{folder} holds other files; name a new or empty folder")
    files = dict(_files(content))
    for stale in folder.glob("*/*.html"):
        if stale.relative_to(folder).as_posix() not in files and _is_ours(stale):
            stale.unlink()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(plain(text).encode(errors="replace"))
    return sum(name.endswith(".html") for name in files)


def _is_ours(page: Path) -> bool:
    return page.is_file() and _MARK.encode() in page.read_bytes()


def _files(content: Content) -> Iterator[tuple[str, str]]:
    voice = Voice(content)
    kinds = [kind for kind in KINDS if content.of_kind(kind)]
    guides = {"Compare": [*comparison_pages(content)], "Mechanics": [*mechanics_pages(content)]}
    lists = {kind: kind_page(content, kind) for kind in kinds}
    menu = {
        "Browse": [lists[kind] for kind in kinds if kind in _MAIN_KINDS],
        **guides,
        "More": [lists[kind] for kind in kinds if kind not in _MAIN_KINDS],
    }
    environment = _environment(content=content, voice=voice, menu=menu)
    home = Page("index.html", Entry("The Manyfolk codex", "", ()))
    yield home.path, environment.get_template("home.html").render(page=home, root="")
    template = environment.get_template("page.html")
    general = [page for pages in menu.values() for page in pages]
    for page in general:
        yield page.path, template.render(page=page, root="../", parent=None, others=None)

    entries = {(kind, record.id): entry(content, record) for kind, record in content.records()}
    unreturned = _one_way_links(entries)
    for kind, record in content.records():
        extras = figures_for(content, record)
        if isinstance(record, StatRecord):
            extras += stat_rules(voice, record)
        page = Page(path_of(kind, record.id), entries[kind, record.id], extras)
        others = by_kind(voice, unreturned[kind, record.id])
        yield page.path, template.render(page=page, root="../", parent=lists[kind], others=others)

    found = [[page.entry.title, "page", page.path, ""] for page in general] + [
        [title(content, kind, it.id), noun(kind), path_of(kind, it.id), " ".join(it.aka)]
        for kind, it in content.records()
    ]
    yield "names.js", f"const NAMES = {json.dumps(found, separators=(',', ':'))};\n"
    for file in sorted(_STATIC.iterdir()):
        yield file.name, file.read_text(encoding="utf-8")


Key = tuple[str, str]


def _one_way_links(entries: dict[Key, Entry]) -> dict[Key, list[Key]]:
    """For each record, those that link to it and that its own entry does not lead back to."""
    leads = {
        key: dict.fromkeys((link.kind, link.id) for link in links_in(each))
        for key, each in entries.items()
    }
    unreturned = defaultdict(list)
    for source, targets in leads.items():
        for target in targets:
            if source not in leads[target] and source != target:
                unreturned[target].append(source)
    return unreturned


def _environment(**shared: Any) -> Environment:
    environment = Environment(
        loader=PackageLoader("manyfolk.codex"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {**shared, "geometry": geometry, "Line": Line}
    environment.filters |= {
        "line": _line,
        "is_brief": _is_brief,
        "type": lambda value: type(value).__name__,
        "numeric_columns": _numeric_columns,
    }
    return environment


@pass_context
def _line(context: Context, piece: Piece) -> Markup:
    def span(each: Span) -> str:
        text = html.escape(str(each))
        if isinstance(each, Link):
            return f'<a href="{context["root"]}{path_of(each.kind, each.id)}">{text}</a>'
        return f"<code>{text}</code>" if isinstance(each, Code) else text

    return Markup("".join(map(span, Line(piece).spans)))


def _is_brief(facts: Facts) -> bool:
    """Whether they are many and short, and so go in columns."""
    return len(facts.rows) > 8 and all(len(str(Line(value))) < 28 for _, value in facts.rows)


def _numeric_columns(rows: list[list[Piece]]) -> list[bool]:
    columns = zip(*rows, strict=True)
    return [is_numeric(str(Line(cell)).rstrip("*") for cell in column) for column in columns]
