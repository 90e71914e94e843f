"""Which records name which, so that every link also leads back."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, ForwardRef, NamedTuple, get_args

from manyfolk.content import Content, remembered
from manyfolk.content.fields import Part, Refers, Word
from manyfolk.content.variables import word


class Mention(NamedTuple):
    kind: str
    id: str
    """The record in which the name stands."""
    part: Part
    field: str


def marks(annotation: Any) -> Iterator[Any]:
    """Everything inside an annotation, but not inside the parts that it names."""
    yield annotation
    for each in get_args(annotation):
        yield from marks(each)


@cache
def kinds_named(model: type[Part]) -> dict[str, tuple[str, ...]]:
    """For each field that holds ids, the kinds that they may be of."""
    found: dict[str, tuple[str, ...]] = {}
    for name, info in model.model_fields.items():
        for mark in (*info.metadata, *marks(info.annotation)):
            if isinstance(mark, Refers):
                found.setdefault(name, mark.kinds)
            elif isinstance(mark, Word) and mark.kind in ("stats", "flags") and name != "bonuses":
                found.setdefault(name, (mark.kind,))
    return found


@cache
def _worth_reading(model: type[Part], kind: str) -> tuple[list[str], list[str]]:
    """The fields that name records of a kind, and those that hold further parts."""

    def is_part(mark: Any) -> bool:
        return isinstance(mark, ForwardRef) or (isinstance(mark, type) and issubclass(mark, Part))

    fields = model.model_fields.items()
    return (
        [name for name, kinds in kinds_named(model).items() if kind in kinds],
        [name for name, info in fields if any(map(is_part, marks(info.annotation)))],
    )


@remembered
def _index(content: Content, named: str) -> dict[str, list[Mention]]:
    """By id, or for stats and flags by word, the mentions of one kind."""
    index = defaultdict(list)

    def visit(kind: str, full_id: str, part: Part) -> None:
        naming, nesting = _worth_reading(type(part), named)
        values = vars(part)
        for field in naming:
            value = values[field] or ()
            for name in (value,) if isinstance(value, str) else value:
                index[name].append(Mention(kind, full_id, part, field))
        for field in nesting:
            if value := values[field]:
                many = value.values() if isinstance(value, dict) else value
                for inner in many if isinstance(value, dict | tuple) else (value,):
                    visit(kind, full_id, inner)

    for kind, record in content.records():
        visit(kind, record.id, record)
    return index


def mentions(content: Content, kind: str, full_id: str) -> list[Mention]:
    return _index(content, kind).get(word(full_id) if kind in ("stats", "flags") else full_id, [])
