"""Kinds of item, their qualities and disguises, and where they are worn."""

from typing import Annotated

from pydantic import Field

from manyfolk.content import fields as f
from manyfolk.content.effects import Effects
from manyfolk.content.fields import EMPTY, ONE, ZERO, Part, Record, Tag
from manyfolk.content.traits import Traits
from manyfolk.content.words import Colour
from manyfolk.dice import Formula


class Slot(Record):
    """A place on the body."""

    count: Annotated[f.Positive, Field(le=20)] = 1
    armour: bool = False
    """Whether it counts toward `armour_weight`."""
    time: f.Count = 10
    """Tenths of a turn to put something on or take it off."""


class Use(Part):
    """Something that can be done with an item or a piece of terrain."""

    when: f.EffectFormula = ONE
    refusal: f.Text = "You cannot do that now."
    unwise: f.EffectFormula = ZERO
    """If not 0, the one-key meal passes it by, and the screens ask first."""
    time: f.EffectFormula = Formula(10)
    """In tenths of a turn."""
    failure: f.EffectFormula = ZERO
    """The percent chance that nothing happens. An item with charges then keeps them."""
    power: f.EffectFormula = Formula.parse("level")
    """What the effects read as `power`."""
    consumes: bool = True
    """Whether it takes one of the stack or, if the item has charges, one of those."""
    trains: tuple[f.SkillId, ...] = ()
    effects: Effects


Uses = dict[f.Verb, Use]


class Ageing(Part):
    turns: f.EffectFormula
    """The age at which it changes, and goes on ageing. 0 is never."""
    into: f.ItemId | None = None
    """Without this, it is gone."""


class ItemKind(Record):
    """Its figures mean what the rulebook's formulas make of them, as `item.damage` and so on."""

    plural: f.Text = ""
    """Where adding an s will not do. In either name, `{monster}` is where it came from."""
    glyph: f.Glyph
    colour: Colour = "gray"
    weight: f.Count = 0
    price: f.Count = 0
    depth: f.Count = 0
    """The first floor on which it is found."""
    frequency: f.Count = 0
    artifact: bool = False
    """There is only one, and almost nothing harms it."""
    looks: f.LooksId | None = None
    """It goes by one of these disguises until it is known."""
    stacks: bool = False
    count: f.DepthRoll = ONE
    """How many are found together."""
    plus: f.DepthRoll | None = None
    """Its enchantment when found. By default, the rulebook's `items.plus`."""
    slot: f.SlotId | None = None
    skill: f.SkillId | None = None
    """What fighting with it trains, and what `item.skill` is the level of."""
    fires: Tag | None = None
    """The missiles of a launcher."""
    damage: f.Number = 0
    accuracy: f.Number = 0
    delay: f.Number = 0
    size: f.Number = 0
    """0 is medium."""
    hands: f.Number = 0
    """In halves: 2 is one hand, and 4 is two."""
    ac: f.Number = 0
    penalty: f.Number = 0
    nutrition: f.Number = 0
    tier: f.Number = 0
    """How hard a device is to use."""
    charges: f.DepthRoll | None = None
    recharge: f.Count = 0
    """If not 0, it holds one charge, which comes back after this many turns."""
    ages: Ageing | None = None
    spells: tuple[f.SpellId, ...] = ()
    uses: Uses = EMPTY
    """By verb. The first that is possible is the usual one."""
    shatters: Effects = ()
    """For whoever it is thrown at, after which it is gone."""
    traits: Traits = EMPTY
    """While it is equipped. They read its plus as `rank`."""


class Quality(Record):
    """A make or a brand. An item has at most one of each group."""

    group: f.NewTag
    pattern: f.Text
    """How it is named, such as `{item} of flaming`."""
    fits: tuple[Tag, ...]
    """Kinds of item with one of these tags."""
    drops: tuple[Tag, ...] = ()
    """Tags that an item loses by having it."""
    obvious: bool = False
    """Whether it shows before the item is known."""
    depth: f.Count = 0
    frequency: f.Count = 1
    price_percent: f.Count = 100
    traits: Traits = EMPTY


class Looks(Record):
    """The disguises of one family of items, dealt out anew in each game."""

    names: Annotated[tuple[f.Text, ...], Field(min_length=1)]
    """Such as `fizzy potion`."""


class Shop(Record):
    always: tuple[f.ItemId, ...] = ()
    """Never out of stock."""
    sells: tuple[Tag, ...] = ()
    """The rest of its stock has one of these. It buys the same."""
    stock: f.SeveralByDepth = ZERO
    """How many such lots it gets each day. `depth` is the deepest that the hero has been."""
