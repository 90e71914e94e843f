"""`dc import` from end to end: read a design, convert it, prove the pack, and write it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from manyfolk.content import Content, load
from manyfolk.dungeoncraft.convert.classes import Conversion
from manyfolk.dungeoncraft.convert.naming import new_id
from manyfolk.dungeoncraft.convert.pack_writer import MARK, pack_files
from manyfolk.dungeoncraft.design import read_design
from manyfolk.errors import Fault, FaultsError, ManyfolkError
from manyfolk.files import write_atomically
from manyfolk.rules.birth import admits


@dataclass(frozen=True)
class Imported:
    classes: list[str]
    """Their full ids."""
    species: str
    """One that the first class admits."""
    notes: Mapping[str, list[str]]
    errors: list[Fault]
    """The lines of the design that were lost or misread."""


def import_design(
    path: Path,
    folder: Path,
    realms: Mapping[str, str],
    packs: Sequence[Path] = (),
    *,
    overwrite: bool = False,
) -> Imported:
    """Write the pack, or raise `ManyfolkError` having written nothing.

    The kin and the items of `packs` count as ours, so the new pack requires them.
    """
    design, loaded = read_design(path), load(*packs)
    _check_folder(folder, overwrite)
    conversion = Conversion(design, loaded, realms)
    id = new_id(folder.resolve().name, [pack.id for pack in loaded.packs], "design")
    files = pack_files(conversion, id)
    content = _trial_load(files, packs)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_atomically(folder / name, text.encode())

    classes = [f"{id}:{name}" for name in conversion.classes]
    admitted = [
        each for each in content.species.values() if admits(each, content.classes[classes[0]])
    ]
    # The designer's own species if there is one, and otherwise the plainest.
    species = min(
        admitted, key=lambda each: (each.pack != id, len(each.aptitudes) + len(each.traits))
    )
    faults = (fault for database in design.databases.values() for fault in database.faults)
    errors = sorted(fault for fault in faults if fault.severity == "error")
    return Imported(classes, species.id, conversion.notes.listed(), errors)


def _check_folder(folder: Path, overwrite: bool) -> None:
    if folder.is_file():
        raise ManyfolkError(f"{folder} is a file; name a new folder for the pack")
    if not folder.exists() or not any(folder.iterdir()):
        return
    manifest = folder / "pack.toml"
    if not (manifest.is_file() and manifest.read_bytes().startswith(MARK.rstrip().encode())):
        raise ManyfolkError(f"{folder} holds other files; name a new folder for the pack")
    if not overwrite:
        raise ManyfolkError(f"{folder} holds an earlier import; --overwrite replaces it")


def _trial_load(files: Mapping[str, str], packs: Sequence[Path]) -> Content:
    with TemporaryDirectory() as trial:
        for name, text in files.items():
            Path(trial, name).write_bytes(text.encode())
        try:
            return load(*packs, trial)
        except FaultsError as error:
            reasons = "\n".join(dict.fromkeys(_with_record(each, files) for each in error.faults))
            raise ManyfolkError(f"the design is past what a pack can hold:\n{reasons}") from None


def _with_record(fault: Fault, files: Mapping[str, str]) -> str:
    """The designer never sees the trial's files, so a fault names its record instead of a line."""
    above = files.get(Path(fault.file).name, "").split("\n")[: fault.line]
    ids = re.findall(r"^\[\w+\.([\w-]+)", "\n".join(above), re.MULTILINE)
    return ": ".join([*ids[-1:], fault.message])
