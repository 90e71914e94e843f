"""A new pack that already works."""

import re
import unicodedata
from pathlib import Path

from manyfolk.content.folders import BUNDLED_ORDER, FORMAT, ID
from manyfolk.errors import ManyfolkError

_STARTER = Path(__file__).parent / "starter"
_MANIFEST = """\
id = "{id}"
format = {format}
text = "Say here what the pack adds."

# The packs whose records this one may name without a prefix. It always sees core and angband.
requires = ["nethack", "crawl"]
"""


def new_pack(folder: Path) -> str:
    """Fill a new or empty folder. Gives the pack's id, which comes from the folder's name."""
    name = unicodedata.normalize("NFKD", folder.resolve().name).encode("ascii", "ignore").decode()
    pack_id = "-".join(re.findall("[a-z0-9_]+", name.lower())).lstrip("_")
    if not ID.fullmatch(pack_id):
        raise ManyfolkError("name the folder with 1 to 64 Latin letters or digits: it gives the id")
    if pack_id in BUNDLED_ORDER:
        raise ManyfolkError(f"a bundled pack has the id '{pack_id}'; give the folder another name")
    if folder.is_file():
        raise ManyfolkError(f"{folder} is a file; name a new or empty folder")
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise ManyfolkError(f"{folder} holds other files; name a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.toml").write_text(_MANIFEST.format(id=pack_id, format=FORMAT), "utf-8")
    for file in _STARTER.iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    return pack_id
