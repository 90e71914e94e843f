"""The player's settings, from one TOML file."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from manyfolk.errors import Fault, FaultsError, did_you_mean
from manyfolk.tui.actions import ACTIONS

PALETTES = ("standard", "colour-blind")
_NAMED_KEY = re.compile(
    r"((ctrl|alt|shift)\+)*(up|down|left|right|home|end|page(up|down)|insert|delete|backspace"
    r"|tab|enter|space|f[1-9]|f1[0-2])|(ctrl|alt)\+[a-z]"
)
_Problem = tuple[tuple[str | int, ...], str]


@dataclass
class Settings:
    palette: str = PALETTES[0]
    pickup: list[str] | None = None
    """The tags of what is picked up unasked. By default, the rulebook's."""
    rebound: dict[str, list[str]] = field(default_factory=dict)
    path: Path = Path()
    text: str = ""

    @cached_property
    def keys(self) -> dict[str, list[str]]:
        """The keys of each action. A key that the player gives to one is taken from the rest."""
        taken = {key for keys in self.rebound.values() for key in keys}
        return {
            name: self.rebound.get(name, [key for key in action.keys.split() if key not in taken])
            for name, action in ACTIONS.items()
        }

    @cached_property
    def actions(self) -> dict[str, str]:
        """The action of each key."""
        return {key: name for name, keys in self.keys.items() for key in keys}

    def check_pickup(self, tags: Collection[str]) -> None:
        """Tags can be checked only once the packs are loaded."""
        self._refuse([
            (("pickup", at), f"no item has the tag '{tag}'{did_you_mean(tag, tags)}")
            for at, tag in enumerate(self.pickup or ())
            if tag not in tags
        ])  # fmt: skip

    def _refuse(self, problems: list[_Problem]) -> None:
        if problems:
            from manyfolk.content.lines import key_lines  # slow to import, and seldom needed

            lines = key_lines(self.text)
            raise FaultsError(Fault(str(self.path), lines.get(at, 1), why) for at, why in problems)


def read(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        text = path.read_text("utf-8-sig")
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise FaultsError([Fault(str(path), error.lineno, error.msg)]) from None
    except (UnicodeError, RecursionError):
        raise FaultsError([Fault(str(path), 1, "this is not TOML text in UTF-8")]) from None
    settings = Settings(data.get("palette", PALETTES[0]), data.get("pickup"), {}, path, text)
    settings._refuse(list(_problems(data)))
    settings.rebound = {name: _listed(keys) for name, keys in data.get("keys", {}).items()}
    return settings


def _listed(keys: Any) -> list[Any]:
    """Letter case matters in a character, but not in a name such as Ctrl+F."""
    listed = keys if isinstance(keys, list) else [keys]
    return [key.lower() if isinstance(key, str) and len(key) > 1 else key for key in listed]


def _problems(data: dict[str, Any]) -> Iterator[_Problem]:
    known = ("palette", "pickup", "keys")
    for name in data.keys() - known:
        yield (name,), f"there is no setting called '{name}'{did_you_mean(name, known)}"
    if data.get("palette", PALETTES[0]) not in PALETTES:
        yield ("palette",), f"palette must be '{PALETTES[0]}' or '{PALETTES[1]}'"
    pickup = data.get("pickup", [])
    if not isinstance(pickup, list) or not all(isinstance(tag, str) for tag in pickup):
        yield ("pickup",), "pickup must be a list of item tags, each in quotes"
    if isinstance(keys := data.get("keys", {}), dict):
        yield from _key_problems(keys)
    else:
        yield ("keys",), "keys must be a table: write [keys], then lines such as explore = 'o'"


def _key_problems(table: dict[str, Any]) -> Iterator[_Problem]:
    owners: dict[str, str] = {}
    for name, keys in table.items():
        at = ("keys", name)
        if name in ("palette", "pickup"):
            yield at, f"{name} must come before [keys]"
            continue
        if name not in ACTIONS:
            yield at, f"there is no action called '{name}'{did_you_mean(name, ACTIONS)}"
        for key in _listed(keys):
            if key == "ctrl+c":
                yield at, "ctrl+c always saves and quits"
            elif not _is_key(key):
                yield at, f"{key!r} is not a key: quote one character, or a name such as 'ctrl+f'"
            elif owners.setdefault(key, name) != name:
                yield at, f"'{key}' is already the key for {owners[key]}"


def _is_key(key: object) -> bool:
    if not isinstance(key, str):
        return False
    return key.isprintable() and key != " " if len(key) == 1 else bool(_NAMED_KEY.fullmatch(key))
