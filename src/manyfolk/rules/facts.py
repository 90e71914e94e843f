"""The plain facts about a creature, which are all that a trait's `when` may read."""

from collections import Counter

from manyfolk.content import Content, remembered
from manyfolk.content.monsters import Monster
from manyfolk.content.variables import MONSTER_FIGURES, word
from manyfolk.content.words import SIZES
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import tags_of, weight_of

_STORED = ("level", "hunger", "burden", "lit", "sunlit", "rot", "lost_mana")


def facts_about(content: Content, creature: Creature) -> Counter[str]:
    """Whatever is absent is 0."""
    facts = Counter({name: int(getattr(creature, name)) for name in _STORED})
    tags: set[str] = set()
    if creature.monster:
        monster = content.monsters[creature.monster]
        facts.update(printed_figures(monster))
        tags |= monster.tagged
    if creature.species and creature.cls:
        species = content.species[creature.species]
        tags |= species.tagged | content.classes[creature.cls].tagged
        facts.update(f"kin.{kin}" for kin in species.kin)
        _add_hero_facts(facts, creature)
    if creature.variant:
        tags.add(creature.variant)
    if creature.patron:
        tags |= content.patrons[creature.patron].tagged
    facts.update(f"is.{tag}" for tag in tags)
    facts.update(f"status.{word(status)}" for status in creature.statuses)
    facts.update(f"granted.{tag}" for gift in creature.gifts for tag in content.gifts[gift].tagged)
    underfoot = content.terrain[creature.ground].tagged if creature.ground else frozenset()
    around = content.floors[creature.place].tagged if creature.place else frozenset()
    facts.update(f"on.{tag}" for tag in underfoot | around)
    _add_gear_facts(content, facts, creature)
    return facts


def printed_figures(monster: Monster) -> dict[str, int]:
    figures = {f"monster.{name}": getattr(monster, name) or 0 for name in MONSTER_FIGURES}
    return figures | {"monster.size": SIZES[monster.size], "monster.glyph": ord(monster.glyph)}


def _add_hero_facts(facts: Counter[str], hero: Creature) -> None:
    facts["hero"] = 1
    facts["grown_hp"] = sum(hero.hp_gains[: hero.level])
    facts["grown_mana"] = sum(hero.mana_gains[: hero.level])
    for attribute in hero.attributes:
        source = hero.scrambled.get(attribute, attribute)
        facts[f"base.{attribute}"] = hero.attributes[source] - hero.drained.get(source, 0)
    for skill, level in hero.skills.items():
        facts[f"skill.{word(skill)}"] = level


def _add_gear_facts(content: Content, facts: Counter[str], creature: Creature) -> None:
    for item in creature.worn:
        facts.update(f"wearing.{tag}" for tag in tags_of(content, item))
        if slot := content.items[item.kind].slot:
            facts[f"slot.{word(slot)}"] += 1
            facts["armour_weight"] += weight_of(content, item) * content.slots[slot].armour


@remembered
def felt(content: Content, terrain_id: str) -> str | None:
    """The terrain, if standing on it can change a sheet. Most ground does not."""
    terrain = content.terrain[terrain_id]
    matters = terrain.traits or any(f"on.{tag}" in content.variables_read for tag in terrain.tagged)
    return terrain_id if matters else None
