"""`manyfolk play` and `manyfolk scores`."""

import gc
import io
import os
import sys
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from manyfolk.cli.options import Many, Packs, Switch, named
from manyfolk.cli.output import Json, print_entry, print_json, say
from manyfolk.prose.safe import plain
from manyfolk.tui.home import Home
from manyfolk.tui.scores import score_entry
from manyfolk.tui.sitting import Sitting, Wish

# Libraries read these on import. Left alone, Textual would hold a key back for up to a frame, and
# numpy would start a thread for each core.
_TUNING = {"TEXTUAL_FPS": "1000", "ESCDELAY": "25", "OPENBLAS_NUM_THREADS": "1"}


def play(
    *,
    species: str | None = None,
    cls: Annotated[str | None, Parameter(name="--class")] = None,
    choose: Many = (),
    name: str = "",
    seed: int | None = None,
    new: Switch = False,
    by_line: Annotated[Switch, Parameter(name="--plain")] = False,
    depth: int = 0,
    level: int = 1,
    spawn: Many = (),
    pack: Packs = (),
) -> None:
    """Start or resume a game.

    Args:
        species: Start a game as this species.
        cls: Start a game in this class.
        choose: An answer to one of the class's choices, such as a realm. Repeat it for more.
        name: The character to resume or, if none is alive by that name, to make.
        seed: The same seed gives the same dungeon.
        new: Go straight to making a character.
        by_line: Play line by line, as happens anyway when there is no terminal.
        depth: Start an unscored trial on this floor.
        level: Start an unscored trial at this level.
        spawn: Start an unscored trial beside this monster. Repeat it for more.
    """
    wish = Wish(species, cls, choose, name, seed, level, depth, spawn, new)
    by_line = by_line or not (sys.stdin.isatty() and sys.stdout.isatty())
    for variable, value in _TUNING.items():
        os.environ.setdefault(variable, value)
    gc.disable()  # until a game begins, since nearly all that loading makes is kept
    try:
        _sit(Sitting(Home(), wish, pack, by_line))
    finally:
        gc.enable()


def _sit(sitting: Sitting) -> None:
    wish = sitting.wish
    species, cls = wish.species, wish.cls
    if sitting.packs:
        sitting.warm_up().result()  # their faults are told at once, not behind the first screen
    if not (wish.name and sitting.home.save_of(wish.name).exists()):
        wish.species = species and named(sitting.content.species, species, "species").id
        wish.cls = cls and named(sitting.content.classes, cls, "class").id
    if sitting.by_line:
        from manyfolk.tui.lines.console import run

        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
    else:
        from manyfolk.tui.screens.app import run
    status = run(sitting)
    if sitting.parting:
        say(sitting.parting)
    if status:
        sys.exit(status)


def scores(*, as_json: Json = False) -> None:
    """Print the high scores."""
    found, unread = Home().scores()
    for path in unread:
        print(plain(f"{path} is damaged, or is from a newer version"), file=sys.stderr)
    if as_json:
        print_json([asdict(each) for each in found])
    else:
        print_entry(score_entry(found))
