"""What the schemas say of their own fields."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from manyfolk.content.catalogue import KINDS, Records
from manyfolk.content.fields import Part
from manyfolk.prose.records.mentions import marks


def about(model: type[Part]) -> str:
    return " ".join((model.__doc__ or "").split())


def field_docs(model: type[Part]) -> dict[str, str]:
    """The docstring under each field. Read from source, so that no game pays for it at start."""
    owners = [each for each in reversed(model.__mro__) if issubclass(each, Part)]
    found = (_docs_in(each.__module__).get(each.__name__, {}) for each in owners)
    return {name: text for docs in found for name, text in docs.items()}


@cache
def _docs_in(module: str) -> dict[str, dict[str, str]]:
    docs: dict[str, dict[str, str]] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        docs.setdefault(node.name, {})[name] = " ".join(text.split())
    return docs


def parts_in(annotation: Any) -> list[type[Part]]:
    return [each for each in marks(annotation) if isinstance(each, type) and issubclass(each, Part)]


@cache
def models() -> list[type[Part]]:
    """Every kind of table that a pack can hold, from the outermost in."""
    found: list[type[Part]] = [Records]
    for model in found:
        model.model_rebuild()
        for info in model.model_fields.values():
            found += (each for each in parts_in(info.annotation) if each not in found)
    return found[1:]


def kind_models() -> dict[str, type[Part]]:
    return {kind: parts_in(Records.model_fields[kind].annotation)[0] for kind in KINDS}
