"""One blow that the game would roll, as the distribution that the race needs."""

from collections.abc import Iterator

import numpy as np

from manyfolk.content import effects as e
from manyfolk.dice import Formula
from manyfolk.dice.distribution import Chances
from manyfolk.dice.tree import Apply, Dice, If, Node
from manyfolk.lab.odds.chances import chance_of, dense, one_of, or_nothing
from manyfolk.lab.odds.relevance import Scene, live_effects, trigger_matters
from manyfolk.lab.odds.result import Inexact, Work
from manyfolk.lab.odds.wounds import Hit, check_states
from manyfolk.rules.blows import Blow, Form
from manyfolk.rules.damage import taken, then
from manyfolk.rules.items import tags_of


def hit_of(scene: Scene, blow: Blow, answer: Chances | None = None) -> Work[Hit | None]:
    """None if the blow is never made. `answer` is what it draws by landing."""
    chance = tried(scene, blow)
    if not chance:
        return None
    if any(aftermath(scene, blow)):
        raise Inexact(f"its {blow.method.name} cannot be used every turn")
    return (yield from hit_if_tried(scene, blow, chance, answer))


def hit_if_tried(
    scene: Scene, blow: Blow, chance: float, answer: Chances | None = None
) -> Work[Hit]:
    chance *= chance_of(scene.fixed(blow.hit)) * (1 - chance_of(scene.fixed(blow.block)))
    landed = yield from _landed(scene, blow)
    return Hit(or_nothing(chance, landed), None if answer is None else chance * landed, answer)


def tried(scene: Scene, blow: Blow) -> float:
    """The chance that it is made at all, at the scene's distance."""
    method = blow.method
    if method.on_death:
        raise Inexact(f"its {method.name} attack does more than damage")
    chance = chance_of(scene.fixed(blow.tried)) if scene.distance in blow.reach else 0
    if chance and method.delivery not in ("melee", "ranged", "passive"):
        raise Inexact(f"its {method.name} attack does more than damage")
    return chance


def aftermath(scene: Scene, blow: Blow) -> Iterator[e.Effect]:
    """What making a blow does to its maker."""
    return live_effects(scene.toward(blow.sheet).on_itself(), blow.method.after)


def projected(scene: Scene, amount: Formula, shape: str, from_centre: int) -> Formula:
    """What the target loses to the scene's element, this far out in a projection."""
    if shape not in ("touch", "sight"):
        place = {"distance": from_centre, "cone": int(shape == "cone")}
        amount = then(amount, scene.content.rulebook.combat.falloff.bind(place, ("amount",)))
    amount = Formula(Apply("max", 0, amount.node))
    return then(amount, taken(scene.content, scene.target.sheet, scene.element))


def check_element(scene: Scene) -> None:
    """For an element that is projected, and so brings its side effects."""
    element = scene.content.elements.get(scene.element or "")
    immune = scene.target.sheet.protection(scene.element or "").immune
    if element and not immune and any(live_effects(scene, element.effects)):
        raise Inexact(f"{element.name} has side effects")
    if element and element.ground and scene.duel.apart > 1:
        raise Inexact(f"{element.name} changes the ground between them")


def _check_pack(scene: Scene, element_id: str | None) -> None:
    """Losing things from the pack matters to a hero who fights with them, or is slowed by them."""
    victim, element = scene.target, scene.content.elements.get(element_id or "")
    if element and (scene.duel.shoots or scene.duel.power or victim.burden):
        carried = (tags_of(scene.content, item) for item in victim.items if not item.worn)
        at_risk = any(not tags.isdisjoint(element.destroys) for tags in carried)
        if at_risk and not victim.sheet.protection(element.id).immune:
            raise Inexact(f"{element.name} can destroy what the hero carries")


def _landed(scene: Scene, blow: Blow) -> Work[Chances]:
    """The damage of a blow that lands; a row for each wound, if it weakens with them."""
    formulas = []
    for form in blow.forms:
        formulas.append((form.share, formula := _damage(scene, blow, form)))
        yield
        if not formula.variables:
            dense(formula)  # remembered for below, and slow enough to be worth a pause
            yield
    if not any(formula.variables for _, formula in formulas):
        return one_of([(share, dense(formula)) for share, formula in formulas])
    check_states(scene.source.max_hp * scene.target.max_hp)
    rows = np.zeros((scene.source.max_hp, scene.target.max_hp + 1))
    for down, row in enumerate(rows):
        hp = {"hp": len(rows) - down}
        chances = one_of([(share, dense(formula.bind(hp))) for share, formula in formulas])
        row[: len(chances)] = chances[: len(row)]
        yield
    return rows


def _damage(scene: Scene, blow: Blow, form: Form) -> Formula:
    """With any riders that are only more damage."""
    scene = scene.toward(blow.sheet, form.element)
    riders = list(live_effects(scene, form.riders))
    _check_pack(scene, form.element)
    damage, triggers = form.damage, blow.triggers
    if (shape := blow.method.shape) != "touch":
        check_element(scene)
        amount = then(form.amount, scene.settled(form.type.damage))
        damage, triggers = projected(scene, amount, shape, scene.distance * (shape == "cone")), ()
    for source, trigger in triggers:
        if trigger_matters(scene, trigger):
            if scene.settled(trigger.when).constant is None:
                raise Inexact(f"a hit may do more than damage ({source.name})")
            riders += live_effects(scene, trigger.effects)
    what = form.name or (form.type.name if scene.source.monster else "a hit")
    total: Node = "damage"
    for rider in riders:
        total = Apply("+", total, _extra(scene, rider, what).node)
    damage = Formula(total).given("damage", damage) if riders else damage
    return scene.fixed(damage, "hp") if scene.source.monster else scene.fixed(damage)


def _extra(scene: Scene, rider: e.Effect, what: str) -> Formula:
    if not isinstance(rider, e.Damage) or rider.on != "target" or rider.save:
        raise Inexact(f"{what} can do more than damage")
    _check_pack(scene, rider.type)
    through = taken(scene.content, scene.target.sheet, rider.type, rider.soaked)
    amount = then(Formula(Apply("max", 0, rider.amount.node)), through)
    passes = Apply("and", rider.when.node, Apply("<=", Dice(1, 100), rider.chance.node))
    extra = If(rider.when.node if rider.chance.constant == 100 else passes, amount.node, 0)
    return scene.fixed(Formula(extra), "damage")
