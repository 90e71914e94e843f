"""Monsters, how they attack, and what their attacks do."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from manyfolk.content import fields as f
from manyfolk.content.effects import Effects, Shape
from manyfolk.content.fields import EMPTY, ONE, ZERO, Holds, Record, Tag
from manyfolk.content.traits import Attack, Trait, Traits
from manyfolk.content.variables import LIVE_TIER, PAIR_TIER, SHEET_TIER, word
from manyfolk.content.words import Colour, Size
from manyfolk.dice import Formula

Amount = Annotated[Formula, Holds(LIVE_TIER, dice=True, extra=("roll", "dice", "sides", "breath"))]
Harm = Annotated[Formula, Holds(SHEET_TIER, dice=True, extra=("amount",))]

_BARE = Trait.model_construct()  # copying this is far quicker than constructing another

# Words that other bestiaries print among the flags, and that no rule here reads.
_DESCRIPTIONS = frozenset((
    "amorphous", "cannot_pick_up", "carnivore", "clings", "displaces_monsters", "domestic",
    "female", "follows", "herbivore", "hides_under_objects", "humanoid", "infravision",
    "lays_eggs", "lord", "lycanthrope", "metallivore", "minion", "needs_pick", "neuter",
    "no_limbs", "no_polymorph", "prince", "proper_name", "serpentine", "throws_boulders",
    "unsolid", "waits_until_close", "waits_until_seen", "wants_amulet", "wants_bell",
    "wants_book", "wants_candelabrum", "wants_quest_artifact",
))  # fmt: skip


class AttackMethod(Record):
    """How an attack is delivered."""

    delivery: Literal["melee", "ranged", "passive", "hold", "engulf", "burst"] = "melee"
    """`passive` answers a melee hit. `hold` lands if the two attacks before it did, or the foe is
    held. `engulf` needs no roll once the foe is inside. `burst` strikes all around."""
    verb: f.Text
    """Such as `bite[s]`."""
    amount: Amount = Formula.parse("roll")
    """From a `roll` of the printed `dice` and `sides`, or the element's `breath` at these hp."""
    rolls_to_hit: bool = True
    soaked: bool = True
    """Whether armour takes its part off an attack that has no element."""
    when: f.PairFormula = ONE
    """It is tried only while this is not 0."""
    chance: Annotated[Formula, Holds(PAIR_TIER, extra=("distance",))] = f.HUNDRED
    """The percent chance that it is then tried."""
    reach: tuple[f.Count, f.Count] = (1, 1)
    """The least and greatest distance."""
    shape: Shape = "touch"
    """Of a `ranged` attack. Any but `touch` is a projection, with the element's side effects."""
    afar: f.MethodId | None = None
    """The method that stands in for this one when the foe is out of its reach."""
    on_death: bool = False
    """It is made only when the monster is killed."""
    effects: Effects = ()
    """For whoever is struck, before the type's."""
    after: Effects = ()
    """For the attacker, hit or miss: a cooldown, or its own end."""
    difficulty: f.SheetFormula = ONE
    """Points toward the rating."""
    experience: f.PairFormula = ZERO
    """Points toward the rating, with the killer as `target`."""
    rated_ranged: bool = False
    """Whether the rating counts it as an attack from afar."""


class AttackType(Record):
    """What an attack does to whoever it strikes."""

    element: f.ElementId | None = None
    """What its damage is resisted as."""
    projected: f.ElementId | None = None
    """Its element when it is breathed or otherwise projected, if it has none in melee."""
    damage: Annotated[Formula, Holds(PAIR_TIER, dice=True, extra=("amount",))] = Formula("amount")
    """The hit points lost, before armour and resistance. 0 if the dice are turns of something."""
    one_of: tuple[f.AttackTypeId, ...] = ()
    """Each attack is of one of these types instead, drawn evenly."""
    effects: Effects = ()
    """They see the method's id under `using.`."""
    difficulty: f.SheetFormula = ONE
    """Points toward the rating."""
    experience: f.PairFormula = Formula.parse("level")
    """Points toward the rating, with the killer as `target`."""


class Element(Record):
    """A type of damage, or of projection that does none."""

    colour: Colour = "white"
    divisor: f.Positive | None = None
    """A breath does the breather's hit points over this. Without it, a breath rolls its dice."""
    cap: f.Count | None = None
    """The most that a breath can do, before resistance. Nothing else is capped."""
    resistant: f.Fraction | None = None
    """The share that `resistant` lets through. Without one, `resistant` does nothing."""
    vulnerable: f.Fraction | None = None
    """The share that `vulnerable` lets through. By default, the rulebook's."""
    resisted_as: f.ElementId | None = None
    """Another element whose resistances count instead."""
    taken: Harm = Formula.parse("amount")
    """What it does before resistance. Bare variables are the victim's."""
    effects: Effects = ()
    """The side effects of a projection on a creature that is not immune."""
    destroys: tuple[Tag, ...] = ()
    """Items in a pack that its damage may destroy."""
    destroys_floor: tuple[Tag, ...] = ()
    """Items on the floor that a ball, burst or cone of it destroys."""
    ground: Effects = ()
    """For each square that it reaches."""
    through_walls: bool = False
    """It is stopped only by permanent terrain."""


class Monster(Record):
    glyph: f.Glyph
    colour: Colour = "gray"
    family: f.Text = ""
    """What its glyph stands for."""
    level: Annotated[f.Count, Field(le=1000)]
    """The base level, as printed."""
    speed: Annotated[f.Count, Field(le=1000)] = 12
    ac: f.Number = 10
    """Lower is better."""
    mr: Annotated[f.Count, Field(le=127)] = 0
    """Magic resistance: 100 is complete."""
    alignment: f.Number | None = None
    """Above 0 is lawful, below it chaotic. For none, omit it or write -128."""
    frequency: f.Count = 0
    size: Size = "medium"
    weight: f.Count = 0
    nutrition: f.Count = 0
    attacks: Annotated[tuple[Attack, ...], Field(max_length=20)] = ()
    resists: dict[f.ElementId, f.Resistance] = EMPTY
    conveys: tuple[f.GiftId, ...] = ()
    flags: tuple[f.FlagName, ...] = ()
    """One that only describes (`carnivore`), or that names its kin, is kept as a tag instead."""
    habitat: Tag | None = None
    """It never steps off terrain with this tag, and hides there until the hero is in its reach."""
    revives: Annotated[Formula, Holds(extra=("age",))] | None = None
    """The percent chance, every ten turns, that its corpse gets up at this `age`."""
    proper_name: bool = False
    """Its name takes no article."""
    grows_into: f.MonsterId | None = None
    corpse_of: f.MonsterId | None = None
    """The kind whose corpse it leaves, if not its own."""
    hit_points: f.SheetRoll | None = None
    """In place of the rulebook's."""
    divisor: f.Positive | None = None
    """In place of each element's, for its breaths."""
    difficulty_points: f.Number = 0
    """Added to the points of its difficulty."""
    worth: f.Count | None = None
    """A fixed experience, in place of the rating."""
    traits: Traits = EMPTY

    @model_validator(mode="before")
    @classmethod
    def _tag_descriptions(cls, data: Any, info: ValidationInfo) -> Any:
        match data:
            case {"flags": list(flags)} if info.context and isinstance(data.get("tags", []), list):
                known = info.context.words
            case _:
                return data
        idle = [
            each
            for each in flags
            if isinstance(each, str)
            and word(each) not in known["flags"]
            and (word(each) in _DESCRIPTIONS or word(each) in known["monsters"])
        ]
        return {
            "proper_name": "proper_name" in idle,
            **data,
            "flags": [each for each in flags if each not in idle],
            "tags": [*data.get("tags", []), *idle],
        }

    @field_validator("alignment")
    @classmethod
    def _none_as_printed(cls, alignment: int | None) -> int | None:
        return None if alignment == -128 else alignment

    @cached_property
    def body(self) -> Trait:
        """Its flags, resistances and attacks, as the trait that they amount to."""
        parts = {"flags": self.flags, "resists": self.resists, "attacks": self.attacks}
        return _BARE.model_copy(update=parts)
