"""Every fault in some Dungeon Craft databases, in one run."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from manyfolk.dungeoncraft.check.names import NameCheck
from manyfolk.dungeoncraft.check.tables import table_faults
from manyfolk.dungeoncraft.design import read_designs
from manyfolk.dungeoncraft.sources import databases_in, other_names
from manyfolk.dungeoncraft.wording import grouped
from manyfolk.errors import Fault


def holds_databases(folder: Path) -> bool:
    return any(databases_in(folder, deep=True))


def check_databases(paths: Sequence[Path]) -> list[Fault]:
    """The faults of files and folders. Databases beside a file are consulted but not reported."""
    folders: dict[Path, dict[Path, None]] = defaultdict(dict)
    for path in paths:
        for file in databases_in(path, deep=True) if path.is_dir() else [path]:
            folders[file.parent][file] = None
    faults = {fault for files in folders.values() for fault in _faults(list(files))}
    warnings = {fault for fault in faults if fault.severity == "warning"}
    return sorted([*(faults - warnings), *grouped(warnings)])


def _faults(files: list[Path]) -> Iterator[Fault]:
    unreadable: list[Fault] = []
    taken = other_names(files[0].parent, unreadable)
    for database, design in read_designs(files, unreadable).values():
        yield from database.faults
        if all(isinstance(part, str) for part in database.parts):
            yield Fault(database.file, 1, "the file holds no record")
        yield from NameCheck(database, design, taken).faults()
        for record in database.records.values():
            for line, message in table_faults(record, database.kind):
                yield Fault(database.file, line, message, "warning")
    yield from unreadable
