"""Short games, and the shape of the game's difficulty. docs/balance.md has the long runs."""

from statistics import mean

import pytest

import manyfolk
from manyfolk import Build, Game, commands
from manyfolk.dice import Stream
from manyfolk.lab.bot import Trip, play
from manyfolk.lab.bot.appraisal import damage_a_turn
from manyfolk.rules.birth import admits
from manyfolk.rules.spawning import make_monster, spawn_weights

CONTENT = manyfolk.load()
DEPTHS = (0, 2, 6, 11, 17, 23, 30)


def trips():
    for at, cls in enumerate(CONTENT.classes.values()):
        folk = [each.id for each in CONTENT.species.values() if admits(each, cls)]
        depth = DEPTHS[at % len(DEPTHS)]
        build = Build(folk[at * 7 % len(folk)], cls.id, level=max(1, depth * 3 // 2))
        yield pytest.param(Trip(build, at, depth, steps=60), id=f"{cls.id}-{depth}")


@pytest.mark.parametrize("trip", list(trips()))
def test_every_class_plays_and_time_passes(trip):
    report, _ = play(CONTENT, trip)
    assert report.outcome != "stuck"
    assert report.turns >= report.steps // 3


def test_a_game_is_replayed_from_its_seed():
    trip = Trip(Build("hill-orc", "mage"), seed=3, steps=200)
    (first, game), (second, again) = play(CONTENT, trip), play(CONTENT, trip)
    assert first == second
    assert game.log == again.log


def test_playing_well_beats_playing_at_random():
    build = Build("hill-orc", "warrior")
    played, _ = play(CONTENT, Trip(build, 1, steps=500))
    staggered, _ = play(CONTENT, Trip(build, 1, steps=500, policy="random"))
    assert played.deepest >= 4 > staggered.deepest
    assert played.deepest <= played.level <= 2.5 * played.deepest


def typical_fight(depth):
    """The turns that it takes and the share of health that it costs, over a floor's monsters."""
    level = depth * 8 // 5
    game = Game.start(CONTENT, Build("hill-orc", "warrior", level), 1, depth=depth)
    hero, stream, weights = (
        game.view.hero,
        Stream(depth),
        spawn_weights(CONTENT, depth, level, None),
    )
    kinds = [stream.weighted(list(weights), list(weights.values())) for _ in range(30)]
    foes = [make_monster(CONTENT, kind, stream, game.world, hero) for kind in kinds]
    turns = [foe.hp / damage_a_turn(CONTENT, hero, foe, 1) for foe in foes]
    harm = [damage_a_turn(CONTENT, foe, hero, 1) for foe in foes]
    return mean(turns), mean(a * b for a, b in zip(turns, harm, strict=True)) / hero.max_hp


@pytest.mark.parametrize("depth", [3, 10, 20, 28])
def test_a_typical_fight_takes_a_few_turns_and_costs_something(depth):
    turns, cost = typical_fight(depth)
    assert 0.5 < turns < 6
    assert 0.005 < cost < 0.3


def test_deep_fights_cost_more_than_shallow_ones():
    assert typical_fight(28)[1] > typical_fight(3)[1]


def test_a_foe_heals_while_the_hero_rests_upstairs():
    game = Game.start(CONTENT, Build("troll", "warrior", 30), 1, depth=1, spawn=("brown mold",))
    foe = next(each.creature for each in game.view.foes() if each.who.kind == "nethack:brown-mold")
    foe.hp, foe.max_hp = 1, 500
    for command in (commands.Stairs(down=False), *[commands.Wait()] * 60, commands.Stairs()):
        game.perform(command)
    assert game.view.depth == 1
    assert foe.hp > 400
