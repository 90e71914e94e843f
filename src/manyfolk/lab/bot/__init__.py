"""Unattended games. The bot knows only what the hero knows, and reads effects, never names."""

from dataclasses import dataclass
from typing import Literal

from manyfolk.content import Content
from manyfolk.dice import Stream
from manyfolk.game import commands
from manyfolk.game.events import Refused
from manyfolk.game.game import Game
from manyfolk.game.grid import DIRECTIONS
from manyfolk.lab.bot.player import Player
from manyfolk.rules.birth import Build

Policy = Literal["play", "random"]
MAX_STEPS = 60_000
_PATIENCE = 300  # commands in which no time passes
_LINGER = 30_000  # turns without getting deeper, or stronger


@dataclass(frozen=True)
class Trip:
    """One game to be played."""

    build: Build
    seed: int
    depth: int = 0
    steps: int = MAX_STEPS
    policy: Policy = "play"


@dataclass(frozen=True)
class Report:
    seed: int
    species: str
    cls: str
    outcome: Literal["won", "died", "stuck", "limit"]
    depth: int
    deepest: int
    level: int
    steps: int
    turns: int
    cause: str


def play(content: Content, trip: Trip) -> tuple[Report, Game]:
    game = Game.start(content, trip.build, trip.seed, depth=trip.depth)
    steps, stuck = (_stagger if trip.policy == "random" else _play)(game, trip)
    view, hero = game.view, game.view.hero
    assert hero.species and hero.cls
    ended = game.outcome if game.outcome in ("won", "died") else "stuck" if stuck else "limit"
    figures = view.depth, view.state.deepest, hero.level, steps, view.turn
    return Report(trip.seed, hero.species, hero.cls, ended, *figures, view.state.cause), game


def _stagger(game: Game, trip: Trip) -> tuple[int, bool]:
    """Compass moves at random. Walking into a wall counts as a step."""
    moves = [commands.Move(direction) for direction in DIRECTIONS]
    random, perform, state = Stream(trip.seed, "bot").random, game.perform, game.view.state
    for step in range(trip.steps):
        if state.outcome:
            return step, False
        perform(moves[int(random() * 8)])
    return trip.steps, False


def _play(game: Game, trip: Trip) -> tuple[int, bool]:
    view, player = game.view, Player(game.view, Stream(trip.seed, "bot"))
    moved = progressed = 0
    clock, progress = view.hero.ready, (view.state.deepest, view.hero.level)
    for step in range(trip.steps):
        if game.outcome:
            return step, False
        for wish in player.wishes():
            events = game.perform(wish)
            if not (events and isinstance(events[0], Refused)):
                player.notice(events)
                break
        if clock != view.hero.ready:
            clock, moved = view.hero.ready, step
        if progress != (now := (view.state.deepest, view.hero.level)):
            progress, progressed = now, view.turn
        if step - moved > _PATIENCE or view.turn - progressed > _LINGER:
            return step, True
    return trip.steps, False
