"""Sizing up a monster: the odds against it, and what comes of hitting it."""

from collections.abc import Generator

from manyfolk.game.grid import Cell
from manyfolk.game.view import Sighting, View
from manyfolk.lab.odds import odds_now
from manyfolk.lab.odds.duel import LAUNCHER
from manyfolk.lab.odds.ways import best_attack_power
from manyfolk.prose.document import all_of, capital
from manyfolk.prose.grammar import the
from manyfolk.prose.harm import prospects
from manyfolk.prose.odds import compared
from manyfolk.rules.blows import attack_type, weapon_blow
from manyfolk.rules.creature import Creature
from manyfolk.rules.missiles import launcher_and_missiles
from manyfolk.tui.play import Play
from manyfolk.tui.sights import is_clear_headed, monster_at

_AS_GOOD_AS_WON, _SHORT_FIGHT = 0.9995, 5  # a chance, and turns


def can_be_fought(view: View, cell: Cell) -> bool:
    seen = monster_at(view, cell)
    return bool(seen and seen.who.kind and not seen.who.ally and is_clear_headed(view))


def odds(play: Play, cell: Cell) -> Generator[None, None, list[str]]:
    """The odds against whatever is on a square, worked out a little at a time."""
    seen = monster_at(play.view, cell)
    if not (seen and can_be_fought(play.view, cell)):
        return []
    game, foe = play.keeper.game, seen.creature
    by_hand = yield from odds_now(game, foe.id)
    by_way = {"by hand": by_hand}
    if by_hand.win < _AS_GOOD_AS_WON or by_hand.turns > _SHORT_FIGHT:
        if launcher_and_missiles(play.content, play.view.hero)[1]:
            by_way["by shooting"] = yield from odds_now(game, foe.id, LAUNCHER)
        if power := (yield from best_attack_power(play.view, foe)):
            by_way[f"with {power.name}"] = yield from odds_now(game, foe.id, power.id)
    first, *rest = compared(by_way)
    return [first, *_stab(play.view, foe), *rest]


def _stab(view: View, foe: Creature) -> list[str]:
    """The odds are for a foe that is awake."""
    if not foe.asleep:
        return []
    blow = weapon_blow(view.content, view.hero.sheet, foe.sheet, stab=True)
    return [f"That leaves out a stab while it sleeps: {prospects(blow, view.hero, foe)}."]


def backlash(view: View, seen: Sighting) -> str:
    """What comes of hitting a monster by hand, if it has an answer to that."""
    content, attacks = view.content, seen.creature.sheet.body.attacks
    passive = (it for _, it in attacks if content.attack_methods[it.method].delivery == "passive")
    kinds = all_of(attack_type(content, each.type).name for each in passive)
    if not (kinds and can_be_fought(view, seen.cell)):
        return ""
    return f"{capital(the(content, seen.who))} answers each blow: {kinds}."
