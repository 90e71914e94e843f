"""Powers, spells, and the ways of casting them."""

from typing import Annotated, Literal

from manyfolk.content import fields as f
from manyfolk.content.effects import Effects
from manyfolk.content.fields import ONE, ZERO, Holds, Record
from manyfolk.content.variables import LIVE_TIER
from manyfolk.content.words import Attribute
from manyfolk.dice import Formula

# The power's own `cost`, `failure`, `food` and `listed_level`; the level that this caster needs,
# as `power_level`; the caster's score in its `attribute`; and
# the mean of the caster's skill in its schools, as `school`.
_LISTED = ("cost", "failure", "food", "listed_level", "power_level", "attribute", "school")
CastFormula = Annotated[Formula, Holds(LIVE_TIER, extra=_LISTED)]


class Casting(Record):
    """One way of calling on a power. Its formulas see the power's tags under `using.`."""

    level: CastFormula = Formula.parse("power_level")
    """The level that this caster needs. The formulas below read the result as `power_level`."""
    barred: CastFormula = ZERO
    """If not 0, the caster is refused at no cost."""
    refusal: f.Text = "You cannot do that now."
    pays: Literal["mana", "mana_or_hp", "slot"] = "mana"
    cost: CastFormula = Formula.parse("cost")
    """What the caster must have: mana, or the tier of the slot."""
    price: Annotated[Formula, Holds(dice=True, extra=("cost",))] = Formula.parse("cost")
    """What is then taken, success or not."""
    food: CastFormula = Formula.parse("food")
    failure: CastFormula = Formula.parse("failure")
    """In percent."""
    power: CastFormula = Formula.parse("level")
    """What the effects read as `power`."""
    trains: tuple[f.SkillId, ...] = ()
    """Beside the power's schools."""
    failed: Effects = ()
    """After a failure. `amount` is its percent chance, and `power` the power's level."""


class Power(Record):
    """Something that a creature can do at will, for a price."""

    casting: f.CastingId | None = None
    """By default the class's for a spell, or else the rulebook's."""
    level: f.Count = 1
    cost: f.Count = 0
    food: f.Count = 0
    failure: f.SheetFormula = ZERO
    """The listed percent, before the casting adjusts it."""
    attribute: Attribute | None = None
    """By default, the class's."""
    schools: tuple[f.SkillId, ...] = ()
    """Their ids are tags of the power too."""
    when: f.LiveFormula = ONE
    """It can be used only while this is not 0."""
    refusal: f.Text = "You cannot do that now."
    time: f.Count = 10
    """In tenths of a turn."""
    effects: Effects


class Spell(Power):
    """A power that is studied from a book. Its realm is one of its tags."""
