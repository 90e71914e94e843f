"""`manyfolk damage`."""

from typing import Annotated

from cyclopts import Parameter

from manyfolk.cli.chances import print_chart, spread
from manyfolk.cli.heroes import hero_from
from manyfolk.cli.options import Many, Packs, named
from manyfolk.cli.output import Json, print_entry, print_json, say
from manyfolk.content import load
from manyfolk.content.monsters import Element
from manyfolk.dice import Formula
from manyfolk.errors import ManyfolkError
from manyfolk.prose.document import Entry, capital, facts, section
from manyfolk.prose.records.elements import side_effects
from manyfolk.prose.records.fields import listing
from manyfolk.prose.records.points import flat
from manyfolk.rules import spawning
from manyfolk.rules.damage import breath, taken, then
from manyfolk.rules.growth import origins


def damage(
    element: str,
    /,
    *,
    amount: str | None = None,
    breath_hp: int | None = None,
    monster: str | None = None,
    species: str | None = None,
    cls: Annotated[str | None, Parameter(name="--class")] = None,
    level: int = 1,
    equip: Many = (),
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Say how much of an element gets through, and what else it does.

    Args:
        element: The type of damage.
        amount: The damage before resistance: a number, or dice such as 6d8.
        breath_hp: Instead, a breath from a monster with this many hit points.
        monster: The victim. Without one, or a hero, nothing resists.
        species: With --class, a hero as the victim.
        cls: That hero's class.
        level: That hero's level.
        equip: An item that the hero wears. Repeat it for more.
    """
    content = load(*packs)
    record = named(content.elements, element, "element")
    dealt = _dealt(record, amount, breath_hp)
    if monster and (species or cls or equip or level != 1):
        raise ManyfolkError("the victim is either a --monster or a hero, not both")
    victim = hero_from(content, species, cls, level, gear=equip)
    name = victim and "a level {} {.name} {.name}".format(victim.level, *origins(content, victim))
    if monster:
        kind = named(content.monsters, monster, "monster")
        victim, name = spawning.specimen(content, kind), kind.name
    if victim:
        lost = then(dealt, taken(content, victim.sheet, record.id))
    else:
        # With no victim, only what is true of every victim counts.
        lost = dealt if {*record.taken.variables} - {"amount"} else then(dealt, record.taken)
    chances = lost.distribution()
    protection = victim.sheet.protection(record.id) if victim else None
    effects = side_effects(content, record, victim.sheet if victim else None)
    if as_json:
        print_json({
            "element": record.id,
            "amount": str(dealt),
            "share": protection.mean if protection else 1,
            **spread(chances),
            "side_effects": [str(flat(each)) for each in effects],
        })  # fmt: skip
        return
    varies = chances.min < chances.max
    figures = facts(
        ("Dealt", str(dealt)),
        ("Share let through", protection and ", then ".join(map(str, protection.shares))),
        (
            "Taken",
            f"{chances.min} to {chances.max}, mean {chances.mean:.6g}" if varies else chances.min,
        ),
    )
    sections = [*section("", figures), *listing("Side effects", effects)]
    print_entry(Entry(capital(record.name), f"Against {name or 'no protection'}", sections))
    if varies:
        say()
        print_chart(chances)


def _dealt(element: Element, amount: str | None, breath_hp: int | None) -> Formula:
    if (amount is None) == (breath_hp is None):
        raise ManyfolkError("give either --amount or --breath-hp")
    given = Formula.parse(str(breath_hp) if amount is None else amount)
    if given.distribution().min < 0:
        raise ManyfolkError("damage and hit points cannot be below 0")
    dealt = given if breath_hp is None else breath(element, given)
    if dealt is None:
        raise ManyfolkError(f"{element.name} has no breath divisor; give --amount instead")
    return dealt
