"""What happened, as far as the hero could tell. Events hold ids and numbers for `prose`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from manyfolk.game.grid import Cell
from manyfolk.game.state import Outcome


class Who(NamedTuple):
    """A creature. `kind` is None for the hero and for anything unseen."""

    id: int
    kind: str | None = None
    ally: bool = False


HERO, SOMETHING = Who(0), Who(-1)


class ItemLook(NamedTuple):
    """An item as the hero knows it. What is not known is None."""

    kind: str | None
    disguise: str
    glyph: str
    colour: str
    count: int  # type: ignore[assignment]
    plus: int | None
    blessing: int | None
    qualities: tuple[str, ...]
    charges: int | None
    monster: str | None
    letter: str
    worn: bool


@dataclass(slots=True)
class Event:
    pass


@dataclass(slots=True)
class Refused(Event):
    """The command cost no time and changed nothing."""

    why: str


@dataclass(slots=True)
class Stopped(Event):
    """A long command ended for a reason that no other event gives."""

    why: Literal["explored", "partly_explored", "rested", "cannot_heal", "tired"]


@dataclass(slots=True)
class Said(Event):
    """A pack's own words, with the names to put in them."""

    text: str
    tone: str = "plain"
    source: Who = HERO
    target: Who = HERO
    item: ItemLook | None = None


@dataclass(slots=True)
class Arrived(Event):
    depth: int
    plan: str
    alignment: int | None
    first_time: bool


@dataclass(slots=True)
class Daybreak(Event):
    day: bool


@dataclass(slots=True)
class GameOver(Event):
    outcome: Outcome
    cause: str


# --- Fighting ---


@dataclass(slots=True)
class Struck(Event):
    attacker: Who
    defender: Who
    method: str
    damage: int | None
    """None for an attack that is not meant to wound."""
    technique: str = ""
    stab: bool = False
    missile: ItemLook | None = None
    element: str | None = None


@dataclass(slots=True)
class Missed(Event):
    attacker: Who
    defender: Who
    blocked: bool = False


@dataclass(slots=True)
class Hurt(Event):
    """By anything but a blow."""

    who: Who
    damage: int
    element: str | None
    resisted: bool = False


@dataclass(slots=True)
class Projected(Event):
    """Something crossed these squares: an element, or else a missile."""

    source: Who
    element: str | None
    cells: tuple[Cell, ...]
    shape: str = "bolt"


@dataclass(slots=True)
class Died(Event):
    who: Who
    killer: Who | None
    experience: int = 0


Happening = Literal[
    "spotted", "woke", "saved", "teleported", "pushed", "appeared", "vanished", "swapped", "grew",
    "ally", "peaceful", "hostile", "asleep", "scrambled", "memorised",
]  # fmt: skip


@dataclass(slots=True)
class Happened(Event):
    """Something that needs no number."""

    who: Who
    what: Happening


@dataclass(slots=True)
class Transformed(Event):
    who: Who
    into: str


@dataclass(slots=True)
class WipedOut(Event):
    monster: str


# --- A creature changes ---


@dataclass(slots=True)
class StatusChanged(Event):
    who: Who
    status: str
    on: bool


@dataclass(slots=True)
class Became(Event):
    """A labelled trait began to hold for the hero."""

    label: str
    tone: str


@dataclass(slots=True)
class Changed(Event):
    """A pool or an attribute rose or fell."""

    who: Who
    what: str
    amount: int


@dataclass(slots=True)
class LevelChanged(Event):
    level: int
    gained: bool


@dataclass(slots=True)
class SkillRose(Event):
    skill: str
    level: int


@dataclass(slots=True)
class Acquired(Event):
    """The hero gained or lost a record of some kind."""

    kind: Literal["mutations", "gifts", "powers", "spells", "patrons"]
    id: str
    gained: bool = True


@dataclass(slots=True)
class VariantShown(Event):
    species: str
    variant: str


# --- Magic, items and terrain ---


@dataclass(slots=True)
class Invoked(Event):
    power: str
    failed: bool


@dataclass(slots=True)
class Detected(Event):
    what: str
    count: int


@dataclass(slots=True)
class Used(Event):
    verb: str
    item: ItemLook | None
    terrain: str | None = None
    failed: bool = False


ItemAction = Literal[
    "seen", "picked_up", "dropped", "equipped", "removed", "bought", "sold", "made", "identified",
    "improved", "damaged", "cursed", "destroyed", "stolen", "aged", "perished", "recharged", "sank",
    "uncursed",
]  # fmt: skip


@dataclass(slots=True)
class ItemEvent(Event):
    action: ItemAction
    item: ItemLook
    gold: int = 0


@dataclass(slots=True)
class TerrainEvent(Event):
    action: Literal["opened", "closed", "found", "entered"]
    terrain: str
    cell: Cell
