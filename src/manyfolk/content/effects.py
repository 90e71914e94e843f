"""The primitives that spells, potions, traps, attack types and rewards are all made of.

An effect has a source, whose variables are bare, and a target, read as `target.`. The user of an
item or a power is both. In a blow or a projection, the target is whoever was struck.
"""

from typing import Annotated, Literal

from pydantic import Field

from manyfolk.content import fields as f
from manyfolk.content.fields import HUNDRED, ONE, ZERO, Part, Record, Roll, Tag
from manyfolk.content.sizes import FEW
from manyfolk.content.words import Attribute
from manyfolk.dice import Formula

Shape = Literal["touch", "bolt", "beam", "ball", "cone", "burst", "sight"]
AnyAttribute = Attribute | Literal["attribute", "attributes"]
Pool = Literal["mana", "food", "gold", "piety", "experience", "level", "max_hp", "max_mana", "time"]


class BaseEffect(Part):
    on: Literal["target", "source", "aimed", "adjacent", "in_sight"] = "target"
    """Who it acts on. `aimed` asks the player to aim; the last two mean each foe of the source.

    In this effect's formulas, `target.` is then that creature. A projection that flies asks for
    its aim by itself.
    """
    when: Roll = ONE
    """It happens only if this is not 0."""
    chance: Roll = HUNDRED
    """The percent chance that it happens."""
    save: f.SaveId | None = None
    """A saving throw with which the target shrugs it off."""


class Damage(BaseEffect):
    """Hurt the target. An element is resisted, but has none of its side effects."""

    do: Literal["damage"]
    amount: Roll
    type: f.ElementId | None = None
    soaked: bool = False
    """Whether armour takes its part off."""


class Project(BaseEffect):
    """Send an element across the map, to act on creatures, items and terrain."""

    do: Literal["project"]
    shape: Shape
    """`touch` is the target alone, `burst` a ball around it, and `sight` every foe in sight."""
    type: f.ElementId | None = None
    amount: Roll = ZERO
    radius: Roll = Formula(2)
    """Of a ball or a burst."""
    range: Roll = Formula(20)
    beam: Roll = ZERO
    """The percent chance that a bolt becomes a beam."""
    around: bool = False
    """Send one in each of the eight directions, with no aiming."""
    scatter: Roll = ZERO
    """It lands up to this far from the aim."""
    accuracy: Roll | None = None
    """If given, each creature in the way may dodge, by the rulebook's `bolt_chance`."""
    effects: "Effects" = ()
    """For each creature struck, after the element's own."""


class Heal(BaseEffect):
    """Give hit points back."""

    do: Literal["heal"]
    amount: Roll


class Gain(BaseEffect):
    """Add to a pool, or raise an attribute for good. `attribute` is one at random."""

    do: Literal["gain"]
    what: Pool | AnyAttribute
    """`time` is in tenths of a turn."""
    amount: Roll = ONE


class Drain(BaseEffect):
    """Take from a pool or an attribute. A monster keeps the gold that it drains."""

    do: Literal["drain"]
    what: Pool | AnyAttribute
    amount: Roll = ONE
    permanent: bool = False
    """Otherwise attributes, experience and maximum hit points can be restored."""
    despite_sustain: bool = False


class Restore(BaseEffect):
    """Give back what was drained. `order` undoes scrambling."""

    do: Literal["restore"]
    what: Literal["experience", "max_hp", "order"] | AnyAttribute
    amount: Roll = Formula(10**9)


class Scramble(BaseEffect):
    """Move every attribute to another's place, until `restore` gives back their `order`."""

    do: Literal["scramble"]
    permanent: bool = False
    """Swap two of them for good instead."""


class Kill(BaseEffect):
    """Kill the target outright."""

    do: Literal["kill"]
    cause: f.Text = ""
    """What the hero is said to have died of, if not of the source."""
    vanish: bool = False
    """A monster is only removed: no corpse, no experience."""


class SetStatus(BaseEffect):
    """Give a status, unless something blocks it."""

    do: Literal["status"]
    status: f.StatusId
    turns: Roll | None = None
    """Without this it lasts until it is cured."""


class Cure(BaseEffect):
    """End or shorten each status that has one of these tags."""

    do: Literal["cure"]
    tags: tuple[Tag, ...]
    turns: Roll | None = None
    """How many turns to take off; by default, all."""


class Mutate(BaseEffect):
    """Give a level of a mutation, or take one away."""

    do: Literal["mutate"]
    tag: Tag | None = None
    """Draw only among mutations with this tag, which may be one's id."""
    remove: bool = False


class Grant(BaseEffect):
    """Give a lasting gift, or take one away."""

    do: Literal["grant"]
    tag: Tag
    """Draw among the gifts with this tag, which may be one's id."""
    remove: bool = False


class Convey(BaseEffect):
    """Draw one of the gifts that the corpse in use conveys, and grant it at its own chance."""

    do: Literal["convey"]


class Worship(BaseEffect):
    """Take a patron, leaving any other. Without one named, only leave."""

    do: Literal["worship"]
    patron: f.PatronId | None = None


class Teleport(BaseEffect):
    """Move the target."""

    do: Literal["teleport"]
    to: Literal["random", "aim", "source", "away", "up", "down", "recall", "anew"] = "random"
    """`away` pushes it from the source. `recall` goes between the town and the deepest floor.
    `anew` makes this floor afresh."""
    range: Roll = Formula(200)


class Hold(BaseEffect):
    """Seize the target, which keeps the status for as long as the source stays beside it."""

    do: Literal["hold"]
    status: f.StatusId
    turns: Roll | None = None


class Summon(BaseEffect):
    """Bring monsters beside the target."""

    do: Literal["summon"]
    monster: f.MonsterId | None = None
    among: Roll = ONE
    """Without `monster`, a kind fit for the depth for which this holds. It is read as `target`."""
    twin: bool = False
    """Of the target's own kind."""
    deeper: Roll = ZERO
    """How many floors to add to the depth."""
    count: f.Several = ONE
    friendly: Roll = ONE
    """If not 0, it is on the source's side. Otherwise it is against the hero."""
    turns: Roll | None = None
    """It vanishes after this long; by default it stays."""
    from_corpse: bool = False
    """Each needs a corpse in sight, and uses it up."""
    effects: "Effects" = ()
    """For each monster that comes."""


class Transform(BaseEffect):
    """Turn a monster into another kind."""

    do: Literal["transform"]
    into: f.MonsterId | None = None
    """By default, any kind fit for the depth."""


class Sway(BaseEffect):
    """Change a monster's mind."""

    do: Literal["sway"]
    to: Literal["ally", "peaceful", "hostile", "asleep"]


class Noise(BaseEffect):
    """Wake the monsters around the target."""

    do: Literal["noise"]
    radius: Roll


class Genocide(BaseEffect):
    """Act on a kind of monster that the player names."""

    do: Literal["genocide"]
    mode: Literal["kind", "glyph", "reverse", "floor"] = "kind"
    """Wipe out the kind, or all that share its glyph; bring some; or clear only this floor."""
    count: f.Several = ONE
    """How many `reverse` brings."""


class Detect(BaseEffect):
    """Tell the hero what is around. `forget` wipes the map beyond the radius instead."""

    do: Literal["detect"]
    what: Literal["monsters", "health", "items", "terrain", "forget"]
    radius: Roll = Formula(22)
    share: Roll = HUNDRED
    """The percent chance for each square."""
    tags: tuple[Tag, ...] = ()
    """Only items or terrain with one of these. Hidden terrain is found only when named here."""
    among: Roll = ONE
    """Only monsters for which this holds. Each is read as `target`."""


class AlterTerrain(BaseEffect):
    """Change the squares around the target, or the square that a projection has reached."""

    do: Literal["alter_terrain"]
    tags: tuple[Tag, ...] = ()
    """Only terrain with one of these. Permanent terrain is never replaced."""
    into: f.TerrainId | None = None
    light: bool | None = None
    """Light the squares or darken them."""
    radius: Roll = ZERO
    share: Roll = HUNDRED
    """The percent chance for each square."""


class AlterItem(BaseEffect):
    """Change items that the target has."""

    do: Literal["alter_item"]
    pick: Literal[
        "chosen", "used", "equipped", "carried", "all_equipped", "all_carried", "underfoot"
    ]
    """`chosen` asks the player. `equipped` and `carried` each take one at random."""
    tags: tuple[Tag, ...] = ()
    """Only items with one of these."""
    among: Roll = ONE
    """Only items for which this holds. Each is read as `item`."""
    plus: Roll | None = None
    """Added to its enchantment."""
    charges: Roll | None = None
    """Added to its charges."""
    quality: f.QualityId | None = None
    action: Literal["identify", "curse", "uncurse", "bless", "destroy", "steal"] | None = None
    artifacts: Roll = ZERO
    """The percent chance that an artifact suffers harm like any other item."""
    effects: "Effects" = ()
    """For each item that changed, which they read as `item`."""


class CreateItem(BaseEffect):
    """Make items. Those made while a corpse is in use come from that monster, and share its age."""

    do: Literal["create_item"]
    item: f.ItemId | None = None
    tags: tuple[Tag, ...] = ()
    """Without `item`, a kind fit for the depth with one of these."""
    count: f.Several = ONE
    luck: Roll = ZERO
    """Passed to the rulebook's item formulas: 1 is good and 2 excellent."""
    plus: Roll | None = None
    quality: f.QualityId | None = None
    age: Roll | None = None
    carried: bool = False
    """Into the pack rather than on to the floor."""


class Say(BaseEffect):
    """Tell the player, if they can see it.

    `{source}`, `{target}` and `{target's}` name a creature. `feel[s]` and `[are|is]` agree with
    the last one named.
    """

    do: Literal["say"]
    text: f.Text
    tone: Literal["plain", "good", "bad", "danger"] = "plain"


class All(BaseEffect):
    """Several effects under one condition."""

    do: Literal["all"]
    effects: "Effects"
    times: f.Several = ONE
    amount: Roll | None = None
    """Rolled once, for them all to read."""


class First(BaseEffect):
    """Only the first of these whose `when` and `chance` pass."""

    do: Literal["first"]
    effects: "Effects"


class UseList(BaseEffect):
    """A named list of effects."""

    do: Literal["list"]
    list: f.ListId
    amount: Roll | None = None
    """Rolled once, for them all to read."""


class DrawRow(BaseEffect):
    """The effects of one row drawn from a table."""

    do: Literal["table"]
    table: f.TableId


Effect = Annotated[
    Damage | Project | Heal | Gain | Drain | Restore | Scramble | Kill | SetStatus | Cure | Mutate
    | Grant | Convey | Worship | Teleport | Hold | Summon | Transform | Sway | Noise | Genocide
    | Detect | AlterTerrain | AlterItem | CreateItem | Say | All | First | UseList | DrawRow,
    Field(discriminator="do"),
]  # fmt: skip
Effects = tuple[Effect, ...]


class EffectList(Record):
    """Effects that several records share."""

    effects: Effects


class Row(Part):
    name: f.Text = ""
    weight: f.EffectFormula = ONE
    when: f.EffectFormula = ONE
    """The row can be drawn only while this is not 0."""
    damage: f.SheetRoll = ZERO
    """The dice of a technique."""
    effects: Effects = ()


class Table(Record):
    """Weighted rows: techniques, rewards, a monster's spells."""

    rows: Annotated[tuple[Row, ...], Field(min_length=1)]
    best_of: Annotated[f.EffectFormula, FEW] = ONE
    """Draw this many times, and keep the row that stands last in the table."""


class Save(Record):
    """A way to shrug an effect off."""

    needs: f.SheetFormula
    """What the target must roll. The rulebook's `save_chance` makes a chance of it."""
