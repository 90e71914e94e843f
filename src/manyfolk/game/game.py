"""A running game."""

from copy import deepcopy
from os import PathLike
from pathlib import Path
from secrets import randbelow

from manyfolk.content import Content, find
from manyfolk.content.words import Stat
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.game import effects, loot, saves
from manyfolk.game.actions import fighting, journeys, magic, moving, pack, trade, using
from manyfolk.game.actions.dispatch import act
from manyfolk.game.arrivals import spawn
from manyfolk.game.commands import Command
from manyfolk.game.context import Context, fire
from manyfolk.game.events import Event, Refused
from manyfolk.game.state import Outcome, Start, State
from manyfolk.game.travel import go_to_floor
from manyfolk.game.turns import pass_time
from manyfolk.game.view import View
from manyfolk.game.world import Refusal, World
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.clock import TURN

# Imported for the handlers that they register.
_HANDLERS = (effects, fighting, journeys, magic, moving, pack, trade, using)
_FIRST_WANDERER = 100  # turns


class Game:
    """Commands in, events out. The same seed and commands always give the same game."""

    def __init__(self, world: World) -> None:
        self.world = world
        """The whole truth. Use `view` for what the hero knows."""
        self.view = View(world)
        self.log: list[Command] = []
        """The commands carried out since this object was made."""
        self.opening: list[Event] = []
        """What happened before the first command."""

    @classmethod
    def start(
        cls,
        content: Content,
        hero: Build,
        seed: int | None = None,
        *,
        depth: int = 0,
        spawn: tuple[str, ...] = (),
    ) -> "Game":
        """Begin in the town or, as a trial, at a depth and beside the monsters named."""
        if not 0 <= depth <= content.rulebook.world.depth:
            raise ManyfolkError(f"a depth is from 0 to {content.rulebook.world.depth}")
        start = Start(hero, randbelow(10**9) if seed is None else seed, depth, tuple(spawn))
        game = cls(new_world(content, start))
        _begin(game.world)
        game.opening = game.world.events[:]
        game.world.events.clear()
        return game

    @classmethod
    def load(cls, content: Content, path: str | PathLike[str]) -> "Game":
        """Raises `ManyfolkError`, and leaves the file alone, if what it holds cannot be used."""
        return cls(_resumed(content, *saves.read(content, Path(path))))

    def save(self, path: str | PathLike[str]) -> None:
        saves.write(self.world, Path(path))

    def copy(self) -> "Game":
        world = self.world
        twin = Game(_resumed(world.content, deepcopy(world.state), deepcopy(world.stream)))
        twin.log = self.log[:]
        return twin

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        return self.world.state.outcome

    def perform(self, command: Command) -> list[Event]:
        """A command that cannot be carried out costs no time, and gives one `Refused`."""
        world = self.world
        state = world.state
        if state.outcome:
            return [Refused("The game is over.")]
        try:
            act(world, command)
        except Refusal as refusal:
            if not world.events:
                return [Refused(str(refusal))]
        state.steps += 1
        self.log.append(command)
        events = world.events[:]
        world.events.clear()
        return events


def new_world(content: Content, start: Start) -> World:
    """A hero who is not yet anywhere."""
    hero = make_hero(content, start.build, Stream(start.seed, "birth"))
    born = hero.sheet[Stat.BIRTH_TURN]
    hero.ready = born * TURN
    state = State(
        start, hero, hero.ready, born, pack_aged_until=born, next_wanderer=born + _FIRST_WANDERER
    )
    state.disguises = loot.deal_disguises(content, start.seed)
    state.pickup = list(content.rulebook.items.pickup)
    world = World(content, state, Stream(start.seed, "play"))
    for item in hero.items:
        loot.learn_kind(world, item)
    return world


def _begin(world: World) -> None:
    start = world.state.start
    kinds = [find(world.content.monsters, name, "monster") for name in start.spawn]
    go_to_floor(world, start.depth, by_stairs=True)
    fire(Context(world, world.hero), "birth")
    for kind in kinds:
        if not spawn(world, kind, world.hero.cell, world.stream):
            why = "the only one is here already" if kind.id in world.state.barred else "no room"
            raise ManyfolkError(f"{kind.name} cannot be put beside the hero: {why}")
    pass_time(world, 0)


def _resumed(content: Content, state: State, stream: Stream) -> World:
    world = World(content, state, stream)
    world.settle_on(state.floors[state.depth])
    world.site.occupants[world.hero.cell] = world.hero
    world.look()
    return world
