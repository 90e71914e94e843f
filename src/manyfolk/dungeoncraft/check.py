"""Every fault in some Dungeon Craft databases, in one run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from manyfolk.dungeoncraft.check_names import NameCheck
from manyfolk.dungeoncraft.check_tables import table_faults
from manyfolk.dungeoncraft.design import databases_in, other_names, read_designs
from manyfolk.errors import Fault

_MOST_RANGES = 24


def holds_databases(path: Path) -> bool:
    """Whether `path` is for this checker: a folder with databases in it, or a file but TOML."""
    if path.is_dir():
        return any(databases_in(path, deep=True))
    return path.is_file() and path.suffix.lower() != ".toml"


def check_databases(paths: Sequence[Path]) -> list[Fault]:
    """The faults of files and folders. Databases beside a file are consulted but not reported."""
    folders: dict[Path, dict[Path, None]] = defaultdict(dict)
    for path in paths:
        for file in databases_in(path, deep=True) if path.is_dir() else [path]:
            folders[file.parent][file] = None
    return grouped(fault for files in folders.values() for fault in _faults(list(files)))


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


def grouped(faults: Iterable[Fault]) -> list[Fault]:
    """Every error, and each warning once for a file, with the other lines that earn it."""
    lines: dict[Fault, list[int]] = defaultdict(list)
    for fault in sorted(set(faults)):
        lines[replace(fault, line=0) if fault.severity == "warning" else fault].append(fault.line)
    return sorted(
        replace(fault, line=first, message=fault.message + _also(others))
        for fault, (first, *others) in lines.items()
    )


def _also(lines: list[int]) -> str:
    if not lines:
        return ""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(lines), lambda at: at[1] - at[0])]
    shown = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES]]
    hidden = sum(map(len, runs[_MOST_RANGES:]))
    more = f" and {hidden} more" if hidden else ""
    return f" [also line{'s' if lines[1:] else ''} {', '.join(shown)}{more}]"
