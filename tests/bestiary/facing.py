"""A hero who stands and takes it."""

from arena import Arena, only

from manyfolk import events
from manyfolk.game import changes


def victim(gear=(), seed=1, level=5):
    arena = Arena("crawl:human", "warrior", level, gear=gear, seed=seed)
    arena.toughen()
    return arena


def suffer(arena, name, done, east=1, turns=400, strike=False):
    """Face a monster, which is put back each turn, until something is `done`. Gives the monster."""
    monster = arena.spawn(name, east, hp=600)
    for _ in range(turns):
        arena.attack() if strike else arena.wait()
        if done():
            return monster
        changes.put(arena.world, arena.hero, arena.cell(0))
        changes.put(arena.world, monster, arena.cell(east))
        monster.hp = max(monster.hp, 300)
    raise AssertionError(f"{name} never did it: {arena.said()[-600:]}")


def got(arena, status):
    return any(
        e.who == events.HERO and e.on and e.status.endswith(f":{status}")
        for e in only(events.StatusChanged, arena.events)
    )


def lost(arena, what):
    return -sum(
        e.amount
        for e in only(events.Changed, arena.events)
        if e.who == events.HERO and e.what == what and e.amount < 0
    )


def blows_by(arena, method):
    struck = only(events.Struck, arena.events)
    return [e for e in struck if e.method == f"core:{method}" and e.defender == events.HERO]
