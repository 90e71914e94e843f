"""From a command to its handler."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from manyfolk.game.commands import Command
from manyfolk.game.turns import pass_time
from manyfolk.game.world import Refusal, World

C = TypeVar("C", bound=Command)
_HANDLERS: dict[type, Callable[[World, Any], int]] = {}


def performs(handler: Callable[[World, C], int]) -> Callable[[World, C], int]:
    """Make a function the handler of the command that its `command` parameter is annotated with."""
    _HANDLERS[get_type_hints(handler)["command"]] = handler
    return handler


def act(world: World, command: Command) -> None:
    """Carry out a command, and let its time pass."""
    handler = _HANDLERS.get(type(command))
    if handler is None:
        raise Refusal("That is not a command.")
    pass_time(world, handler(world, command))
