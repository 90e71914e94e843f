"""The modding reference, as Markdown, from the schemas and from the packs' own declarations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from manyfolk.codex.declarations import about, field_docs, kind_models, models, parts_in
from manyfolk.content import Content
from manyfolk.content.effects import BaseEffect
from manyfolk.content.fields import Holds, Part, Record, Refers, Word
from manyfolk.content.rulebook import Rulebook
from manyfolk.content.shares import Share
from manyfolk.content.variables import ITEM_FIGURES, MONSTER_FIGURES, TIER_NAMES, TIERS, word
from manyfolk.content.words import BLOW_TAGS, MOMENTS, Colour, Flag, Stat, words_of

_TIER_TEXTS = (
    "No variables but those named with the key.",
    "What is known before any trait is folded.",
    "Also every [stat](#stats) and [flag](#flags), and these.",
    "Also what changes from turn to turn.",
    "Also `target.` before any live variable, for the other creature's.",
    "Also these.",
)
_TIERS = dict(zip(TIER_NAMES, _TIER_TEXTS, strict=True))
_PLAIN = {int: "number", bool: "true or false", str: "text", Share: "fraction"}
_WORDS = {"stats": "[stat](#stats)", "flags": "[flag](#flags)", "tags": "tag", "new tags": "tag"}


def reference(content: Content) -> str:
    return "\n\n".join(_blocks(content)) + "\n"


def _blocks(content: Content) -> Iterator[str]:
    yield "# Modding reference"
    yield (
        "Every key that a pack may hold. [Modding](modding.md) explains the format. "
        "This page is the output of `manyfolk pack reference`; do not edit it."
    )
    chapters = ("Records", "Parts", "Effects", "Rulebook", "Variables", "Words", "Stats", "Flags")
    yield " | ".join(f"[{each}](#{each.lower()})" for each in chapters)
    yield "## Records"
    yield "Each is a table headed `[KIND.its-id]`. All may have `extends`, `abstract` and these."
    yield _keys(Record, but=("id",))
    for model in kind_models().values():
        yield from _model(model, but=Record.model_fields)
    effects = [model for model in models() if issubclass(model, BaseEffect)]
    book: list[type[Part]] = [Rulebook, *_rulebook_parts()]
    yield "## Parts"
    for model in models():
        if not issubclass(model, Record | BaseEffect) and model not in book:
            yield from _model(model)
    yield "## Effects"
    yield 'Each is a table such as `{ do = "heal", amount = "2d8" }`. All may have these.'
    yield _keys(BaseEffect)
    for model in effects:
        yield from _model(model, but=("do", *BaseEffect.model_fields))
    yield "## Rulebook"
    yield about(Rulebook)
    yield _keys(Rulebook)
    for model in book[1:]:
        yield from _model(model)
    yield from _variables()
    yield from _words()
    yield from _declared(content)


def _rulebook_parts() -> dict[type[Part], str]:
    fields = Rulebook.model_fields.items()
    return {m: name for name, it in fields for m in parts_in(it.annotation) if m is it.annotation}


def _title(model: type[Part]) -> str:
    for kind, each in kind_models().items():
        if each is model:
            return f"[{kind}.id]"
    if issubclass(model, BaseEffect):
        return f"do = {get_args(model.model_fields['do'].annotation)[0]}"
    if model in _rulebook_parts():
        return f"[rulebook.{_rulebook_parts()[model]}]"
    return re.sub("(?<=.)(?=[A-Z])", " ", model.__name__).lower()


def _link(model: type[Part], text: str = "") -> str:
    anchor = re.sub(r"[^\w -]", "", _title(model)).replace(" ", "-")
    return f"[{text or _title(model).strip('[]')}](#{anchor})"


def _model(model: type[Part], but: Iterable[str] = ()) -> Iterator[str]:
    yield f"### `{_title(model)}`"
    yield from filter(None, (about(model), _keys(model, but)))


def _keys(model: type[Part], but: Iterable[str] = ()) -> str:
    model.model_rebuild()
    docs = field_docs(model)
    rows = [
        (
            f"`{it.alias or name}`",
            _holds(it.annotation, it.metadata),
            _default(name, it),
            docs.get(name, ""),
        )
        for name, it in model.model_fields.items()
        if name not in but
    ]
    return _table(("Key", "Holds", "Default", "Meaning"), rows)


def _default(name: str, info: FieldInfo) -> str:
    if info.is_required():
        return "" if name == "name" else "required"
    if info.default_factory or info.default in (None, (), ""):
        return ""
    shown = list(info.default) if isinstance(info.default, tuple) else info.default
    return f"`{str(shown).lower() if isinstance(shown, bool) else shown}`"


def _holds(annotation: Any, marks: Sequence[Any] = ()) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if marked := next(filter(None, map(_marked, marks)), None):
        return marked
    if origin is Annotated:
        return _holds(arguments[0], arguments[1:])
    if annotation == Colour:
        return "[colour](#words)"
    if origin is Literal:
        moment = arguments == tuple(MOMENTS)
        return "[moment](#words)" if moment else ", ".join(f"`{each}`" for each in arguments)
    if origin is tuple:
        return f"{'list' if ... in arguments else 'pair'} of {_holds(arguments[0])}"
    if origin is dict:
        return f"table from {_holds(arguments[0])} to {_holds(arguments[1])}"
    if origin in (Union, UnionType):
        if any(issubclass(each, BaseEffect) for each in parts_in(annotation)):
            return "[effect](#effects)"
        if arguments == (Share, str):
            return "fraction, `resistant`, `immune` or `vulnerable`"
        return " or ".join(_holds(each) for each in arguments if each is not NoneType)
    return _PLAIN.get(annotation) or _link(annotation)


def _marked(mark: Any) -> str | None:
    if isinstance(mark, Holds):
        extra = "".join(f", `{each}`" for each in mark.extra)
        return (
            f"{'roll' if mark.dice else 'formula'} ([{list(_TIERS)[mark.tier]}](#variables){extra})"
        )
    if isinstance(mark, Refers):
        return "id in " + " or ".join(_link(kind_models()[kind], kind) for kind in mark.kinds)
    return _WORDS[mark.kind] if isinstance(mark, Word) else None


def _variables() -> Iterator[str]:
    yield "## Variables"
    yield (
        "Each key above names the tier that it may read, and each tier includes those before it. "
        "A *roll* may hold dice and a *formula* may not. "
        "A name that ends in a dot is followed by an id or a tag."
    )
    for (tier, text), names in zip(_TIERS.items(), TIERS, strict=True):
        yield f"**{tier}.** {text}"
        if names:
            yield _table(("Variable", "Meaning"), [(f"`{k}`", v) for k, v in names.items()])
    yield f"Figures of `monster.`: {_codes(MONSTER_FIGURES)}."
    yield f"Figures of `item.` and `missile.`: {_codes(ITEM_FIGURES)}."


def _words() -> Iterator[str]:
    yield "## Words"
    yield _table(("Moment", "When"), [(f"`{name}`", text) for name, text in MOMENTS.items()])
    yield f"Colours: {_codes(get_args(Colour))}."
    yield f"Tags that the engine gives to blows: {_codes(BLOW_TAGS)}."


def _declared(content: Content) -> Iterator[str]:
    def marked(full_id: str, coded: type[Stat | Flag]) -> str:
        return f"`{word(full_id)}`" + " *" * (word(full_id) in words_of(coded).values())

    yield "## Stats"
    yield "The engine reads those with a star. The rest matter through formulas."
    stats = [
        (marked(it.id, Stat), it.pack, it.fold, f"{it.name}. {it.text}".strip())
        for it in content.stats.values()
    ]
    yield _table(("Stat", "Pack", "Fold", "Meaning"), stats)
    yield "## Flags"
    flags = [
        (marked(it.id, Flag), it.pack, f"{it.name}. {it.text}".strip())
        for it in content.flags.values()
    ]
    yield _table(("Flag", "Pack", "The creature..."), flags)


def _codes(words: Iterable[str]) -> str:
    return ", ".join(f"`{each}`" for each in words)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows) if rows else ()
    cells = ((cell.replace("|", r"\|").replace("<", "&lt;") for cell in line) for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
