"""A design is the set of databases that one Dungeon Craft game uses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from manyfolk.dungeoncraft.database import Database, Record
from manyfolk.dungeoncraft.keywords import BASECLASSES, RACES, Kind
from manyfolk.dungeoncraft.sources import BY_FILE_NAME, Source, databases_in, read_sources
from manyfolk.errors import Fault, FaultsError, ManyfolkError


@dataclass(frozen=True)
class Design:
    databases: Mapping[Kind, Database]

    def records(self, kind: Kind) -> Mapping[str, Record]:
        return self.databases[kind].records if kind in self.databases else {}


def read_designs(
    paths: Sequence[Path], unreadable: list[Fault]
) -> dict[Path, tuple[Database, Design]]:
    """Each of some files in one folder, in a design completed by the databases beside it.

    A file that is no such database is left out, and its fault added to `unreadable`.
    """
    sources = read_sources(paths, unreadable)
    kinds = {path: source.kind() or BASECLASSES for path, source in sources.items()}
    beside = {
        path: kind
        for path in sorted(paths[0].parent.iterdir())
        # A file stands in for the database of its own kind.
        if (kind := BY_FILE_NAME.get(path.name.lower())) and set(kinds.values()) - {kind}
    }
    sources |= read_sources([path for path in beside if path not in paths], unreadable)
    # One file serves for each kind: the one with the usual name, if it is there.
    main = {kind: path for path, kind in [*kinds.items(), *beside.items()] if path in sources}
    # Races come first, since their names say whether a comma divides a list of them.
    read = {path: sources[path].database(()) for kind, path in main.items() if kind is RACES}
    races = {name for database in read.values() for name in database.records}
    read |= {path: source.database(races) for path, source in sources.items() if path not in read}
    shared = {kind: read[path] for kind, path in main.items()}
    return {path: (read[path], Design(shared | {kind: read[path]})) for path, kind in kinds.items()}


def read_file(path: Path) -> tuple[Database, Design]:
    unreadable: list[Fault] = []
    designs = read_designs([path], unreadable)
    if unreadable:
        raise FaultsError(unreadable)
    return designs[path]


def read_design(path: Path) -> Design:
    """The databases in a folder, or one file with those that lie beside it."""
    if path.is_dir():
        files = sorted(databases_in(path), key=lambda file: file.name.lower() not in BY_FILE_NAME)
        if not files:
            raise ManyfolkError(f"{path} holds no Dungeon Craft database, such as baseclass.txt")
        path = next((file for file in files if Source.read(file).kind() is BASECLASSES), files[0])
    return read_file(path)[1]
