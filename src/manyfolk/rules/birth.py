"""Making a hero."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from manyfolk.content import Content, find, matches
from manyfolk.content.folk import Class, KitItem, Species
from manyfolk.content.words import ATTRIBUTES, Attribute, Stat
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.rules import casting, gear
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import draw_level, experience_for, grow, origins
from manyfolk.rules.items import Item, full_charges, may_have, set_quality
from manyfolk.rules.sheet import CheckedSheet, Sheet, refold
from manyfolk.rules.skills import aptitude, set_skill

MAX_LEVEL = 50
_PLAIN_ATTRIBUTE = 10
_MOST_NAMED = 25  # species, in a refusal


@dataclass(frozen=True)
class Build:
    """A hero to be made. Names are found as on the command line."""

    species: str
    cls: str
    level: int = 1
    """Held to the pair's cap. Above 1, the hero has the skills and spells typical of it."""
    choices: tuple[str, ...] = ()
    """Gifts for the class's choices, such as realms. Any not given take their default."""
    name: str = ""
    gear: Literal["typical"] | tuple[str, ...] = "typical"
    """The kit and the outfit for the level; or else only the items named, all worn."""

    def __post_init__(self) -> None:
        """A lone name, or a list, does as well as a tuple."""
        for field, names in (("choices", self.choices), ("gear", self.gear)):
            if (field, names) != ("gear", "typical"):
                object.__setattr__(
                    self, field, (names,) if isinstance(names, str) else tuple(names)
                )


def admits(species: Species, cls: Class) -> bool:
    facts = Counter(f"kin.{kin}" for kin in species.kin)
    facts.update([*(f"is.{tag}" for tag in species.tagged), "hero", "level"])
    return bool(cls.admits.value(facts))


def random_build(content: Content, stream: Stream) -> Build:
    every = ((folk, cls) for folk in content.species.values() for cls in content.classes.values())
    species, cls = stream.choice([pair for pair in every if admits(*pair)])
    picks: list[str] = []
    for choice in cls.choices:
        if free := [gift for gift in choice.gifts if gift not in picks]:
            picks.append(stream.choice(free))
    return Build(species.id, cls.id, choices=tuple(picks))


def make_hero(content: Content, build: Build, stream: Stream) -> Creature:
    species = find(content.species, build.species, "species")
    cls = find(content.classes, build.cls, "class")
    if not admits(species, cls):
        others = dict.fromkeys(each.name for each in content.species.values() if admits(each, cls))
        hint = f"; it admits {', '.join(others)}" if 0 < len(others) <= _MOST_NAMED else ""
        raise ManyfolkError(f"the class {cls.name} does not admit the species {species.name}{hint}")
    if not 1 <= build.level <= MAX_LEVEL:
        raise ManyfolkError(f"a level is from 1 to {MAX_LEVEL}")
    hero = Creature(name=build.name, species=species.id, cls=cls.id)
    hero.variant = stream.choice(sorted(species.variants)) if species.variants else None
    hero.attributes = _attributes(species, cls, stream)
    hero.gifts = _chosen(content, cls, build.choices)
    hero.satiation = content.rulebook.world.satiation
    hero.hunger = content.rulebook.world.hunger.value({"satiation": hero.satiation})
    _grow_up(content, hero, build.level, stream)
    if build.gear == "typical":
        _give_kit(content, hero, stream)
    else:
        _wear_named(content, hero, build.gear)
    hero.burden = gear.burden(content, hero)
    refold(content, hero)
    if hero.level > 1:
        _study(content, hero)
    hero.hp, hero.mana = hero.max_hp, hero.sheet[Stat.MAX_MANA]
    return hero


def sheet(content: Content, build: Build, seed: int = 0) -> Sheet:
    """The sheet of the hero that a game with this seed would begin with."""
    own = make_hero(content, build, Stream(seed, "birth")).sheet
    return CheckedSheet(own.workings, own.using, own.item)


def base_attributes(species: Species, cls: Class | None = None) -> dict[str, int]:
    """Before the random points, and before a class's ranges."""
    added = cls.attributes if cls else {}
    return {a: species.attributes.get(a, _PLAIN_ATTRIBUTE) + added.get(a, 0) for a in ATTRIBUTES}


def _attributes(species: Species, cls: Class, stream: Stream) -> dict[str, int]:
    scores = base_attributes(species, cls)
    for _ in range(species.random_points):
        scores[stream.choice(sorted(species.attributes) or ATTRIBUTES)] += 1
    for attribute, (low, high) in cls.ranges.items():
        scores[attribute] = max(low, min(high, scores[attribute]))
    return {attribute: max(1, score) for attribute, score in scores.items()}


def _chosen(content: Content, cls: Class, wishes: Iterable[str]) -> list[str]:
    picks: dict[int, str] = {}
    for wish in wishes:
        fitting = [
            (at, gift.id)
            for at, choice in enumerate(cls.choices)
            for gift in matches({key: content.gifts[key] for key in choice.gifts}, wish)
            if at not in picks and gift.id not in picks.values()
        ]
        if not fitting:
            offered = [" or ".join(content.gifts[g].name for g in c.gifts) for c in cls.choices]
            left = f"it chooses {'; then '.join(offered)}" if offered else "it has no choices"
            raise ManyfolkError(f"the class {cls.name} cannot choose '{wish}': {left}")
        picks.update(fitting[:1])
    for at, choice in enumerate(cls.choices):
        free = [gift for gift in choice.gifts if gift not in picks.values()]
        if at not in picks and free:
            picks[at] = free[0]
    return [picks[at] for at in sorted(picks)]


def prime_attribute(cls: Class) -> Attribute:
    """Where a typical member puts its points."""
    floors = {attribute: low for attribute, (low, _) in cls.ranges.items()}
    return max(ATTRIBUTES, key=lambda each: (cls.attributes.get(each, 0), floors.get(each, 0)))


def _grow_up(content: Content, hero: Creature, level: int, stream: Stream) -> None:
    species, cls = origins(content, hero)
    grow(content, hero, 1, stream)
    while hero.level < min(level, hero.sheet[Stat.MAX_LEVEL]):
        hero.level += 1
        refold(content, hero)
        draw_level(content, hero, stream)
    hero.attributes[prime_attribute(cls)] += hero.raises
    hero.raises = 0
    hero.experience = hero.best_experience = experience_for(content, hero, hero.level)
    for skill, start in cls.skills.items():
        cost = aptitude(species, hero.variant, skill)
        figures = {"start": start, "level": hero.level, "aptitude": cost}
        set_skill(content, hero, skill, content.rulebook.growth.typical_skill.value(figures))
    refold(content, hero)


def _give_kit(content: Content, hero: Creature, stream: Stream) -> None:
    species, cls = origins(content, hero)

    def wanted(*lists: Iterable[KitItem]) -> list[KitItem]:
        return [entry for entries in lists for entry in entries if entry.when.value(hero.sheet)]

    extras = wanted(species.kit, *(content.gifts[gift].kit for gift in hero.gifts))
    replaced = {entry.replaces for entry in extras}
    own = wanted(cls.kit, cls.outfit if hero.level > 1 else ())
    kept = [entry for entry in own if replaced.isdisjoint(content.items[entry.item].tagged)]
    for entry in kept + extras:
        kind = content.items[entry.item]
        count, plus = entry.count.roll(stream, hero.sheet), entry.plus.value(hero.sheet)
        item = Item(entry.item, count if kind.stacks else 1, plus, known=True)
        item.charges = full_charges(content, item, stream, 1)
        if (
            species.make
            and entry.native.value(hero.sheet)
            and may_have(content, item, species.make)
        ):
            set_quality(content, item, species.make)
        if kind.slot and gear.why_not_wear(content, hero, item):
            continue
        for copy in [item] if kind.stacks else [item.part(1) for _ in range(count)]:
            if copy.count and gear.stow(content, hero, copy) and kind.slot:
                for old in gear.wear(content, hero, copy):
                    hero.items.remove(old)
                refold(content, hero)


def _study(content: Content, hero: Creature) -> None:
    """Learn what it would have by now: the easiest spells in its books, as many as it can hold."""
    for spell in sorted(casting.book_spells(content, hero), key=lambda each: each.level):
        if not casting.why_not_learn(content, hero, spell):
            hero.spells.append(spell.id)


def _wear_named(content: Content, hero: Creature, names: Iterable[str]) -> None:
    for name in names:
        item = named_item(content, name)
        if why := gear.why_not_wear(content, hero, item):
            raise ManyfolkError(f"{name}: {why}")
        gear.stow(content, hero, item)
        if clash := gear.wear(content, hero, item):
            other = content.items[clash[0].kind].name
            raise ManyfolkError(f"{name} cannot be worn together with the {other}")
        refold(content, hero)


def named_item(content: Content, name: str) -> Item:
    """An item from words such as `+2 dwarven plate mail` or `long sword of flaming`."""
    first, _, rest = name.strip().partition(" ")
    if first[:1] in "+-" and first[1:].isdecimal() and len(first) < 5:
        item = named_item(content, rest)
        item.plus = int(first)
        return item
    for quality in () if matches(content.items, name) else content.qualities.values():
        before, _, after = quality.pattern.casefold().partition("{item}")
        inner = name.strip().casefold().removeprefix(before).removesuffix(after)
        if len(inner) + len(before + after) == len(name.strip()) and before + after:
            item = named_item(content, inner)
            if may_have(content, item, quality.id):
                set_quality(content, item, quality.id)
                return item
    return Item(find(content.items, name, "item").id, known=True)
