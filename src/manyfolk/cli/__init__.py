"""The `manyfolk` command: parse arguments, call a package below, print."""

import gc
import io
import os
import sys

from cyclopts import App, CycloptsError, UnusedCliTokensError

from manyfolk.errors import ManyfolkError
from manyfolk.prose.safe import plain

# Each command is imported only when it runs, so a quick query stays quick.
COMMANDS = {
    "play": ("play:play", "Start or resume a game. This is what plain `manyfolk` does."),
    "scores": ("play:scores", "Print the high scores."),
    "list": ("records:list_", "Print a table of every record of one kind."),
    "show": ("records:show", "Describe a species, class, monster, item or any other record."),
    "sheet": ("sheet:sheet", "Print a character's sheet."),
    "roll": ("roll:roll", "Roll a formula, or chart its exact odds."),
    "damage": ("damage:damage", "Say how much of an element gets through."),
    "odds": ("odds:odds", "Say who wins a fight."),
    "sweep": ("sweep:sweep", "Work out the odds of many match-ups."),
    "bot": ("bot:bot", "Let the bot play, and sum up how it did."),
    "replay": ("replay:replay", "Play a recorded game again."),
    "check": ("check:check", "Report every fault in packs or Dungeon Craft databases."),
    "codex": ("codex:codex", "Write the reference site."),
    "pack": ("pack:app", "Start a pack, see what it does to the odds, or print its schema."),
    "dc": ("dc:app", "Evaluate, tidy and import Dungeon Craft databases."),
}
_YOUNG_OBJECTS = 20_000  # between sweeps for garbage


def main(arguments: list[str] | None = None) -> None:
    # Either would be a good part of a quick command's time.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # it would search every package
    gc.set_threshold(_YOUNG_OBJECTS)
    app = App(name="manyfolk", help="A roguelike whose rules are data, and which tells the odds.")
    for at, (name, (target, summary)) in enumerate(COMMANDS.items()):
        app.command(f"manyfolk.cli.{target}", name=name, help=summary, sort_key=at)
    words = sys.argv[1:] if arguments is None else arguments
    if not words or _is_option(app, words[0]):
        words = ["play", *words]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has every character
    try:
        app(words, print_error=False, exit_on_error=False)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes once more on the way out; give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except UnusedCliTokensError as error:
        spare = " ".join(error.unused_tokens or ())
        _fail(f"'{spare}' is left over; put quotes around a name or a formula that has spaces")
    except (ManyfolkError, CycloptsError) as error:
        _fail(str(error))


def _fail(message: str) -> None:
    print(plain(message), file=sys.stderr)
    sys.exit(1)


def _is_option(app: App, word: str) -> bool:
    return word.startswith("-") and word not in (*app.help_flags, *app.version_flags)
