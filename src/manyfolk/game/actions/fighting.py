"""The hero's attacks: in melee, thrown and fired."""

from manyfolk.content.words import Flag
from manyfolk.game import commands, loot
from manyfolk.game.actions.aiming import aim_at, carried
from manyfolk.game.actions.dispatch import performs
from manyfolk.game.areas import path
from manyfolk.game.changes import feed
from manyfolk.game.combat import attack, strike
from manyfolk.game.context import Context, fire, run
from manyfolk.game.events import HERO, Projected, Said
from manyfolk.game.grid import Cell
from manyfolk.game.progress import practise, train
from manyfolk.game.world import Refusal, World
from manyfolk.rules.blows import facing_missile, missile_blow, weapon_blow
from manyfolk.rules.clock import attack_ticks, ticks
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, tags_of
from manyfolk.rules.missiles import launcher_and_missiles
from manyfolk.rules.scopes import Live
from manyfolk.rules.sheet import Sheet


@performs
def attack_toward(world: World, command: commands.Attack) -> int:
    other = world.site.occupants.get(world.hero.cell + command.direction.step)
    if other:
        return melee(world, other)
    world.emit(Said("You strike at thin air."))
    return ticks(world.hero.sheet)


def melee(world: World, foe: Creature) -> int:
    hero, sheet, rules = world.hero, world.hero.sheet, world.rules.combat
    if Flag.AFRAID in sheet.flags:
        raise Refusal("You are too afraid to attack.")
    stabs = world.stream.percent(rules.stab_chance.value(Live(hero, world, foe)))
    first = weapon_blow(world.content, sheet, foe.sheet, stab=True) if stabs else None
    fire(Context(world, hero, foe), "attacked", first.sheet.using if first else sheet.using)
    attack(world, hero, foe, first)
    feed(world, hero, -rules.attack_food.value(sheet))
    if hero.practice:
        _practise_weapon(world, sheet)
        practise(world, "fight")
        if sheet.item is None:
            practise(world, "unarmed")
        if stabs:
            practise(world, "stab")
    return attack_ticks(sheet)


def _practise_weapon(world: World, facing: Sheet) -> None:
    if facing.item and facing.item.kind.skill:
        train(world, [facing.item.kind.skill])


def missile_and_launcher(
    world: World, command: commands.Fire | commands.Throw
) -> tuple[Item, Item | None]:
    if isinstance(command, commands.Throw):
        return carried(world, command.item), None
    launcher, missiles = launcher_and_missiles(world.content, world.hero)
    missile = carried(world, command.item) if command.item else next(iter(missiles), None)
    if missile is None:
        raise Refusal("You have nothing to fire.")
    return missile, launcher if missile in missiles else None


@performs
def fire_missile(world: World, command: commands.Fire) -> int:
    return _send(world, *missile_and_launcher(world, command), command.aim)


@performs
def throw(world: World, command: commands.Throw) -> int:
    return _send(world, *missile_and_launcher(world, command), command.aim)


def _send(world: World, stack: Item, launcher: Item | None, aim: Cell | None) -> int:
    content, hero, rules = world.content, world.hero, world.rules.combat
    if stack.worn:
        raise Refusal("You must take that off first.")
    if Flag.NO_HANDS in hero.sheet.flags:
        raise Refusal("You have no hands to do that with.")
    if banner := hero.sheet.body.banned_by(tags_of(content, stack) | {"throw"}):
        raise Refusal(f"You cannot throw that ({banner}).")
    aim = aim_at(world, aim)
    facing = facing_missile(content, hero.sheet, stack, launcher)
    missile = loot.remove(world, stack, 1, hero)
    missile.thrown = True
    cells = path(world, hero.cell, aim, rules.throw_range.value(facing))
    flight = Projected(HERO, None, ())
    world.emit(flight)
    end = _fly(world, missile, facing, cells, aim)
    flight.cells = tuple(cells[: cells.index(end) + 1]) if end in cells else ()
    shatters = content.items[missile.kind].shatters
    if not (shatters or world.stream.percent(rules.missile_breaks.value(facing))):
        loot.drop(world, missile, end)
    if launcher is None:
        practise(world, "throw")
    _practise_weapon(world, facing)
    return attack_ticks(facing)


def _fly(world: World, missile: Item, facing: Sheet, cells: list[Cell], aim: Cell) -> Cell:
    """Gives the square where it comes down."""
    hero, shatters, end = world.hero, world.content.items[missile.kind].shatters, world.hero.cell
    for cell in cells:
        victim = world.site.occupants.get(cell)
        if victim is None and world.site.terrain(cell).solid:
            break
        end = cell
        if victim and (cell == aim or hero.opposes(victim)):
            fire(Context(world, hero, victim).but(facing=facing), "attacked", facing.using)
            blow = missile_blow(world.content, facing, victim.sheet, missile)
            if victim.hp > 0 and strike(world, hero, victim, blow, missile=missile):
                run(Context(world, hero, victim).with_item(missile), shatters)
                break
        elif cell == aim:
            break
    return end
