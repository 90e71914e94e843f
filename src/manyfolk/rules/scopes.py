"""Scopes for formulas that read what changes from turn to turn, or read two creatures."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Protocol

from manyfolk.content.variables import LIVE, word
from manyfolk.dice import Formula, Scope
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import tags_of
from manyfolk.rules.sheet import Sheet


class Setting(Protocol):
    """Where and when a creature is. A running game is one."""

    @property
    def depth(self) -> int: ...

    @property
    def turn(self) -> int: ...


class _Nowhere:
    depth = turn = 0


NOWHERE: Setting = _Nowhere()

_STORED = ("hp", "max_hp", "mana", "satiation", "piety", "gold", "experience")
_READERS: dict[str, Callable[[Creature], int]] = {
    **{name: attrgetter(name) for name in (*_STORED, "asleep", "ally", "peaceful")},
    "summoned": lambda creature: creature.vanishes is not None,
    "holding": lambda creature: creature.held_by is not None,
}


class Live:
    """A creature as it is now, and under `target.` another, if there is one."""

    __slots__ = ("creature", "setting", "sheet", "target")

    def __init__(
        self,
        creature: Creature,
        setting: Setting = NOWHERE,
        target: Creature | None = None,
        sheet: Sheet | None = None,
    ) -> None:
        self.creature, self.setting, self.target, self.sheet = creature, setting, target, sheet

    def __getitem__(self, name: str) -> int:
        if name[:7] == "target.":
            target = self.target
            return read_live(target, target.sheet, self.setting, name[7:]) if target else 0
        return read_live(self.creature, self.sheet or self.creature.sheet, self.setting, name)


def read_live(creature: Creature, sheet: Sheet, setting: Setting, name: str) -> int:
    if reader := _READERS.get(name):
        return reader(creature)
    if name in sheet:
        return sheet[name]
    prefix, _, rest = name.partition(".")
    match prefix:
        case "depth":
            return setting.depth
        case "turn":
            return setting.turn
        case "turns":
            return next((left for key, left in creature.statuses.items() if word(key) == rest), 0)
        case "carrying":
            content = sheet.body.content
            return sum(item.count for item in creature.items if rest in tags_of(content, item))
    return sheet[name]


def is_live(name: str) -> bool:
    """Whether a variable can change while the sheets stay the same."""
    prefix, dot, _ = name.removeprefix("target.").partition(".")
    return prefix + dot in LIVE or prefix == "max_hp"


class Sheets:
    """Two creatures, as far as their sheets tell."""

    def __init__(self, own: Scope, target: Scope | None) -> None:
        self.own, self.target = own, target

    def __getitem__(self, name: str) -> int:
        if name.startswith("target."):
            return self.target[name[7:]] if self.target else 0
        return self.own[name]


def settle(formula: Formula, scope: Scope, *keep: str) -> Formula:
    """Fill in all that the sheets tell, leaving the dice, the live variables and those kept."""
    return formula.bind(scope, keep + _live_among(formula.variables))


@lru_cache(maxsize=4096)
def _live_among(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(is_live, names))
