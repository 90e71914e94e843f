"""Naming match-ups, in the options and the output of `sweep` and `pack diff`."""

import re
from collections.abc import Iterable
from typing import Annotated

from cyclopts import Parameter

from manyfolk.cli.jobs import split
from manyfolk.cli.options import Many
from manyfolk.content import Content
from manyfolk.errors import ManyfolkError
from manyfolk.lab.sweeps import Match
from manyfolk.rules.birth import MAX_LEVEL, Build

Levels = Annotated[Many, Parameter(help="The hero's levels, such as `1,10,30` or `5-8`.")]
_LEVELS = re.compile(r"([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?")


def levels_from(words: Iterable[str]) -> list[int]:
    levels: list[int] = []
    for word in split(words) or [""]:
        found = _LEVELS.fullmatch(word)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high <= MAX_LEVEL:
            raise ManyfolkError(
                f"'{word}' is not a level from 1 to {MAX_LEVEL}, or a range like 5-8"
            )
        levels += range(low, high + 1)
    return list(dict.fromkeys(levels))


def hero_name(content: Content, hero: Build) -> str:
    return f"{content.short(('species',), hero.species)} {content.short(('classes',), hero.cls)}"


def sides(match: Match) -> dict[str, object]:
    hero = match.hero
    return {
        "species": hero.species,
        "class": hero.cls,
        "level": hero.level,
        "monster": match.monster,
    }
