"""Writing the site: plain files that work from a disk, with no network."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from manyfolk.codex import press
from manyfolk.codex.charts import figures_for
from manyfolk.codex.comparisons import comparison_pages, kind_page
from manyfolk.codex.mechanics import mechanics_pages, stat_rules
from manyfolk.codex.page import Page, links_in, path_of
from manyfolk.content import KINDS, Content
from manyfolk.content.traits import StatRecord
from manyfolk.errors import ManyfolkError
from manyfolk.lab.jobs import Runner
from manyfolk.prose.records import entry
from manyfolk.prose.records.backlinks import by_kind
from manyfolk.prose.records.sayings import noun
from manyfolk.prose.records.voice import Voice, title
from manyfolk.prose.safe import plain

Key = tuple[str, str]  # a kind and an id

_STATIC = Path(__file__).parent / "static"
_MARK = '<meta name="generator" content="manyfolk codex">'
_MAIN_KINDS = KINDS[: KINDS.index("skills") + 1]
_BATCH = 4  # records sent to a worker at once: few, since a class takes as long as 100 others


class _Article(NamedTuple):
    """A record's page, before it is known what links to it."""

    title: str
    html: Markup
    leads_to: set[Key]


def write_site(content: Content, folder: Path) -> int:
    """Fill a folder that is new, empty or an earlier codex. Gives the number of pages."""
    index = folder / "index.html"
    if folder.exists() and any(folder.iterdir()) and not _is_ours(index):
        raise ManyfolkError(f"{folder} holds other files; name a new or empty folder")
    files = dict(_files(content))
    for stale in folder.glob("*/*.html"):
        if stale.relative_to(folder).as_posix() not in files and _is_ours(stale):
            stale.unlink()
    for inner in {name.rpartition("/")[0] for name in files}:
        (folder / inner).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(plain(text).encode(errors="replace"))
    return sum(name.endswith(".html") for name in files)


def _is_ours(page: Path) -> bool:
    return page.is_file() and _MARK.encode() in page.read_bytes()


def _files(content: Content) -> Iterator[tuple[str, str]]:
    lists = {kind: kind_page(content, kind) for kind in KINDS if content.of_kind(kind)}
    menu = {
        "Browse": [page for kind, page in lists.items() if kind in _MAIN_KINDS],
        "Compare": [*comparison_pages(content)],
        "Mechanics": [*mechanics_pages(content)],
        "More": [page for kind, page in lists.items() if kind not in _MAIN_KINDS],
    }
    guides = [page for pages in menu.values() for page in pages]
    home, nav = press.home(content, menu), press.navigation(menu, root="")
    yield "index.html", press.frame("The Manyfolk codex", home, nav, root="")
    for page in guides:
        nav = press.navigation(menu, here=page.path)
        yield page.path, press.frame(page.entry.title, press.article(page), nav)
    yield from _record_pages(content, press.navigation(menu))
    yield "names.js", _search_index(content, guides)
    for file in sorted(_STATIC.iterdir()):
        yield file.name, file.read_text(encoding="utf-8")


def _record_pages(content: Content, nav: Markup) -> Iterator[tuple[str, str]]:
    keys = [(kind, record.id) for kind, record in content.records()]
    written = Runner().run(_article, content, keys, _BATCH)
    if written.interrupted:
        raise KeyboardInterrupt
    articles = dict(zip(keys, written.results, strict=True))
    voice, unreturned = Voice(content), _one_way_links(articles)
    for key, article in articles.items():
        others = by_kind(voice, unreturned[key])
        yield path_of(*key), press.frame(article.title, article.html, nav, others=others)


def _article(content: Content, key: Key) -> _Article:
    kind, full_id = key
    record = content.of_kind(kind)[full_id]
    extras = figures_for(content, record)
    if isinstance(record, StatRecord):
        extras += stat_rules(Voice(content), record)
    page = Page(path_of(*key), entry(content, record), extras)
    leads_to = {(link.kind, link.id) for link in links_in(page.entry)}
    return _Article(page.entry.title, press.article(page, kind), leads_to)


def _search_index(content: Content, guides: list[Page]) -> str:
    names = [[page.entry.title, "page", page.path, ""] for page in guides] + [
        [title(content, kind, it.id), noun(kind), path_of(kind, it.id), " ".join(it.aka)]
        for kind, it in content.records()
    ]
    return f"const NAMES = {json.dumps(names, separators=(',', ':'))};\n"


def _one_way_links(articles: dict[Key, _Article]) -> dict[Key, list[Key]]:
    """For each record, those that link to it and that its own entry does not lead back to."""
    unreturned = defaultdict(list)
    for source, article in articles.items():
        for target in article.leads_to - {source}:
            if source not in articles[target].leads_to:
                unreturned[target].append(source)
    return unreturned
