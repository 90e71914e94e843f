"""Experience and levels."""

from dataclasses import dataclass, field

from manyfolk.content import Content
from manyfolk.content.folk import Class, Draw, Gift, Species
from manyfolk.content.traits import Mutation
from manyfolk.content.words import Stat
from manyfolk.dice import Overlay, Stream
from manyfolk.rules.creature import Creature
from manyfolk.rules.grants import draw_gift, draw_mutation, draw_patron, gain_mutation
from manyfolk.rules.sheet import refold


@dataclass
class Gains:
    """What a new level drew."""

    attributes: list[str] = field(default_factory=list)
    gifts: list[Gift] = field(default_factory=list)
    mutations: list[tuple[Mutation, bool]] = field(default_factory=list)


def origins(content: Content, hero: Creature) -> tuple[Species, Class]:
    assert hero.species and hero.cls
    return content.species[hero.species], content.classes[hero.cls]


def raise_attribute(hero: Creature, name: str) -> None:
    """The caller refolds."""
    hero.attributes[hero.scrambled.get(name, name)] += 1


def experience_percent(species: Species, cls: Class) -> int:
    return max(1, species.experience_percent + cls.experience_percent - 100)


def experience_for(content: Content, hero: Creature, level: int) -> int:
    """The experience at which this hero reaches a level."""
    species, cls = origins(content, hero)
    table = cls.experience or content.rulebook.growth.experience
    return table.value({"level": level}) * experience_percent(species, cls) // 100


def toward_next_level(content: Content, hero: Creature) -> float:
    """From 0 to 1, and 1 at the cap."""
    if hero.level >= hero.sheet[Stat.MAX_LEVEL]:
        return 1
    low, high = (experience_for(content, hero, hero.level + n) for n in (0, 1))
    return min(1, max(0, hero.experience - low) / max(1, high - low))


def grow(content: Content, hero: Creature, level: int, stream: Stream) -> Gains | None:
    """Bring the hero to the next level, or to the first. A regained level gives None."""
    hero.level = level
    before = hero.max_hp
    refold(content, hero)
    gains = None
    if level > len(hero.hp_gains):
        gains = draw_level(content, hero, stream)
        refold(content, hero)
    hero.hp = min(hero.max_hp, hero.hp + max(0, hero.max_hp - before))
    return gains


def draw_level(content: Content, hero: Creature, stream: Stream) -> Gains:
    """Store what the hero's present level brings. Its sheet is then out of date."""
    rules, (species, cls) = content.rulebook.growth, origins(content, hero)
    roll = rules.level_roll.roll(stream, hero.sheet)
    hp = sum(
        part.hp_gain.roll(stream, Overlay(hero.sheet, {"roll": roll, "hit_die": part.hit_die}))
        for part in (species, cls)
    )
    hero.hp_gains.append(max(1, hp))
    hero.mana_gains.append(species.mana_gain.value(hero.sheet))
    hero.raises += rules.attribute_choice.value(hero.sheet)
    gains = Gains()
    for draw in (*species.draws, *cls.draws):
        if draw.when.roll(stream, hero.sheet):
            _draw(content, hero, draw, stream, gains)
    return gains


def _draw(content: Content, hero: Creature, draw: Draw, stream: Stream, gains: Gains) -> None:
    if draw.attribute:
        gains.attributes.append(attribute := stream.choice(draw.attribute))
        raise_attribute(hero, attribute)
    if draw.gift and (gift := draw_gift(content, hero, stream, draw.gift)):
        gains.gifts.append(gift)
    if draw.mutation and (mutation := draw_mutation(content, hero, stream, draw.mutation)):
        gains.mutations.append(gain_mutation(content, hero, mutation))
    if draw.patron:
        draw_patron(content, hero, stream, draw.patron)


def shown_variant(content: Content, hero: Creature) -> str | None:
    """The variant, once the player may know it."""
    species, _ = origins(content, hero)
    return hero.variant if len(hero.hp_gains) >= species.variant_shown_at else None
