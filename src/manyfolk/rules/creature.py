"""What the hero and the monsters store. Everything else about them is on the sheet."""

from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import TYPE_CHECKING

from manyfolk.rules.items import Item

if TYPE_CHECKING:
    from manyfolk.rules.sheet import Sheet

FOREVER = -1  # the turns of a status that lasts until it is cured


class _Folded:
    """Holds the sheet outside the dataclass, because it is never saved."""

    if not TYPE_CHECKING:  # mypy overlooks slots that a dataclass inherits
        __slots__ = ("sheet",)
    sheet: "Sheet"


@dataclass(slots=True, eq=False)
class Creature(_Folded):
    id: int = 0
    level: int = 1
    hp: int = 1
    max_hp: int = 1
    mana: int = 0
    statuses: dict[str, int] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    gold: int = 0

    # --- Where and when ---
    cell: int = 0
    ready: int = 0
    """The tick at which it next acts."""
    ground: str | None = None
    """The terrain under it, if any rule cares."""
    place: str | None = None
    lit: bool = False
    sunlit: bool = False
    held_by: int | None = None
    hold: str | None = None
    """The status that lasts while it is held."""

    # --- Grants: lasting random results ---
    variant: str | None = None
    gifts: list[str] = field(default_factory=list)
    mutations: dict[str, int] = field(default_factory=dict)
    """The levels gained, on top of any innate ones."""
    patron: str | None = None
    piety: int = 0

    # --- A monster ---
    monster: str | None = None
    asleep: bool = False
    ally: bool = False
    peaceful: bool = False
    hidden: bool = False
    vanishes: int | None = None
    """The turn on which a summoned monster leaves."""
    hunts_until: int = 0
    """The turn on which it loses the hero's trail."""
    sensed_until: int = 0
    felt_until: int = 0
    """The turn until which blows traded with it tell the hero where it is."""
    probed: bool = False
    spotted: bool = False

    # --- The hero ---
    name: str = ""
    species: str | None = None
    cls: str | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    drained: dict[str, int] = field(default_factory=dict)
    scrambled: dict[str, str] = field(default_factory=dict)
    raises: int = 0
    """Attribute points that the player has yet to place."""
    hp_gains: list[int] = field(default_factory=list)
    """For each level ever reached, so that a regained level draws nothing."""
    mana_gains: list[int] = field(default_factory=list)
    rot: int = 0
    lost_mana: int = 0
    experience: int = 0
    best_experience: int = 0
    skills: dict[str, int] = field(default_factory=dict)
    skill_points: dict[str, int] = field(default_factory=dict)
    resting_skills: list[str] = field(default_factory=list)
    """Those that the player has switched off."""
    practice: int = 0
    spells: list[str] = field(default_factory=list)
    spent_slots: list[int] = field(default_factory=list)
    """The tier of each slot that has been cast."""
    satiation: int = 0
    hunger: int = 0
    burden: int = 0

    @property
    def is_hero(self) -> bool:
        return self.monster is None

    @property
    def worn(self) -> list[Item]:
        return [item for item in self.items if item.worn]

    def clone(self) -> "Creature":
        """A copy that shares only the sheet, which never changes."""
        twin = Creature(*[v.copy() if type(v) in (dict, list) else v for v in _values(self)])
        twin.items = [replace(item, qualities=item.qualities[:]) for item in self.items]
        twin.sheet = self.sheet
        return twin

    def opposes(self, other: "Creature") -> bool:
        """Whether one is on the hero's side and the other is against it."""
        if self.peaceful or other.peaceful:
            return False
        return (self.ally or self.monster is None) != (other.ally or other.monster is None)


_values = attrgetter(*(each.name for each in fields(Creature)))
