"""`manyfolk roll`."""

import secrets
from typing import Annotated

from cyclopts import Parameter

from manyfolk.cli.output import Json, print_chart, print_json, say, spread
from manyfolk.content.sizes import check_all_dice
from manyfolk.dice import Formula, Stream
from manyfolk.dice.tree import MAX_NUMBER
from manyfolk.errors import ManyfolkError, did_you_mean


def roll(
    formula: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    values: Annotated[
        tuple[str, ...], Parameter(name="--set", negative="", show_default=False)
    ] = (),
    odds: Annotated[bool, Parameter(negative="")] = False,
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
    check_all_dice(parsed.bind(scope).node)
    if not odds:
        result = parsed.roll(Stream(secrets.randbits(32) if seed is None else seed), scope)
        return (
            print_json({"formula": str(parsed), "result": result}) if as_json else say(str(result))
        )
    chances = parsed.distribution(scope)
    if as_json:
        return print_json({"formula": str(parsed), **spread(chances)})
    say(f"{parsed}: from {chances.min} to {chances.max}, mean {chances.mean:.6g}\n")
    return print_chart(chances)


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
