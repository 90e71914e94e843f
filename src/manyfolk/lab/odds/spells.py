"""A spell or power that only does damage, as the hero's actions while mana lasts."""

from collections.abc import Iterator

from manyfolk.content import effects as e
from manyfolk.content.magic import Power
from manyfolk.content.words import Stat
from manyfolk.dice import Formula, Overlay
from manyfolk.dice.distribution import Chances
from manyfolk.lab.odds.chances import all_of, chance_of, dense, or_nothing
from manyfolk.lab.odds.hits import check_element, projected
from manyfolk.lab.odds.race import Action
from manyfolk.lab.odds.relevance import MOVING, Scene, live_effects, trigger_matters
from manyfolk.lab.odds.result import Inexact
from manyfolk.lab.odds.wounds import Hit
from manyfolk.rules import casting
from manyfolk.rules.blows import concerns
from manyfolk.rules.clock import TURN, regained, ticks
from manyfolk.rules.creature import Creature

_ALL_BUT_POWER = tuple(name for name in MOVING if name != "power")


def casting_actions(scene: Scene, power: Power, melee: Action) -> Iterator[Action]:
    hero = scene.source
    terms = casting.terms(scene.content, hero, power)
    price = terms.casting.price.bind({"cost": terms.cost}).constant
    if terms.casting.pays != "mana" or price is None:
        raise Inexact(f"the price of {power.name} is not a fixed amount of mana")
    own = scene.toward(terms.sheet).on_itself()
    if terms.failure and any(live_effects(own, terms.casting.failed)):
        raise Inexact(f"{power.name} can backfire")
    for source, trigger in hero.sheet.body.triggers.get("used", ()):
        if concerns(trigger, terms.sheet.using) and trigger_matters(own, trigger):
            raise Inexact(f"casting sets something off ({source.name})")
    parts = [_projection(scene, terms, each) for each in live_effects(own, power.effects)]
    damage = or_nothing(1 - terms.failure / 100, all_of(parts))
    cast = Action(ticks(hero.sheet, power.time), (Hit(damage),))
    return _while_mana_lasts(hero, scene.duel.turn, terms.cost, price, cast, melee)


def _projection(scene: Scene, terms: casting.Terms, effect: e.Effect) -> Chances:
    more = Inexact(f"{terms.record.name} does more than damage")
    if not isinstance(effect, e.Project) or effect.save or effect.around:
        raise more
    scene = scene.toward(terms.sheet, effect.type)
    own = Overlay(scene.on_itself(), {"power": terms.power})

    def fixed(formula: Formula) -> Formula:
        return scene.fixed(formula.bind(own, _ALL_BUT_POWER))

    at_foe = (effect.on, effect.shape == "touch") in (("target", False), ("aimed", True))
    plain = fixed(effect.scatter).constant == 0 and fixed(effect.when).constant
    if not (at_foe and plain) or any(live_effects(scene, effect.effects)):
        raise more
    check_element(scene)
    rules, chance = scene.content.rulebook.combat, chance_of(fixed(effect.chance))
    if effect.accuracy and effect.shape not in ("touch", "sight"):
        chance *= chance_of(scene.fixed(rules.bolt_chance.given("aim", fixed(effect.accuracy))))
    reach = fixed(effect.radius if effect.shape == "burst" else effect.range)
    if effect.shape not in ("touch", "sight") and reach.distribution().min < scene.distance:
        raise Inexact(f"{terms.record.name} may not reach so far")
    from_centre = scene.distance * (effect.shape in ("burst", "cone"))
    damage = projected(scene, fixed(effect.amount), effect.shape, from_centre)
    return or_nothing(chance, dense(damage))


def _while_mana_lasts(
    hero: Creature, turn: int, cost: int, price: int, cast: Action, melee: Action
) -> Iterator[Action]:
    """Mana comes and goes by the clock, whatever the dice do."""
    mana, now, sheet = hero.mana, 0, hero.sheet
    while True:
        action = cast if mana >= cost else melee
        yield action
        mana = max(0, mana - price) if action is cast else mana
        for each in range(now // TURN + 1, (now + action.ticks) // TURN + 1):
            mana = min(sheet[Stat.MAX_MANA], mana + regained(sheet[Stat.MANA_REGEN], turn + each))
        now += action.ticks
