"""What a spell or a power costs this creature, and how likely it is to work."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from manyfolk.content import Content
from manyfolk.content.magic import Casting, Power, Spell
from manyfolk.content.variables import word
from manyfolk.content.words import Stat
from manyfolk.dice import Overlay
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import origins
from manyfolk.rules.scopes import NOWHERE, Live, Setting
from manyfolk.rules.sheet import Sheet

_NO_SLOT = "That is beyond your spell slots."


class _Slots(NamedTuple):
    """One entry of a class's `slots`."""

    tier: int
    place: int
    """In that list, from 1. This is what `spent_slots` holds."""
    tag: str
    left: int
    total: int


@dataclass(frozen=True)
class Terms:
    record: Power
    casting: Casting
    sheet: Sheet
    """The caster's, facing the power."""
    level: int
    cost: int
    """In mana, or the tier of the slot that it takes."""
    food: int
    failure: int
    power: int
    refusal: str | None
    """Why it cannot be used just now."""


def tags_of_power(power: Power) -> frozenset[str]:
    return power.tagged.union(map(word, power.schools), ["spell"] * isinstance(power, Spell))


def _asked(
    content: Content, caster: Creature, power: Power, setting: Setting = NOWHERE
) -> tuple[Casting, Sheet, Overlay]:
    """How a power is cast, the sheet that faces it, and the scope of the casting's formulas."""
    world, (_, cls) = content.rulebook.world, origins(content, caster)
    usual = (
        (cls.casting or world.spell_casting) if isinstance(power, Spell) else world.power_casting
    )
    casting = content.castings[power.casting or usual]
    sheet = caster.sheet.facing_nothing.also(tags_of_power(power) | casting.tagged)
    schools = [caster.skills.get(school, 0) for school in power.schools]
    scope = Overlay(
        Live(caster, setting, sheet=sheet),
        {
            "cost": power.cost,
            "failure": power.failure.value(sheet),
            "food": power.food,
            "listed_level": power.level,
            "power_level": power.level,
            "attribute": sheet[power.attribute or cls.attribute],
            "school": sum(schools) // max(1, len(schools)),
        },
    )
    scope["power_level"] = casting.level.value(scope)
    return casting, sheet, scope


def terms(content: Content, caster: Creature, power: Power, setting: Setting = NOWHERE) -> Terms:
    casting, sheet, scope = _asked(content, caster, power, setting)
    level = scope["power_level"]
    cost = max(0, casting.cost.value(scope))
    refusal = None
    if caster.level < level:
        refusal = f"That needs level {level}."
    elif banner := sheet.body.banned_by(sheet.using):
        refusal = f"You cannot use that ({banner})."
    elif casting.barred.value(scope):
        refusal = casting.refusal
    elif not power.when.value(scope):
        refusal = power.refusal
    return Terms(
        power,
        casting,
        sheet,
        level,
        cost,
        max(0, casting.food.value(scope)),
        max(0, min(100, casting.failure.value(scope))),
        casting.power.value(scope),
        refusal or _shortfall(content, caster, casting, cost, sheet.using),
    )


def _shortfall(
    content: Content, caster: Creature, casting: Casting, cost: int, tags: frozenset[str]
) -> str | None:
    if casting.pays == "slot":
        if not (fitting := _fitting(content, caster, cost, tags)):
            return _NO_SLOT
        return None if any(s.left for s in fitting) else "You must rest to memorise that again."
    if caster.mana >= cost or (casting.pays == "mana_or_hp" and caster.hp > cost):
        return None
    return "You have too little mana." if casting.pays == "mana" else "You are too weak for that."


def _held(content: Content, caster: Creature) -> list[_Slots]:
    """From the lowest tier up."""
    cls, held = origins(content, caster)[1], []
    for place, (tag, tier) in enumerate(cls.slot_tiers, 1):
        total = cls.slots[place - 1].value(caster.sheet)
        held.append(
            _Slots(tier, place, tag, max(0, total - caster.spent_slots.count(place)), total)
        )
    return sorted(held)


def _fitting(content: Content, caster: Creature, tier: int, tags: frozenset[str]) -> list[_Slots]:
    """Those that could hold a spell of this tier, with these tags."""
    held = _held(content, caster)
    return [s for s in held if s.total and s.tier >= tier and (not s.tag or s.tag in tags)]


def slots(content: Content, caster: Creature) -> list[tuple[int, int]]:
    """For each tier from 1, how many slots are filled and how many there are."""
    tiers = (list(alike) for _, alike in groupby(_held(content, caster), lambda s: s.tier))
    return [(sum(s.left for s in alike), sum(s.total for s in alike)) for alike in tiers]


def free_slot(content: Content, caster: Creature, offer: Terms) -> int | None:
    """The place of the lowest filled slot that could pay for a spell."""
    fitting = _fitting(content, caster, offer.cost, offer.sheet.using)
    return next((each.place for each in fitting if each.left), None)


def known_powers(content: Content, caster: Creature, setting: Setting = NOWHERE) -> list[Terms]:
    """The powers that its level has opened, then the spells that it has learnt."""
    ids = dict.fromkeys((*caster.sheet.body.powers, *caster.spells))
    every = (terms(content, caster, content.power(each), setting) for each in ids)
    return [each for each in every if each.level <= caster.level or each.record.id in caster.spells]


def is_studied(hero: Creature, spell: Spell) -> bool:
    """Whether it is the hero's kind of magic."""
    return not hero.sheet.body.studies.isdisjoint(tags_of_power(spell))


def why_not_learn(content: Content, hero: Creature, spell: Spell) -> str | None:
    body, tags = hero.sheet.body, tags_of_power(spell)
    if spell.id in hero.spells:
        return "You know that spell already."
    if not is_studied(hero, spell):
        return "That is not your kind of magic."
    if banner := body.banned_by(tags):
        return f"You cannot learn that ({banner})."
    casting, sheet, scope = _asked(content, hero, spell)
    if scope["power_level"] > hero.level:
        return f"That needs level {scope['power_level']}."
    if casting.pays == "slot" and not _fitting(
        content, hero, casting.cost.value(scope), sheet.using
    ):
        return _NO_SLOT
    if len(hero.spells) >= hero.sheet[Stat.SPELLS_KNOWN]:
        return "You cannot hold another spell yet."
    return None


def book_spells(content: Content, hero: Creature) -> list[Spell]:
    """Every spell in the books that the hero carries."""
    ids = dict.fromkeys(spell for item in hero.items for spell in content.items[item.kind].spells)
    return [content.spells[each] for each in ids]
