"""Who wins a stand-up fight: exactly where that can be done, and otherwise by fighting it out.

The hero acts first, neither side can run, and nobody gets hungry, learns or uses an item.
"""

from collections.abc import Generator
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from manyfolk.content import Content
from manyfolk.errors import ManyfolkError
from manyfolk.game.grid import distance
from manyfolk.lab.odds.duel import MELEE, Duel, typical_duel
from manyfolk.lab.odds.model import solve
from manyfolk.lab.odds.result import Inexact, Odds, T, Work
from manyfolk.rules.birth import Build

if TYPE_CHECKING:
    from manyfolk.game.game import Game

__all__ = ["Odds", "odds", "odds_now"]

FIGHTS = 400
MAX_FIGHTS = 1_000_000
_PLAYERS_PATIENCE = 1500  # a wider interval now is worth more to them than a narrow one later


def odds(
    content: Content,
    hero: Build,
    monster: str,
    *,
    using: str = MELEE,
    apart: int | None = None,
    sample: int | None = None,
    seed: int = 0,
) -> Odds:
    """A typical hero against a monster at its base level, with its mean hit points.

    `using` is "melee", "launcher" or the name of a spell or power; when missiles or mana run out,
    the hero fights on by hand. `sample` fights that many times even if the odds could be exact.
    """
    return finished(
        work_out(typical_duel(content, hero, monster, using, apart, seed), sample, seed)
    )


def odds_now(game: "Game", monster_id: int, using: str = MELEE) -> Work[Odds]:
    """The hero as they stand against a monster as it is. It yields often, and changes nothing."""
    world = game.world
    monster = next((each for each in world.floor.monsters if each.id == monster_id), None)
    if monster is None:
        raise ManyfolkError("there is no such monster on this floor")
    hero, foe = world.hero.clone(), monster.clone()
    for at, item in enumerate(hero.items):
        if not item.worn:  # or the odds of shooting would give away an arrow's enchantment
            hero.items[at] = replace(world.seeming(item), letter=item.letter)
    foe.asleep = foe.peaceful = foe.ally = foe.hidden = False
    space = distance(hero.cell, foe.cell)
    duel = Duel.between(world.content, hero, foe, using, None, world.depth, world.turn, space)
    return work_out(duel, patience=_PLAYERS_PATIENCE)


def check_fights(fights: int) -> None:
    if not 1 <= fights <= MAX_FIGHTS:
        raise ManyfolkError(f"a sample is from 1 to {MAX_FIGHTS:,} fights")


def work_out(
    duel: Duel,
    sample: int | None = None,
    seed: int = 0,
    fights: int = FIGHTS,
    patience: float = inf,
) -> Work[Odds]:
    """`fights` is the size of the sample, should it turn out that one is needed.

    A sample stops short once its fights have lasted `patience` turns in all.
    """
    fights = fights if sample is None else sample
    check_fights(fights)
    why = "a sample was asked for"
    if sample is None:
        try:
            return (yield from solve(duel))
        except Inexact as reason:
            why = str(reason)
    # The game is imported only now, since exact odds have no need of it.
    from manyfolk.lab.odds.sampling import fight_out

    return (yield from fight_out(duel, fights, seed, why, patience))


def finished(work: Generator[object, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
