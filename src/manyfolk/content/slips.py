"""What a newcomer probably meant. Each function gives the tail of a message, or nothing."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from tomli import TOMLDecodeError

from manyfolk.content.catalogue import KIND_SYNONYMS, KINDS
from manyfolk.errors import did_you_mean

# Patterns for the line that could not be read, with a `|` where reading stopped. The first wins.
_AT_THE_MARK = {
    r"\|[\u2018\u2019\u201c\u201d]": 'use straight quotes, as in "this"',
    r"\|\xa0": "there is a no-break space here; type a plain one",
    r"^\s*\[[^=]*\|:": 'a full id goes in quotes, as in [kind."pack:its-id"]',
    r"^\s*\[[^=]* \|\w": "an id has hyphens for spaces",
    r"\w ?\|:": "write '=' after a key, and put a full id in quotes",
    r"\|(True|False|TRUE|FALSE)\b": "true and false are in small letters",
    r"^\s*\|(//|;)": "a comment starts with '#'",
    r"[0-9]\|[d/]|[ =\[]\|[a-zA-Z]": "words, dice and formulas go in quotes",
    r'"[^"]*\\': "in double quotes, write a backslash twice",
}
# By how the reader's own message starts.
_BY_MESSAGE = {
    "Cannot overwrite": "this key is given twice",
    "Duplicate": "this key is given twice",
    "Cannot declare": "this heading is given twice",
    "Unclosed": "a comma or a closing bracket is missing here, or on the line before",
    r"Illegal character '\n'": 'close the quotes, or put text of several lines in """three"""',
}
_KIND_SYNONYMS = {
    **KIND_SYNONYMS,
    **dict.fromkeys(("weapons", "armour", "potions", "scrolls"), "items"),
    "rules": "rulebook",
}
_KEY_SYNONYMS = {
    "description": "text", "hp": "hit_points", "duration": "turns", "element": "type",
    "symbol": "glyph", "experience": "worth",
}  # fmt: skip


def in_toml(error: TOMLDecodeError) -> str:
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    marked = before.rpartition("\n")[2][-200:] + "|" + after.partition("\n")[0][:200]
    likely = [why for start, why in _BY_MESSAGE.items() if error.msg.startswith(start)]
    seen = [why for pattern, why in _AT_THE_MARK.items() if re.search(pattern, marked)]
    return "".join(f"; {why}" for why in (seen + likely)[:1])


def in_kind(name: str) -> str:
    if name in ("traits", "attacks", "effects"):
        return f"; they belong to a record, so start with its heading: KIND.its-id.{name}"
    if name in _KIND_SYNONYMS:
        return f"; did you mean '{_KIND_SYNONYMS[name]}'?"
    kinds = (*KINDS, "rulebook")
    return _very_near(name, kinds) or f"; the kinds are {', '.join(kinds)}"


def in_key(name: str, keys: Collection[str]) -> str:
    if _KEY_SYNONYMS.get(name) in keys:
        return f"; did you mean '{_KEY_SYNONYMS[name]}'?"
    return _very_near(name, keys) or f"; the keys here are {', '.join(keys)}"


def _very_near(name: str, names: Collection[str]) -> str:
    """Kinds and keys are few and short, so one that is merely near would mislead."""
    return did_you_mean(name, names) if get_close_matches(name.lower(), names, 1, 0.7) else ""
