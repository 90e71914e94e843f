"""A formula as a value: it rolls, knows its odds and prints itself."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from manyfolk.dice import binding, parser, printer, tree
from manyfolk.dice.recall import Recall
from manyfolk.dice.roller import Roller, compile_tree
from manyfolk.dice.stream import Stream
from manyfolk.dice.tree import FormulaError, Node, Scope

if TYPE_CHECKING:
    from manyfolk.dice.distribution import Distribution

_MAX_BINDINGS = 2048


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
        self.constant = node if isinstance(node, int) else None
        """The number that this formula is, if it is only a number."""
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

    @cached_property
    def _roller(self) -> Roller:
        """It may give a bool, which a `+` in front makes a plain number."""
        return compile_tree(self.node)

    def roll(self, stream: Stream, scope: Scope = NOTHING) -> int:
        return +self._roller(scope, stream.random)

    def value(self, scope: Scope = NOTHING) -> int:
        """The result of a formula without dice."""
        return +self._roller(scope, _no_dice)

    def ends(self, scope: Scope = NOTHING) -> tuple[int, int]:
        """The results with every die at its lowest and at its highest. This needs no numpy."""
        return +self._roller(scope, lambda: 0.0), +self._roller(scope, lambda: 1 - 2**-53)

    def bind(self, scope: Scope, keep: tuple[str, ...] = ()) -> "Formula":
        """Fill in every variable but those kept, leaving only what chance decides."""
        if not self.variables:
            return self._bare
        recall = self._bindings.get(keep) or self._bindings.setdefault(keep, Recall(_MAX_BINDINGS))
        return recall.find(scope.__getitem__) or recall.learn(
            scope.__getitem__, partial(self._bind, keep)
        )

    @cached_property
    def _bindings(self) -> "dict[tuple[str, ...], Recall[str, Formula]]":
        """A formula is bound to the same few values again and again, and this saves walking it."""
        return {}

    @cached_property
    def _bare(self) -> "Formula":
        return self._bind((), NOTHING.__getitem__)

    def _bind(self, keep: tuple[str, ...], read: Callable[[str], int]) -> "Formula":
        return _shared(binding.bind(self.node, lambda name: name if name in keep else read(name)))

    def given(self, name: str, value: "Formula") -> "Formula":
        """This formula with one roll of `value` in place of a variable."""
        return _given(self, name, value)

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
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.node)

    def __reduce__(self) -> tuple[type["Formula"], tuple[Node, str | None]]:
        return Formula, (self.node, self._text)

    def __deepcopy__(self, memo: object) -> "Formula":
        return self


@lru_cache(maxsize=8192)
def _shared(node: Node) -> Formula:
    """Equal results of binding are one object, and so are compiled once."""
    return Formula(node)


@lru_cache(maxsize=8192)
def _given(formula: Formula, name: str, value: Formula) -> Formula:
    return _shared(binding.substitute(formula.node, name, value.node))
