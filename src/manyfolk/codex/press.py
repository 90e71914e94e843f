"""Filling in the templates."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from manyfolk.codex import markup
from manyfolk.codex.page import Page
from manyfolk.content import Content
from manyfolk.prose.document import Facts
from manyfolk.prose.records.voice import Voice

Menu = dict[str, list[Page]]

_TEMPLATES = Environment(
    loader=PackageLoader("manyfolk.codex"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "line": lambda piece, root: Markup(markup.line(piece, root)),
    "blocks": lambda blocks: Markup("\n".join(map(markup.block, blocks))),
}


def home(content: Content, menu: Menu) -> Markup:
    return _fill("home", content=content, voice=Voice(content), menu=menu)


def article(page: Page, kind: str = "") -> Markup:
    """A page's own part. That of a record leads up to the list of its `kind`."""
    return _fill("article", page=page, kind=kind)


def navigation(menu: Menu, root: str = "../", here: str = "") -> Markup:
    return _fill("menu", menu=menu, root=root, here=here)


def frame(
    title: str, main: Markup, nav: Markup, root: str = "../", others: Facts | None = None
) -> str:
    """A whole page. `others` are the records that link to it and that it does not link to."""
    return str(_fill("frame", title=title, main=main, nav=nav, root=root, others=others))


def _fill(template: str, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))
