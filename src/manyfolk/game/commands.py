"""What a player can ask for. A command is complete: the game never stops to prompt.

An item in the pack is named by its letter, and one underfoot by its place in the pile, from 0.
"""

from dataclasses import dataclass

from manyfolk.content.words import Attribute
from manyfolk.game.grid import Cell, Direction


@dataclass(frozen=True, slots=True)
class Command:
    pass


@dataclass(frozen=True, slots=True)
class Move(Command):
    """Step, or else attack a foe, change places with a friend or open what is in the way."""

    direction: Direction


@dataclass(frozen=True, slots=True)
class Attack(Command):
    """Attack whatever is there, even something peaceful or unseen."""

    direction: Direction


@dataclass(frozen=True, slots=True)
class Wait(Command):
    """Pass a turn, searching."""


@dataclass(frozen=True, slots=True)
class Stairs(Command):
    """Take the stairs underfoot or, if there are none that way, travel to those that are known."""

    down: bool = True


@dataclass(frozen=True, slots=True)
class Close(Command):
    direction: Direction | None = None
    """By default, the first open door beside the hero."""


@dataclass(frozen=True, slots=True)
class PickUp(Command):
    item: int | None = None
    """By default, everything."""


@dataclass(frozen=True, slots=True)
class Drop(Command):
    item: str
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Equip(Command):
    item: str
    instead: str | None = None
    """Which comes off, where a slot holds several and is full."""


@dataclass(frozen=True, slots=True)
class Unequip(Command):
    item: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Aimed(Command):
    """A command with effects. `View.needs` tells which of these they want."""

    aim: Cell | None = None
    """By default, the nearest foe."""
    chosen: str | None = None
    """The item to act on."""
    monster: str | None = None
    """The name of a kind of monster."""


@dataclass(frozen=True, slots=True)
class Use(Aimed):
    item: str | int | None = None
    """None is the terrain underfoot."""
    verb: str | None = None
    """By default, the first that is possible."""


@dataclass(frozen=True, slots=True)
class Cast(Aimed):
    """Use a spell or a power."""

    power: str


@dataclass(frozen=True, slots=True)
class Eat(Command):
    """Have the most sensible meal to hand, butchering first if need be."""


@dataclass(frozen=True, slots=True)
class Throw(Command):
    item: str
    aim: Cell | None = None


@dataclass(frozen=True, slots=True)
class Fire(Command):
    """Shoot the launcher or, with none, throw a missile."""

    aim: Cell | None = None
    item: str | None = None


@dataclass(frozen=True, slots=True)
class Study(Command):
    spell: str


@dataclass(frozen=True, slots=True)
class Raise(Command):
    """Place an attribute point. It takes no time."""

    attribute: Attribute


@dataclass(frozen=True, slots=True)
class Train(Command):
    """Switch a skill's training on or off. It takes no time."""

    skill: str
    on: bool


@dataclass(frozen=True, slots=True)
class SetPickup(Command):
    """Choose the tags of what is picked up unasked. It takes no time."""

    tags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Buy(Command):
    item: int
    """Its place in the shop's stock."""
    count: int = 1


@dataclass(frozen=True, slots=True)
class Sell(Command):
    item: str
    count: int = 1


@dataclass(frozen=True, slots=True)
class Retire(Command):
    """End the game for good."""


@dataclass(frozen=True, slots=True)
class Explore(Command):
    """Walk to what is unseen, and to items worth having, until something happens."""


@dataclass(frozen=True, slots=True)
class Travel(Command):
    to: Cell


@dataclass(frozen=True, slots=True)
class Run(Command):
    """Keep going one way until something happens."""

    direction: Direction


@dataclass(frozen=True, slots=True)
class Rest(Command):
    """Wait until there is nothing left to regain, or something happens."""


@dataclass(frozen=True, slots=True)
class Fight(Command):
    """Attack or shoot the nearest foe, or take one step toward it."""
