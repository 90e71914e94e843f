"""What a pack does to the odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt

from manyfolk.content import Content
from manyfolk.lab.jobs import Finished, Runner, check_count, portable
from manyfolk.lab.odds import FIGHTS, Odds, check_fights, finished, work_out
from manyfolk.lab.odds.duel import MELEE, Duel, typical_duel
from manyfolk.lab.sweeps import BATCH, Match, exact_odds
from manyfolk.rules.birth import Build, admits

_SIDES = ("species", "classes", "monsters")
_USUAL_PAIRS = 3
_LEAST = 0.0005  # a change that would not show in a table


@dataclass(frozen=True)
class Change:
    match: Match
    before: Odds | None
    """None if the pack brings one of the two sides, or lets the pair exist."""
    after: Odds | None
    """None if the pack forbids the pair."""

    @property
    def size(self) -> tuple[float, float]:
        """In the chance to win, and then in the share of hit points that a win costs."""
        old, new = self.before, self.after
        if not (old and new):
            return 0, 0
        win = abs(new.win - old.win)
        if old.fights or new.fights:
            mean = (old.win + new.win) / 2
            error = sqrt(sum(mean * (1 - mean) / each.fights for each in (old, new) if each.fights))
            return win * (win > 2 * error), 0
        both_win = min(old.win, new.win) >= _LEAST
        cost = abs(new.hp_lost / new.hero_hp - old.hp_lost / old.hero_hp) * both_win
        return win * (win >= _LEAST), cost * (cost >= _LEAST)


def touched(before: Content, after: Content, kind: str) -> list[str]:
    """The records of one kind that the pack adds or alters."""
    old = before.history
    return [key for key in after.of_kind(kind) if old.get((kind, key)) != after.history[kind, key]]


def usual_pairs(content: Content) -> list[tuple[str, str]]:
    """The first few recommended ones."""
    return [(each.species, each.cls) for each in content.pairings.values()][:_USUAL_PAIRS]


def affected(before: Content, after: Content, levels: Sequence[int]) -> list[Match]:
    """The usual heroes against the pack's monsters, and the pack's heroes against every monster.

    Any other patch, such as to an item or the rulebook, could change every fight.
    """
    usual, history = usual_pairs(before), before.history.items()
    broad = any(after.history.get(key) != packs for key, packs in history if key[0] not in _SIDES)
    foes = dict.fromkeys(
        usual, list(after.monsters) if broad else touched(before, after, "monsters")
    )
    folk = [*(species for species, _ in usual), *after.species]
    callings = [*(cls for _, cls in usual), *after.classes]
    candidates = [[(s, c) for c in callings] for s in touched(before, after, "species")]
    candidates += [[(s, c) for s in folk] for c in touched(before, after, "classes")]
    for pairs in candidates:
        if pair := next((each for each in pairs if _is_legal(after, *each)), None):
            foes[pair] = list(after.monsters)
    if count := sum(map(len, foes.values())) * len(levels):
        check_count(count)
    return [Match(Build(*p, level), foe) for p in foes for level in levels for foe in foes[p]]


def compare(
    before: Content,
    after: Content,
    matches: Sequence[Match],
    runner: Runner,
    fights: int | None = None,
    seed: int = 0,
) -> Finished[Change | None]:
    """Biggest changes first. None is for a match-up that was left out.

    Samples are slow. Unless `fights` is given, one is taken only if the pack touches the monster,
    or if the odds are exact on just one side.
    """
    if fights is not None:
        check_fights(fights)
    own = frozenset(touched(before, after, "monsters"))
    task = partial(_change, before=portable(before), own=own, fights=fights, seed=seed)
    changes, interrupted = runner.run(task, after, matches, 1 if len(matches) < 200 else BATCH)
    changes.sort(key=lambda change: change.size if change else (0, 0), reverse=True)
    return Finished(changes, interrupted)


def _is_legal(content: Content, species: str, cls: str) -> bool:
    exists = species in content.species and cls in content.classes
    return exists and admits(content.species[species], content.classes[cls])


def _duel(content: Content, match: Match, seed: int) -> Duel | None:
    if match.monster in content.monsters and _is_legal(content, match.hero.species, match.hero.cls):
        return typical_duel(content, match.hero, match.monster, MELEE, None, seed)
    return None


def _change(
    after: Content,
    match: Match,
    before: Content,
    own: frozenset[str],
    fights: int | None,
    seed: int,
) -> Change | None:
    duels = _duel(before, match, seed), _duel(after, match, seed)
    exact = [exact_odds(duel) if duel else None for duel in duels]
    if not any(duels) or not (fights or any(exact) or match.monster in own):
        return None
    old, new = (
        known or (finished(work_out(duel, None, seed, fights or FIGHTS)) if duel else None)
        for duel, known in zip(duels, exact, strict=True)
    )
    return Change(match, old, new)
