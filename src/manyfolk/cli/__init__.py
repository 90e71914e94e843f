"""The `manyfolk` command: parse arguments, call a package below, print."""

import os
import sys

from cyclopts import App

from manyfolk.errors import ManyfolkError
from manyfolk.prose.safe import plain

# Each command is imported only when it runs, so a quick query stays quick.
COMMANDS = {
    "check": "check:check",
    "dc": "dc:app",
}


def main(arguments: list[str] | None = None) -> None:
    app = App(name="manyfolk", help="A roguelike whose rules are data, and which tells the odds.")
    for name, target in COMMANDS.items():
        app.command(f"manyfolk.cli.{target}", name=name)
    try:
        app(arguments)
    except BrokenPipeError:
        # Python flushes once more on the way out; give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (ManyfolkError, OSError) as error:
        print(plain(str(error)), file=sys.stderr)
        sys.exit(1)
