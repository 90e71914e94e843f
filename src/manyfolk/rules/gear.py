"""Carrying and wearing."""

from string import ascii_letters

from manyfolk.content import Content
from manyfolk.content.words import Flag, Stat
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, facts_of, stacks_with, tags_of, weight_of
from manyfolk.rules.sheet import Sheet, fold


def load(content: Content, creature: Creature) -> int:
    return sum(weight_of(content, item) * item.count for item in creature.items)


def burden(content: Content, creature: Creature, added: int = 0) -> int:
    figures = {"load": load(content, creature) + added, "capacity": creature.sheet[Stat.CAPACITY]}
    return content.rulebook.world.burden.value(figures)


def _free_letter(content: Content, creature: Creature) -> str | None:
    used = {item.letter for item in creature.items}
    letters = ascii_letters[: content.rulebook.items.pack_size]
    return next((letter for letter in letters if letter not in used), None)


def has_room(content: Content, creature: Creature, item: Item) -> bool:
    if item.kind == content.rulebook.items.money or _free_letter(content, creature):
        return True
    return any(stacks_with(content, item, stack) for stack in creature.items)


def stow(content: Content, creature: Creature, item: Item) -> Item | None:
    """Put an item in the pack. Gives the stack that it is now in, or None if there is no room."""
    if item.kind == content.rulebook.items.money:
        creature.gold += item.count
        return item
    for stack in creature.items:
        if stacks_with(content, item, stack):
            stack.count += item.count
            stack.known |= item.known
            return stack
    letter = _free_letter(content, creature)
    if letter is None:
        return None
    item.letter = letter
    item.worn = item.dropped = item.thrown = False
    creature.items.append(item)
    return item


def take(creature: Creature, item: Item, count: int) -> Item:
    """Take some of a stack out of the pack."""
    part = item.part(min(count, item.count))
    item.count -= part.count
    if not item.count:
        creature.items.remove(item)
    return part


def in_slot(content: Content, creature: Creature, slot: str) -> list[Item]:
    return [item for item in creature.worn if content.items[item.kind].slot == slot]


def _swap_banned_by(content: Content, creature: Creature, item: Item) -> str | None:
    """A ban on swapping stops an item going on or coming off, but leaves it where it is."""
    return creature.sheet.body.banned_by(tags_of(content, item) | {"swap"})


def why_not_wear(content: Content, creature: Creature, item: Item) -> str | None:
    slot, body = content.items[item.kind].slot, creature.sheet.body
    if slot is None:
        return "That cannot be worn or wielded."
    if banner := _swap_banned_by(content, creature, item):
        return f"You cannot equip that ({banner})."
    if slot in body.melded or Flag.NO_HANDS in body.flags:
        return "Your present shape has no place for that."
    reasons = (why_not_remove(content, creature, old) for old in displaced(content, creature, item))
    return next(filter(None, reasons), None)


def why_not_remove(content: Content, creature: Creature, item: Item) -> str | None:
    kind = content.items[item.kind]
    if kind.slot in creature.sheet.body.melded:
        return f"Your {kind.name} has melded into you."
    if Flag.NO_HANDS in creature.sheet.flags:
        return "You have no hands to do that with."
    if banner := _swap_banned_by(content, creature, item):
        return f"You cannot put away your {kind.name} ({banner})."
    return "A curse will not let go of what you have on." if item.blessing < 0 else None


def displaced(
    content: Content, creature: Creature, item: Item, instead: str | None = None
) -> list[Item]:
    """What must come off for an item to go on. `instead` is the letter of the first choice."""
    rules, slot = content.rulebook.items, content.items[item.kind].slot
    assert slot
    there = sorted(
        in_slot(content, creature, slot),
        key=lambda each: (each.blessing < 0, each.letter != instead),
    )
    leaving = there[: max(0, len(there) + 1 - content.slots[slot].count)]
    if slot == rules.weapon_slot:
        facing = creature.sheet.toward(frozenset({"melee", "armed"}), facts_of(content, item))
        return leaving + in_slot(content, creature, rules.shield_slot) * facing[Stat.TWO_HANDED]
    if slot == rules.shield_slot and creature.sheet[Stat.TWO_HANDED]:
        return leaving + in_slot(content, creature, rules.weapon_slot)
    return leaving


def wear(
    content: Content, creature: Creature, item: Item, instead: str | None = None
) -> list[Item]:
    """Put on something from the pack, and give what came off. The caller refolds."""
    leaving = displaced(content, creature, item, instead)
    for each in leaving:
        each.worn = False
    item.worn = True
    return leaving


def sheet_if_toggled(
    content: Content, creature: Creature, item: Item, seeming: Item, instead: str | None = None
) -> Sheet:
    """The sheet with an item taken off or, if it is not worn, with what it seems to be put on."""
    twin = creature.clone()
    if item.worn:
        twin.items[creature.items.index(item)].worn = False
    else:
        twin.items.append(seeming)
        wear(content, twin, seeming, instead)
    return fold(content, twin)
