"""A roguelike whose rules are data, and which can tell you the odds.

Each name is imported when it is first used, so that a quick command stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from manyfolk.content import Content, check, load
    from manyfolk.errors import ManyfolkError
    from manyfolk.game import commands, events, grid
    from manyfolk.game.game import Game
    from manyfolk.lab.odds import Odds, odds
    from manyfolk.prose.events import describe
    from manyfolk.rules.birth import Build, sheet

__all__ = [
    "Build",
    "Content",
    "Game",
    "ManyfolkError",
    "Odds",
    "check",
    "commands",
    "describe",
    "events",
    "grid",
    "load",
    "odds",
    "sheet",
]  # fmt: skip

_MODULES = ("commands", "events", "grid")
_HOMES = {
    "Build": "rules.birth",
    "Content": "content",
    "Game": "game.game",
    "ManyfolkError": "errors",
    "check": "content",
    "describe": "prose.events",
    "load": "content",
    "odds": "lab.odds",
    "Odds": "lab.odds",
    "sheet": "rules.birth",
}


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return import_module(f"manyfolk.game.{name}")
    if name in _HOMES:
        return getattr(import_module(f"manyfolk.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'manyfolk' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
