"""Attacker, attack and defender, turned into values that the game rolls and the lab solves.

A blow's formulas have everything from the two sheets filled in. What is left is dice and live
variables, such as `hp` in a breath, for which `scopes.Live` is the scope.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from manyfolk.content import Content, remembered
from manyfolk.content.effects import Effects
from manyfolk.content.fields import HUNDRED, ZERO
from manyfolk.content.monsters import AttackMethod, AttackType
from manyfolk.content.traits import Attack, Trigger
from manyfolk.content.variables import word
from manyfolk.content.words import Stat
from manyfolk.dice import Formula, Overlay, Scope
from manyfolk.dice.recall import Recall
from manyfolk.dice.tree import Dice, If
from manyfolk.rules.body import Source
from manyfolk.rules.damage import breath, taken, then
from manyfolk.rules.gathering import item_traits
from manyfolk.rules.items import Item, facts_of
from manyfolk.rules.scopes import Sheets, settle
from manyfolk.rules.sheet import Sheet
from manyfolk.rules.tables import row_odds

MAX_STRIKES = 100
CLOSE = ("melee", "hold", "engulf")  # the deliveries that count as melee
_KINDS_OF_FOE = 64  # against which one attacker's blows are kept

# The attacker's facing, if the defender is to face it, and a variable or a kind of hurt.
_Question = tuple[Sheet | None, str | tuple[str | None, bool]]
_Ask = Callable[[_Question], Any]


@dataclass
class Form:
    """One way in which a blow can land. Most blows have just one."""

    share: float
    name: str
    """Of the technique, if it is one."""
    type: AttackType
    element: str | None
    amount: Formula
    """The roll, which riders read as `amount`."""
    harm: Formula
    """The hit points lost, as a formula of that `amount`."""
    riders: Effects

    @cached_property
    def damage(self) -> Formula:
        return then(self.amount, self.harm)


@dataclass(slots=True)
class Blow:
    """It is shared, so it is never changed."""

    method: AttackMethod
    reach: range
    """The distances from which it can be made."""
    sheet: Sheet
    """The attacker's, facing this blow."""
    tried: Formula
    """The percent chance that it is made at all, which may read `distance`."""
    hit: Formula
    """The percent chance that it then hits."""
    block: Formula
    """The percent chance that a shield then stops it."""
    forms: tuple[Form, ...]
    triggers: tuple[tuple[Source, Trigger], ...]
    """The attacker's triggers that it sets off by landing."""
    attack: Attack | None = None
    """The listed attack that it comes from, unless it is a weapon's or a missile's."""


@remembered
def attack_type(content: Content, type_id: str | None) -> AttackType:
    """An attack may name a bare element, which then needs no attack type of its own."""
    type_id = type_id or content.rulebook.combat.physical
    if type_id in content.attack_types:
        return content.attack_types[type_id]
    name = content.elements[type_id].name
    return AttackType.model_construct(id=type_id, name=name, element=type_id)


def printed_dice(attack: Attack) -> tuple[int, int]:
    """The number and sides of dice such as `0d70`; zeros for any other formula."""
    match attack.damage.node:
        case Dice(int(number), int(sides)):
            return number, sides
    return 0, 0


def blows(content: Content, attacker: Sheet, defender: Sheet) -> tuple[Blow, ...]:
    """Everything that one attack may hold, in order: weapon strikes, then each listed attack.

    Ranged, passive and bursting attacks are among them; their methods tell them apart.
    """
    # Shared sheets outlive a game, so only the hero's may hold on to another.
    memo = defender.memo if defender["hero"] else attacker.memo if attacker["hero"] else {}
    key = attacker, defender
    found: tuple[Blow, ...] | None = memo.get(key)
    if found is None:
        found = memo[key] = _recalled(content, attacker, partial(_answer, defender))
    return found


def _recalled(content: Content, attacker: Sheet, ask: _Ask) -> tuple[Blow, ...]:
    """Most changes to a defender, and many other defenders, leave the blows as they were."""
    if Recall not in attacker.memo:
        attacker.memo[Recall] = Recall(_KINDS_OF_FOE)
    recall: Recall[_Question, tuple[Blow, ...]] = attacker.memo[Recall]
    found = recall.find(ask)
    return recall.learn(ask, partial(_all_blows, content, attacker)) if found is None else found


def _all_blows(content: Content, attacker: Sheet, ask: _Ask) -> tuple[Blow, ...]:
    strikes = min(attacker[Stat.STRIKES], MAX_STRIKES)
    main = (_weapon_blow(content, attacker, ask),) * strikes if strikes else ()
    return main + tuple(_listed(content, attacker, ask))


def _answer(defender: Sheet, question: _Question) -> int | Formula:
    facing, what = question
    sheet = defender.against(facing) if facing else defender
    return sheet[what] if isinstance(what, str) else taken(sheet.body.content, sheet, *what)


class _Foe:
    """The defender, as a scope that knows it only by asking."""

    def __init__(self, ask: _Ask, facing: Sheet | None = None) -> None:
        self.ask, self.facing = ask, facing

    def __getitem__(self, name: str) -> int:
        value: int = self.ask((self.facing, name))
        return value

    def taken(self, element: str | None, soaked: bool) -> Formula:
        formula: Formula = self.ask((self.facing, (element, soaked)))
        return formula


def weapon_blow(content: Content, attacker: Sheet, defender: Sheet, stab: bool = False) -> Blow:
    """One strike with the weapon in hand, or with none."""
    facing = attacker.also(frozenset({"stab"})) if stab else attacker
    return _weapon_blow(content, facing, partial(_answer, defender))


def _weapon_blow(content: Content, facing: Sheet, ask: _Ask) -> Blow:
    rules = content.rulebook.combat
    maker = _Maker(content, facing, ask, rules.weapon_method)
    table = facing.body.techniques if facing.item is None else None
    rows = row_odds(content.tables[table], Sheets(maker.sheet, _Foe(ask))) if table else []
    forms = [
        replace(form, share=share, name=row.name, riders=form.riders + row.effects)
        for row, share in rows
        for form in maker.forms(row.damage.bind(maker.sheet))
    ]
    return maker.blow(forms or maker.forms(rules.weapon_damage.bind(maker.sheet)))


def facing_missile(content: Content, sheet: Sheet, missile: Item, launcher: Item | None) -> Sheet:
    """A sheet facing something thrown by hand, or fired from a launcher."""
    flying = facts_of(content, missile)
    if launcher:
        return sheet.toward(flying.tags | {"shot"}, facts_of(content, launcher), flying)
    # By hand the thing is its own weapon, so its plus must not count twice.
    return sheet.toward(frozenset({"thrown"}), flying, flying._replace(plus=0))


def missile_blow(content: Content, facing: Sheet, defender: Sheet, missile: Item) -> Blow:
    rules = content.rulebook.combat
    maker = _Maker(content, facing, partial(_answer, defender), rules.missile_method)
    blow = maker.blow(maker.forms(rules.weapon_damage.bind(maker.sheet)))
    kind = content.items[missile.kind]
    source = Source(kind.name, missile.plus, facing.missile)
    own = (
        each for trait in item_traits(content, kind, missile.qualities) for each in trait.triggers
    )
    extra = tuple((source, each) for each in own if each.on == "hit" and not missile.worn)
    return replace(blow, triggers=blow.triggers + extra)


def _listed(content: Content, attacker: Sheet, ask: _Ask) -> Iterator[Blow]:
    for source, attack in attacker.body.attacks:
        for method_id, tags in _deliveries(content, attack, attacker["hero"]):
            maker = _Maker(content, attacker.facing_nothing.also(tags), ask, method_id)
            scope = maker.sheet.scope_for(source)
            if (chance := attack.chance.value(scope)) > 0:
                roll = attack.damage.bind(scope)
                forms = maker.forms(roll, attack.type, printed_dice(attack))
                yield maker.blow(forms, chance, attack)


@remembered
def _deliveries(content: Content, attack: Attack, by_hero: int) -> list[tuple[str, frozenset[str]]]:
    """The attack's method and any that stands in for it from afar, each with the blow's tags."""
    afar = frozenset({word(attack_type(content, attack.type).id)})
    close = afar | ({"melee", "auxiliary"} if by_hero else {"melee"})
    methods = content.attack_methods
    ids = filter(None, (attack.method, methods[attack.method].afar))
    return [(each, close if methods[each].delivery in CLOSE else afar) for each in ids]


@remembered
def _tried(_: Content, method: AttackMethod, chance: int) -> Formula:
    """The method's own chance, within the attack's."""
    both = Formula.parse("amount * chance / 100").bind({"chance": chance}, ("amount",))
    return Formula(If(method.when.node, then(method.chance, both).node, 0))


@remembered
def _breath(content: Content, element_id: str | None, divisor: int | None) -> Formula | None:
    element = content.elements.get(element_id or "")
    return breath(element, Formula("hp"), divisor) if element else None


class _Maker:
    def __init__(self, content: Content, facing: Sheet, ask: _Ask, method_id: str) -> None:
        self.content, self.defender = content, _Foe(ask, facing)
        self.method = content.attack_methods[method_id]
        self.sheet = facing.against(_Foe(ask)).also(self.method.tagged)
        self.scope = Sheets(self.sheet, self.defender)

    def blow(self, forms: list[Form], chance: int = 100, attack: Attack | None = None) -> Blow:
        method, rules = self.method, self.content.rulebook.combat
        return Blow(
            method,
            range(method.reach[0], method.reach[1] + 1),
            self.sheet,
            settle(_tried(self.content, method, chance), self.scope, "distance"),
            settle(rules.hit_chance, self.scope) if method.rolls_to_hit else HUNDRED,
            settle(rules.block_chance, self.scope) if method.rolls_to_hit else ZERO,
            tuple(forms),
            tuple(
                (source, trigger)
                for source, trigger in self.sheet.body.triggers.get("hit", ())
                if concerns(trigger, self.sheet.using)
            ),
            attack,
        )

    def forms(
        self, roll: Formula, type_id: str | None = None, dice: tuple[int, int] = (0, 0)
    ) -> list[Form]:
        kind = attack_type(self.content, type_id)
        if kind.one_of:
            return [
                replace(form, share=form.share / len(kind.one_of))
                for each in kind.one_of
                for form in self.forms(roll, each, dice)
            ]
        scope = Overlay(self.scope, {"dice": dice[0], "sides": dice[1]})
        amount = settle(self.method.amount, scope, "roll", "breath")
        element = kind.element or (kind.projected if self.method.shape != "touch" else None)
        breathed = _breath(self.content, element, self.sheet.body.divisor)
        amount = amount.given("roll", roll).given("breath", breathed or roll)
        harm = self._harm(kind, element, scope) if amount != ZERO else ZERO
        return [Form(1.0, "", kind, element, amount, harm, self.method.effects + kind.effects)]

    def _harm(self, kind: AttackType, element: str | None, scope: Scope) -> Formula:
        method = self.method
        harm = settle(kind.damage, scope, "amount")
        if harm == ZERO:
            return ZERO
        if method.rolls_to_hit or method.delivery in CLOSE:
            harm = then(harm, settle(self.content.rulebook.combat.blow_damage, scope, "amount"))
        soaked = method.soaked and element is None
        return then(harm, self.defender.taken(element, soaked))


def concerns(trigger: Trigger, tags: frozenset[str]) -> bool:
    return not trigger.tags or any(tags.issuperset(each.split()) for each in trigger.tags)
