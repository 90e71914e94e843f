"""What each kind of formula may read. A name that ends in a dot is followed by an id or a tag."""

from dataclasses import dataclass
from functools import lru_cache

FACTS = {
    "level": "Its level.",
    "hero": "1 for the hero, 0 for a monster.",
    "hunger": "The band of its satiation, by the rulebook's `hunger`.",
    "burden": "The band of its load, by the rulebook's `burden`.",
    "lit": "1 for a hero on a lit square.",
    "sunlit": "1 on a lit square under the sky by day.",
    "rank": "The mutation's level, the item's plus or the rank of piety behind this trait.",
    "armour_weight": "The weight of everything worn in armour slots.",
    "grown_hp": "The hit points that it has rolled for its levels.",
    "grown_mana": "The mana that its species has given it for its levels.",
    "rot": "The maximum hit points that it has lost and may regain.",
    "lost_mana": "The maximum mana that it has given up.",
    "base.": "An attribute before any trait: `base.str`.",
    "skill.": "Its level in a skill.",
    "status.": "1 while it has a status.",
    "slot.": "How many items fill an equipment slot.",
    "wearing.": "How many equipped items have a tag.",
    "on.": "1 if the terrain or the floor that it stands on has a tag.",
    "melded.": "The sum of a figure over its melded items, which `wearing.` leaves out.",
    "is.": "1 if its species, variant, class, patron or kind of monster has a tag.",
    "kin.": "1 if its species has that kin.",
    "granted.": "How many of its gifts have a tag.",
    "monster.": "A printed figure of a monster, 0 for the hero. A glyph is its code point.",
    "item.": "A figure or tag of the item concerned, which on the sheet is the weapon in hand.",
}
SHEET = {
    "mutation.": "Its level in a mutation, innate levels included.",
    "resists.": "1 if it resists an element or is immune to it.",
    "immune.": "1 if an element does nothing to it.",
    "vulnerable.": "1 if an element does more to it, and it does not resist.",
    "share.": "The mean percent of an element that its resistances let through.",
    "using.": "1 if the blow, spell or item concerned has a tag.",
    "missile.": "A figure or tag of the thing thrown or fired.",
}
LIVE = {
    "hp": "Its hit points now.",
    "mana": "Its mana now.",
    "satiation": "Its satiation now.",
    "piety": "Its piety now.",
    "gold": "The gold that it carries.",
    "experience": "Its experience now.",
    "depth": "The floor that it is on. The town is 0.",
    "turn": "The turns since the first dawn.",
    "asleep": "1 for a monster that has not woken.",
    "ally": "1 for a monster on the hero's side.",
    "peaceful": "1 for a monster that leaves the hero alone.",
    "summoned": "1 for a monster that will vanish.",
    "holding": "1 if it is held or engulfed by another.",
    "turns.": "The turns left of a status.",
    "carrying.": "How many items in its pack have a tag.",
}
EFFECT = {
    "amount": "What was rolled by the blow, projection or list that this effect is part of.",
    "damage": "How much of that got through.",
    "power": "The power of the spell, or else the source's level.",
    "distance": "From the source to the target.",
    "resisted": "1 if the target resists the element that is striking it.",
    "corpse.": "Anything on the sheet of the monster that the item came from.",
}

MONSTER_FIGURES = (
    "level", "speed", "ac", "mr", "alignment", "frequency", "size", "weight", "nutrition", "glyph",
)  # fmt: skip
KIND_FIGURES = (
    "damage",
    "accuracy",
    "delay",
    "size",
    "hands",
    "ac",
    "penalty",
    "nutrition",
    "tier",
)
OWN_FIGURES = ("weight", "plus", "cursed", "blessed", "age", "charges", "skill")
ITEM_FIGURES = (*KIND_FIGURES, *OWN_FIGURES)


@dataclass(frozen=True)
class Reads:
    """What one field's formula may hold. Each tier includes those before it."""

    tier: int = 0
    dice: bool = False
    extra: tuple[str, ...] = ()


NO_TIER, FACT_TIER, SHEET_TIER, LIVE_TIER, PAIR_TIER, EFFECT_TIER = range(6)
# From the sheet's tier up, every stat and flag is a variable.
# From the pair's tier up, `target.` leads to the live variables of the other creature.
TIERS: tuple[dict[str, str], ...] = ({}, FACTS, SHEET, LIVE, {}, EFFECT)
TIER_NAMES = ("plain", "facts", "sheet", "live", "pair", "effect")


@lru_cache(maxsize=65536)
def word(name: str) -> str:
    """An id or a tag as a formula spells it: no pack, and underscores for hyphens."""
    return name.rpartition(":")[2].replace("-", "_")
