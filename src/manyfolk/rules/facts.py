"""The plain facts about a creature, which are all that a trait's `when` may read."""

from operator import attrgetter

from manyfolk.content import Content, remembered, remembered_lately
from manyfolk.content.monsters import Monster
from manyfolk.content.variables import MONSTER_FIGURES, word
from manyfolk.content.words import SIZES
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import ItemFacts

_OUTFITS = 64  # that are kept
_STORED = ("level", "hunger", "burden", "lit", "sunlit", "rot", "lost_mana")
_stored = attrgetter(*_STORED)
_origins = attrgetter("monster", "species", "cls", "variant", "patron")


def facts_about(
    content: Content, creature: Creature, worn: tuple[ItemFacts, ...]
) -> dict[str, int]:
    """Whatever is absent is 0."""
    facts = _inborn(content, *_origins(creature)) | _underfoot(
        content, creature.ground, creature.place
    )
    facts.update(zip(_STORED, map(int, _stored(creature)), strict=True))
    if creature.species and creature.cls:
        _add_hero_facts(facts, creature)
    for status in creature.statuses:
        _count(facts, [f"status.{word(status)}"])
    for gift in creature.gifts:
        _count(facts, [f"granted.{tag}" for tag in content.gifts[gift].tagged])
    return facts | _wearing(content, worn) if worn else facts


def _count(facts: dict[str, int], names: list[str]) -> None:
    for name in names:
        facts[name] = facts.get(name, 0) + 1


@remembered
def _inborn(
    content: Content,
    monster: str | None,
    species: str | None,
    cls: str | None,
    variant: str | None,
    patron: str | None,
) -> dict[str, int]:
    facts: dict[str, int] = {}
    tags = {variant} if variant else set()
    if monster:
        facts |= printed_figures(content.monsters[monster])
        tags |= content.monsters[monster].tagged
    if species and cls:
        _count(facts, ["hero", *(f"kin.{kin}" for kin in content.species[species].kin)])
        tags |= content.species[species].tagged | content.classes[cls].tagged
    if patron:
        tags |= content.patrons[patron].tagged
    return facts | {f"is.{tag}": 1 for tag in tags}


@remembered
def _underfoot(content: Content, ground: str | None, place: str | None) -> dict[str, int]:
    tags = content.terrain[ground].tagged if ground else frozenset()
    return {f"on.{tag}": 1 for tag in tags.union(content.floors[place].tagged if place else ())}


@remembered_lately(_OUTFITS)
def _wearing(content: Content, worn: tuple[ItemFacts, ...]) -> dict[str, int]:
    facts = {"armour_weight": 0}
    for item in worn:
        _count(facts, [f"wearing.{tag}" for tag in item.tags])
        if slot := item.kind.slot:
            _count(facts, [f"slot.{word(slot)}"])
            facts["armour_weight"] += item.weight * content.slots[slot].armour
    return facts


def printed_figures(monster: Monster) -> dict[str, int]:
    figures = {f"monster.{name}": getattr(monster, name) or 0 for name in MONSTER_FIGURES}
    return figures | {"monster.size": SIZES[monster.size], "monster.glyph": ord(monster.glyph)}


def _add_hero_facts(facts: dict[str, int], hero: Creature) -> None:
    facts["grown_hp"] = sum(hero.hp_gains[: hero.level])
    facts["grown_mana"] = sum(hero.mana_gains[: hero.level])
    for attribute in hero.attributes:
        source = hero.scrambled.get(attribute, attribute)
        facts[f"base.{attribute}"] = hero.attributes[source] - hero.drained.get(source, 0)
    for skill, level in hero.skills.items():
        facts[f"skill.{word(skill)}"] = level


@remembered
def felt(content: Content, terrain_id: str) -> str | None:
    """The terrain, if standing on it can change a sheet. Most ground does not."""
    terrain = content.terrain[terrain_id]
    matters = terrain.traits or any(f"on.{tag}" in content.variables_read for tag in terrain.tagged)
    return terrain_id if matters else None
