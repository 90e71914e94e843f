"""What a creature would fire."""

from manyfolk.content import Content
from manyfolk.rules.creature import Creature
from manyfolk.rules.gear import in_slot
from manyfolk.rules.items import Item, tags_of


def launcher_and_missiles(content: Content, creature: Creature) -> tuple[Item | None, list[Item]]:
    """The launcher, if it has anything to shoot, and the stacks to use, best first."""

    def stacks(tag: str | None) -> list[Item]:
        tagged = (item for item in creature.items if tag in tags_of(content, item))
        banned_by = creature.sheet.body.banned_by
        usable = (item for item in tagged if not banned_by(tags_of(content, item) | {"throw"}))
        return sorted(usable, key=lambda item: -content.items[item.kind].damage)

    rules = content.rulebook.items
    if rules.launcher_slot not in creature.sheet.body.melded:
        for launcher in in_slot(content, creature, rules.launcher_slot):
            if shots := stacks(content.items[launcher.kind].fires):
                return launcher, shots
    return None, stacks(rules.throwable)
