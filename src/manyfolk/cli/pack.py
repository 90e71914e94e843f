"""`manyfolk pack`."""

import shlex
from pathlib import Path

from cyclopts import App

from manyfolk.cli.options import Packs
from manyfolk.cli.output import Json, print_json, say
from manyfolk.codex.scaffold import new_pack
from manyfolk.content import load

app = App(name="pack", help="Tools for those who write packs.")
app.command("manyfolk.cli.diff:diff", name="diff", help="Show what a pack does to the odds.")


@app.command
def new(folder: Path, /, *, as_json: Json = False) -> None:
    """Make a small pack that works.

    Args:
        folder: A new or empty folder. Its name gives the pack's id.
    """
    pack_id = new_pack(folder)
    if as_json:
        print_json({"id": pack_id, "folder": str(folder.resolve())})
        return
    path = shlex.quote(str(folder))
    say(f"Made the pack '{pack_id}'. Edit {folder / 'records.toml'}, then try:")
    say(f"  manyfolk check {path}\n  manyfolk play --pack {path}")


@app.command
def schema(*, as_json: Json = True) -> None:
    """Print the JSON Schema of a pack's files, for an editor."""
    from manyfolk.codex.schema import pack_schema

    print_json(pack_schema())


@app.command
def reference(*, packs: Packs = ()) -> None:
    """Print every key, effect, variable, stat and flag, as Markdown."""
    from manyfolk.codex import reference

    say(reference.reference(load(*packs)).rstrip())
