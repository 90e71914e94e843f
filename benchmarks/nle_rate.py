"""Print NLE's rate of random compass moves, restarts included. It needs nothing of Manyfolk."""

import sys
from random import Random

from timing import best

# isort: split
import gymnasium
from nle.nethack import CompassDirection

steps, random = int(sys.argv[1]), Random(0)
game = gymnasium.make("NetHackScore-v0", actions=tuple(CompassDirection))


def run():
    game.reset()
    for action in random.choices(range(len(CompassDirection)), k=steps):
        if any(game.step(action)[2:4]):
            game.reset()


print(steps / best(run, runs=5))
game.close()
