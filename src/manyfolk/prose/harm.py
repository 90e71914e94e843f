"""The damage that the screens show for a list of effects, or for one blow."""

from collections.abc import Iterator

from manyfolk.content import Content
from manyfolk.content import effects as e
from manyfolk.dice import Formula, Scope
from manyfolk.rules.blows import Blow
from manyfolk.rules.creature import Creature
from manyfolk.rules.scopes import Live

_VARIES = "varies"


def damage_of(content: Content, effects: e.Effects, scope: Scope) -> str:
    """What one hit does to a foe as the caster now stands, before resistance."""
    parts = [each for each in effects if isinstance(each, e.Project) and each.shape != "touch"]
    if len(parts) > 1 and all(map(_is_sure, parts)):  # such as a bolt, and then its blast
        rolls = [each.amount.distribution(scope) for each in parts]
        return f"{sum(each.min for each in rolls)}-{sum(each.max for each in rolls)}"
    harms = list(dict.fromkeys(_harms(content, effects, scope, outward=False)))
    return _VARIES if len(harms) > 2 else "".join(harms[:1])


def prospects(blow: Blow, attacker: Creature, defender: Creature) -> str:
    scope = Live(attacker, target=defender)
    hit, block = (each.distribution(scope).mean / 100 for each in (blow.hit, blow.block))
    damage = mean_damage(blow, attacker, defender)
    return f"{hit * (1 - block):.0%} to hit, for about {damage:.0f}"


def mean_damage(blow: Blow, attacker: Creature, defender: Creature) -> float:
    scope = Live(attacker, target=defender)
    return sum(form.share * form.damage.distribution(scope).mean for form in blow.forms)


def _harms(content: Content, effects: e.Effects, scope: Scope, outward: bool) -> Iterator[str]:
    """`outward` is whether the target is someone other than the caster."""
    for effect in effects:
        if not (_rests_on_target(effect.when) or effect.when.distribution(scope).max):
            continue
        out = outward if effect.on == "target" else effect.on != "source"
        match effect:
            case e.DrawRow():
                for row in content.tables[effect.table].rows:
                    yield from (_VARIES for _ in _harms(content, row.effects, scope, out))
            case e.UseList():
                yield from _harms(content, content.lists[effect.list].effects, scope, out)
            case e.All() | e.First():
                yield from _harms(content, effect.effects, scope, out)
            case e.Project() if out or effect.shape != "touch":
                yield from _range(content, effect, scope)
            case e.Damage() if out:
                yield from _range(content, effect, scope)


def _range(content: Content, effect: e.Project | e.Damage, scope: Scope) -> Iterator[str]:
    if effect.type and content.elements[effect.type].taken.constant == 0:
        return
    if _rests_on_target(effect.amount):
        yield _VARIES
    elif (amount := effect.amount.distribution(scope)).max > 0:
        yield "-".join(map(str, dict.fromkeys((amount.min, amount.max))))


def _is_sure(effect: e.Project) -> bool:
    always = effect.when.constant and effect.chance.constant == 100
    return bool(always) and not _rests_on_target(effect.amount)


def _rests_on_target(formula: Formula) -> bool:
    return any(name.startswith("target.") for name in formula.variables)
