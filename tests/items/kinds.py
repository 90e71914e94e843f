"""The core's kinds of item, by family, and ways of using them that several tests share."""

from arena import only

import manyfolk
from manyfolk import commands, events

CONTENT = manyfolk.load()


def kinds(*tags):
    """The short ids of the core's items that have one of these tags."""
    return [
        kind.id.removeprefix("core:")
        for kind in CONTENT.items.values()
        if kind.pack == "core" and kind.tagged.intersection(tags)
    ]


def use(arena, item, verb=None, **arguments):
    """Use an item, or a new one of that name, until it works; give the events of that try."""
    item = arena.give(item) if isinstance(item, str) else item
    for _ in range(100):
        happened = arena.do(commands.Use(item.letter, verb, **arguments))
        if not only(events.Used, happened)[0].failed:
            return happened
    raise AssertionError(f"{item.kind} never worked")


def wear(arena, name, **fields):
    item = arena.give(name, **fields)
    arena.do(commands.Equip(item.letter))
    return item


def hunger(arena, satiation):
    arena.hero.satiation = satiation
    arena.settle()


def carried(arena, name):
    return sum(item.count for item in arena.hero.items if item.kind == f"core:{name}")


def wounds(happened):
    """The damage of each blow of the hero's that landed."""
    return [e.damage for e in only(events.Struck, happened) if e.attacker == events.HERO]
