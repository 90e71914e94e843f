"""JSON Schema for a pack's files, as they are written rather than as they are loaded."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from manyfolk.codex.declarations import field_docs, kind_models, models
from manyfolk.content.catalogue import Records
from manyfolk.content.folders import FORMAT, ID

Json = dict[str, Any]

_NAMES = {"type": "array", "items": {"type": "string"}}
_REMOVE = {**_NAMES, "description": "Keys to take out of the table that this one changes."}
_INHERITANCE = {
    "extends": {"type": "string", "description": "A record of this kind to start from."},
    "abstract": {"type": "boolean", "description": "It is only a parent, and not in the game."},
}
_MANIFEST = {
    "id": {"type": "string", "pattern": f"^{ID.pattern}$", "description": "In pack.toml."},
    "format": {"const": FORMAT, "description": "In pack.toml."},
    "requires": {**_NAMES, "description": "In pack.toml: the packs whose records it names."},
    "text": {"type": "string", "description": "In pack.toml: what the pack adds."},
}


class _Plain(GenerateJsonSchema):
    def default_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])  # TOML has no null

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def pack_schema() -> Json:
    schema = Records.model_json_schema(schema_generator=_Plain)
    tables = schema["$defs"]
    for model in models():
        docs, keys = field_docs(model), tables[model.__name__]["properties"]
        for name, info in model.model_fields.items():
            if name in docs:
                keys[info.alias or name]["description"] = docs[name]
    _allow_merging(schema, tables, set())
    for model in kind_models().values():
        keys = tables[model.__name__]["properties"]
        del keys["id"]
        keys |= _INHERITANCE
    del schema["properties"]["remove"]
    schema["properties"] |= _MANIFEST
    about = {"title": "A file of a Manyfolk pack", "description": "Records, or pack.toml."}
    return {"$schema": _Plain.schema_dialect, **schema, **about}


def _allow_merging(node: Json, tables: Json, seen: set[str]) -> None:
    """A parent or a patch may supply any key, and edit any list. What is in a list stays whole."""
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        if name not in seen:
            seen.add(name)
            _allow_merging(tables[name], tables, seen)
    elif node.get("type") == "array":
        whole = {key: node.pop(key) for key in list(node) if key != "description"}
        keys = {
            "add": {"type": "array", "items": whole.get("items", {})},
            "remove": {"type": "array"},
        }
        node["anyOf"] = [
            whole,
            {"type": "object", "properties": keys, "additionalProperties": False},
        ]
    elif node.get("type") == "object":
        node.pop("required", None)
        if names := node.pop("propertyNames", None):
            node["propertyNames"] = {"anyOf": [names, {"const": "remove"}]}
        for inner in (*node.get("properties", {}).values(), node.get("additionalProperties")):
            if isinstance(inner, dict):
                _allow_merging(inner, tables, seen)
        node.setdefault("properties", {})["remove"] = _REMOVE
