"""Keeping users' text as text."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Replace anything that a terminal would obey rather than show."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
