"""Which records name which, so that every link also leads back."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, get_args

from manyfolk.content import Content, remembered
from manyfolk.content.fields import Part, Refers, Word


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


@remembered
def _index(content: Content) -> dict[tuple[str, str], list[Mention]]:
    index = defaultdict(list)
    bare = {"stats": content.stat_named, "flags": content.flag_named}

    def visit(kind: str, full_id: str, part: Part) -> None:
        named = kinds_named(type(part))
        for field in sorted(part.model_fields_set):
            value = getattr(part, field)
            many = value if isinstance(value, tuple | dict) else (value,)
            for name in many if field in named and value else ():
                for among in named[field]:
                    target = bare[among][name].id if among in bare else name  # type: ignore[index]
                    if target in content.of_kind(among):
                        index[among, target].append(Mention(kind, full_id, part, field))
            for inner in many.values() if isinstance(many, dict) else many:
                if isinstance(inner, Part):
                    visit(kind, full_id, inner)

    for kind, record in content.records():
        visit(kind, record.id, record)
    return index


def mentions(content: Content, kind: str, full_id: str) -> list[Mention]:
    return _index(content).get((kind, full_id), [])
