"""Random compass moves a second, beside the NetHack Learning Environment's."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

from timing import best, report

from manyfolk import Build, Game, commands, load
from manyfolk.dice import Stream
from manyfolk.game.arrivals import spawn_group
from manyfolk.game.grid import DIRECTIONS
from manyfolk.game.wounds import wake
from manyfolk.lab.bot import Trip
from manyfolk.lab.jobs import Runner
from manyfolk.lab.trials import play_all

STEPS = 20_000
CROWD, DEEP, STAY = 60, 25, 250


def as_stocked(depth, level):
    """What `bot --policy random --depth N` does, restarts included, with new seeds each run."""
    seeds = iter(range(0, 10**6, 1000))

    def run():
        trip = Trip(Build("human", "warrior", level), next(seeds), depth, STEPS, "random")
        play_all(load(), [trip], Runner(1))

    return STEPS / best(run, runs=5)


def crowded_floor(seed):
    """Every monster starts awake, and the hero is healed after each step. Set-up is not timed."""
    moves, stream, steps, seconds = [*map(commands.Move, DIRECTIONS)], Stream(seed), 0, 0.0
    while steps < STEPS // 2:
        game = Game.start(load(), Build("human", "warrior", 40), seed * STEPS + steps, depth=DEEP)
        world = game.world
        for _ in range(CROWD):
            if len(world.floor.monsters) < CROWD:
                spawn_group(world, stream, lambda cell: True)
        for monster in world.floor.monsters:
            wake(world, monster)
        began, until = process_time(), steps + STAY
        while steps < until and not game.outcome and world.depth == DEEP:
            game.perform(stream.choice(moves))
            world.hero.hp, steps = world.hero.max_hp, steps + 1
        seconds += process_time() - began
    return steps / seconds


def peer():
    """NLE may live in another environment, whose interpreter `NLE_PYTHON` names."""
    words = [os.environ.get("NLE_PYTHON", sys.executable), Path(__file__).with_name("nle_rate.py")]
    done = subprocess.run([*words, str(STEPS)], capture_output=True, text=True)
    if done.returncode:
        print(f"  NLE is skipped: {done.stderr.strip().splitlines()[-1]}")
        return None
    return float(done.stdout.split()[-1])


if __name__ == "__main__":
    print("Steps a second, over NLE's with gymnasium's defaults")
    theirs = peer()
    for what, rate, target in (
        ("floor 1", as_stocked(1, 1), 1),
        (f"floor {DEEP}, as it is stocked", as_stocked(DEEP, 40), 0.25),
        (f"floor {DEEP}, {CROWD} monsters awake", median(map(crowded_floor, range(3))), 0.25),
    ):
        if theirs:
            report(what, rate / theirs, least=target, note=f"{rate:,.0f}; NLE {theirs:,.0f}")
        else:
            print(f"  {what}: {rate:,.0f}")
