"""From the blows that the game would roll to the distributions that the race needs."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain, repeat

import numpy as np

from manyfolk.content import effects as e
from manyfolk.content.words import Flag, Stat
from manyfolk.dice import Formula, FormulaError, Overlay
from manyfolk.dice.distribution import Chances
from manyfolk.dice.tree import Apply, Dice, If, Node
from manyfolk.lab.odds.duel import Duel
from manyfolk.lab.odds.race import MAX_STATES, Action, Fighter, Hit, race
from manyfolk.lab.odds.relevance import MOVING, Scene, live_effects, trigger_matters
from manyfolk.lab.odds.result import MAX_TURNS, Odds
from manyfolk.rules import casting
from manyfolk.rules.blows import CLOSE, Blow, Form, blows, concerns, facing_missile, missile_blow
from manyfolk.rules.clock import TURN, attack_ticks, regained, ticks
from manyfolk.rules.creature import FOREVER, Creature
from manyfolk.rules.damage import taken, then
from manyfolk.rules.missiles import launcher_and_missiles

_NOTHING = np.ones(1)
_IN_A_FIGHT = ("turn", "attacked", "was_hit", "hurt", "dying")


class Inexact(Exception):
    """Something in the fight is outside the exact model. The message says what."""


def solve(duel: Duel) -> Generator[None, None, Odds]:
    hero, foe = duel.hero, duel.foe
    if duel.apart > 1:
        raise Inexact("they start apart, where it can attack from afar")
    try:
        model = _Model(duel)
        first = Fighter(hero.hp, hero.max_hp, model.hero_actions(), hero.sheet[Stat.HP_REGEN])
        second = Fighter(foe.hp, foe.max_hp, repeat(model.foe_action()), foe.sheet[Stat.HP_REGEN])
    except FormulaError as error:
        raise Inexact(str(error)) from None
    states = hero.max_hp * foe.max_hp if model.coupled else hero.max_hp + foe.max_hp
    if states > MAX_STATES:
        raise Inexact(f"the fight has over {MAX_STATES:,} states")
    verdict = yield from race(first, second, model.coupled, duel.turn)
    return Odds(*verdict, hero.hp, foe.hp, "exact")


@lru_cache(maxsize=4096)
def _dense(formula: Formula) -> Chances:
    return formula.distribution().dense()


@lru_cache(maxsize=4096)
def _chance(percent: Formula) -> float:
    return sum(p * min(100, max(0, value)) for value, p in percent.distribution().items()) / 100


def _mixed(parts: list[tuple[float, Chances]]) -> Chances:
    total = np.zeros(max(len(each) for _, each in parts))
    for share, each in parts:
        total[: len(each)] += share * each
    return total


def _or_nothing(chance: float, damage: Chances) -> Chances:
    total = chance * damage
    total[0] += 1 - chance
    return total


def _together(hits: list[Hit]) -> tuple[Hit, ...]:
    """Blows that draw no answer and do not weaken can be dealt as one."""
    if not hits or any(hit.answer is not None or hit.damage.ndim > 1 for hit in hits):
        return tuple(hits)
    return (Hit(reduce(np.convolve, [hit.damage for hit in hits])),)


class _Model:
    def __init__(self, duel: Duel) -> None:
        self.duel, self.content, self.hero, self.foe = duel, duel.content, duel.hero, duel.foe
        self.coupled = False
        self.on_foe = Scene(
            duel.content, duel.hero, duel.foe, None, None, duel.depth, bool(duel.power)
        )
        self.on_hero = replace(self.on_foe, source=duel.foe, target=duel.hero)
        for scene in (self.on_foe, self.on_hero):
            self._check_creature(scene)

    def _check_creature(self, scene: Scene) -> None:
        creature = scene.source
        for status, left in creature.statuses.items():
            if left != FOREVER:
                raise Inexact(f"{self.content.statuses[status].name} will wear off")
        if not creature.sheet.flags.isdisjoint((Flag.HELPLESS, Flag.AFRAID, Flag.CONFUSED)):
            raise Inexact("one side is in no state to fight")
        if creature.vanishes is not None:
            raise Inexact("it will vanish")
        for moment in _IN_A_FIGHT:
            own = scene if moment in ("attacked", "was_hit") else replace(scene, target=creature)
            for source, trigger in creature.sheet.body.triggers.get(moment, ()):
                tagged = moment != "attacked" or concerns(trigger, creature.sheet.using | {"shot"})
                if tagged and trigger_matters(own, trigger):
                    raise Inexact(f"something more than blows may happen ({source.name})")

    # --- One blow ---

    def _fixed(self, scene: Scene, formula: Formula, *keep: str) -> Formula:
        formula = scene.settled(formula)
        if moving := [name for name in formula.variables if name not in keep]:
            raise Inexact(f"an attack depends on '{moving[0]}'")
        return formula

    def _tried(self, scene: Scene, blow: Blow) -> float:
        method = blow.method
        chance = _chance(self._fixed(scene, blow.tried)) if method.reach[0] <= 1 else 0
        if chance and (method.delivery not in ("melee", "ranged", "passive") or method.on_death):
            raise Inexact(f"its {method.name} does more than damage")
        own = replace(scene, target=scene.source, facing=blow.sheet)
        if chance and any(live_effects(own, method.after)):
            raise Inexact(f"its {method.name} cannot be used every turn")
        return chance

    def _lands(self, scene: Scene, blow: Blow) -> float:
        hit, block = (_chance(self._fixed(scene, each)) for each in (blow.hit, blow.block))
        return hit * (1 - block)

    def _damage(self, scene: Scene, blow: Blow, form: Form) -> Formula:
        """With any riders that are only more damage."""
        scene = replace(scene, facing=blow.sheet, element=form.element)
        riders = list(live_effects(scene, form.riders))
        if blow.method.shape != "touch":
            self._check_element(scene)
        for source, trigger in blow.triggers:
            if trigger_matters(scene, trigger):
                if scene.settled(trigger.when).constant is None:
                    raise Inexact(f"a hit may do more than damage ({source.name})")
                riders += live_effects(scene, trigger.effects)
        what = form.name or (form.type.name if scene.source.monster else "a hit")
        total: Node = "damage"
        for rider in riders:
            total = Apply("+", total, self._extra(scene, rider, what).node)
        damage = Formula(total).given("damage", form.damage) if riders else form.damage
        return self._fixed(scene, damage, *["hp"] * (scene.source is self.foe))

    def _extra(self, scene: Scene, rider: e.Effect, what: str) -> Formula:
        if not isinstance(rider, e.Damage) or rider.on != "target" or rider.save:
            raise Inexact(f"{what} can do more than damage")
        through = taken(self.content, scene.target.sheet, rider.type, rider.soaked)
        amount = then(Formula(Apply("max", 0, rider.amount.node)), through)
        passes = Apply("and", rider.when.node, Apply("<=", Dice(1, 100), rider.chance.node))
        certain = rider.chance.constant == 100
        extra = If(rider.when.node if certain else passes, amount.node, 0)
        return self._fixed(scene, Formula(extra), "damage")

    def _check_element(self, scene: Scene) -> None:
        element = self.content.elements.get(scene.element or "")
        immune = scene.target.sheet.protection(scene.element or "").immune
        if element and not immune and any(live_effects(scene, element.effects)):
            raise Inexact(f"{element.name} has side effects")

    def _landed(self, scene: Scene, blow: Blow) -> Chances:
        """The damage of a blow that lands; a row for each wound, if it weakens with them."""
        formulas = [(form.share, self._damage(scene, blow, form)) for form in blow.forms]
        if not any(formula.variables for _, formula in formulas):
            return _mixed([(share, _dense(formula)) for share, formula in formulas])
        self.coupled = True
        if self.hero.max_hp * self.foe.max_hp > MAX_STATES:
            raise Inexact(f"the fight has over {MAX_STATES:,} states")
        rows = np.zeros((self.foe.max_hp, self.hero.max_hp + 1))
        for down, row in enumerate(rows):
            hp = {"hp": self.foe.max_hp - down}
            chances = _mixed([(share, _dense(formula.bind(hp))) for share, formula in formulas])
            row[: len(chances)] = chances[: len(row)]
        return rows

    def _hit(self, scene: Scene, blow: Blow, answer: Chances | None = None) -> Hit | None:
        chance = self._tried(scene, blow)
        if not chance:
            return None
        chance *= self._lands(scene, blow)
        landed = chance * self._landed(scene, blow)
        damage = landed.copy()
        damage[..., 0] += 1 - chance
        return Hit(damage, landed, answer)

    # --- Whole actions ---

    def _listed(self, scene: Scene, passive: bool) -> list[Blow]:
        every = blows(self.content, scene.source.sheet, scene.target.sheet)
        return [blow for blow in every if (blow.method.delivery == "passive") == passive]

    def foe_action(self) -> Action:
        sheet, scene = self.foe.sheet, self.on_hero
        if any(self._tried(self.on_foe, blow) for blow in self._listed(self.on_foe, passive=True)):
            raise Inexact("the hero answers blows")
        listed = self._listed(scene, passive=False)
        if sheet[Stat.PACE] <= 0:
            for blow in (each for each in listed if each.method.on_death):
                self._tried(scene, blow)
            return Action(MAX_TURNS * TURN, ())
        hits = _together(list(filter(None, (self._hit(scene, blow) for blow in listed))))
        if astray := min(100, sheet[Stat.ERRATIC]) / 100:
            if len(hits) > 1 or any(hit.damage.ndim > 1 for hit in hits):
                raise Inexact("it moves erratically")
            hits = tuple(Hit(_or_nothing(1 - astray, hit.damage)) for hit in hits)
        return Action(attack_ticks(sheet), hits)

    def hero_actions(self) -> Iterator[Action]:
        melee = self._melee()
        if self.duel.power:
            return self._casting(melee)
        return chain(self._shots() if self.duel.shoots else (), repeat(melee))

    def _melee(self) -> Action:
        scene, sheet = self.on_foe, self.hero.sheet
        if not scene.never(self.content.rulebook.combat.stab_chance):
            raise Inexact("the hero may stab it")
        passive = (
            self._hit(self.on_hero, blow) for blow in self._listed(self.on_hero, passive=True)
        )
        answers = [hit.damage for hit in passive if hit]
        if any(each.ndim > 1 for each in answers):
            raise Inexact("its answer to a blow weakens as it does")
        answer = reduce(np.convolve, answers, _NOTHING)
        self.coupled |= len(answer) > 1
        listed = self._listed(scene, passive=False)
        hits = {
            id(blow): self._hit(
                scene, blow, answer if len(answer) > 1 and blow.method.delivery in CLOSE else None
            )
            for blow in {id(each): each for each in listed}.values()
        }
        made = filter(None, (hits[id(blow)] for blow in listed))
        return Action(attack_ticks(sheet), _together(list(made)))

    def _shots(self) -> list[Action]:
        content, hero, actions = self.content, self.hero, []
        if hero.burden:
            raise Inexact("the hero's load lightens with each shot")
        launcher, stacks = launcher_and_missiles(content, hero)
        for stack in stacks:
            if content.items[stack.kind].shatters:
                raise Inexact("the missile shatters")
            facing = facing_missile(content, hero.sheet, stack, launcher)
            hit = self._hit(self.on_foe, missile_blow(content, facing, self.foe.sheet, stack))
            shot = Action(attack_ticks(facing), (hit,) if hit else ())
            actions += [shot] * min(stack.count, 10 * MAX_TURNS)
        return actions

    def _casting(self, melee: Action) -> Iterator[Action]:
        assert self.duel.power
        hero, terms = self.hero, casting.terms(self.content, self.hero, self.duel.power)
        price = terms.casting.price.bind({"cost": terms.cost}).constant
        if terms.casting.pays != "mana" or price is None:
            raise Inexact(f"the price of {terms.record.name} is not a fixed amount of mana")
        own = replace(self.on_foe, target=hero, facing=terms.sheet)
        if terms.failure and any(live_effects(own, terms.casting.failed)):
            raise Inexact(f"{terms.record.name} can backfire")
        for source, trigger in hero.sheet.body.triggers.get("used", ()):
            if concerns(trigger, terms.sheet.using) and trigger_matters(own, trigger):
                raise Inexact(f"casting sets something off ({source.name})")
        parts = [self._projection(terms, each) for each in live_effects(own, terms.record.effects)]
        damage = _or_nothing(1 - terms.failure / 100, reduce(np.convolve, parts, _NOTHING))
        cast = Action(ticks(hero.sheet, terms.record.time), (Hit(damage),))
        return _while_mana_lasts(hero, self.duel.turn, terms.cost, price, cast, melee)

    def _projection(self, terms: casting.Terms, effect: e.Effect) -> Chances:
        more = Inexact(f"{terms.record.name} does more than damage")
        if not isinstance(effect, e.Project) or effect.save or effect.around:
            raise more
        scene = replace(self.on_foe, facing=terms.sheet, element=effect.type)
        own = Overlay(replace(scene, target=self.hero), {"power": terms.power})

        def fixed(formula: Formula) -> Formula:
            return self._fixed(scene, formula.bind(own, tuple(set(MOVING) - {"power"})))

        at_foe = (effect.on, effect.shape == "touch") in (("target", False), ("aimed", True))
        plain = fixed(effect.scatter).constant == 0 and fixed(effect.when).constant
        if not (at_foe and plain) or any(live_effects(scene, effect.effects)):
            raise more
        self._check_element(scene)
        rules, chance = self.content.rulebook.combat, _chance(fixed(effect.chance))
        if effect.accuracy and effect.shape not in ("touch", "sight"):
            aim = fixed(effect.accuracy)
            chance *= _chance(self._fixed(scene, rules.bolt_chance.given("aim", aim)))
        place = {"distance": int(effect.shape in ("burst", "cone")), "cone": effect.shape == "cone"}
        amount = then(fixed(effect.amount), rules.falloff.bind(place, ("amount",)))
        through = taken(self.content, self.foe.sheet, effect.type)
        return _or_nothing(chance, _dense(then(amount, through)))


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
