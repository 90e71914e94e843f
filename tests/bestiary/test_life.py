"""Monsters in a running game: appearing, behaving, growing, being eaten and being wiped out."""

from collections import Counter

import pytest
from arena import Arena, only
from bestiary.facing import suffer, victim

import manyfolk
from manyfolk import Build, Game, commands, events
from manyfolk.dice import Overlay, Stream
from manyfolk.game import arrivals, changes
from manyfolk.game.context import Context
from manyfolk.game.grid import Direction, distance
from manyfolk.game.travel import go_to_floor


def slay(arena, monster):
    monster.hp, monster.ready = 1, 10**15
    changes.put(arena.world, monster, arena.cell())
    while monster.hp > 0:
        arena.attack()


def kinds(floor):
    return [monster.monster for monster in floor.monsters]


def test_every_monster_fights_a_hero_and_can_be_killed():
    content, arena = manyfolk.load(), None
    for kind in content.monsters.values():
        if arena is None or arena.game.outcome or arena.hero.statuses or arena.hero.level < 30:
            arena = Arena("crawl:human", "warrior", 30, gear=["+30 long sword"])
            arena.toughen()
        monster = arena.spawn(kind.id, 2, hp=5000)
        arena.wait(2)
        for _ in range(20):
            if monster.hp > 0 and not arena.game.outcome:
                arena.hero.statuses.clear()
                arena.settle()
                monster.hp, monster.ready = 1, 10**15
                changes.put(arena.world, arena.hero, arena.cell(0))
                changes.put(arena.world, monster, arena.cell())
                arena.attack()
        assert monster.hp <= 0, kind.id
        for other in arena.world.floor.monsters[:]:
            arrivals.banish(arena.world, other)
        arena.world.floor.items.clear()


def test_kinds_are_drawn_in_proportion_to_their_frequency():
    frequencies = {
        "jackal": 3, "fox": 1, "kobold": 1, "goblin": 2, "sewer-rat": 1,
        "grid-bug": 3, "lichen": 4, "kobold-zombie": 1, "newt": 5,
    }  # fmt: skip
    world, stream, draws = Arena().world, Stream(7), 4200
    drawn = Counter(arrivals.choose_kind(world, stream).id for _ in range(draws))
    expected = {f"nethack:{name}": draws * each / 21 for name, each in frequencies.items()}
    chi_squared = sum((drawn[name] - mean) ** 2 / mean for name, mean in expected.items())
    assert drawn.keys() == expected.keys()
    assert chi_squared < 20.09  # the 1% point with eight degrees of freedom


@pytest.mark.parametrize("seed", range(3))
def test_the_serpent_waits_on_the_last_floor(seed):
    game = Game.start(manyfolk.load(), Build("crawl:human", "warrior"), seed, depth=30)
    assert kinds(game.world.floor).count("depths:serpent-of-chaos") == 1


def test_killing_the_serpent_wins():
    arena = victim(["+30 long sword"], level=50)
    slay(arena, arena.spawn("serpent of chaos"))
    assert arena.game.outcome == "won"


def test_sea_monsters_start_in_water():
    content, found = manyfolk.load(), []
    for seed in range(25):
        world = Game.start(content, Build("crawl:human", "warrior"), seed, depth=10).world
        swimmers = [each for each in world.floor.monsters if each.sheet["aquatic"]]
        found += [world.site.terrain(each.cell) for each in swimmers]
    assert found
    assert all("water" in terrain.tagged for terrain in found)


@pytest.mark.parametrize(("name", "steps"), [("soldier ant", 6), ("rothe", 3), ("red mold", 0)])
def test_speed_sets_the_steps_taken(name, steps):
    arena = victim()
    monster = arena.spawn(name, 8)
    arena.wait(4)
    assert 8 - distance(monster.cell, arena.hero.cell) == steps


@pytest.mark.parametrize(
    ("name", "barrier", "crosses"),
    [
        ("jackal", "deep-water", False),
        ("killer bee", "deep-water", True),
        ("crocodile", "deep-water", True),
        ("jackal", "closed-door", False),
        ("hill orc", "closed-door", True),
        ("hill orc", "rock-wall", False),
        ("xorn", "rock-wall", True),
        ("umber hulk", "rock-wall", True),
    ],
)
def test_what_gets_through_a_barrier(name, barrier, crosses):
    arena = victim()
    for east in range(-2, 3):
        for south in range(-2, 3):
            if 2 in (abs(east), abs(south)):
                arena.build(barrier, east, south)
    monster = arena.spawn(name, 3)
    monster.hunts_until = 10**6
    arena.wait(12)
    assert (distance(monster.cell, arena.hero.cell) == 1) == crosses


@pytest.mark.parametrize(("name", "healed"), [("troll", 20), ("ogre", 1)])
def test_regeneration_is_a_point_a_turn(name, healed):
    arena = victim()
    monster = arena.spawn(name, 5, hp=100, still=True)
    monster.hp = 50
    arena.wait(20)
    assert monster.hp == 50 + healed


def test_the_peaceful_keep_the_peace_until_attacked():
    arena = victim()
    keeper = arrivals.spawn(
        arena.world, arena.content.monsters["nethack:shopkeeper"], arena.cell(), Stream(1)
    )
    assert not only(events.Struck, arena.wait(10))
    changes.put(arena.world, keeper, arena.cell())
    arena.attack()
    assert any(e.defender == events.HERO for e in only(events.Struck, arena.wait(5)))


def test_a_werewolf_takes_its_shape_when_hurt():
    arena = victim(["dagger"])
    suffer(arena, "human-werewolf", lambda: only(events.Transformed, arena.events), strike=True)
    assert kinds(arena.world.floor) == ["nethack:werewolf"]


def test_a_shrieker_wakes_the_floor():
    arena = victim()
    sleeper = arena.spawn("jackal", 15)
    sleeper.asleep = True
    suffer(arena, "shrieker", lambda: not sleeper.asleep, turns=40)


def test_an_ally_fights_follows_and_grows_up():
    arena = victim()
    dog = arena.spawn("little dog", hp=1000)
    dog.ally = True
    for _ in range(100):
        if dog.monster == "nethack:little-dog":
            arena.spawn("gnome lord", 2, 2, hp=1, still=True)
            arena.wait(6)
    assert dog.monster == "nethack:dog"
    for _ in range(10):
        arena.do(commands.Move(Direction.WEST))
    arena.wait(8)
    assert distance(dog.cell, arena.hero.cell) <= 4


@pytest.mark.parametrize(
    ("name", "corpse"),
    [
        ("ogre", "nethack:ogre"),
        ("ettin zombie", "nethack:ettin"),
        ("black pudding", "nethack:black-pudding"),
        ("iron golem", None),
    ],
)
def test_what_is_left(name, corpse):
    arena = victim(["+30 long sword"])
    slay(arena, arena.spawn(name))
    assert next((item.monster for item in arena.pile(1) if item.monster), None) == corpse


@pytest.mark.parametrize(
    ("name", "gift", "chance", "meals"),
    [
        ("floating eye", "telepathy", 1, 5),
        ("blue jelly", "cold", 4 / 15 / 2, 120),
        ("killer bee", "poison", 1 / 4 + 3 / 4 / 15, 120),
        ("jackal", "poison", 0, 10),
    ],
)
def test_flesh_conveys_at_nethacks_odds(name, gift, chance, meals):
    arena, gained = Arena("crawl:kobold"), 0
    arena.toughen()
    for _ in range(meals):
        arena.hero.satiation = 2000
        arena.do(commands.Use(arena.give("chunk", monster=name).letter))
        gained += f"nethack:{gift}" in arena.hero.gifts
        arena.hero.gifts.clear()
    assert gained / meals == pytest.approx(chance, abs=0.09)


def test_a_conveyed_resistance_resists():
    arena = Arena("crawl:kobold")
    for _ in range(30):
        arena.hero.satiation = 2000
        arena.do(commands.Use(arena.give("chunk", monster="red dragon").letter))
    assert arena.hero.sheet["share.fire"] == 33


def test_a_wraith_gives_a_level():
    arena = victim(["dagger"])
    arena.lay("corpse", monster="wraith")
    arena.do(commands.Use(0, "butcher"))
    assert arena.hero.level == 6


def read_genocide(arena, name, blessing=0):
    scroll = arena.give("scroll of genocide", blessing=blessing)
    return arena.attempt(commands.Use(scroll.letter, monster=name))


@pytest.mark.parametrize(
    ("blessing", "left"),
    [(0, ["nethack:fire-ant", "nethack:jackal"]), (1, ["nethack:jackal"])],
)
def test_genocide_takes_a_kind_or_if_blessed_its_class(blessing, left):
    arena = victim()
    for south, name in enumerate(["soldier ant", "fire ant", "jackal"]):
        arena.spawn(name, 5, south, still=True)
    read_genocide(arena, "soldier ant", blessing)
    assert kinds(arena.world.floor) == left


def test_cursed_genocide_brings_four_to_six():
    arena = victim()
    read_genocide(arena, "newt", -1)
    assert 4 <= kinds(arena.world.floor).count("nethack:newt") <= 6


def test_genocide_spares_what_is_not_genocidable():
    arena = victim()
    arena.spawn("balrog", 5, still=True)
    read_genocide(arena, "balrog")
    assert kinds(arena.world.floor) == ["nethack:balrog"]


def test_genocide_holds_on_other_floors_and_after_a_save(tmp_path):
    arena = victim()
    arena.spawn("newt", 5, still=True)
    go_to_floor(arena.world, 2, by_stairs=True)
    read_genocide(arena, "newt")
    arena.game.save(tmp_path / "game")
    world = Game.load(arena.content, tmp_path / "game").world
    assert not kinds(world.state.floors[1])
    assert arrivals.spawn(world, world.content.monsters["nethack:newt"], 0, Stream(1)) is None
    assert all(arrivals.choose_kind(world, world.stream).name != "newt" for _ in range(200))


@pytest.mark.parametrize(("name", "flees"), [("jackal", True), ("kobold zombie", False)])
def test_the_badly_hurt_flee_if_they_have_a_mind_to(name, flees):
    arena = victim()
    monster = arena.spawn(name, hp=100)
    monster.hp = 10
    arena.wait(3)
    assert (distance(monster.cell, arena.hero.cell) > 1) == flees


@pytest.mark.parametrize(("name", "hero_level", "percent"), [("lich", 11, 30), ("lich", 41, 23)])
def test_magic_resistance_is_moved_by_both_levels(name, hero_level, percent):
    arena = victim(level=hero_level)
    context = Context(arena.world, arena.hero, arena.spawn(name, still=True))
    assert (
        arena.content.rulebook.combat.save_chance.value(Overlay(context, {"needs": 0})) == percent
    )
