"""Traits, and the records that are little more than a bundle of them."""

from functools import cached_property
from typing import Annotated, Literal

from manyfolk.content import fields as f
from manyfolk.content.effects import Effects, Kill
from manyfolk.content.fields import EMPTY, HUNDRED, ONE, ZERO, Holds, Part, Record, Tag
from manyfolk.content.variables import SHEET_TIER
from manyfolk.content.words import Colour, Moment
from manyfolk.dice import Formula


class Attack(Part):
    method: f.MethodId
    damage: f.SheetRoll = ZERO
    """The printed dice."""
    type: f.AttackTypeId | None = None
    """An attack type, or simply an element. By default it is physical."""
    chance: f.SheetFormula = HUNDRED
    """The percent chance that it is tried."""


class Trigger(Part):
    on: Moment
    tags: tuple[Tag, ...] = ()
    """Only if the blow, item, spell or terrain concerned has one of these."""
    when: f.Roll = ONE
    effects: Effects
    """The owner is their source. It is also their target, unless the moment names another."""


class Trait(Part):
    """What something does to the creature that has it."""

    when: f.Condition = ONE
    text: f.Text = ""
    """For the player, where the fields below do not speak for themselves."""
    label: f.Text = ""
    """Shown beside the map, and announced, while the trait holds."""
    tone: Literal["plain", "good", "bad", "danger"] = "plain"
    """The colour of the label. A new `danger` or `bad` one stops exploring and resting."""
    stats: dict[f.StatName, f.SheetFormula] = EMPTY
    bonuses: dict[Tag, dict[f.StatName, f.SheetFormula]] = EMPTY
    """Stats that count only toward a blow, spell or item with all the tags in the key.

    `vs.undead` asks instead for a variable of the foe.
    """
    flags: tuple[f.FlagName, ...] = ()
    lacks: tuple[f.FlagName, ...] = ()
    """Flags that it does not have, whatever gives them."""
    resists: dict[f.ElementId, f.Resistance] = EMPTY
    mutations: dict[f.MutationId, f.Condition] = EMPTY
    """Innate levels, which can rise but never fall."""
    attacks: tuple[Attack, ...] = ()
    techniques: f.TableId | None = None
    """Bare-handed strikes are drawn from this table."""
    powers: tuple[f.PowerId, ...] = ()
    studies: tuple[Tag, ...] = ()
    """It may learn spells with one of these tags, as many as its stat `spells_known`."""
    triggers: tuple[Trigger, ...] = ()
    bans: tuple[Tag, ...] = ()
    """It cannot wear, use, learn, gain or worship anything with one of these tags.

    A verb (`drink`) is a tag of what it is done to. `"eat meat"` asks for both tags.
    """
    allows: tuple[Tag, ...] = ()
    """Bans, spelt as they were made, that do not hold for it."""
    melds: tuple[f.SlotId, ...] = ()
    """Slots whose items do nothing and cannot be changed."""

    @cached_property
    def terms(self) -> list[tuple[str, Formula, frozenset[str]]]:
        """Its stats and bonuses as one list, each with the tags that it asks for."""
        groups = [("", self.stats), *self.bonuses.items()]
        return [
            (stat, formula, frozenset(tags.split()))
            for tags, stats in groups
            for stat, formula in stats.items()
        ]


Traits = dict[str, Trait]


class StatRecord(Record):
    """A number on the sheet."""

    fold: Literal["sum", "best", "least", "percent"] = "sum"
    """How traits combine. `percent` multiplies, so that 50 and 50 make 25."""
    start: f.SheetFormula | None = None
    """The value before any trait: by default 0, or 100 for `percent`."""
    finish: Annotated[Formula, Holds(SHEET_TIER, extra=("total",))] | None = None
    """The final value, from the `total` of the fold."""
    shown: bool = False
    """Whether the character sheet lists it."""


class FlagRecord(Record):
    """Something that a creature is or is not."""

    traits: Traits = EMPTY
    """For whatever has the flag."""


class Status(Record):
    """A timed condition. A shape is a status in the group `shape`."""

    tone: Literal["plain", "good", "bad", "danger"] = "plain"
    hidden: bool = False
    """A timer that the player is not shown."""
    unless: f.LiveRoll = ZERO
    """It does not take hold of a creature for which this is not 0."""
    lasts: f.LiveFormula | None = None
    """It ends as soon as this is 0."""
    stacking: Literal["add", "longest", "keep"] = "add"
    """What a second dose does."""
    limit: f.Positive = 10_000
    """The most turns that it can hold."""
    fades: f.LiveFormula = ONE
    """How many turns come off it each turn."""
    group: str | None = None
    """It ends any other status of the same group."""
    glyph: f.Glyph | None = None
    """How the hero is drawn meanwhile."""
    colour: Colour | None = None
    start_text: f.Text = ""
    """As for the effect `say`, with the creature as `{target}`."""
    end_text: f.Text = ""
    starts: Effects = ()
    ends: Effects = ()
    """However it ends."""
    expires: Effects = ()
    """Only if it runs its course."""
    traits: Traits = EMPTY

    @property
    def is_fatal(self) -> bool:
        return any(isinstance(each, Kill) for each in self.expires)


class Mutation(Record):
    """A lasting change of body. Its traits read its level as `rank`."""

    levels: f.Positive = 1
    weight: f.SheetFormula = ONE
    """How often it is drawn. 0 is never by chance, though it can still be innate or named."""
    favoured: f.SheetFormula = ZERO
    """The percent chance that it takes the place of any draw that could give it."""
    when: f.SheetFormula = ONE
    """A creature can gain a level of it only while this is not 0."""
    opposes: tuple[f.MutationId, ...] = ()
    """Gaining it takes a level off one of these instead. It works both ways."""
    excludes: tuple[f.MutationId, ...] = ()
    """It cannot be gained beside these. It works both ways."""
    physical: bool = False
    """Whether it works in full whatever the stat `mutation_cap` is."""
    gain_text: f.Text = ""
    traits: Traits = EMPTY


class Patron(Record):
    """A god or a lord. Its traits read the rank of piety as `rank`."""

    when: f.SheetFormula = ONE
    """Who may join."""
    jealous: bool = False
    """Its servant can never leave."""
    piety: f.Count = 0
    """At the start."""
    wrath: Effects = ()
    """For a servant who leaves. By then `is.` sees the new patron, if there is one."""
    traits: Traits = EMPTY
