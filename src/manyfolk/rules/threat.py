"""The hit points that a blow costs when it lands, with those that its effects take."""

from typing import NamedTuple

from manyfolk.content import effects as e
from manyfolk.dice import Formula, Overlay, Scope
from manyfolk.rules.blows import Blow
from manyfolk.rules.creature import Creature
from manyfolk.rules.damage import taken, then
from manyfolk.rules.scopes import Live
from manyfolk.rules.tables import row_odds

_UNKNOWN = {"resisted": 0, "rank": 0}


class Cost(NamedTuple):
    mean: float = 0
    worst: int = 0


def cost_of(blow: Blow, attacker: Creature, victim: Creature) -> Cost:
    """As near as the blow can be made, and if every saving throw fails."""
    live = Live(attacker, target=victim, sheet=blow.sheet)
    scope = Overlay(live, {"distance": blow.method.reach[0], "power": attacker.level})
    outcomes = []
    for form in blow.forms:
        damage = form.damage.distribution(scope)
        rolled = {"amount": form.amount.bind(scope), "damage": form.damage.bind(scope)}
        extra = _Reckoner(victim, scope, rolled).total(form.riders)
        outcomes.append((form.share, Cost(damage.mean + extra.mean, damage.max + extra.worst)))
    return _one_of(outcomes)


def _one_of(outcomes: list[tuple[float, Cost]]) -> Cost:
    mean = sum(share * cost.mean for share, cost in outcomes)
    return Cost(mean, max((cost.worst for share, cost in outcomes if share), default=0))


class _Reckoner(NamedTuple):
    victim: Creature
    scope: Scope
    rolled: dict[str, Formula]
    """What the effects read of the blow that they ride on."""

    def total(self, effects: e.Effects) -> Cost:
        costs = [_one_of([(self._odds(each), self._cost(each))]) for each in effects]
        return Cost(sum(each.mean for each in costs), sum(each.worst for each in costs))

    def _cost(self, effect: e.Effect) -> Cost:
        content = self.victim.sheet.body.content
        match effect:
            case _ if effect.on == "source":
                return Cost()
            case e.Damage() | e.Project():
                soaked = isinstance(effect, e.Damage) and effect.soaked
                through = taken(content, self.victim.sheet, effect.type, soaked)
                lost = then(self._settled(effect.amount), through).distribution()
                return Cost(lost.mean, lost.max)
            case e.All():
                once = self._with(effect.amount).total(effect.effects)
                times = self._settled(effect.times).distribution()
                return Cost(once.mean * times.mean, once.worst * times.max)
            case e.UseList():
                return self._with(effect.amount).total(content.lists[effect.list].effects)
            case e.First():
                return self._first(effect.effects)
            case e.DrawRow():
                rows = row_odds(content.tables[effect.table], self._typical())
                return _one_of([(share, self.total(row.effects)) for row, share in rows])
        return Cost()

    def _first(self, effects: e.Effects) -> Cost:
        outcomes, left = [], 1.0
        for effect in effects:
            share = left * self._odds(effect)
            outcomes.append((share, self._cost(effect)))
            left -= share
        return _one_of(outcomes)

    def _odds(self, effect: e.Effect) -> float:
        allowed = sum(p for value, p in self._settled(effect.when).distribution().items() if value)
        return allowed * max(0, min(100, self._settled(effect.chance).distribution().mean)) / 100

    def _with(self, amount: Formula | None) -> "_Reckoner":
        if amount is None:
            return self
        return self._replace(rolled=self.rolled | {"amount": self._settled(amount)})

    def _settled(self, formula: Formula) -> Formula:
        formula = formula.bind(Overlay(self.scope, _UNKNOWN), tuple(self.rolled))
        for name, roll in self.rolled.items():
            formula = formula.given(name, roll)
        return formula

    def _typical(self) -> Scope:
        means = {name: round(roll.distribution().mean) for name, roll in self.rolled.items()}
        return Overlay(self.scope, _UNKNOWN | means)
