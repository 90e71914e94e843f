"""`manyfolk roll`."""

import secrets
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from manyfolk.cli.chances import print_chart, spread
from manyfolk.cli.options import Switch
from manyfolk.cli.output import Json, print_json, say
from manyfolk.dice import Formula, Stream
from manyfolk.dice.tree import MAX_NUMBER, Dice, Node, check_dice, parts
from manyfolk.errors import ManyfolkError, did_you_mean

if TYPE_CHECKING:
    from manyfolk.dice.distribution import Distribution


def roll(
    formula: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    values: Annotated[
        tuple[str, ...], Parameter(name="--set", negative="", show_default=False)
    ] = (),
    odds: Switch = False,
    seed: int | None = None,
    as_json: Json = False,
) -> None:
    """Roll a formula, or chart its exact odds.

    Args:
        formula: Such as 3d6 or "3d(4 + level / 3)".
        values: A variable's value, as level=7. Repeat it for more.
        odds: Give the chance of every result instead of rolling.
        seed: The same seed gives the same roll.
    """
    parsed = Formula.parse(formula)
    scope = dict(map(_setting, values))
    for name in parsed.variables:
        if name not in scope:
            hint = did_you_mean(name, scope.keys() - parsed.variables)
            raise ManyfolkError(f"the formula needs a value: add --set {name}=N{hint}")
    _check_size(parsed.bind(scope).node)
    if odds:
        _print_odds(parsed, parsed.distribution(scope), as_json)
        return
    result = parsed.roll(Stream(secrets.randbits(32) if seed is None else seed), scope)
    if as_json:
        print_json({"formula": str(parsed), "result": result})
    else:
        say(str(result))


def _print_odds(formula: Formula, chances: "Distribution", as_json: bool) -> None:
    if as_json:
        print_json({"formula": str(formula), **spread(chances)})
    else:
        say(f"{formula}: from {chances.min} to {chances.max}, mean {chances.mean:.6g}\n")
        print_chart(chances)


def _check_size(node: Node) -> None:
    """A game holds a roll to the limit in silence. Here, one that could pass it is refused."""
    for part in parts(node):
        _check_size(part)
    if isinstance(node, Dice):
        most = node.number
        most = most if isinstance(most, int) else Formula(most).distribution().max
        check_dice(most, node.sides if isinstance(node.sides, int) else 0)


def _setting(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    try:
        if abs(int(value)) <= MAX_NUMBER:
            return name.strip().lower(), int(value)
    except ValueError:
        raise ManyfolkError(
            f"--set takes a name and a whole number, as level=7, not '{text}'"
        ) from None
    raise ManyfolkError(f"the largest number is {MAX_NUMBER:,}")
