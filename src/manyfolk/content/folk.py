"""What a hero is made of: species, class, gifts and skills."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from manyfolk.content import fields as f
from manyfolk.content.fields import EMPTY, ONE, ZERO, Holds, Part, Record, Tag
from manyfolk.content.sizes import FEW
from manyfolk.content.traits import Traits
from manyfolk.content.variables import SHEET_TIER
from manyfolk.content.words import Attribute
from manyfolk.dice import Formula

Growth = Annotated[Formula, Holds(SHEET_TIER, dice=True, extra=("roll", "hit_die"))]


class Skill(Record):
    """Something that is trained by use. Formulas read it as `skill.`."""

    partners: tuple[f.SkillId, ...] = ()
    """It trains faster while one of these is higher."""


class KitItem(Part):
    item: f.ItemId
    count: Annotated[f.SheetRoll, FEW] = ONE
    plus: f.SheetFormula = ZERO
    when: f.SheetFormula = ONE
    replaces: Tag | None = None
    """It takes the place of the class's items with this tag."""
    native: f.SheetFormula = ONE
    """If not 0, it is of the species' own make where that fits."""


class Draw(Part):
    """A lasting random result, tried at birth and at each new level."""

    when: f.SheetRoll
    attribute: tuple[Attribute, ...] = ()
    """Raise one of these."""
    gift: Tag | None = None
    """Draw a gift with this tag."""
    mutation: Tag | None = None
    """Draw a mutation with this tag."""
    patron: Tag | None = None
    """Be sworn to a patron with this tag."""


class Gift(Record):
    """A lasting boon or choice: a demonic gift, a conveyed resistance, a realm, an alignment."""

    weight: f.SheetFormula = ONE
    """How often it is drawn, for the creature as it stands."""
    conveyed_by: f.SheetFormula = ZERO
    """Monsters for which this is not 0 convey it, beside those that list it."""
    chance: f.EffectFormula = f.HUNDRED
    """The percent chance that a `corpse` conveys it, once it is drawn."""
    gain_text: f.Text = ""
    kit: tuple[KitItem, ...] = ()
    """For a hero who chooses it at birth."""
    traits: Traits = EMPTY


class Variant(Part):
    """One of the kinds that a species comes in. Formulas see its key as a tag, under `is.`."""

    name: f.Text
    text: f.Text = ""
    aptitudes: dict[f.SkillId, f.Positive] = EMPTY
    """Those that differ from the species'."""
    traits: Traits = EMPTY


class Species(Record):
    kin: tuple[f.NewTag, ...] = ()
    """The peoples that it counts among, for classes that admit only some."""
    experience_percent: f.Positive = 100
    attributes: dict[Attribute, f.Number] = EMPTY
    """Any not named are 10."""
    random_points: Annotated[f.Count, Field(le=1000)] = 0
    """Shared out at birth among the attributes named above."""
    hit_die: f.Count = 10
    hp_gain: Growth = Formula.parse("roll * hit_die / 10")
    """Its part of the hit points for `level`, from 1. `roll` is the rulebook's `level_roll`."""
    mana_gain: f.Condition = Formula.parse("level > 1")
    """Its part of the mana for `level`, from level 1."""
    aptitudes: dict[f.SkillId, f.Positive] = EMPTY
    """The percent cost of each skill, so lower is better. Any not named are 100."""
    variants: dict[f.NewTag, Variant] = EMPTY
    """One is drawn evenly at birth."""
    variant_shown_at: f.Positive = 1
    """The level at which the player learns which."""
    make: f.QualityId | None = None
    """What its starting gear is made as."""
    draws: tuple[Draw, ...] = ()
    kit: tuple[KitItem, ...] = ()
    traits: Traits = EMPTY


class Choice(Part):
    """Something that the player picks at birth. No gift is picked twice."""

    name: f.Text
    gifts: Annotated[tuple[f.GiftId, ...], Field(min_length=1)]
    """The first that is free is the default."""


class Class(Record):
    admits: f.Condition = ONE
    """Which species may take it."""
    experience_percent: f.Positive = 100
    experience: Annotated[Formula, Holds(extra=("level",))] | None = None
    """The experience at which `level` is reached. By default, the rulebook's table."""
    attributes: dict[Attribute, f.Number] = EMPTY
    """Added to the species'."""
    ranges: dict[Attribute, tuple[f.Number, f.Number]] = EMPTY
    """At birth, attributes are moved to within these."""
    hit_die: f.Count = 0
    hp_gain: Growth = Formula.parse("if(level == 1, hit_die, rand(hit_die + 1))")
    """Its part of the hit points for `level`."""
    skills: dict[f.SkillId, f.Count] = EMPTY
    """At birth. They are also the skills that a typical member goes on to train."""
    casting: f.CastingId | None = None
    """How it casts spells, if not in the rulebook's way."""
    attribute: Attribute = "int"
    """What its spells rest on, unless a spell names its own."""
    slots: tuple[f.SheetFormula, ...] = ()
    """How many spells it can hold of each tier, if its casting pays in slots."""
    slot_tags: tuple[Tag, ...] = ()
    """For each of `slots`, a tag that its spells must have. Each tag's tiers count from 1."""
    choices: tuple[Choice, ...] = ()
    draws: tuple[Draw, ...] = ()
    kit: tuple[KitItem, ...] = ()
    outfit: tuple[KitItem, ...] = ()
    """Gear typical of each level, for odds and trials. It displaces the kit, slot by slot."""
    traits: Traits = EMPTY

    @cached_property
    def slot_tiers(self) -> list[tuple[str, int]]:
        """The tag of each of `slots`, which is empty if any spell will do, and its tier."""
        tags = [*self.slot_tags, *[""] * len(self.slots)][: len(self.slots)]
        return [(tag, tags[:at].count(tag) + 1) for at, tag in enumerate(tags)]


class Pairing(Record):
    """A species and class that a newcomer is offered."""

    species: f.SpeciesId
    cls: f.ClassId = Field(alias="class")
