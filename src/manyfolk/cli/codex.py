"""`manyfolk codex`."""

from pathlib import Path

from manyfolk.cli.options import Packs
from manyfolk.cli.output import Json, print_json, say
from manyfolk.codex.site import write_site
from manyfolk.content import load


def codex(folder: Path, /, *, packs: Packs = (), as_json: Json = False) -> None:
    """Write the reference site for the packs that are loaded.

    Args:
        folder: A new or empty folder, or one that holds an earlier codex.
    """
    pages = write_site(load(*packs), folder)
    index = (folder / "index.html").resolve()
    if as_json:
        print_json({"pages": pages, "index": str(index)})
    else:
        say(f"Wrote {pages:,} pages. Open {index.as_uri()}")
