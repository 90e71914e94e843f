"""A hero from a command's options."""

from typing import Literal

from manyfolk.cli.options import named
from manyfolk.content import Content
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.creature import Creature


def hero_from(
    content: Content,
    species: str | None,
    cls: str | None,
    level: int,
    gear: Literal["typical"] | tuple[str, ...] = "typical",
) -> Creature | None:
    """None if the options name no hero."""
    if species is None or cls is None:
        if species or cls or level != 1 or gear not in ("typical", ()):
            raise ManyfolkError("a hero needs both --species and --class")
        return None
    pair = named(content.species, species, "species"), named(content.classes, cls, "class")
    return make_hero(content, Build(pair[0].id, pair[1].id, level, gear=gear), Stream(0))
