"""Which spell or power the hero of a running game should use against one monster."""

from manyfolk.content.magic import Power
from manyfolk.game.view import View
from manyfolk.lab.foresight import foresee
from manyfolk.lab.odds.duel import will_pay
from manyfolk.lab.odds.result import Work
from manyfolk.rules import casting
from manyfolk.rules.creature import Creature


def best_attack_power(view: View, foe: Creature) -> Work[Power | None]:
    """Of those that could be used now, the one that would take most off the foe, and soonest."""
    content, hero = view.content, view.hero
    best, most = None, (0.0, 0.0)
    for power in map(content.power, (*hero.sheet.body.powers, *hero.spells)):
        yield
        terms = casting.terms(content, hero, power)
        if terms.refusal or not will_pay(content, hero, power):
            continue
        each = foresee(power.effects, view.scope_of(terms), foe).damage * (1 - terms.failure / 100)
        score = min(foe.hp, each * _casts(view, terms)), each
        if score > most:
            best, most = power, score
    return best


def _casts(view: View, terms: casting.Terms) -> int:
    if terms.casting.pays == "slot":
        slots = casting.slots(view.content, view.hero)
        return sum(left for left, _ in slots[max(0, terms.cost - 1) :])
    return max(1, view.hero.mana // terms.cost) if terms.cost else view.hero.max_hp
