"""Options and look-ups, shared by every command."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from manyfolk.cli.output import warn

if TYPE_CHECKING:
    from manyfolk.content.catalogue import R

Packs = Annotated[
    tuple[Path, ...],
    Parameter(
        name="--pack",
        negative="",
        show_default=False,
        help="A pack's folder, loaded after the bundled ones. Repeat it for more.",
    ),
]
Switch = Annotated[bool, Parameter(negative="", show_default=False)]
Many = Annotated[tuple[str, ...], Parameter(negative="", show_default=False)]


def named(records: Mapping[str, "R"], name: str, noun: str) -> "R":
    """The record that a person means. Of twins it is the first, and they are told of the rest."""
    from manyfolk.content import find, matches  # here, so that the title screen need not wait

    first = find(records, name, noun)
    if others := [each.id for each in matches(records, name) if each is not first]:
        warn(f"'{name}' is taken as {first.id}; there is also {', '.join(others)}")
    return first
