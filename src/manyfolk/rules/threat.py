"""The hit points that a monster's blows cost, with those that their effects take."""

from collections.abc import Iterator
from copy import copy
from itertools import count
from typing import NamedTuple

from manyfolk.content import Content
from manyfolk.content import effects as e
from manyfolk.content.monsters import Monster
from manyfolk.dice import Formula, Overlay, Scope
from manyfolk.rules import spawning
from manyfolk.rules.blows import Blow, blows
from manyfolk.rules.clock import attack_ticks
from manyfolk.rules.creature import Creature
from manyfolk.rules.damage import taken, then
from manyfolk.rules.needs import MAX_EFFECTS
from manyfolk.rules.scopes import Live
from manyfolk.rules.tables import row_odds

_UNKNOWN = {"resisted": 0, "rank": 0}


class Cost(NamedTuple):
    mean: float = 0
    worst: int = 0


class Danger(NamedTuple):
    blow: Blow
    hit_percent: float
    cost: Cost


class Threat(NamedTuple):
    """What one monster could do to one hero."""

    level: int
    dangers: list[Danger]
    pace: float
    """How many rounds it gets for each of the hero's attacks."""

    @property
    def worst_round(self) -> int:
        """All the attacks that reach the same distance can come in one round."""
        attacks = [
            (each.blow.reach, each.cost.worst)
            for each in self.dangers
            if each.blow.method.delivery != "passive" and not each.blow.method.on_death
        ]
        rounds = (
            sum(worst for reach, worst in attacks if first.start in reach) for first, _ in attacks
        )
        return max(rounds, default=0)

    @property
    def worst_answer(self) -> int:
        """The cost of striking it."""
        living = (each for each in self.dangers if not each.blow.method.on_death)
        return sum(each.cost.worst for each in living if each.blow.method.delivery == "passive")

    @property
    def worst_death(self) -> int:
        """The cost of killing it from beside it."""
        return sum(each.cost.worst for each in self.dangers if each.blow.method.on_death)

    def rounds_to_kill(self, hp: int) -> int | None:
        """The fewest, for a hero who strikes it in each. None if it does no harm."""
        lost = self.worst_round + self.worst_answer
        return -(-hp // lost) if lost else None


def threat_of(content: Content, kind: Monster, hero: Creature, one: Creature | None) -> Threat:
    """Without `one`, a kind has its mean hit points for the mean and its most for the worst."""
    typical = one or spawning.specimen(content, kind)
    strongest = copy(typical)
    strongest.sheet = typical.sheet
    if one is None:
        health = spawning.hit_points(content, kind).distribution(typical.sheet)
        typical.hp = typical.max_hp = max(1, round(health.mean))
        strongest.hp = strongest.max_hp = max(1, health.max)
    dangers = [
        Danger(
            blow,
            blow.hit.distribution(Live(typical, target=hero)).mean,
            Cost(cost_of(blow, typical, hero).mean, cost_of(blow, strongest, hero).worst),
        )
        for blow in blows(content, typical.sheet, hero.sheet)
        if blow.tried.constant != 0
    ]
    return Threat(typical.level, dangers, attack_ticks(hero.sheet) / attack_ticks(typical.sheet))


def cost_of(blow: Blow, attacker: Creature, victim: Creature) -> Cost:
    """As near as the blow can be made, and if every saving throw fails."""
    live = Live(attacker, target=victim, sheet=blow.sheet)
    scope = Overlay(live, {"distance": blow.method.reach[0], "power": attacker.level})
    outcomes = []
    for form in blow.forms:
        damage = form.damage.distribution(scope)
        rolled = {"amount": form.amount.bind(scope), "damage": form.damage.bind(scope)}
        extra = _Reckoner(victim, scope, rolled, count()).total(form.riders)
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
    reckoned: Iterator[int]

    def total(self, effects: e.Effects) -> Cost:
        costs = [_one_of([(self._odds(each), self._cost(each))]) for each in effects]
        return Cost(sum(each.mean for each in costs), sum(each.worst for each in costs))

    def _cost(self, effect: e.Effect) -> Cost:
        content = self.victim.sheet.body.content
        match effect:
            case _ if effect.on == "source" or next(self.reckoned) > MAX_EFFECTS:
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
