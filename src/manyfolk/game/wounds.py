"""Losing hit points, and dying."""

from manyfolk.content.monsters import Monster
from manyfolk.content.words import Flag
from manyfolk.dice import Formula
from manyfolk.game import loot
from manyfolk.game.arrivals import anywhere, around, banish, release_held
from manyfolk.game.changes import put, refresh
from manyfolk.game.context import Context, fire
from manyfolk.game.events import Died, GameOver, Happened, Hurt, Transformed
from manyfolk.game.progress import award
from manyfolk.game.site import can_cross
from manyfolk.game.state import Outcome
from manyfolk.game.world import World
from manyfolk.rules import ratings
from manyfolk.rules.creature import Creature
from manyfolk.rules.damage import taken
from manyfolk.rules.items import Item, tags_of
from manyfolk.rules.scopes import Live
from manyfolk.rules.spawning import hit_points, is_essential


def finish(world: World, outcome: Outcome, cause: str = "") -> None:
    if not world.state.outcome:
        world.state.outcome, world.state.cause = outcome, cause
        world.emit(GameOver(outcome, cause))


def wake(world: World, monster: Creature) -> None:
    monster.hunts_until = world.turn + world.rules.monsters.memory
    if monster.asleep:
        monster.asleep = False
        monster.ready = max(monster.ready, world.state.now)


def provoke(world: World, victim: Creature, by: Creature) -> None:
    """Being attacked wakes a monster, shows it, and ends its peace."""
    if victim is world.hero or victim is by or victim.hp <= 0:
        return
    wake(world, victim)
    victim.hidden = False
    if victim.peaceful and by is world.hero:
        victim.peaceful = False
        world.emit(Happened(world.who(victim), "hostile"))


def harm(context: Context, amount: int, element: str | None, soaked: bool = False) -> int:
    """Hurt the target by anything but a blow. Gives what got through."""
    world, victim = context.world, context.target
    if victim.hp <= 0:
        return 0
    through = taken(world.content, victim.sheet, element, soaked)
    damage = max(0, through.roll(world.stream, {"amount": max(0, amount)}))
    resisted = element is not None and victim.sheet.protection(element).resists
    in_vain = not damage and amount > 0 and (resisted or _spares(context, through, element))
    if world.locates(victim) and (damage or in_vain):
        world.emit(Hurt(world.who(victim), damage, element, resisted))
    if damage:
        provoke(world, victim, context.source)
    wound(context, damage, element)
    return damage


def _spares(context: Context, through: Formula, element: str | None) -> bool:
    """Whether the hero has tried an element that hurts others on one that it cannot hurt."""
    if element is None or through.constant != 0 or not context.source.is_hero:
        return False
    return context.world.content.elements[element].taken.constant != 0


def wound(context: Context, damage: int, element: str | None = None) -> None:
    """Take hit points off the target, with no more reduction."""
    world, victim = context.world, context.target
    if damage <= 0 or victim.hp <= 0:
        return
    victim.hp -= damage
    if victim.hp <= 0:
        fire(Context(world, victim).but(damage=damage, dying=True), "dying")
    if victim.hp <= 0:
        die(context)
        return
    if "hurt" in victim.sheet.body.triggers:
        fire(Context(world, victim).but(damage=damage), "hurt")
    if element and victim.items:
        _damage_pack(context.but(damage=damage), world.content.elements[element].destroys)


def _damage_pack(context: Context, tags: tuple[str, ...]) -> None:
    world, victim = context.world, context.target
    for item in list(victim.items):
        spared = item.worn or world.content.items[item.kind].artifact
        if spared or tags_of(world.content, item).isdisjoint(tags):
            continue
        chance = world.rules.combat.pack_damage.value(context.with_item(item)) / 100
        if lost := sum(world.stream.percent(chance) for _ in range(item.count)):
            part = loot.remove(world, item, lost, victim)
            if victim is world.hero:
                world.tell("destroyed", part)


def die(context: Context) -> None:
    """The target dies, at the source's hands."""
    world, victim, killer = context.world, context.target, context.source
    if victim.monster is None:
        victim.hp = 0
        by_monster = killer.monster and world.content.monsters[killer.monster].name
        finish(world, "died", by_monster or context.cause or "misadventure")
    elif victim in world.floor.monsters:
        _slay(context, world.content.monsters[victim.monster])


def _slay(context: Context, kind: Monster) -> None:
    world, victim, killer = context.world, context.target, context.source
    # What kills a foe slowly, such as poison, is the hero's doing. Its own blast is not.
    by_hero = killer is world.hero or killer.ally or (killer is victim and context.lingering)
    earned = by_hero and not victim.ally and victim.vanishes is None
    worth = ratings.experience(world.content, kind, victim.sheet, world.hero.sheet) * earned
    died = Died(world.who(victim), None if killer is victim else world.who(killer))
    if world.sees(victim) or killer is world.hero:
        world.emit(died)
    banish(world, victim)
    if victim.vanishes is None:
        _leave_remains(world, victim, kind)
    if kind.id == world.rules.world.goal:
        finish(world, "won", kind.name)  # first, for what a new level brings can kill
    if earned:
        world.state.kills[kind.id] = world.state.kills.get(kind.id, 0) + 1
        died.experience = award(world, worth)
    if killer is not victim and killer.hp > 0:
        fire(Context(world, killer, victim).but(facing=context.facing), "killed")
        _grow_from_kill(world, killer, victim)
    world.fallen.append(victim)


def _leave_remains(world: World, victim: Creature, kind: Monster) -> None:
    rules, stream, scope = world.rules, world.stream, Live(victim, world, world.hero)
    for _ in range(min(rules.monsters.loot.roll(stream, scope), loot.MAX_ITEMS)):
        if item := loot.random_item(world, stream, world.depth):
            loot.drop(world, item, victim.cell)
    flesh = kind.corpse_of or kind.id
    if rules.monsters.corpse.roll(stream, scope) and flesh not in world.state.wiped_out:
        loot.drop(world, Item(rules.items.corpse, monster=flesh), victim.cell)


def _grow_from_kill(world: World, killer: Creature, victim: Creature) -> None:
    scope = Live(killer, world, victim)
    if killer.monster and killer.hp > 0 and world.rules.monsters.grows.roll(world.stream, scope):
        change_monster_level(world, killer, 1)


def change_monster_level(world: World, monster: Creature, levels: int) -> None:
    """Its hit points follow, and it grows up when it is old enough."""
    assert monster.monster
    content, kind = world.content, world.content.monsters[monster.monster]
    each_level = max(1, monster.max_hp // max(1, monster.level))
    monster.level = max(0, monster.level + levels)
    monster.max_hp = max(1, monster.max_hp + levels * each_level)
    monster.hp = max(1, min(monster.max_hp, monster.hp + levels * each_level))
    refresh(world, monster)
    adult = None if is_essential(content, kind.id) else content.monsters.get(kind.grows_into or "")
    if adult and monster.level >= ratings.base_level(content, adult):
        transform(world, monster, adult, monster.level)
    elif levels > 0:
        world.tell_of(monster, "grew")


def transform(world: World, monster: Creature, kind: Monster, level: int) -> None:
    """Make it another kind, as badly hurt as it was. One that is wiped out is the end of it."""
    if Flag.UNIQUE in ratings.base_sheet(world.content, kind).flags:
        if kind.id in world.state.barred:
            return
        world.state.barred.append(kind.id)
    if world.sees(monster):
        world.emit(Transformed(world.who(monster), kind.id))
    if kind.id in world.state.wiped_out:
        die(Context(world, monster))
        return
    monster.monster, monster.level = kind.id, level
    refresh(world, monster)
    most = max(1, hit_points(world.content, kind).roll(world.stream, monster.sheet))
    monster.hp, monster.max_hp = max(1, monster.hp * most // monster.max_hp), most
    monster.hidden = False
    release_held(world, monster)
    if not can_cross(monster.sheet, world.site.terrain(monster.cell)):
        _scramble_clear(world, monster)


def _scramble_clear(world: World, monster: Creature) -> None:
    """Out of rock or water that only its old shape could be in."""
    near = next(around(world, monster.cell, monster.sheet), None)
    if cell := near or anywhere(world, world.stream, monster.sheet):
        put(world, monster, cell)
    else:
        banish(world, monster)
