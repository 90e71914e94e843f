"""A formula as a value: it rolls, knows its odds and prints itself."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from manyfolk.dice import binding, parser, printer, tree
from manyfolk.dice.roller import Roller, compile_tree
from manyfolk.dice.stream import Stream
from manyfolk.dice.tree import FormulaError, Node, Scope

if TYPE_CHECKING:
    from manyfolk.dice.distribution import Distribution


class _Nothing:
    def __getitem__(self, name: str) -> int:
        raise FormulaError(f"the formula needs a value for '{name}'")


NOTHING: Scope = _Nothing()


def _no_dice() -> float:
    raise FormulaError("this formula holds dice, so it must be rolled")


class Formula:
    """Whole-number arithmetic with dice, such as `3d(4 + level / 3)`. Immutable."""

    def __init__(self, node: Node, text: str | None = None) -> None:
        self.node = node
        self._text = text

    @staticmethod
    @lru_cache(maxsize=8192)
    def parse(text: str) -> "Formula":
        return Formula(parser.parse(text), " ".join(text.split()))

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(tree.variables(self.node)))

    @cached_property
    def has_dice(self) -> bool:
        return tree.has_dice(self.node)

    @property
    def constant(self) -> int | None:
        """The number that this formula is, if it is only a number."""
        return self.node if isinstance(self.node, int) else None

    @cached_property
    def _roller(self) -> Roller:
        return compile_tree(self.node)

    def roll(self, stream: Stream, scope: Scope = NOTHING) -> int:
        return self._roller(scope, stream.random)

    def value(self, scope: Scope = NOTHING) -> int:
        """The result of a formula without dice."""
        return self._roller(scope, _no_dice)

    def bind(self, scope: Scope, keep: tuple[str, ...] = ()) -> "Formula":
        """Fill in every variable but those kept, leaving only what chance decides."""
        return _shared(binding.bind(self.node, lambda n: n if n in keep else scope[n]))

    def given(self, name: str, value: "Formula") -> "Formula":
        """This formula with one roll of `value` in place of a variable."""
        return _shared(binding.substitute(self.node, name, value.node))

    def distribution(self, scope: Scope = NOTHING) -> "Distribution":
        from manyfolk.dice.distribution import distribution_of

        return distribution_of(self.bind(scope).node if self.variables else self.node)

    def __str__(self) -> str:
        return self._text or printer.show(self.node)

    def __repr__(self) -> str:
        return f"Formula.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.node == other.node

    def __hash__(self) -> int:
        return hash(self.node)

    def __reduce__(self) -> tuple[type["Formula"], tuple[Node, str | None]]:
        return Formula, (self.node, self._text)

    def __deepcopy__(self, memo: object) -> "Formula":
        return self


@lru_cache(maxsize=8192)
def _shared(node: Node) -> Formula:
    """Equal results of binding are one object, and so are compiled once."""
    return Formula(node)
