"""What a list of effects is likely to do, read from the effects themselves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from math import ceil

from manyfolk.content import effects as e
from manyfolk.content.words import ATTRIBUTES
from manyfolk.dice import Formula, Scope, Stream
from manyfolk.game.context import Context
from manyfolk.rules.creature import Creature
from manyfolk.rules.damage import taken
from manyfolk.rules.needs import MAX_EFFECTS

_ROLLS = 16
_AT_FOES = ("aimed", "adjacent", "in_sight")
_LASTING = (*ATTRIBUTES, "attribute", "attributes", "experience", "level", "max_hp", "max_mana")


def roughly(formula: Formula, scope: Scope) -> float:
    """A formula's mean, near enough, and the same each time."""
    if not formula.has_dice:
        return formula.value(scope)
    return _mean(formula.bind(scope) if formula.variables else formula)


@lru_cache(maxsize=16384)
def _mean(formula: Formula) -> float:
    stream = Stream(0)
    return sum(formula.roll(stream) for _ in range(_ROLLS)) / _ROLLS


@dataclass
class Prospect:
    """What using something would bring about. The amounts are means."""

    damage: float = 0
    reach: float = 0
    healing: float = 0
    food: float = 0
    mana: float = 0
    leap: float = 0
    """How far it may teleport the user."""
    hurts: float = 0
    """The damage to the user."""
    hurts_at_worst: int = 0
    cures: set[str] = field(default_factory=set)
    statuses: list[str] = field(default_factory=list)
    restores: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)
    """The actions that it does to items, and `enchant`."""
    enchants: set[str] = field(default_factory=set)
    """The tags of what it can enchant."""
    summons: bool = False
    recalls: bool = False
    improves: bool = False
    """It does lasting good, so there is no reason to wait."""
    ruins: bool = False
    """It does lasting harm."""


def foresee(effects: e.Effects, context: Context, foe: Creature) -> Prospect:
    prospect = Prospect()
    for effect, odds, scope in islice(_unfold(effects, context, foe, 1), MAX_EFFECTS):
        if scope.target is foe:
            _against_foe(prospect, effect, odds, scope)
        else:
            _upon_user(prospect, effect, odds, scope)
    return prospect


def _unfold(
    effects: e.Effects, outer: Context, foe: Creature, odds: float, first: bool = False
) -> Iterator[tuple[e.Effect, float, Context]]:
    """Each effect that may happen, with how often it would and the scope of its formulas."""
    content = outer.world.content
    for effect in effects:
        scope = outer
        if effect.on in _AT_FOES or (isinstance(effect, e.Project) and effect.shape != "touch"):
            scope = outer.but(target=foe)
        elif effect.on == "source":
            scope = outer.but(target=outer.source)
        passes = min(1, roughly(effect.when, scope)) * min(1, roughly(effect.chance, scope) / 100)
        if passes <= 0:
            continue
        share = odds * passes / (2 if effect.save else 1)
        odds *= 1 - passes * first
        if share < 0.02:
            continue
        yield effect, share, scope
        if isinstance(effect, e.All | e.UseList | e.Project) and effect.amount:
            scope = scope.but(amount=int(roughly(effect.amount, scope)))
        match effect:
            case e.All():
                yield from _unfold(effect.effects, scope, foe, share * roughly(effect.times, scope))
            case e.First() | e.Project():
                yield from _unfold(effect.effects, scope, foe, share, isinstance(effect, e.First))
            case e.UseList():
                yield from _unfold(content.lists[effect.list].effects, scope, foe, share)
            case e.DrawRow():
                rows = content.tables[effect.table].rows
                for row in rows:
                    yield from _unfold(row.effects, scope, foe, share / len(rows))


def _damage(effect: e.Damage | e.Project, scope: Context) -> float:
    through = taken(scope.world.content, scope.target.sheet, effect.type)
    return max(0, roughly(through, {"amount": int(roughly(effect.amount, scope))}))


def _worst_damage(effect: e.Damage | e.Project, scope: Context) -> int:
    through = taken(scope.world.content, scope.target.sheet, effect.type)
    return max(0, *through.ends({"amount": max(effect.amount.ends(scope))}))


def _against_foe(prospect: Prospect, effect: e.Effect, odds: float, scope: Context) -> None:
    if isinstance(effect, e.Damage | e.Project):
        prospect.damage += odds * _damage(effect, scope)
    if isinstance(effect, e.Project) and effect.shape != "touch":
        reach = roughly(effect.radius, scope) / 2 if effect.shape == "burst" else 0
        prospect.reach = reach or (1 if effect.around else roughly(effect.range, scope))
    elif effect.on in _AT_FOES:
        prospect.reach = 1 if effect.on == "adjacent" else scope.world.rules.world.sight


def _upon_user(prospect: Prospect, effect: e.Effect, odds: float, scope: Context) -> None:
    match effect:
        case e.Damage() | e.Project():
            prospect.hurts += odds * _damage(effect, scope)
            prospect.hurts_at_worst += ceil(odds) * _worst_damage(effect, scope)
        case e.Heal():
            prospect.healing += odds * roughly(effect.amount, scope)
        case e.Gain(what="food"):
            prospect.food += odds * roughly(effect.amount, scope)
        case e.Gain(what="mana"):
            prospect.mana += odds * roughly(effect.amount, scope)
        case e.Gain():
            prospect.improves |= effect.what in _LASTING
        case e.Cure():
            prospect.cures.update(effect.tags)
        case e.SetStatus() if effect.turns and odds > 0.5:
            prospect.statuses.append(effect.status)
            ending = scope.world.content.statuses[effect.status].expires
            prospect.recalls |= any(isinstance(x, e.Teleport) and x.to == "recall" for x in ending)
        case e.Teleport(to="random"):
            prospect.leap = roughly(effect.range, scope)
        case e.Summon():
            prospect.summons |= roughly(effect.friendly, scope) > 0.8 and not effect.from_corpse
        case e.Restore():
            prospect.restores.add(effect.what)
        case e.AlterItem() if effect.plus or effect.charges or effect.quality:
            prospect.alters.add("enchant")
            prospect.enchants.update(effect.tags)
        case e.AlterItem() if effect.action:
            prospect.alters.add(effect.action)
        case e.CreateItem():
            prospect.improves = True
        case e.Mutate(remove=False) | e.Kill() | e.Drain(what="max_hp") | e.Drain(permanent=True):
            prospect.ruins = True
