"""Everything about a game that a save must hold."""

from dataclasses import dataclass, field
from typing import Literal

from manyfolk.game.floor import Floor
from manyfolk.rules.birth import Build
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item

Outcome = Literal["won", "died", "retired"]


@dataclass(frozen=True)
class Start:
    """With the commands that followed, this is enough to play a game again."""

    build: Build
    seed: int
    depth: int = 0
    spawn: tuple[str, ...] = ()

    @property
    def is_trial(self) -> bool:
        """A game that began with any advantage is not scored."""
        plain = self.build.level == 1 and self.build.gear == "typical"
        return bool(self.depth or self.spawn or not plain)


@dataclass(slots=True, eq=False)
class State:
    start: Start
    hero: Creature
    now: int = 0
    """In ticks since the first dawn."""
    born: int = 0
    """The turn on which the game began."""
    steps: int = 0
    """How many commands have been carried out."""
    depth: int = 0
    deepest: int = 0
    floors: dict[int, Floor] = field(default_factory=dict)
    last_id: int = 0
    next_wanderer: int = 0
    pack_aged_until: int = 0
    rested: int = 0
    """Turns of rest toward the next spell slot."""

    disguises: dict[str, str] = field(default_factory=dict)
    """What each kind of item goes by, until it is known."""
    known_kinds: list[str] = field(default_factory=list)
    pickup: list[str] = field(default_factory=list)
    artifacts: list[str] = field(default_factory=list)
    """Those already made."""
    stock: dict[str, list[Item]] = field(default_factory=dict)
    deliveries: dict[str, str] = field(default_factory=dict)
    """What tells each shop's last delivery from the next."""

    barred: list[str] = field(default_factory=list)
    """Kinds of monster that cannot appear: those wiped out, and uniques already made."""
    wiped_out: list[str] = field(default_factory=list)
    kills: dict[str, int] = field(default_factory=dict)
    outcome: Outcome | None = None
    cause: str = ""
    """The name of what killed the hero."""
