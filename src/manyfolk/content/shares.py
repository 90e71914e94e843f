"""A resistance is the share of damage let through."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from manyfolk.dice import Formula, FormulaError
from manyfolk.dice.tree import Apply


@dataclass(frozen=True)
class Share:
    """A fraction such as `1/3`, either side of which may hold dice: `6/(8 + 1d4)`."""

    above: Formula
    below: Formula

    @staticmethod
    def parse(text: str) -> "Share":
        formula = Formula.parse(text)
        if formula.variables or "-" in text:
            raise FormulaError(f"'{text}' is not a fraction such as 1/2")
        node = formula.node
        if isinstance(node, Apply) and node.operator == "/":
            return Share(Formula(node.left), Formula(node.right))
        return Share(formula, Formula(1))

    @cached_property
    def mean(self) -> float:
        above, below = _odds(self.above), _odds(self.below)
        return sum(p * q * a / b for a, p in above for b, q in below if b)

    def of(self, amount: Formula) -> Formula:
        return _share_of(amount, self.above, self.below)

    def __str__(self) -> str:
        whole = Apply("/", self.above.node, self.below.node)
        return str(self.above if self.below.constant == 1 else Formula(whole)).replace(" / ", "/")


@lru_cache(maxsize=1024)
def _share_of(amount: Formula, above: Formula, below: Formula) -> Formula:
    return Formula(Apply("/", Apply("*", amount.node, above.node), below.node))


def _odds(side: Formula) -> list[tuple[int, float]]:
    # A plain number should not cost the import of numpy.
    return list(side.distribution().items()) if side.has_dice else [(side.value(), 1.0)]
