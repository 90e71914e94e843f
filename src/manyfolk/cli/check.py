"""`manyfolk check`."""

import sys
from dataclasses import asdict
from pathlib import Path

from manyfolk import content
from manyfolk.cli.options import Packs
from manyfolk.cli.output import Json, print_json, say, warn
from manyfolk.dungeoncraft.check import check_databases, holds_databases
from manyfolk.errors import ManyfolkError


def check(*paths: Path, packs: Packs = (), as_json: Json = False) -> None:
    """Report every fault in packs or in Dungeon Craft databases.

    Args:
        paths: Packs, database files, or folders of databases. By default, the bundled packs.
    """
    folders = {path: _pack_around(path) for path in paths}
    packs = (*packs, *(folder for folder in folders.values() if folder))
    faults = content.check(*packs) if packs or not paths else []
    faults += check_databases([path for path in paths if not folders[path]])
    errors = sum(fault.severity == "error" for fault in faults)
    if as_json:
        print_json([asdict(fault) for fault in faults])
    else:
        for fault in faults:
            say(str(fault))
        warn(_tally(errors, len(faults) - errors))
        if not (paths or packs):
            warn("Only the bundled packs were checked. For your own: manyfolk check DIR")
    if errors:
        sys.exit(1)


def _pack_around(path: Path) -> Path | None:
    """The pack that a path is, or that a TOML file is part of."""
    if not path.exists():
        raise ManyfolkError(f"there is no file or folder {path}")
    if path.is_dir():
        return path if (path / "pack.toml").exists() or not holds_databases(path) else None
    if path.suffix.lower() != ".toml":
        return None
    around = (*path.parents, *path.resolve().parents)
    return next((each for each in around if (each / "pack.toml").exists()), path.parent)


def _tally(errors: int, warnings: int) -> str:
    counts = {"error": errors, "warning": warnings}
    found = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    return f"{' and '.join(found) or 'No faults'}."
