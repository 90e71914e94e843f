"""How much of a hurt gets through."""

from manyfolk.content import Content
from manyfolk.content.monsters import Element
from manyfolk.dice import Formula
from manyfolk.dice.tree import Apply
from manyfolk.rules.sheet import Sheet

AMOUNT = Formula("amount")


def then(first: Formula, second: Formula) -> Formula:
    """Feed one formula's result to another as its `amount`."""
    return second.given("amount", first)


def taken(content: Content, victim: Sheet, element: str | None, soaked: bool = False) -> Formula:
    """The hit points that the victim loses, as a formula of `amount`."""
    key = "taken", element, soaked
    if key not in victim.memo:
        victim.memo[key] = _taken(content, victim, element, soaked)
    formula: Formula = victim.memo[key]
    return formula


def _taken(content: Content, victim: Sheet, element: str | None, soaked: bool) -> Formula:
    rules, keep = content.rulebook.combat, ("amount",)
    formula = rules.soak.bind(victim, keep) if soaked else AMOUNT
    if element:
        formula = then(formula, content.elements[element].taken.bind(victim, keep))
        for share in victim.protection(element).shares:
            formula = share.of(formula)
    return then(formula, rules.suffered.bind(victim, keep))


def breath(element: Element, hp: Formula, divisor: int | None = None) -> Formula | None:
    """What a breath does before resistance; None for an element that has no divisor."""
    if element.divisor is None:
        return None
    amount = Apply("/", hp.node, divisor or element.divisor)
    capped = amount if element.cap is None else Apply("min", amount, element.cap)
    return Formula(capped).bind({}, ("hp",))
