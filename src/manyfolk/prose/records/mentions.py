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
def _nesting(model: type[Part]) -> list[str]:
    """The fields that hold further parts."""

    def is_part(mark: Any) -> bool:
        return isinstance(mark, ForwardRef) or (isinstance(mark, type) and issubclass(mark, Part))

    fields = model.model_fields.items()
    return [name for name, info in fields if any(map(is_part, marks(info.annotation)))]


@remembered
def _parts(content: Content) -> list[tuple[str, str, Part]]:
    """Every record and every part inside one, each after that record's kind and id."""
    found = []

    def visit(kind: str, full_id: str, part: Part) -> None:
        found.append((kind, full_id, part))
        for field in _nesting(type(part)):
            if value := getattr(part, field):
                many = value.values() if isinstance(value, dict) else value
                for inner in many if isinstance(value, dict | tuple) else (value,):
                    visit(kind, full_id, inner)

    for kind, record in content.records():
        visit(kind, record.id, record)
    return found


@remembered
def _index(content: Content, named: str) -> dict[str, list[Mention]]:
    """By id, or for stats and flags by word, the mentions of one kind."""
    parts = _parts(content)
    naming = {
        model: [field for field, kinds in kinds_named(model).items() if named in kinds]
        for model in {type(part) for _, _, part in parts}
    }
    index = defaultdict(list)
    for kind, full_id, part in parts:
        for field in naming[type(part)]:
            value = getattr(part, field) or ()
            for name in (value,) if isinstance(value, str) else value:
                index[name].append(Mention(kind, full_id, part, field))
    return index


def mentions(content: Content, kind: str, full_id: str) -> list[Mention]:
    return _index(content, kind).get(word(full_id) if kind in ("stats", "flags") else full_id, [])
