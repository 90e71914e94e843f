"""Reading packs from their folders, and putting them in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from manyfolk.content import slips
from manyfolk.content.catalogue import KINDS, Pack
from manyfolk.content.lines import KeyPath, key_lines
from manyfolk.errors import Fault, ManyfolkError, did_you_mean

FORMAT = 1
MAX_FILE_BYTES = 5_000_000
BUNDLED = Path(__file__).parent.parent / "packs"
BUNDLED_ORDER = ("core", "angband", "nethack", "crawl", "zangband", "dungeoncraft", "depths")
SEEN_BY_ALL = BUNDLED_ORDER[:2]
ID = re.compile("[a-z0-9][a-z0-9_-]{0,63}")
ID_RULE = "must be up to 64 small letters, digits, hyphens and underscores"
_MANIFEST_KEYS = ("id", "format", "requires", "text")


@dataclass
class File:
    path: Path
    text: str
    data: dict[str, Any]

    @cached_property
    def lines(self) -> dict[KeyPath, int]:
        return key_lines(self.text)

    def known(self, path: KeyPath) -> KeyPath:
        """As much of a path as this file spells out."""
        while path and path not in self.lines:
            path = path[:-1]
        return path

    def fault(self, path: KeyPath, message: str) -> Fault:
        return Fault(str(self.path), self.lines.get(self.known(path), 1), message)


def read_file(path: Path, faults: list[Fault]) -> File | None:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise OSError(None, f"a file may hold at most {MAX_FILE_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
        return File(path, text, tomli.loads(text))
    except UnicodeDecodeError as error:
        line, message = error.object[: error.start].count(b"\n") + 1, "save this file as UTF-8"
    except tomli.TOMLDecodeError as error:
        line, message = error.lineno, f"not valid TOML: {error.msg}{slips.in_toml(error)}"
    except (RecursionError, ValueError):
        line, message = 1, "a value here is nested too deeply or is too long"
    except OSError as error:
        line, message = 1, str(error.strerror)
    faults.append(Fault(str(path), line, message))
    return None


def read_files(pack: Pack, faults: list[Fault]) -> list[File]:
    paths = [
        path
        for path in sorted(pack.folder.rglob("*.[tT][oO][mM][lL]"))
        if not any(part.startswith(".") for part in path.relative_to(pack.folder).parts)
        and path != pack.folder / "pack.toml"
    ]
    return [file for path in paths if (file := read_file(path, faults))]


def unread_files(pack: Pack) -> list[Fault]:
    """A warning for each file to which an editor has added its own ending."""
    message = "this file is not read; its name must end in .toml"
    return [Fault(str(path), 1, message, "warning") for path in pack.folder.rglob("*.toml.txt")]


def find_packs(folders: Sequence[Path], faults: list[Fault]) -> list[Pack]:
    """The bundled packs and those in `folders`, each after the packs that it requires."""
    bundled = [BUNDLED / name for name in BUNDLED_ORDER]
    found: dict[str, tuple[Pack, File]] = {}
    for folder in (*bundled, *folders):
        if any(pack.folder.resolve() == folder.resolve() for pack, _ in found.values()):
            continue
        if not (folder / "pack.toml").is_file():
            raise ManyfolkError(f"{folder} is not a pack: {_why_no_pack(folder)}")
        manifest = read_file(folder / "pack.toml", faults)
        if manifest and (pack := _pack_of(manifest, folder in bundled, faults)):
            if pack.id in found:
                other = found[pack.id][0].folder
                faults.append(manifest.fault(("id",), f"the pack in {other} has this id too"))
            found.setdefault(pack.id, (pack, manifest))
    return _in_order(found, faults)


def _why_no_pack(folder: Path) -> str:
    if not folder.is_dir():
        return (
            "give the folder that holds pack.toml" if folder.exists() else "there is no such folder"
        )
    if inner := min(folder.glob("*/pack.toml"), default=None):
        return f"it has no pack.toml; did you mean {inner.parent}?"
    if misnamed := min(folder.glob("[pP]ack.toml*"), default=None):
        return f"rename {misnamed.name} to pack.toml"
    return "it has no pack.toml"


def _pack_of(manifest: File, bundled: bool, faults: list[Fault]) -> Pack | None:
    def complain(key: str, message: str) -> None:
        faults.append(manifest.fault((key,), message))

    data = manifest.data
    for key in data.keys() - _MANIFEST_KEYS:
        is_records = key in (*KINDS, "rulebook")
        hint = "; records go in other files" if is_records else slips.in_key(key, _MANIFEST_KEYS)
        complain(key, f"unknown key '{key}'{hint}")
    if data.get("format") != FORMAT:
        complain("format", f"this version of Manyfolk reads packs that say 'format = {FORMAT}'")
    requires = data.get("requires", [])
    if not isinstance(requires, list) or not all(isinstance(each, str) for each in requires):
        complain("requires", """'requires' must be a list of pack ids, as in ["core"]""")
        requires = []
    if not isinstance(data.get("id"), str) or not ID.fullmatch(data["id"]):
        lacking = 'a pack needs an id, as in id = "my-mod"'
        complain("id", f"the pack's 'id' {ID_RULE}" if "id" in data else lacking)
        return None
    return Pack(
        data["id"], manifest.path.parent, tuple(requires), str(data.get("text", "")), bundled
    )


def _in_order(found: dict[str, tuple[Pack, File]], faults: list[Fault]) -> list[Pack]:
    ordered: dict[str, Pack] = {}

    def place(name: str, waiting: tuple[str, ...]) -> None:
        pack, manifest = found[name]
        for at, other in enumerate(pack.requires):
            if other not in found:
                hint = did_you_mean(other, found) or "; give its folder too, with --pack"
                faults.append(manifest.fault(("requires", at), f"there is no pack '{other}'{hint}"))
            elif other in waiting:
                circle = " -> ".join((*waiting, other))
                faults.append(manifest.fault(("requires", at), f"packs form a cycle: {circle}"))
            elif other not in ordered:
                place(other, (*waiting, other))
        ordered.setdefault(name, pack)

    for name in found:
        place(name, (name,))
    return list(ordered.values())
