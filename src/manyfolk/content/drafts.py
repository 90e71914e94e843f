"""Records as they were written: gathered from files, then merged with parents and patches."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from manyfolk.content import slips
from manyfolk.content.catalogue import KINDS, Pack
from manyfolk.content.folders import ID, ID_RULE, File
from manyfolk.content.lines import KeyPath
from manyfolk.content.merging import merge, signed
from manyfolk.content.names import Names
from manyfolk.content.variables import word
from manyfolk.errors import Fault

RULEBOOK = "core:rulebook"
MAX_ANCESTORS = 20
_NOT_INHERITED = ("name", "aka", "abstract")


@dataclass
class Layer:
    """One table in one file."""

    pack: str
    file: File
    path: KeyPath
    data: dict[str, Any]

    def fault(self, path: KeyPath, message: str) -> Fault:
        return self.file.fault((*self.path, *path), message)


@dataclass
class Draft:
    kind: str
    id: str
    layers: list[Layer]
    """Its definition, then its patches."""
    parent: "Draft | None" = None
    data: dict[str, Any] = field(default_factory=dict)
    merged: bool = False
    lost_parent: bool = False
    """Its `extends` is at fault."""

    @property
    def pack(self) -> str:
        return self.layers[0].pack

    @property
    def family(self) -> list["Draft"]:
        return [self, *self.parent.family] if self.parent else [self]

    @property
    def legacy(self) -> dict[str, Any]:
        """What a child starts from."""
        return {key: value for key, value in self.data.items() if key not in _NOT_INHERITED}

    @cached_property
    def signed_legacy(self) -> dict[str, Any]:
        """For children in other packs, who share the one copy."""
        return dict(signed(self.legacy, self.pack))

    def locate(self, path: KeyPath) -> tuple[Layer, KeyPath]:
        """The layer that wrote the value at a path of the merged record, and its path there."""
        best = self.layers[0], path[:0]
        for layer in (each for draft in self.family for each in reversed(draft.layers)):
            written, depth = _follow(layer.data, self.data, path)
            if depth == len(path):
                return layer, written
            if depth > len(best[1]):
                best = layer, written
        return best


def _follow(written: Any, merged: Any, path: KeyPath) -> tuple[KeyPath, int]:
    """Walk a merged record and one layer together, for as long as the layer has the value."""
    walked: KeyPath = ()
    for depth, key in enumerate(path):
        if isinstance(merged, list) and isinstance(key, int):
            if isinstance(written, dict):
                written, walked = written.get("add", []), (*walked, "add")
            if not isinstance(written, list) or merged[key] not in written:
                return walked, depth
            at = key if written[key : key + 1] == [merged[key]] else written.index(merged[key])
            written, merged, walked = written[at], merged[key], (*walked, at)
        elif isinstance(written, dict) and isinstance(merged, dict) and key in written:
            written, merged, walked = written[key], merged.get(key), (*walked, key)
        else:
            return walked, depth
    return walked, len(path)


class Drafts:
    def __init__(self, names: Names, faults: list[Fault]) -> None:
        self.names, self.faults = names, faults
        self.all: dict[tuple[str, str], Draft] = {}

    def gather(self, pack: Pack, file: File) -> None:
        for kind, tables in file.data.items():
            if kind not in (*KINDS, "rulebook"):
                self.faults.append(file.fault((kind,), _why_no_kind(kind, file)))
            elif not isinstance(tables, dict):
                self.faults.append(file.fault((kind,), f"write each record as [{kind}.its-id]"))
            elif kind == "rulebook":
                draft = self.all.setdefault((kind, RULEBOOK), Draft(kind, RULEBOOK, []))
                draft.layers.append(Layer(pack.id, file, (kind,), tables))
            else:
                for key, data in tables.items():
                    self._gather_record(kind, key, Layer(pack.id, file, (kind, key), data))

    def _gather_record(self, kind: str, key: str, layer: Layer) -> None:
        full_id = f"{layer.pack}:{key}"
        try:
            if not isinstance(layer.data, dict):
                raise ValueError(f"write each record as [{kind}.its-id]")
            if "id" in layer.data:
                self._complain(layer, ("id",), "a record's id is its heading; drop 'id'")
            if ":" in key:
                self.all[kind, self.names.resolve((kind,), key, layer.pack)].layers.append(layer)
                return
            if not ID.fullmatch(key):
                raise ValueError(f"the id '{key}' {ID_RULE}")
            if twin := self.all.get((kind, full_id)):
                first = twin.layers[0].fault((), "")
                raise ValueError(f"'{key}' is already defined at {first.file}:{first.line}")
        except ValueError as error:
            self._complain(layer, (), str(error))
            return
        self.all[kind, full_id] = Draft(kind, full_id, [layer])
        self.names.add(kind, full_id, _texts(layer.data.get("aka")))

    def merge_all(self) -> list[Draft]:
        """The records that will exist, each with its final data."""
        for draft in self.all.values():
            self._merge(draft, ())
        real = []
        for draft in self.all.values():
            if draft.data.get("abstract") is True:
                del self.names.ids[draft.kind][draft.id]
            else:
                real.append(draft)
            self._note_tags(draft)
        return real

    def _merge(self, draft: Draft, waiting: tuple[str, ...]) -> None:
        if draft.merged:
            return
        definition, *patches = draft.layers
        data = self._apply(draft, definition, self._inherit(draft, (*waiting, draft.id)))
        for patch in patches:
            before, faults_before = data, len(self.faults)
            data = self._apply(draft, patch, data)
            if "extends" in patch.data:
                self._complain(patch, ("extends",), "a patch cannot change 'extends'")
            if data == before and len(self.faults) == faults_before:
                self._complain(patch, (), f"this patch changes nothing in {draft.id}")
        draft.data, draft.merged = data, True

    def _apply(self, draft: Draft, layer: Layer, data: dict[str, Any]) -> Any:
        own = {key: value for key, value in layer.data.items() if key != "extends"}
        if layer.pack != draft.pack:
            own = signed(own, layer.pack)
        return merge(data, own, partial(self._complain, layer))

    def _complain(self, layer: Layer, path: KeyPath, message: str) -> None:
        self.faults.append(layer.fault(path, message))

    def _inherit(self, draft: Draft, waiting: tuple[str, ...]) -> dict[str, Any]:
        layer = draft.layers[0]
        if "extends" not in layer.data:
            return {}
        try:
            if isinstance(layer.data["extends"], list | dict):
                raise ValueError("'extends' takes the id of one record, in quotes")
            name = str(layer.data["extends"])
            parent = self.all[draft.kind, self._parent_id(draft, name)]
            if parent.id in waiting:
                raise ValueError(f"'extends' forms a cycle: {' -> '.join((*waiting, parent.id))}")
            if len(waiting) > MAX_ANCESTORS or len(parent.family) > MAX_ANCESTORS:
                raise ValueError(f"a record has at most {MAX_ANCESTORS} ancestors")
        except ValueError as error:
            self._complain(layer, ("extends",), str(error))
            draft.lost_parent = True
            return {}
        self._merge(parent, waiting)
        draft.parent = parent
        return parent.legacy if parent.pack == draft.pack else parent.signed_legacy

    def _parent_id(self, draft: Draft, name: str) -> str:
        # A record that extends its own name means the one in a pack that it requires.
        ids = self.names.ids[draft.kind]
        others = [each for pack in self.names.sees[draft.pack] if (each := f"{pack}:{name}") in ids]
        if f"{draft.pack}:{name}" == draft.id and len(others) == 1:
            return ids[others[0]]
        return self.names.resolve((draft.kind,), name, draft.pack)

    def _note_tags(self, draft: Draft) -> None:
        for key in ("tags", "kin", "variants", "uses"):
            self.names.words["tags"].update(map(word, _texts(draft.data.get(key))))


def _why_no_kind(key: str, file: File) -> str:
    if key in ("id", "format", "requires"):
        return f"'{key}' goes in the pack.toml at the top of the pack's folder"
    match file.data[key]:
        case {} | [{}, *_]:
            return f"unknown kind of record '{key}'{slips.in_kind(key)}"
    return f"'{key}' needs a heading above it, such as [monsters.its-id]"


def _texts(value: object) -> list[str]:
    """The words in a list or the keys of a table. Anything wrong with them is reported later."""
    listed = value if isinstance(value, list | dict) else ()
    return [each for each in listed if isinstance(each, str)]


def finished(draft: Draft) -> dict[str, Any]:
    """A draft's data, with what the loader supplies and without what only the loader reads."""
    if draft.kind == "rulebook":
        return draft.data
    name = draft.id.partition(":")[2].replace("-", " ").replace("_", " ")
    data = {"name": name, **draft.data, "id": draft.id}
    if data.get("abstract") is False:
        del data["abstract"]
    if draft.parent and isinstance(tags := data.get("tags", []), list):
        inherited = (word(each.id) for each in draft.family[1:])
        data["tags"] = tags + [each for each in inherited if each not in tags]
    return data
