"""Crowded floors played at random, checking after every command what must always hold."""

import os

import pytest

import manyfolk
from manyfolk import Build, Game, commands
from manyfolk.dice import Stream
from manyfolk.game import arrivals, changes
from manyfolk.game.grid import DIRECTIONS, is_inside
from manyfolk.game.site import can_cross
from manyfolk.rules.birth import named_item
from manyfolk.rules.gear import stow

TROUBLE = (
    "purple-worm", "fire-vortex", "water-nymph", "leprechaun", "monkey", "tengu", "gas-spore",
    "yellow-light", "flaming-sphere", "chameleon", "doppelganger", "xorn", "umber-hulk", "owlbear",
    "quantum-mechanic", "master-lich", "high-priest", "troll", "captain", "giant-eel", "lichen",
    "human-werewolf", "red-dragon", "little-dog", "earth-elemental", "wraith", "large-mimic",
)  # fmt: skip
MEDDLING = ("transform", "teleport", "summon", "sway", "genocide", "alter_terrain")


def meddlers(content):
    """The items that move, change, bring or remove monsters, or the ground under them."""

    def meddles(effects):
        return any(e.do in MEDDLING or meddles(getattr(e, "effects", ())) for e in effects)

    kinds = sorted(content.items.items())
    return [name for name, kind in kinds if any(meddles(use.effects) for use in kind.uses.values())]


def crowd(world, stream):
    everyone = sorted(set(world.content.monsters) - {world.rules.world.goal})
    for _ in range(12):
        name = (
            f"nethack:{stream.choice(TROUBLE)}" if stream.percent(70) else stream.choice(everyone)
        )
        monster = arrivals.spawn(world, world.content.monsters[name], world.hero.cell, stream)
        if monster and stream.percent(35):
            monster.ally, monster.peaceful = True, False


def next_command(world, stream, kinds):
    if stream.percent(75):
        return commands.Move(stream.choice(DIRECTIONS)) if stream.percent(80) else commands.Wait()
    item = named_item(world.content, stream.choice(kinds))
    item.charges = 1
    world.hero.items[:] = [each for each in world.hero.items if each.worn]
    stow(world.content, world.hero, item)
    changes.refresh(world, world.hero)
    foe = next(iter(world.foes_in_sight()), None)
    return commands.Use(item.letter, aim=foe and foe.cell, monster=foe and foe.monster)


def check(world):
    everyone = [world.hero, *world.floor.monsters]
    assert world.site.occupants == {each.cell: each for each in everyone}
    assert len(world.site.occupants) == len({each.id for each in everyone}) == len(everyone)
    for each in everyone:
        terrain = world.site.terrain(each.cell)
        assert 0 < each.hp <= each.max_hp, each.monster
        assert is_inside(each.cell)
        assert not terrain.solid or can_cross(each.sheet, terrain), each.monster
        assert each.held_by in (None, *(other.id for other in everyone))
        assert each.held_by is not None or not each.sheet["engulfed"], each.monster
        assert each.monster not in world.state.wiped_out


def reloaded(game, folder):
    game.save(folder / "game")
    return Game.load(game.world.content, folder / "game")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MELEES", "3"))))
def test_a_melee_keeps_the_floor_sound_and_goes_on_the_same_from_a_save(seed, tmp_path):
    content, stream = manyfolk.load(), Stream(seed, "melee")
    game = Game.start(content, Build("crawl:human", "warrior", 25), seed, depth=12 + seed * 5 % 18)
    world, kinds = game.world, meddlers(content)
    world.hero.hp_gains[0] += 50_000
    changes.refresh(world, world.hero)
    world.hero.hp = world.hero.max_hp
    for step in range(100):
        if step % 25 == 0:
            crowd(world, stream)
        command = next_command(world, stream, kinds)
        world.events.clear()
        twin = reloaded(game, tmp_path) if step % 20 == 10 else None
        happened = game.perform(command)
        assert all(manyfolk.describe(content, each) for each in happened)
        if twin:
            assert twin.perform(command) == happened
        if game.outcome:
            break
        check(world)
