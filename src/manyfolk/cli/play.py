"""`manyfolk play` and `manyfolk scores`."""

import io
import os
import sys
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from manyfolk.cli.options import Many, Packs, named
from manyfolk.cli.output import Json, print_entry, print_json, say
from manyfolk.prose.safe import plain
from manyfolk.tui.home import Home
from manyfolk.tui.sitting import Sitting, Wish, score_entry

Switch = Annotated[bool, Parameter(negative="", show_default=False)]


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
    by_line = by_line or not (sys.stdin.isatty() and sys.stdout.isatty())
    wish = Wish(species, cls, choose, name, seed, level, depth, spawn, new)
    sitting = Sitting(Home(), wish, pack, by_line)
    if pack:
        sitting.warm_up().result()  # their faults are told at once, not behind the first screen
    if not (wish.name and sitting.home.save_of(wish.name).exists()):
        wish.species = species and named(sitting.content.species, species, "species").id
        wish.cls = cls and named(sitting.content.classes, cls, "class").id
    if by_line:
        from manyfolk.tui.lines import run

        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
    else:
        # Textual reads these on import. Its defaults would hold a key back for up to a frame.
        os.environ.setdefault("TEXTUAL_FPS", "1000")
        os.environ.setdefault("ESCDELAY", "25")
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
