from collections import Counter

import pytest

import manyfolk
from manyfolk import Build, Game
from manyfolk.dice import Stream
from manyfolk.game.grid import CELLS, STEPS
from manyfolk.game.maps import make_floor


def reachable(content, floor, start):
    """By a hero who cannot swim, fly or dig, and who finds no secret door."""
    kinds = [content.terrain.get(each) for each in floor.palette]
    open_to_all = [
        kind is not None
        and (bool(kind.opens_to and not kind.disguise) if kind.solid else not kind.passable)
        for kind in kinds
    ]
    seen, queue = {start}, [start]
    for cell in queue:
        for there in (cell + step for step in STEPS):
            if there not in seen and open_to_all[floor.tiles[there]]:
                seen.add(there)
                queue.append(there)
    return seen


@pytest.mark.parametrize("batch", range(4))
def test_the_stairs_can_be_reached_on_a_thousand_floors(batch):
    content, plans, terrain = manyfolk.load(), Counter(), set()
    for seed in range(250 * batch, 250 * (batch + 1)):
        depth = 1 + seed % 29
        floor = make_floor(content, depth, Stream(seed, "floor"))
        assert content.terrain[floor.terrain_id(floor.up)].stairs == "up"
        assert content.terrain[floor.terrain_id(floor.down)].stairs == "down"
        assert floor.down in reachable(content, floor, floor.up), (seed, floor.plan)
        plans[floor.plan] += 1
        terrain.update(floor.palette)
    assert len(plans) >= 6
    assert {"core:deep-water", "core:lava", "core:secret-door", "core:fountain"} <= terrain


@pytest.mark.parametrize("seed", range(10))
def test_every_shop_of_the_town_can_be_walked_into(seed):
    content = manyfolk.load()
    floor = make_floor(content, 0, Stream(seed))
    kinds = [
        content.terrain[floor.terrain_id(cell)] for cell in reachable(content, floor, floor.down)
    ]
    assert {kind.shop for kind in kinds} - {None} == set(content.shops)


def test_the_last_floor_has_the_goal_and_no_way_down():
    content = manyfolk.load()
    for seed in range(8):
        world = Game.start(content, Build("minotaur", "warrior"), seed, depth=30).world
        assert content.rulebook.world.goal in [each.monster for each in world.floor.monsters]
        assert all(world.site.terrain(cell).stairs != "down" for cell in range(CELLS))


def test_a_seed_means_the_same_maps_for_every_hero():
    content = manyfolk.load()
    one, other, third = (
        Game.start(content, build, seed, depth=9).world.floor.tiles
        for build, seed in [
            (Build("troll", "monk"), 5),
            (Build("sprite", "mage", 20), 5),
            (Build("troll", "monk"), 6),
        ]
    )
    assert one == other != third
