"""Turning the validator's complaints into faults that a modder can act on."""

from dataclasses import replace
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from manyfolk.content import slips
from manyfolk.content.catalogue import Records
from manyfolk.content.drafts import Draft
from manyfolk.content.folders import BUNDLED_ORDER
from manyfolk.content.lines import KeyPath
from manyfolk.content.names import Names
from manyfolk.content.traits import Trait
from manyfolk.errors import Fault, did_you_mean

_A_TRAIT = "under a heading that ends in .traits.any-name"
_WANTED = {
    "tuple_type": "a list in square brackets",
    "model_type": "a table",
    "model_attributes_type": "a table",
    "int_type": "a whole number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


def fault_of(draft: Draft, place: KeyPath, error: ErrorDetails, names: Names) -> Fault:
    path = _in_data(draft.data, place)
    if error["type"] == "union_tag_invalid":
        path = (*path, "do")
    layer, written = draft.locate(path)
    if error["type"] == "missing" and layer.pack != draft.pack and draft.parent:
        # An abstract parent in another pack may leave a key for its children to give.
        layer, written = draft.layers[0], ()
    key = next((each for each in reversed(path) if isinstance(each, str)), "")
    if error["type"] == "missing" and isinstance(place[-1], str):
        message = _lacking(draft, path, place[-1], names)
    else:
        message = _message(draft, place, key, error)
    fault = layer.fault(written, message)
    return replace(fault, severity="warning") if error["type"] == "warning" else fault


def _in_data(data: Any, place: KeyPath) -> KeyPath:
    """The validator's path, without the steps that name a branch of a union."""
    path: KeyPath = ()
    branch = None
    for key in place:
        if key == branch:
            branch = None
        elif (isinstance(data, dict) and key in data) or (
            isinstance(data, list) and isinstance(key, int) and key < len(data)
        ):
            data, path = data[key], (*path, key)  # type: ignore[index]
            branch = data.get("do") if isinstance(data, dict) else None
    return path


def _lacking(draft: Draft, path: KeyPath, key: str, names: Names) -> str:
    bare = draft.id.partition(":")[2]
    if path and (effect := _effect_at(draft.data, path)):
        return f"the effect '{effect}' needs '{key}'"
    if path:
        return f"'{'.'.join(each for each in path if isinstance(each, str))}' needs '{key}'"
    others = (f"{pack}:{bare}" for pack in names.sees if pack != draft.pack)
    twin = next((each for each in others if each in names.ids[draft.kind]), None)
    patch = f'; to change the one that exists, write [{draft.kind}."{twin}"]'
    return f"'{draft.id}' needs '{key}'{patch if twin else ''}"


def _effect_at(data: Any, path: KeyPath) -> object:
    for key in path:
        data = data[key]
    return data.get("do") if isinstance(data, dict) else None


def _unknown(draft: Draft, place: KeyPath, key: str) -> str:
    kind, bare = draft.kind, draft.id.partition(":")[2]
    keys = _keys_at(kind, place)
    if key == "abstract" and not place:
        return "abstract: expected true or false"
    if kind == "rulebook" and not place:
        for inner in keys:
            if key in _keys_at(kind, (inner,)):
                return f"unknown key '{key}'; it goes under [rulebook.{inner}]"
    elif "traits" in keys and key in Trait.model_fields:
        return f"unknown key '{key}'; it goes in a trait, {_A_TRAIT}"
    elif place[-2:-1] == ("traits",) and place[-1] in ("stats", "resists"):
        return f"unknown key '{key}'; a trait needs a key, as in traits.any-name.{place[-1]}"
    elif not place and bare in BUNDLED_ORDER and isinstance(draft.data.get(key), dict):
        return f"""unknown key '{key}'; a patch is headed [{kind}."{bare}:{key}"]"""
    return f"unknown key '{key}'{slips.in_key(key, keys)}"


def _message(draft: Draft, place: KeyPath, key: str, error: ErrorDetails) -> str:
    context, given = error.get("ctx", {}), error["input"]
    match error["type"]:
        case "extra_forbidden":
            return _unknown(draft, place[:-1], key)
        case "union_tag_not_found":
            return """an effect needs 'do', as in { do = "heal", amount = "2d8" }"""
        case "union_tag_invalid":
            hint = did_you_mean(context["tag"], _quoted(context["expected_tags"]))
            return f"there is no effect '{context['tag']}'{hint}"
        case "literal_error":
            hint = did_you_mean(str(given), _quoted(context["expected"]))
            where = "" if key == given else f"{key}: "
            return f"{where}'{given}' is not allowed{hint or '; use ' + context['expected']}"
        case "value_error":
            why = str(context["error"])
            return why if why.startswith(f"'{key}' ") else f"{key}: {why}"
        case "greater_than_equal":
            return f"{key}: the least is {context['ge']:,}"
        case "less_than_equal":
            return f"{key}: the most is {context['le']:,}"
        case "too_short":
            return f"{key}: the list may not be empty"
        case "too_long":
            return f"{key}: the list holds at most {context['max_length']}"
        case "string_too_long":
            return f"{key}: a text has at most {context['max_length']:,} characters"
        case "missing":
            return f"{key}: expected a pair, such as [1, 5]"
        case "int_type" if isinstance(given, str) and given.lstrip("+-").isdecimal():
            return f"{key}: expected a whole number, without quotes"
        case "model_type" if place[-2:-1] == ("traits",):
            return f"{key}: each trait has a key of its own; put this {_A_TRAIT}"
        case "tuple_type" if isinstance(given, dict) and all(
            isinstance(it, list) for it in given.values()
        ):
            return f"{key}: expected a list in square brackets, or 'add' and 'remove' to edit one"
        case "model_type" | "model_attributes_type" if isinstance(place[-1], int):
            first = _keys_at(draft.kind, place)[0] if error["type"] == "model_type" else "do"
            return f"{key}: expected a table for each entry, such as {{ {first} = ... }}"
        case "dict_type":
            return f"{key}: expected a table, such as {{ name = value }}"
        case "recursion_loop":
            return f"{key}: nested too deeply"
        case kind if kind in _WANTED:
            return f"{key}: expected {_WANTED[kind]}"
    return f"{key}: {error['msg'][0].lower()}{error['msg'][1:]}"


def _quoted(listing: str) -> list[str]:
    return listing.split("'")[1::2]


def _keys_at(kind: str, place: KeyPath) -> list[str]:
    """The keys that the table at a place may have."""
    models = _models(Records.model_fields[kind].annotation)
    for key in place:
        if tagged := [m for m in models if len(models) > 1 and (key,) == _tag(m)]:
            models = tagged
        elif len(models) == 1 and key in models[0].model_fields:
            models[0].model_rebuild()
            models = _models(models[0].model_fields[str(key)].annotation) or models
    keys = [info.alias or key for model in models for key, info in model.model_fields.items()]
    return [key for key in keys if key != "id"] + ([] if place else ["extends", "abstract"])


def _tag(model: type[BaseModel]) -> tuple[str, ...]:
    return get_args(model.model_fields["do"].annotation) if "do" in model.model_fields else ()


def _models(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for each in get_args(annotation) for model in _models(each)]
