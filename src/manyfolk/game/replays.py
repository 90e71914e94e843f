"""A replay is a command log: a line of JSON for how the game began, then one for each command."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from manyfolk.content import Content
from manyfolk.errors import Fault, FaultsError
from manyfolk.files import write_atomically
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.game import Game
from manyfolk.game.saves import added_packs
from manyfolk.game.state import Start

FORMAT = 1
_COMMANDS = {
    name: kind
    for name, kind in vars(commands).items()
    if isinstance(kind, type) and issubclass(kind, Command)
}


@dataclass
class Replay:
    start: Start
    packs: dict[str, str]
    """The folder of each pack that is not bundled, by its id."""
    commands: list[Command]

    def begin(self, content: Content) -> Game:
        start = self.start
        return Game.start(content, start.build, start.seed, depth=start.depth, spawn=start.spawn)


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _plain(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)


def write(path: Path, game: Game, earlier: Iterable[Command] = ()) -> None:
    """`earlier` are the commands from before the game was last loaded."""
    packs, start = added_packs(game.world.content), _plain(game.world.state.start)
    lines = [json.dumps({"format": FORMAT, "packs": packs, "start": start})]
    spelt = cache(lambda command: json.dumps({"do": type(command).__name__, **_plain(command)}))
    lines += map(spelt, (*earlier, *game.log))
    write_atomically(path, "\n".join(lines).encode() + b"\n")


def read(path: Path) -> Replay:
    replay: Replay | None = None
    number = 1
    try:
        for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
            if not line.strip():
                continue
            data = json.loads(line)
            if replay:
                replay.commands.append(_adapter(_COMMANDS[data.pop("do")]).validate_python(data))
            elif data["format"] > FORMAT:
                why = "this was recorded by a newer version of Manyfolk"
                raise FaultsError([Fault(str(path), number, why)])
            else:
                replay = _adapter(Replay).validate_python({**data, "commands": []})
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        replay = None
    if replay is None:
        raise FaultsError([Fault(str(path), number, "this is not a line of a recorded game")])
    return replay
