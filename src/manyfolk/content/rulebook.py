"""The formulas and special records through which the engine reaches the packs."""

from typing import Annotated

from pydantic import Field

from manyfolk.content import fields as f
from manyfolk.content.effects import Effects
from manyfolk.content.fields import Holds, Part
from manyfolk.content.traits import Traits
from manyfolk.content.variables import EFFECT_TIER, FACT_TIER, LIVE_TIER, PAIR_TIER, SHEET_TIER
from manyfolk.content.words import Activity
from manyfolk.dice import Formula

ItemRoll = Annotated[Formula, Holds(FACT_TIER, dice=True, extra=("depth", "luck"))]
SpawnRoll = Annotated[Formula, Holds(PAIR_TIER, dice=True)]


class GrowthRules(Part):
    experience: Annotated[Formula, Holds(extra=("level",))]
    """The experience at which `level` is reached, for a class without its own table."""
    level_roll: Annotated[Formula, Holds(dice=True, extra=("level",))]
    """The roll that a species' `hp_gain` starts from."""
    attribute_choice: Annotated[Formula, Holds(extra=("level",))]
    """How many attributes the player raises on reaching `level`."""
    skill_points: Annotated[Formula, Holds(extra=("level",))]
    """The points at which a skill reaches `level`, at an aptitude of 100."""
    max_skill: f.Positive
    practice_points: Annotated[Formula, Holds(dice=True, extra=("partnered",))]
    """What one use adds to a skill. `partnered` is 1 while one of its partners is higher."""
    practice_cost: Annotated[Formula, Holds(extra=("skill", "level"))]
    """What that takes from the pool that experience fills."""
    practice_pool: Annotated[Formula, Holds(extra=("pool", "amount", "level"))]
    """The pool after an award of `amount`."""
    typical_skill: Annotated[Formula, Holds(extra=("start", "level", "aptitude"))]
    """A class skill of a hero who is made at `level`."""
    trains: dict[Activity, tuple[f.SkillId, ...]]
    """The skills that each activity practises."""
    piety_rank: Annotated[Formula, Holds(extra=("piety",))]
    max_piety: f.Count
    mutation_fails: f.LiveRoll
    """If not 0, a mutation does not take. Its tags are under `using.`."""
    instead_of_mutation: Effects
    """For a creature on which it did not take."""


class CombatRules(Part):
    """The attacker's variables are bare, toward the blow. The defender is `target`."""

    hit_chance: Annotated[Formula, Holds(PAIR_TIER, dice=True)]
    """In percent."""
    block_chance: f.PairFormula
    """The percent chance that a shield stops a blow that would hit."""
    bolt_chance: Annotated[Formula, Holds(EFFECT_TIER, extra=("aim",))]
    """The percent chance that a projection with an accuracy, `aim`, hits."""
    save_chance: Annotated[Formula, Holds(EFFECT_TIER, extra=("needs",))]
    """The percent chance that the target shrugs an effect off, where a d20 `needs` this."""
    weapon_damage: Annotated[Formula, Holds(SHEET_TIER, dice=True)]
    """The hero's roll with a weapon, a missile or bare hands."""
    blow_damage: Annotated[Formula, Holds(PAIR_TIER, dice=True, extra=("amount",))]
    """Any blow that rolls to hit, from the `amount` of its roll."""
    stab_chance: f.PairFormula
    """The percent chance that the hero's first blow is a stab."""
    soak: Annotated[Formula, Holds(SHEET_TIER, dice=True, extra=("amount",))]
    """What is left of a physical `amount` after armour. Bare variables are the victim's."""
    suffered: Annotated[Formula, Holds(SHEET_TIER, dice=True, extra=("amount",))]
    """What is finally lost, of any `amount` from anything. Bare variables are the victim's."""
    vulnerable: f.Fraction
    falloff: Annotated[Formula, Holds(extra=("amount", "distance", "cone"))]
    """What is left of a ball or a `cone` at a `distance` from its centre."""
    pack_damage: f.EffectFormula
    """The chance in 10,000 that an element's `damage` destroys each `item` that it can."""
    throw_range: f.SheetFormula
    missile_breaks: f.SheetFormula
    """The percent chance that a missile is lost."""
    attack_food: f.SheetFormula
    """The satiation that an attack costs."""
    weapon_method: f.MethodId
    missile_method: f.MethodId
    physical: f.AttackTypeId
    """The type of an attack that names none."""


class MonsterRules(Part):
    """Bare variables are the monster's, at base level until it has one. The hero is `target`."""

    base_level: f.Condition
    """The level that the printed `monster.level` stands for."""
    difficulty: Annotated[Formula, Holds(SHEET_TIER, extra=("points",))]
    """From the total of its points."""
    difficulty_points: Annotated[Formula, Holds(SHEET_TIER, extra=("points", "ranged", "heavy"))]
    """From its attacks' `points`, whether one is `ranged`, and how many are `heavy`."""
    experience: Annotated[Formula, Holds(SHEET_TIER, extra=("points", "attacks", "heavy"))]
    """From its attacks' `points`, the number of `attacks`, and how many are `heavy`."""
    heavy_attack: f.Positive
    """An attack is heavy if its dice can roll this much."""
    fits: Annotated[Formula, Holds(extra=("difficulty", "depth", "hero_level"))]
    """Whether a `difficulty` suits a floor."""
    weight: Annotated[Formula, Holds(SHEET_TIER, extra=("depth", "aligned", "floor_alignment"))]
    """How often a kind that suits is drawn. `floor_alignment` is -1, 0 or 1, if it is `aligned`."""
    company: SpawnRoll
    """How many more come with it."""
    level: SpawnRoll
    hit_points: f.SheetRoll
    peaceful: SpawnRoll
    asleep: SpawnRoll
    """Whether it sleeps, if it is there when the floor is made."""
    loot: SpawnRoll
    """How many items it drops."""
    corpse: SpawnRoll
    """Whether it leaves one."""
    notices: Annotated[Formula, Holds(PAIR_TIER, extra=("distance",))]
    """The percent chance each turn that it wakes, with the hero in view."""
    grows: SpawnRoll
    """Whether it gains a level for killing `target`."""
    wanderer: Annotated[Formula, Holds(dice=True, extra=("depth",))]
    """The turns until the next monster wanders in."""
    recovery: Annotated[Formula, Holds(extra=("max_hp", "away"))]
    """The hit points that it has regained when the hero comes back, after `away` turns."""
    memory: f.Count
    """The turns for which it keeps after a hero that it cannot see."""
    speed_words: dict[f.Text, f.Count]
    """The speed from which each word applies."""


class ItemRules(Part):
    plus: ItemRoll
    blessing: ItemRoll
    """Below 0 is cursed, above it blessed."""
    qualities: dict[f.NewTag, ItemRoll]
    """The percent chance of a quality of each group."""
    buy_price: Annotated[Formula, Holds(SHEET_TIER, extra=("price",))]
    sell_price: Annotated[Formula, Holds(SHEET_TIER, extra=("price",))]
    pack_size: f.Positive
    money: f.ItemId
    corpse: f.ItemId
    weapon_slot: f.SlotId
    shield_slot: f.SlotId
    launcher_slot: f.SlotId
    pickup: tuple[f.Tag, ...] = ()
    """What is picked up unasked, until the player says otherwise."""
    throwable: f.Tag = "missile"
    """What is thrown by hand when there is nothing to shoot."""
    meal_verbs: tuple[f.Verb, ...]
    """What the one-key meal may do, beside preparing."""
    prepare_verb: f.Verb
    """What turns a corpse into a meal."""


class WorldRules(Part):
    depth: Annotated[f.Positive, Field(le=1000)]
    """The last floor."""
    goal: f.MonsterId | None = None
    """Killing it wins the game."""
    day: f.Positive
    """In turns. The first half is light."""
    sight: Annotated[f.Positive, Field(le=1000)]
    """The farthest that anyone sees."""
    telepathy: f.Count
    """How far it reaches."""
    satiation: f.Count
    """At birth."""
    hunger: Annotated[Formula, Holds(extra=("satiation",))]
    """The band that traits read."""
    burden: Annotated[Formula, Holds(extra=("load", "capacity"))]
    """The band that traits read."""
    search: Annotated[Formula, Holds(LIVE_TIER, extra=("distance", "waiting"))]
    """The percent chance each turn of finding hidden terrain within two squares."""
    study_time: f.Count
    """Tenths of a turn to learn a spell."""
    memorise: f.Positive
    """The turns of rest that fill one spell slot."""
    stairs_up: f.TerrainId
    stairs_down: f.TerrainId
    power_casting: f.CastingId
    spell_casting: f.CastingId
    score: Annotated[Formula, Holds(LIVE_TIER, extra=("deepest", "won"))]


class Rulebook(Part):
    """A pack changes it by writing `[rulebook.combat]` and so on, like any patch."""

    growth: GrowthRules
    combat: CombatRules
    monsters: MonsterRules
    items: ItemRules
    world: WorldRules
    hero_traits: Traits
    """Every hero has these."""
    monster_traits: Traits
    """Every monster has these."""
    item_traits: Traits
    """Every equipped item gives these."""
