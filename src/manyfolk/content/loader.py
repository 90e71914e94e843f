"""From folders to `Content`, or to every fault in them."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from manyfolk.content.cache import cached
from manyfolk.content.catalogue import KINDS, Content, Pack, Records
from manyfolk.content.crosscheck import cross_faults
from manyfolk.content.drafts import RULEBOOK, Draft, Drafts, finished
from manyfolk.content.feeds import stats_fed
from manyfolk.content.folders import SEEN_BY_ALL, find_packs, read_files, unread_files
from manyfolk.content.messages import fault_of
from manyfolk.content.names import Names
from manyfolk.errors import Fault, FaultsError

Folder = str | PathLike[str]


def load(*folders: Folder) -> Content:
    """The bundled packs, then those in the folders given. Raises `FaultsError` if any is wrong."""
    return _load(folders) if folders else _bundled()


def check(*folders: Folder) -> list[Fault]:
    """Every fault and warning in the packs in these folders."""
    # A warning fails its record, which hides that record from the cross-checks; so look twice.
    content, errors = _read(folders, warn=False)
    warnings = {each for each in _read(folders, warn=True)[1] if each.severity == "warning"}
    unread = {each for pack in content.packs for each in unread_files(pack)}
    return sorted({*errors, *warnings, *unread})


@cache
def _bundled() -> Content:
    with _no_collection():
        return cached(lambda: _load(()))


def _load(folders: Iterable[Folder]) -> Content:
    content, faults = _read(folders, warn=False)
    if faults:
        raise FaultsError(faults)
    return content.model_copy(update={"stats_fed": stats_fed(content)})


@contextmanager
def _no_collection() -> Iterator[None]:
    """Loading makes many objects and frees few, so collecting meanwhile only wastes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_no_collection()
def _read(folders: Iterable[Folder], warn: bool) -> tuple[Content, list[Fault]]:
    faults: list[Fault] = []
    packs = find_packs([Path(each) for each in folders], faults)
    names = Names({pack.id: _seen_by(pack, packs) for pack in packs}, warn)
    drafts = Drafts(names, faults)
    for pack in packs:
        # Without a pack that it requires, a pack's sound records would seem to be at fault.
        if all(other in names.sees for other in pack.requires):
            for file in read_files(pack, faults):
                drafts.gather(pack, file)
    real = drafts.merge_all()

    records: dict[str, Any] = {kind: {} for kind in KINDS}
    for pack in packs:
        names.pack = pack.id
        checked = _validate([draft for draft in real if draft.pack == pack.id], names, faults)
        for kind in KINDS:
            records[kind] |= getattr(checked, kind)
        records["rulebook"] = records.get("rulebook") or checked.rulebook
    history = {
        (draft.kind, draft.id): tuple(dict.fromkeys(layer.pack for layer in draft.layers))
        for draft in real
    }
    content = Content.model_construct(
        packs=tuple(packs), history=history, variables_read=names.variables_read, **records
    )
    for (kind, full_id, path), message in cross_faults(content):
        layer, written = drafts.all[kind, full_id].locate(path)
        faults.append(layer.fault(written, message))
    return content, faults


def _seen_by(pack: Pack, packs: list[Pack]) -> list[str]:
    wanted = {*SEEN_BY_ALL, *pack.requires} - {pack.id}
    return [each.id for each in packs if each.id in wanted]


def _validate(drafts: list[Draft], names: Names, faults: list[Fault]) -> Records:
    """The records that are sound. The others become faults."""
    data: dict[str, Any] = {}
    for draft in drafts:
        if draft.kind == "rulebook":
            data[draft.kind] = finished(draft)
        else:
            data.setdefault(draft.kind, {})[draft.id] = finished(draft)
    try:
        return Records.model_validate(data, context=names)
    except ValidationError as invalid:
        sound = {(draft.kind, draft.id): draft for draft in drafts}
        by_id = dict(sound)
        for error in invalid.errors(include_url=False):
            kind, *place = error["loc"]
            key = str(kind), RULEBOOK if kind == "rulebook" else str(place.pop(0))
            sound.pop(key, None)
            # What an orphan lacks would have come from the parent, which is already reported.
            orphan = any(each.lost_parent for each in by_id[key].family)
            if not (orphan and error["type"] == "missing"):
                faults.append(fault_of(by_id[key], tuple(place), error, names))
        return _validate(list(sound.values()), names, faults)
