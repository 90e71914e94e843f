"""Sizing up a monster: the odds against it, and what comes of hitting it."""

from collections.abc import Generator
from typing import NamedTuple

from manyfolk.content.words import Stat
from manyfolk.game.grid import Cell
from manyfolk.game.view import Sighting, View
from manyfolk.lab.odds import Odds, odds_now
from manyfolk.lab.odds.duel import LAUNCHER
from manyfolk.lab.odds.ways import best_attack_power
from manyfolk.prose.document import all_of, capital
from manyfolk.prose.grammar import the
from manyfolk.prose.harm import mean_damage, prospects
from manyfolk.prose.odds import compared
from manyfolk.rules.blows import blows, weapon_blow
from manyfolk.rules.creature import Creature
from manyfolk.rules.missiles import launcher_and_missiles
from manyfolk.rules.threat import cost_of
from manyfolk.tui.play import Play
from manyfolk.tui.sights import is_clear_headed, monster_at

_SHORT_FIGHT = 5  # turns
_TELLING_STAB = 1.5  # times a plain blow


def can_be_fought(view: View, cell: Cell) -> bool:
    seen = monster_at(view, cell)
    return bool(seen and seen.who.kind and not seen.who.ally and is_clear_headed(view))


def odds(play: Play, cell: Cell) -> Generator[list[str] | None, None, list[str]]:
    """The odds against whatever is on a square. Meanwhile it yields what it has so far."""
    view, game, seen = play.view, play.keeper.game, monster_at(play.view, cell)
    if not (seen and can_be_fought(view, cell)):
        return ["You cannot size it up as you are."] * bool(seen and not seen.who.ally)
    foe = seen.creature
    by_hand = yield from odds_now(game, foe.id)
    by_way, others = {"by hand": by_hand}, {}
    if not _is_easy(by_hand):
        if launcher_and_missiles(play.content, view.hero)[1]:
            others["by shooting"] = LAUNCHER
        if power := (yield from best_attack_power(view, foe)):
            others[f"with {power.name}"] = power.id
    for way, using in others.items():
        yield [compared(by_way, named=True)[0], f"Working out the odds {way}…"]
        by_way[way] = yield from odds_now(game, foe.id, using)
    first, *rest = compared(by_way, named=bool(others))
    return [first, *_stab(view, foe), *rest]


def _is_easy(fight: Odds) -> bool:
    cheap = 20 * fight.hp_lost < fight.hero_hp
    return round(fight.win, 3) == 1 and fight.turns <= _SHORT_FIGHT and cheap


def _stab(view: View, foe: Creature) -> list[str]:
    """The odds are for a foe that is awake."""
    if not foe.asleep:
        return []
    hero = view.hero
    plain, stab = (weapon_blow(view.content, hero.sheet, foe.sheet, it) for it in (False, True))
    if mean_damage(stab, hero, foe) < _TELLING_STAB * mean_damage(plain, hero, foe):
        return []
    return [f"That leaves out a stab while it sleeps: {prospects(stab, hero, foe)}."]


class Backlash(NamedTuple):
    words: str
    worst: int
    """The most hit points that one attack on it could cost."""


def backlash(view: View, seen: Sighting) -> Backlash | None:
    """What comes of hitting a monster by hand, if it has an answer that can reach the hero."""
    hero, foe = view.hero, seen.creature
    if not (foe.sheet.body.answers and can_be_fought(view, seen.cell)):
        return None
    every = blows(view.content, foe.sheet, hero.sheet)
    answers = [it for it in every if it.method.delivery == "passive" and it.tried.constant != 0]
    kinds = all_of(form.type.name for each in answers for form in each.forms)
    worst = hero.sheet[Stat.STRIKES] * sum(cost_of(each, foe, hero).worst for each in answers)
    words = f"{capital(the(view.content, seen.who))} answers each blow: {kinds}."
    cost = f" One attack could cost you {worst} of your {hero.hp} hit points." * bool(worst)
    return Backlash(words + cost, worst) if answers else None
