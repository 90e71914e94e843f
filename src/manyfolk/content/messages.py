"""Turning the validator's complaints into faults that a modder can act on."""

from dataclasses import replace
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from manyfolk.content.catalogue import Records
from manyfolk.content.drafts import Draft
from manyfolk.content.lines import KeyPath
from manyfolk.errors import Fault, did_you_mean

_WANTED = {
    "tuple_type": "a list in square brackets",
    "dict_type": "a table",
    "model_type": "a table",
    "model_attributes_type": "a table",
    "int_type": "a whole number, without quotes",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


def fault_of(draft: Draft, place: KeyPath, error: ErrorDetails) -> Fault:
    path = _in_data(draft.data, place)
    if error["type"] == "union_tag_invalid":
        path = (*path, "do")
    layer, written = draft.locate(path)
    key = next((each for each in reversed(path) if isinstance(each, str)), "")
    fault = layer.fault(written, _message(draft, place, key, error))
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


def _message(draft: Draft, place: KeyPath, key: str, error: ErrorDetails) -> str:
    context, given = error.get("ctx", {}), error["input"]
    match error["type"]:
        case "extra_forbidden":
            return f"unknown key '{key}'{did_you_mean(key, _keys_at(draft.kind, place[:-1]))}"
        case "missing" if isinstance(place[-1], str):
            return f"'{key or draft.id}' needs '{place[-1]}'"
        case "union_tag_not_found":
            return "an effect needs 'do'"
        case "union_tag_invalid":
            hint = did_you_mean(context["tag"], _quoted(context["expected_tags"]))
            return f"there is no effect '{context['tag']}'{hint}"
        case "literal_error":
            hint = did_you_mean(str(given), _quoted(context["expected"]))
            return f"{key}: '{given}' is not allowed{hint or '; use ' + context['expected']}"
        case "value_error":
            return f"{key}: {context['error']}"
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
