"""Effects that bring monsters, change their minds or do away with them."""

from manyfolk.content import effects as e
from manyfolk.content.monsters import Monster
from manyfolk.content.words import Flag
from manyfolk.game import loot
from manyfolk.game.arrivals import MAX_MONSTERS, banish, belongings, choose_kind, spawn
from manyfolk.game.context import Context, handles, run
from manyfolk.game.events import WipedOut
from manyfolk.game.grid import Cell, distance
from manyfolk.game.world import World
from manyfolk.game.wounds import transform, wake
from manyfolk.rules.clock import TURN
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, is_corpse
from manyfolk.rules.ratings import base_level
from manyfolk.rules.spawning import can_wipe_out, is_essential, specimen


@handles
def summon(context: Context, effect: e.Summon) -> None:
    world, source = context.world, context.source
    for _ in range(min(MAX_MONSTERS, context.roll(effect.count))):
        corpse = _nearest_corpse(world, source.cell) if effect.from_corpse else None
        kind = _kind_to_summon(context, effect)
        if kind is None or (effect.from_corpse and corpse is None):
            return
        monster = _bring(world, kind, corpse[0] if corpse else context.place)
        if monster is None:
            return
        if corpse:
            loot.remove(world, corpse[1], 1, world.hero, corpse[0])
        monster.ally = bool(context.roll(effect.friendly)) and (source.is_hero or source.ally)
        if source.is_hero and not monster.ally:  # the hero, whose turn is spent, gets a move first
            monster.ready = max(monster.ready, source.ready + TURN)
        if effect.turns:
            monster.vanishes = world.turn + max(1, context.roll(effect.turns))
        world.tell_of(monster, "appeared")
        run(context.but(target=monster, cell=None), effect.effects)


def _bring(world: World, kind: Monster, near: Cell) -> Creature | None:
    if monster := spawn(world, kind, near, world.stream):
        monster.peaceful, monster.hidden, monster.spotted = False, False, True
        wake(world, monster)
    return monster


def _kind_to_summon(context: Context, effect: e.Summon) -> Monster | None:
    world = context.world
    if effect.twin or effect.monster:
        return world.content.monsters.get(effect.monster or context.target.monster or "")

    def suits(kind: Monster) -> bool:
        return bool(context.but(target=specimen(world.content, kind)).roll(effect.among))

    return choose_kind(world, world.stream, context.roll(effect.deeper), suits)


def _nearest_corpse(world: World, cell: Cell) -> tuple[Cell, Item] | None:
    sight = world.site.sight(cell)
    piles = ((there, pile) for there, pile in world.floor.items.items() if there in sight)
    corpses = [(c, item) for c, pile in piles for item in pile if is_corpse(world.content, item)]
    return min(corpses, key=lambda pair: distance(cell, pair[0]), default=None)


def _is_changeable(context: Context) -> bool:
    target = context.target
    fixed = Flag.UNIQUE in target.sheet.flags or is_essential(context.world.content, target.monster)
    return target.hp > 0 and not (target.is_hero or fixed)


@handles
def change_kind(context: Context, effect: e.Transform) -> None:
    world, monster = context.world, context.target
    if not _is_changeable(context):
        return

    def suits(kind: Monster) -> bool:
        return kind.id != monster.monster

    named = world.content.monsters.get(effect.into or "")
    if kind := named or choose_kind(world, world.stream, suits=suits):
        transform(world, monster, kind, base_level(world.content, kind))


@handles
def sway(context: Context, effect: e.Sway) -> None:
    world, monster = context.world, context.target
    if monster.is_hero or monster.hp <= 0:
        return
    if effect.to == "asleep":
        monster.asleep = True
    elif effect.to == "hostile" or _is_changeable(context):
        monster.ally, monster.peaceful = effect.to == "ally", effect.to == "peaceful"
        wake(world, monster)
    else:
        return
    world.tell_of(monster, effect.to)


@handles
def noise(context: Context, effect: e.Noise) -> None:
    radius = context.roll(effect.radius)
    for monster in context.world.floor.monsters:
        if distance(monster.cell, context.place) <= radius:
            wake(context.world, monster)


@handles
def genocide(context: Context, effect: e.Genocide) -> None:
    world, content = context.world, context.world.content
    # When the player had no say, as with a patron's gift, it falls on the nearest foe.
    nearest = next((each.monster for each in world.foes_in_sight()), None)
    named = content.monsters.get(context.monster or nearest or "")
    if named is None:
        return
    if effect.mode == "reverse":
        for _ in range(min(MAX_MONSTERS, context.roll(effect.count))):
            if monster := _bring(world, named, context.place):
                world.tell_of(monster, "appeared")
        return
    alike = [each for each in content.monsters.values() if each.glyph == named.glyph]
    for kind in alike if effect.mode == "glyph" else [named]:
        if can_wipe_out(content, kind):
            _wipe_out(world, kind, everywhere=effect.mode != "floor")


def _wipe_out(world: World, kind: Monster, everywhere: bool) -> None:
    state = world.state
    for monster in [each for each in world.floor.monsters if each.monster == kind.id]:
        world.tell_of(monster, "vanished")
        banish(world, monster)
    if everywhere and kind.id not in state.wiped_out:
        state.wiped_out.append(kind.id)
        state.barred.append(kind.id)
        for floor in state.floors.values():
            for monster in [each for each in floor.monsters if each.monster == kind.id]:
                floor.monsters.remove(monster)
                if left := belongings(world, monster):
                    floor.items.setdefault(monster.cell, []).extend(left)
        world.emit(WipedOut(kind.id))
