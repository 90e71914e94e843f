"""Files on disk: their text, and which database each is."""

import codecs
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from charset_normalizer import from_bytes

from manyfolk.dungeoncraft.database import BEGIN, Database
from manyfolk.dungeoncraft.keywords import BASECLASSES, KINDS, Kind, squeezed
from manyfolk.dungeoncraft.reader import read_database, record_names, split_lines, titled_kind
from manyfolk.dungeoncraft.wording import MENDABLE
from manyfolk.errors import Fault, FaultsError

LARGEST_FILE = 32_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
BY_FILE_NAME = {kind.file_name: kind for kind in KINDS}
# Of these databases only the names are read.
_NAMES_ONLY = {"items.txt": "item", "spells.txt": "spell"}
_ANY_TITLE = re.compile(r"\s*// *\w+ database file", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A file's text."""

    path: Path
    text: str
    single_byte: bool
    """Dungeon Craft could open it: it is not UTF-16, and has no byte-order mark."""

    @classmethod
    def read(cls, path: Path) -> "Source":
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise FaultsError([Fault(str(path), 1, f"the file is over {LARGEST_FILE:,} bytes")])
        match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
        if match is None or "\0" in str(match):
            message = "this is not text in UTF-8, UTF-16 or Windows-1252"
            raise FaultsError([Fault(str(path), 1, message)])
        wide = match.encoding.startswith("utf_16") or data.startswith(codecs.BOM_UTF8)
        return cls(path, str(match).lstrip("\N{ZERO WIDTH NO-BREAK SPACE}"), not wide)

    def kind(self) -> Kind | None:
        """Which database this is: by its name, else its title, else most of its keywords."""
        lines = split_lines(self.text.lstrip()[:100_000])
        if kind := BY_FILE_NAME.get(self.path.name.lower()) or titled_kind(lines[0]):
            return kind
        if self._is_of_another_kind():
            return None
        keys = [squeezed(line.partition("=")[0]) for line in lines if "=" in line]
        keys = [key for key in keys if not key.startswith("//")]
        known = {kind: sum(key in kind.by_key for key in keys) for kind in KINDS}
        best = max(known, key=known.__getitem__)
        return best if 2 * known[best] > len(keys) else None

    def _is_of_another_kind(self) -> bool:
        return self.path.name.lower() in _NAMES_ONLY or bool(_ANY_TITLE.match(self.text))

    def is_foreign(self) -> bool:
        """Whether it is plainly something else. Records of misspelt keywords are still ours."""
        if self.kind() or not self.text.strip():
            return False
        return self._is_of_another_kind() or BEGIN not in self.text.upper()

    def database(self, races: Collection[str]) -> Database:
        kind = self.kind() or BASECLASSES
        database = read_database(self.text, kind, str(self.path), races)
        if not self.single_byte:
            message = f"Dungeon Craft refuses UTF-16 and a byte-order mark{MENDABLE}"
            database.fault(1, message, "warning")
        return database


def databases_in(folder: Path, *, deep: bool = False) -> Iterator[Path]:
    """The files that are databases, or fragments of one. Notes and other databases are not."""
    for path in sorted(folder.rglob("*") if deep else folder.iterdir()):
        if path.suffix.lower() != ".txt" or not path.is_file():
            continue
        if path.name.lower() in BY_FILE_NAME:
            yield path
            continue
        try:
            source = Source.read(path)
        except FaultsError:
            continue
        if source.kind() and BEGIN in source.text.upper():
            yield path


def other_names(folder: Path, unreadable: list[Fault]) -> dict[str, list[str]]:
    """Each name in a folder's item and spell databases, with what bears it and where."""
    found: dict[str, list[str]] = {}
    paths = [path for path in sorted(folder.iterdir()) if path.name.lower() in _NAMES_ONLY]
    for path in filter(Path.is_file, paths):
        try:
            names = record_names(Source.read(path).text)
        except FaultsError as error:
            unreadable += (replace(fault, severity="warning") for fault in error.faults)
            continue
        for name, line in names.items():
            found.setdefault(name, []).append(f"{_NAMES_ONLY[path.name.lower()]} at {path}:{line}")
    return found


def read_sources(paths: Sequence[Path], unreadable: list[Fault]) -> dict[Path, Source]:
    """A file that is no database of ours is left out, and its fault added to `unreadable`."""
    sources = {}
    for path in paths:
        try:
            source = Source.read(path)
        except FaultsError as error:
            unreadable += error.faults
            continue
        if source.is_foreign():
            message = "this is not a database of baseclasses, classes, races or abilities"
            unreadable.append(Fault(str(path), 1, message))
        else:
            sources[path] = source
    return sources
