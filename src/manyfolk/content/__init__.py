"""Record schemas; loading, merging and checking packs."""

from manyfolk.content.catalogue import KINDS, Content, find, matches, remembered, remembered_lately
from manyfolk.content.loader import check, load

__all__ = [
    "KINDS",
    "Content",
    "check",
    "find",
    "load",
    "matches",
    "remembered",
    "remembered_lately",
]
