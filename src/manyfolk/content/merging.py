"""The one rule by which `extends` and patches combine two tables."""

from collections.abc import Callable
from typing import Any

from manyfolk.content.lines import KeyPath
from manyfolk.content.names import Written
from manyfolk.errors import did_you_mean

Complain = Callable[[KeyPath, str], None]
_EDITS = {"add", "remove"}


def merge(under: Any, over: Any, complain: Complain, path: KeyPath = ()) -> Any:
    """Tables merge by key and other values replace. `add` and `remove` edit a list.

    In a table, `remove` lists keys to take out.
    """
    if not isinstance(over, dict):
        return over
    if over and over.keys() <= _EDITS and not isinstance(under, dict):
        return _edit_list(under if isinstance(under, list) else [], over, complain, path)
    merged = dict(under) if isinstance(under, dict) else {}
    for key, value in over.items():
        if key != "remove" or not isinstance(value, list):
            merged[key] = merge(merged.get(key), value, complain, (*path, key))
            continue
        for at, gone in enumerate(map(str, value)):
            if merged.pop(gone, None) is None:
                message = f"there is no '{gone}' to remove{did_you_mean(gone, merged)}"
                complain((*path, key, at), message)
    return merged


def _edit_list(old: list[Any], edits: dict[str, Any], complain: Complain, path: KeyPath) -> Any:
    if not all(isinstance(each, list) for each in edits.values()):
        complain(path, "'add' and 'remove' each take a list")
        return old
    kept = list(old)
    for at, gone in enumerate(edits.get("remove", [])):
        if not any(_is_meant(gone, each) for each in kept):
            hint = did_you_mean(str(gone), map(str, kept)) if isinstance(gone, str) else ""
            complain((*path, "remove", at), f"there is no {gone!r} to remove{hint}")
        kept = [each for each in kept if not _is_meant(gone, each)]
    return kept + [
        each for each in edits.get("add", []) if isinstance(each, dict) or each not in kept
    ]


def _is_meant(pattern: Any, entry: Any) -> bool:
    """To remove a table from a list, it is enough to give some of its keys."""
    if isinstance(pattern, dict) and isinstance(entry, dict):
        return all(entry.get(key) == value for key, value in pattern.items())
    return bool(pattern == entry)


def signed(value: Any, pack: str) -> Any:
    """A copy whose text remembers which pack wrote it."""
    if isinstance(value, dict):
        return {signed(key, pack): signed(each, pack) for key, each in value.items()}
    if isinstance(value, list):
        return [signed(each, pack) for each in value]
    if type(value) is str:
        value = Written(value)
        value.pack = pack
    return value
