"""The passing of time: monsters act until the hero is ready again, and each turn has its upkeep."""

from manyfolk.content.words import Flag, Stat
from manyfolk.dice import Overlay
from manyfolk.game import loot
from manyfolk.game.arrivals import banish, raise_corpses, release, spawn_group
from manyfolk.game.behaviour import perceives, take_turn
from manyfolk.game.changes import feed, tick_statuses
from manyfolk.game.combat import last_acts
from manyfolk.game.context import Context, fire
from manyfolk.game.events import Happened
from manyfolk.game.grid import distance
from manyfolk.game.progress import practise
from manyfolk.game.searching import search
from manyfolk.game.travel import follow_the_sun, free_if_walled_in, go_to_floor
from manyfolk.game.world import World
from manyfolk.game.wounds import wake
from manyfolk.rules.clock import TURN, regained
from manyfolk.rules.creature import Creature
from manyfolk.rules.scopes import Live

_SLOW_UPKEEP = 10  # turns between the things that need no finer grain
_MAX_HELPLESS_TURNS = 1000  # before control returns, so that no status can hang the game


def pass_time(world: World, ticks: int) -> None:
    """At equal times, the turn's upkeep comes first, then the hero, then the monsters."""
    state, hero = world.state, world.hero
    hero.ready += ticks
    _settle(world)
    for _ in range(_MAX_HELPLESS_TURNS):
        while state.now < hero.ready and not state.outcome:
            dawn = (world.turn + 1) * TURN
            until = hero.ready if hero.ready < dawn else dawn
            _monsters_act(world, until)
            state.now = until
            if until == dawn and not state.outcome:
                world.turn += 1
                _upkeep(world)
            _settle(world)
        if state.outcome or Flag.HELPLESS not in hero.sheet.flags:
            break
        hero.ready += TURN
    _notice_monsters(world)


def _settle(world: World) -> None:
    """Whatever had to wait until the effects in hand were done."""
    hero = world.hero
    world.effects_run = 0
    if world.fallen:
        last_acts(world)
    if world.bound_for is not None and not world.state.outcome:
        go_to_floor(world, world.bound_for, by_stairs=False)
    if hero.hold:
        _check_hold(world, hero)
    world.look()


def _check_hold(world: World, held: Creature) -> None:
    holder = next((c for c in (world.hero, *world.floor.monsters) if c.id == held.held_by), None)
    if held.hold not in held.statuses or not holder or distance(holder.cell, held.cell) > 1:
        release(world, held)


def _monsters_act(world: World, until: int) -> None:
    state = world.state
    for monster in [m for m in world.floor.monsters if m.ready < until and not m.asleep]:
        while monster.ready < until and monster.hp > 0 and not monster.asleep:
            if state.outcome or world.bound_for is not None:
                return
            # Its effects may move `ready`, so the cost is added afterwards.
            cost = take_turn(world, monster)
            monster.ready += cost
            if world.fallen:
                last_acts(world)


def _upkeep(world: World) -> None:
    hero, sheet = world.hero, world.hero.sheet
    feed(world, hero, -sheet[Stat.FOOD_PER_TURN])
    if hero.mana < sheet[Stat.MAX_MANA]:
        gained = regained(sheet[Stat.MANA_REGEN], world.turn)
        hero.mana = min(hero.mana + gained, hero.sheet[Stat.MAX_MANA])
    _creature_upkeep(world, hero)
    if hero.cell in world.site.near_hidden:
        search(world, waiting=False)
    _monsters_upkeep(world)
    if world.turn % _SLOW_UPKEEP == 0:
        loot.age_items(world)
        raise_corpses(world)
        follow_the_sun(world)
        free_if_walled_in(world)
        if world.turn >= world.state.next_wanderer:
            _bring_wanderer(world)


def _monsters_upkeep(world: World) -> None:
    sight = world.site.sight(world.hero.cell)
    for monster in world.floor.monsters[:]:
        if monster.asleep and monster.cell in sight:
            _may_wake(world, monster)
        timed = monster.statuses or monster.vanishes or "turn" in monster.sheet.body.triggers
        if timed or monster.hp < monster.max_hp:
            _creature_upkeep(world, monster)


def _creature_upkeep(world: World, creature: Creature) -> None:
    if 0 < creature.hp < creature.max_hp:
        gained = regained(creature.sheet[Stat.HP_REGEN], world.turn)
        creature.hp = min(creature.max_hp, creature.hp + gained)
    if "turn" in creature.sheet.body.triggers and creature.hp > 0:
        context = Context(world, creature)
        context.lingering = True
        fire(context, "turn")
    if creature.statuses:
        tick_statuses(world, creature)
        if creature.hold:
            _check_hold(world, creature)
    if creature.vanishes is not None and creature.vanishes <= world.turn and creature.hp > 0:
        world.tell_of(creature, "vanished")
        banish(world, creature)


def _may_wake(world: World, monster: Creature) -> None:
    hero = world.hero
    able = monster.hp > 0 and Flag.HELPLESS not in monster.sheet.flags
    if not (able and perceives(world, monster, hero)):
        return
    scope = Overlay(Live(monster, world, hero), {"distance": distance(monster.cell, hero.cell)})
    if world.stream.percent(world.rules.monsters.notices.value(scope)):
        wake(world, monster)
        monster.ready = world.turn * TURN
        if monster.spotted and not monster.peaceful:
            world.tell_of(monster, "woke")
    elif world.turn % _SLOW_UPKEEP == 0:
        practise(world, "sneak")


def _bring_wanderer(world: World) -> None:
    stream, sight = world.stream, world.site.sight(world.hero.cell)
    wait = world.rules.monsters.wanderer.roll(stream, {"depth": world.depth})
    world.state.next_wanderer = world.turn + wait
    if world.content.floors[world.floor.plan].monsters.constant != 0:
        for monster in spawn_group(world, stream, lambda cell: cell not in sight):
            wake(world, monster)


def _notice_monsters(world: World) -> None:
    hero = world.hero
    sight = world.site.sight(hero.cell)
    for monster in world.floor.monsters:
        if not monster.spotted and monster.cell in sight:
            if monster.hidden and distance(monster.cell, hero.cell) == 1:
                monster.hidden = False
            if world.sees(monster):
                monster.spotted = True
                world.emit(Happened(world.who(monster), "spotted"))
