import pytest
from arena import Arena, only

import manyfolk
from manyfolk import Build, Game, commands, events
from manyfolk.game.grid import CELLS, Direction, distance
from manyfolk.rules.clock import TURN

EAST, WEST = commands.Move(Direction.EAST), commands.Move(Direction.WEST)


def new_game(seed=1, depth=0, species="minotaur", level=1):
    return Game.start(manyfolk.load(), Build(species, "warrior", level), seed, depth=depth)


def emptied(game):
    for monster in game.world.floor.monsters:
        del game.world.site.occupants[monster.cell]
    game.world.floor.monsters.clear()
    game.world.state.next_wanderer = 10**9
    return game


def test_a_refused_command_costs_no_time_and_says_why():
    arena = Arena()
    arena.build("rock wall", 1)
    assert "rock wall" in arena.refusal(EAST)
    assert (arena.view.turn, arena.game.log) == (0, [])


@pytest.mark.parametrize(("name", "blows"), [("giant ant", 18), ("jackal", 12), ("newt", 6)])
def test_a_monster_acts_in_proportion_to_its_speed(name, blows):
    arena = Arena()
    arena.toughen()
    arena.spawn(name)
    happened = arena.wait(12)
    assert len(only(events.Struck | events.Missed, happened)) == blows


def test_a_point_of_speed_is_a_tenth_faster():
    arena = Arena("zangband:sprite", level=10)
    arena.wait(11)
    assert arena.hero.ready == pytest.approx(10 * TURN, abs=11)


def test_a_door_opens_blocks_sight_and_closes():
    arena = Arena()
    for south in range(-9, 10):
        arena.build("rock wall" if south else "closed door", 1, south)
    jackal = arena.spawn("jackal", 3)
    arena.wait(5)
    assert arena.view.monsters() == [] and arena.terrain(1).solid
    jackal.ready = 10**15
    arena.do(EAST)
    assert arena.hero.cell == arena.cell(0) and arena.cell(2) in arena.view.visible
    arena.do(commands.Close())
    assert arena.cell(2) not in arena.view.visible


def test_a_hunter_comes_round_a_wall():
    arena = Arena()
    arena.toughen()
    jackal = arena.spawn("jackal", 5)
    arena.wait()
    for south in range(-4, 5):
        arena.build("rock wall", 2, south)
    arena.wait(12)
    assert distance(jackal.cell, arena.hero.cell) == 1


def test_a_sleeper_can_be_stabbed_and_then_wakes():
    arena = Arena("spriggan", level=10)
    arena.toughen()
    ogre = arena.spawn("ogre", hp=5000)
    for _ in range(3):
        ogre.asleep = True
        arena.attack()
        assert not ogre.asleep
    assert any(blow.stab for blow in only(events.Struck, arena.events))


def test_a_badly_hurt_monster_flees_and_a_cornered_one_fights():
    arena = Arena()
    arena.toughen()
    jackal = arena.spawn("jackal", hp=100)
    jackal.hp = 2
    arena.wait(3)
    assert distance(jackal.cell, arena.hero.cell) == 4
    cornered = arena.spawn("jackal", hp=100)
    cornered.hp = 2
    for east, south in [(2, -1), (2, 0), (2, 1)]:
        arena.build("rock wall", east, south)
    assert only(events.Struck | events.Missed, arena.wait())


def test_kills_bring_levels_and_every_third_an_attribute():
    arena = Arena()
    arena.toughen()
    while arena.hero.level < 3:
        foe = arena.spawn("giant ant", hp=1, still=True)
        while foe.hp > 0:
            arena.attack()
    assert [e.level for e in only(events.LevelChanged, arena.events)] == [2, 3]
    assert {e.experience for e in only(events.Died, arena.events)} == {20}
    before = arena.hero.sheet["con"]
    arena.do(commands.Raise("con"))
    assert arena.hero.sheet["con"] == before + 1
    assert arena.refusal(commands.Raise("con"))


def test_death_ends_the_game_and_names_the_killer():
    arena = Arena()
    arena.spawn("minotaur")
    arena.wait(20)
    assert (arena.game.outcome, arena.view.state.cause) == ("died", "minotaur")
    assert arena.refusal(commands.Wait()) == "The game is over."


def test_killing_the_serpent_wins():
    arena = Arena(level=50)
    arena.toughen()
    serpent = arena.spawn("Serpent of Chaos", hp=1, still=True)
    while serpent.hp > 0:
        arena.attack()
    assert arena.game.outcome == "won"


def test_a_hidden_trap_looks_like_floor_until_it_is_found():
    arena = Arena()
    arena.build("dart trap", 2)
    assert arena.view.terrain(arena.cell(2)).name == "floor"
    arena.wait(100)
    assert arena.view.terrain(arena.cell(2)).name == "dart trap"


def test_a_secret_door_is_a_wall_until_it_is_found():
    arena = Arena()
    arena.build("secret door", 1)
    assert "wall" in arena.refusal(EAST)
    arena.wait(100)
    arena.do(EAST)
    assert arena.terrain(1).name == "open door"


def test_a_teleport_trap_moves_the_hero():
    arena = Arena()
    arena.build("teleport trap", 1)
    for _ in range(30):
        if arena.hero.cell not in (arena.cell(0), arena.cell(1)):
            return
        arena.do(EAST if arena.hero.cell == arena.cell(0) else WEST)
    raise AssertionError("the trap never went off")


@pytest.mark.parametrize("terrain", ["deep water", "lava"])
def test_only_a_flier_crosses(terrain):
    arena = Arena()
    arena.build(terrain, 1)
    assert arena.refusal(EAST)
    arena.afflict("flight", 3)
    arena.do(EAST)
    assert arena.hero.hp == arena.hero.max_hp
    assert only(events.Hurt, arena.wait(4))


def test_wading_is_slow():
    arena = Arena()
    arena.build("shallow water", 1)
    arena.do(EAST)
    assert 1.3 * TURN <= arena.hero.ready <= 2 * TURN


def test_a_fountain_runs_dry():
    arena = Arena()
    arena.toughen()
    arena.build("fountain")
    for _ in range(60):
        arena.attempt(commands.Use())
    assert arena.terrain().name == "dry fountain"


def test_a_dark_floor_shows_only_what_the_light_reaches():
    arena = Arena()
    arena.world.floor.lit[:] = bytes(CELLS)
    arena.world.site.views.clear()
    arena.wait()
    assert (
        max(distance(arena.hero.cell, c) for c in arena.view.visible) == arena.hero.sheet["light"]
    )


def explore_fully(game):
    for _ in range(300):
        if only(events.Refused, game.perform(commands.Explore())):
            return
    raise AssertionError("exploring never ended")


def test_exploring_finds_the_stairs_and_floors_persist():
    game = emptied(new_game(depth=1, level=20))
    explore_fully(game)
    known, items = game.view.memory[0], game.view.piles()
    while game.view.depth == 1:
        assert not only(events.Refused, game.perform(commands.Stairs()))
    game.perform(commands.Stairs(down=False))
    assert (game.view.depth, game.view.memory[0], game.view.piles()) == (1, known, items)


def test_exploring_and_resting_stop_for_a_foe():
    arena = Arena(level=5)
    arena.hero.hp = 1
    jackal = arena.spawn("jackal", 13)
    jackal.spotted, jackal.hunts_until = False, 100
    happened = arena.do(commands.Rest())
    assert "You see a jackal" in arena.said(happened) and arena.hero.hp < arena.hero.max_hp
    assert "jackal" in arena.refusal(commands.Explore())


def test_resting_heals_and_travel_arrives():
    arena = Arena(level=5)
    arena.hero.hp = 1
    arena.do(commands.Rest())
    arena.do(commands.Travel(arena.cell(5, -3)))
    assert (arena.hero.hp, arena.hero.cell) == (arena.hero.max_hp, arena.cell(5, -3))


def test_the_town_has_day_and_night():
    game = new_game(species="mummy")
    by_day = len(game.view.visible)
    happened = [event for _ in range(5010) for event in game.perform(commands.Wait())]
    assert only(events.Daybreak, happened) == [events.Daybreak(day=False)]
    assert len(game.view.visible) < by_day / 2


def test_a_labyrinth_is_forgotten():
    games = (new_game(seed, depth=10, level=30, species="mummy") for seed in range(200))
    game = emptied(next(each for each in games if each.view.plan == "core:labyrinth"))
    game.world.floor.known[:] = game.world.floor.tiles
    for _ in range(41):
        game.perform(commands.Wait())
    forgotten = [cell for cell in range(CELLS) if game.view.terrain(cell) is None]
    assert forgotten and min(distance(game.view.hero.cell, cell) for cell in forgotten) > 5
    for _ in range(60):  # but not for ever, so exploring it comes to an end
        game.perform(commands.Explore())
    assert game.perform(commands.Explore()) == [
        events.Refused("There is nothing left to explore here.")
    ]
