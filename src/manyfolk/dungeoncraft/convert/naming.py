"""Ids and names for what a design calls things."""

import re
import unicodedata
from collections.abc import Collection
from itertools import chain, count


def new_id(name: str, taken: Collection[str] = (), otherwise: str = "") -> str:
    """`magicUser` becomes `magic-user`. `otherwise` leads one with no letter first."""
    plain = unicodedata.normalize("NFKD", _spaced(name)).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", plain.lower()))[:56].strip("-")
    stem = stem if stem[:1].isalpha() else f"{otherwise}-{stem}".strip("-")[:56]
    ids = chain([stem], (f"{stem}-{n}" for n in count(2)))
    return next(id for id in ids if id not in taken)


def _spaced(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name)


def shown_name(name: str) -> str:
    """`magicUser` becomes `Magic User`."""
    words = "".join(c if c.isprintable() else " " for c in _spaced(name)[:60]).split()
    return " ".join(each[0].upper() + each[1:] for each in words)
