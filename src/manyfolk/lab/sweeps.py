"""The odds of many match-ups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from manyfolk.content import Content
from manyfolk.content.folk import Class, Species
from manyfolk.content.monsters import Monster
from manyfolk.errors import ManyfolkError
from manyfolk.lab.jobs import Finished, Runner, check_count
from manyfolk.lab.odds import Odds, check_fights, finished, work_out
from manyfolk.lab.odds.duel import MELEE, Duel, typical_duel
from manyfolk.lab.odds.model import solve
from manyfolk.lab.odds.result import Inexact
from manyfolk.rules.birth import MAX_LEVEL, Build, admits

FIGHTS = 100
BATCH = 16


class Match(NamedTuple):
    hero: Build
    monster: str


@dataclass(frozen=True)
class Row:
    match: Match
    level: int
    """The hero's, which a cap may hold below the one asked for."""
    odds: Odds | None
    """None if only exact odds were wanted and there are none, or if it is refused."""
    refusal: str = ""
    """Why this hero cannot fight in the way that was asked."""


def heroes(
    species: Sequence[Species], classes: Sequence[Class], levels: Sequence[int]
) -> list[Build]:
    """Every legal pair at every level."""
    if not all(1 <= level <= MAX_LEVEL for level in levels):
        raise ManyfolkError(f"a level is from 1 to {MAX_LEVEL}")
    pairs = [(folk, cls) for folk, cls in product(species, classes) if admits(folk, cls)]
    if not pairs:
        raise ManyfolkError("none of those classes admits any of those species")
    return [Build(folk.id, cls.id, level) for folk, cls in pairs for level in levels]


def match_ups(builds: Sequence[Build], monsters: Sequence[Monster]) -> list[Match]:
    check_count(len(builds) * len(monsters))
    return [Match(build, monster.id) for build in builds for monster in monsters]


def sweep(
    content: Content,
    matches: Sequence[Match],
    runner: Runner,
    *,
    using: str = MELEE,
    fights: int | None = FIGHTS,
    seed: int = 0,
) -> Finished[Row]:
    """`fights` is the size of a sample, or None for exact odds only."""
    if fights is not None:
        check_fights(fights)
    return runner.run(partial(_row, using=using, fights=fights, seed=seed), content, matches, BATCH)


def exact_odds(duel: Duel) -> Odds | None:
    try:
        return finished(solve(duel))
    except Inexact:
        return None


def _row(content: Content, match: Match, using: str, fights: int | None, seed: int) -> Row:
    try:
        duel = typical_duel(content, match.hero, match.monster, using, None, seed)
    except ManyfolkError as refusal:
        return Row(match, match.hero.level, None, str(refusal))
    odds = finished(work_out(duel, None, seed, fights)) if fights else exact_odds(duel)
    return Row(match, duel.hero.level, odds)
