"""Naming creatures and items, and making verbs agree with them."""

import re

from manyfolk.content import Content
from manyfolk.content.words import Flag
from manyfolk.game.events import HERO, ItemLook, Who
from manyfolk.prose.document import plural

_SLOT = re.compile(r"\{(\w+)('s)?\}|\[([^\]|]*)(?:\|([^\]]*))?\]")
_VOWEL_SOUND = re.compile(
    r"(?!uni[cfoqt]|use|eu|one\b)[aeiou]|hour|heir|hono|honest", re.IGNORECASE
)


def capitalised(text: str) -> str:
    return re.sub(r"(^|[.!?] )([a-z])", lambda found: found[1] + found[2].upper(), text)


def a(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def a_monster(content: Content, kind: str) -> str:
    monster = content.monsters[kind]
    if monster.proper_name:
        return monster.name
    return f"the {monster.name}" if Flag.UNIQUE in monster.flags else a(monster.name)


def a_cause(content: Content, cause: str) -> str:
    """The name of what ended a game, with the article that it needs."""
    if kind := next((it.id for it in content.monsters.values() if it.name == cause), None):
        return a_monster(content, kind)
    things = (*content.terrain.values(), *content.items.values())
    return f"the {cause}" if any(it.name == cause for it in things) else cause


def death(content: Content, cause: str) -> str:
    """`killed by an ogre`, or as near to that as a status or the hero's own nature allows."""
    if any(status.name == cause for status in content.statuses.values()):
        return f"succumbed while {cause}"
    if any(species.name == cause for species in content.species.values()):
        return f"undone by being {a(cause)}"
    return f"killed by {a_cause(content, cause)}"


def the(content: Content, who: Who) -> str:
    if who.kind is None:
        return "you" if who == HERO else "something"
    monster = content.monsters[who.kind]
    return (
        monster.name if monster.proper_name else f"{'your' if who.ally else 'the'} {monster.name}"
    )


def fill(content: Content, template: str, **names: Who | str) -> str:
    """Put names in a sentence. `feel[s]` and `[are|is]` agree with the creature last named."""
    about_hero = True

    def replace(found: re.Match[str]) -> str:
        nonlocal about_hero
        slot, possessive, first, second = found.groups()
        if slot is None:
            yours, theirs = ("", first) if second is None else (first, second)
            return str(yours if about_hero else theirs)
        name = names.get(slot, found[0])
        if isinstance(name, str):
            return name
        if possessive:
            return "your" if name == HERO else f"{the(content, name)}'s"
        about_hero = name == HERO
        return the(content, name)

    return capitalised(_SLOT.sub(replace, template))


def bare_name(content: Content, item: ItemLook) -> str:
    """With no article, number or enchantment: `elven daggers of venom`."""
    kind = content.items.get(item.kind or "")
    name = kind.name if kind else item.disguise
    if item.count > 1:
        name = (kind and kind.plural) or plural(name)
    source = content.monsters[item.monster].name if item.monster else ""
    name = " ".join(name.replace("{monster}", source).split())
    pair = "".join(re.findall("^pairs? of ", name))  # a pair of elven boots
    name = name.removeprefix(pair)
    for quality in item.qualities:
        name = content.qualities[quality].pattern.replace("{item}", name)
    return pair + name


def item_name(content: Content, item: ItemLook) -> str:
    """All that is known: `a cursed -1 orcish dagger`, `3 fizzy potions`, `a wand of cold (4)`."""
    kind = content.items.get(item.kind or "")
    words = [bare_name(content, item)]
    if item.plus:
        words.insert(0, f"{item.plus:+}")
    if item.blessing:
        words.insert(0, "cursed" if item.blessing < 0 else "blessed")
    if kind and kind.recharge:
        words += ["(charging)"] * (item.charges == 0)
    elif item.charges is not None:
        words.append(f"({item.charges})")
    name = " ".join(words)
    if item.count > 1:
        return f"{item.count} {name}"
    if kind and kind.artifact:
        return name if re.match("[Tt]he ", kind.name) else f"the {name}"
    return a(name)
