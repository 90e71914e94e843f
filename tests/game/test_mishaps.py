"""Things that go wrong in the middle of other things."""

import pytest
from arena import Arena, only
from packs import write_pack

import manyfolk
from manyfolk import commands, events
from manyfolk.game import changes, progress
from manyfolk.game.grid import DIRECTIONS, Direction, distance

MOD = """
[spells.hop]
casting = "free"
effects = [{ do = "teleport", range = 4 }]

[spells.step]
casting = "free"
effects = [{ do = "teleport", to = "aim", range = 9 }]

[spells.ennoble]
casting = "free"
effects = [{ do = "transform", on = "in_sight", into = "baron" }]

[castings.free]

[statuses.doomed.traits.doom]
triggers = [{ on = "level_gained", effects = [{ do = "kill" }] }]

[monsters.baron]
extends = "newt"
flags = ["unique"]

[monsters.bee]
extends = "newt"
attacks = [{ method = "sting", damage = "50" }]
traits.spent.triggers = [{ on = "killed", effects = [{ do = "kill", on = "source" }] }]

[monsters.sparkler]
extends = "newt"
[[monsters.sparkler.traits.sparks.triggers]]
on = "turn"
effects = [{ do = "project", shape = "burst", radius = 1, accuracy = -100 }]

[rulebook.monsters]
grows = 1

[rulebook.items]
pack_size = 60
"""


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return manyfolk.load(write_pack(tmp_path_factory.mktemp("packs"), MOD))


def test_the_levels_that_the_last_kill_brings_cannot_undo_the_win(content):
    arena = Arena(content=content)
    arena.afflict("my-mod:doomed")
    arena.spawn("serpent of chaos", hp=1, still=True)
    while not arena.game.outcome:
        arena.attack()
    assert arena.game.outcome == "won"


@pytest.mark.parametrize("spell", ["my-mod:hop", "my-mod:step"])
def test_no_teleport_ends_in_a_pocket_that_a_quake_has_left(content, spell):
    arena = Arena(content=content)
    for direction in DIRECTIONS:
        arena.build("rock wall", 3 + direction.dx, direction.dy)
    arena.teach(spell)
    for _ in range(150):
        changes.put(arena.world, arena.hero, arena.cell(0))
        arena.cast(spell, aim=arena.cell(3))
        assert arena.hero.cell != arena.cell(3)


def test_a_monster_that_dies_of_its_own_kill_stays_dead(content):
    arena = Arena(content=content)
    bee, pet = arena.spawn("my-mod:bee", 5), arena.spawn("newt", 6, still=True)
    pet.ally = True
    while pet.hp > 0:
        arena.wait()
    assert bee.hp == 0 and not arena.view.monsters()


def test_a_miss_between_two_unseen_monsters_is_not_told(content):
    arena = Arena(content=content)
    arena.spawn("my-mod:sparkler", 25, still=True)
    arena.spawn("newt", 26, still=True)
    assert not only(events.Missed, arena.wait(10))


def test_nothing_turns_into_a_second_of_a_unique(content):
    arena = Arena(content=content)
    for east in (2, 3):
        arena.spawn("newt", east, still=True)
    arena.teach("my-mod:ennoble")
    arena.cast("my-mod:ennoble")
    assert [each.who.kind for each in arena.view.monsters()] == ["my-mod:baron", "nethack:newt"]


def test_a_pack_is_full_when_its_letters_run_out(content):
    arena = Arena(content=content)
    for _ in range(52):
        arena.give("dagger")
    arena.lay("dagger")
    assert arena.refusal(commands.PickUp()) == "Your pack is full."


def test_a_stack_stays_known_and_unwanted_when_dropped_on_its_like():
    arena = Arena()
    arena.lay("arrow", known=False, plus=2, count=3)
    arena.do(commands.Drop(arena.give("arrow", plus=2, count=4).letter))
    assert [(each.count, each.plus) for each in arena.view.items_at(arena.hero.cell)] == [(7, 2)]
    arena.do(commands.SetPickup(("arrow",)))
    for direction in (Direction.EAST, Direction.WEST):
        arena.do(commands.Move(direction))
    assert not arena.view.pack()


def test_a_confused_step_is_never_refused():
    """It has drawn on chance by then, and a refused command is left out of the replay."""
    arena = Arena()
    for east in (-1, 0, 1):
        for south in (-1, 0, 1):
            if east or south:
                arena.build("rock wall", east, south)
    arena.afflict("confusion")
    assert [arena.refusal(commands.Move(Direction.EAST)) for _ in range(30)] == [None] * 30


def test_an_unseen_attacker_can_be_fought_but_not_named():
    arena = Arena(level=20)
    arena.toughen()
    foe = arena.spawn("stalker", hp=5000)
    assert not arena.view.monsters()
    arena.wait()
    foe.ready = 10**15
    assert [(each.cell, each.who.kind) for each in arena.view.threats()] == [(foe.cell, None)]
    assert arena.refusal(commands.Explore()) == "Not with an unseen foe beside you."
    for _ in range(10):
        arena.do(commands.Fight())
    assert foe.hp < 5000
    changes.put(arena.world, foe, arena.cell(5))
    assert not arena.view.monsters()


@pytest.mark.parametrize(("species", "stays"), [("human", False), ("spectre", True)])
def test_only_a_hero_with_no_way_out_of_a_pocket_is_freed(species, stays):
    arena = Arena(species)
    for direction in DIRECTIONS:
        arena.build("rock wall", 5 + direction.dx, direction.dy)
    changes.put(arena.world, arena.hero, arena.cell(5))
    arena.wait(10)
    assert (arena.hero.cell == arena.cell(5)) == stays


def test_the_goal_cannot_be_wiped_out_or_changed(tmp_path):
    mod = MOD + '[rulebook.world]\ngoal = "newt"'
    arena = Arena(content=manyfolk.load(write_pack(tmp_path, mod)))
    newt = arena.spawn("newt", 3, still=True)
    scroll = arena.give("scroll of genocide")
    arena.do(commands.Use(scroll.letter, monster="newt"))
    arena.do(commands.Use(arena.give("scroll of genocide", blessing=1).letter, monster="gecko"))
    arena.teach("my-mod:ennoble")
    arena.cast("my-mod:ennoble")
    assert "nethack:gecko" in arena.view.state.wiped_out
    assert (newt.monster, newt.hp > 0) == ("nethack:newt", True)


@pytest.mark.parametrize(("name", "aimed"), [("staff of curing", False), ("wand of healing", True)])
def test_an_unknown_device_asks_for_an_aim_only_if_its_like_can_be_aimed(name, aimed):
    arena = Arena()
    assert arena.view.needs(commands.Use(arena.give(name, known=False).letter)).aim == aimed


def test_a_trial_says_why_it_cannot_bring_a_monster(content):
    with pytest.raises(manyfolk.ManyfolkError, match="the only one is here already"):
        manyfolk.Game.start(content, manyfolk.Build("troll", "warrior"), 1, spawn=("baron",) * 2)


def test_drowning_ends_with_the_grip_though_something_else_engulfs_the_hero():
    arena = Arena(level=30)
    vortex = arena.spawn("dust vortex", still=True)
    arena.afflict("engulfed")
    arena.hero.held_by, arena.hero.hold = vortex.id, "core:engulfed"
    arena.afflict("drowning", 20)
    arena.wait(1)
    assert not arena.has("drowning")


def test_a_foe_that_cannot_be_reached_lets_a_journey_go_on_step_by_step():
    arena = Arena(level=30)
    for south in range(-17, 17):
        arena.build("deep water", 2, south)
    arena.spawn("red dragon", 4, still=True)
    assert arena.view.threats()
    arena.do(commands.Travel(arena.cell(-5)))
    assert distance(arena.hero.cell, arena.cell(0)) == 1


def test_a_vampire_makes_a_meal_of_bottled_blood():
    arena = Arena("crawl:vampire")
    arena.give("potion of blood")
    before = arena.hero.satiation
    arena.do(commands.Eat())
    assert arena.hero.satiation - before == pytest.approx(1000, abs=10)


def test_a_rest_waits_out_a_little_poison():
    arena = Arena(level=20)
    arena.afflict("poisoned", 8)
    arena.do(commands.Rest())
    assert not arena.has("poisoned")


def test_the_same_kill_scores_alike_whatever_the_class_table():
    scores = []
    for cls in ("warrior", "fighter"):
        arena = Arena("crawl:human", cls)
        progress.award(arena.world, 5000)
        scores.append(arena.view.score)
    assert scores[0] == pytest.approx(scores[1], abs=5)
