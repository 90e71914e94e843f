"""The folder in which a player's games, scores and settings are kept."""

import json
import os
import re
import unicodedata
from dataclasses import asdict, dataclass, fields
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_data_path

from manyfolk.files import write_atomically

FORMAT = 1
MAX_NAME = 40


@dataclass(frozen=True)
class Card:
    """What the first screen says of a living character, without opening the save."""

    name: str
    summary: str


@dataclass(frozen=True)
class Score:
    score: int
    name: str
    build: str
    level: int
    deepest: int
    turns: int
    outcome: str
    fate: str
    seed: int
    date: str


@dataclass(frozen=True)
class LastBuild:
    species: str
    cls: str
    choices: str
    """Ids, with spaces between."""


Note = TypeVar("Note", Card, Score, LastBuild)


class Home:
    def __init__(self, folder: Path | None = None) -> None:
        chosen = folder or os.environ.get("MANYFOLK_HOME") or user_data_path("manyfolk", False)
        self.folder = Path(chosen).expanduser()
        self.games, self.finished = self.folder / "games", self.folder / "finished"
        self.settings, self.last_build = self.folder / "settings.toml", self.folder / "last.json"

    def save_of(self, name: str) -> Path:
        """A name is text, never a path: the digest keeps apart names that look alike as files."""
        folded = unicodedata.normalize("NFC", name).casefold()
        words = "-".join(re.findall("[a-z0-9]+", folded)) or "hero"
        digest = sha256(folded.encode(errors="replace")).hexdigest()[:8]
        return self.games / f"{words}-{digest}.save"

    def free_name(self, name: str) -> str:
        """The name, or the first like it that no living character has."""
        candidate, number = name[:MAX_NAME], 1
        while self.save_of(candidate).exists():
            number += 1
            candidate = f"{name[: MAX_NAME - 5]} {number}"
        return candidate

    def living(self) -> list[tuple[Path, Card]]:
        """The most recently played first."""
        saves = sorted(self.games.glob("*.save"), key=lambda path: -path.stat().st_mtime)
        return [
            (path, read_note(Card, path.with_suffix(".json")) or Card(path.stem, ""))
            for path in saves
        ]

    def scores(self) -> tuple[list[Score], list[Path]]:
        """Best first, and the files that could not be read. Each game has a file of its own."""
        read = {path: read_note(Score, path) for path in sorted(self.finished.glob("*.json"))}
        scores = sorted(filter(None, read.values()), key=lambda each: -each.score)
        return scores, [path for path, score in read.items() if score is None]


def tidy_name(name: str) -> str:
    return " ".join(name.split())


def why_not_name(name: str) -> str | None:
    if len(name) > MAX_NAME:
        return f"a name has at most {MAX_NAME} characters"
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        return "a name cannot hold control characters"
    return None


def write_note(path: Path, note: Card | Score | LastBuild) -> None:
    write_atomically(path, json.dumps({"format": FORMAT, **asdict(note)}, indent=2).encode())


def read_note(kind: type[Note], path: Path) -> Note | None:
    """None if the file is missing, damaged or from a newer version."""
    try:
        data = json.loads(path.read_bytes())
        values: list[Any] = [data[each.name] for each in fields(kind)]
        sound = list(map(type, values)) == [each.type for each in fields(kind)]
        return kind(*values) if sound and data["format"] <= FORMAT else None
    except (OSError, ValueError, TypeError, LookupError, RecursionError):
        return None
