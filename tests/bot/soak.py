"""The bot plays 3,000 commands with every legal pair of species and class, at varied depths.

It takes over an hour of CPU time, so it is no test: run `python tests/bot/soak.py [FROM TO]`.
"""

import sys
from collections import Counter
from itertools import count, product

import manyfolk
from manyfolk import Build
from manyfolk.lab.bot import Trip, play
from manyfolk.lab.jobs import Runner
from manyfolk.rules.birth import admits

STEPS = 3000


def soak(content, job):
    """When a hero dies or wins, another of the pair starts on another floor."""
    (number, (species, cls)), ends, left = job, [], STEPS
    for life in count():
        depth = (number + 11 * life) % (content.rulebook.world.depth + 1)
        seed, build = 1000 * number + life, Build(species, cls, max(1, depth * 8 // 5))
        try:
            report, _ = play(content, Trip(build, seed, depth, left))
            outcome, left = report.outcome, left - max(1, report.steps)
        except Exception as error:
            outcome, left = f"crashed with {error!r}", 0
        ends.append(outcome)
        if outcome not in ("won", "died", "limit"):
            options = f"--level {build.level} --depth {depth} --seed {seed}"
            print(f"{outcome}: manyfolk bot --species {species} --class {cls} {options}")
        if left <= 0:
            break
    print(number, species, cls, *ends, flush=True)
    return ends


if __name__ == "__main__":
    content = manyfolk.load()
    every = product(content.species.values(), content.classes.values())
    pairs = sorted((species.id, cls.id) for species, cls in every if admits(species, cls))
    jobs = list(enumerate(pairs))[slice(*map(int, sys.argv[1:] or [len(pairs)]))]
    results, _ = Runner().run(soak, content, jobs)
    ends = Counter(outcome for outcomes in results for outcome in outcomes)
    print(f"{len(results)} pairs played {STEPS:,} commands each:", dict(ends))
    sys.exit(not ends.keys() <= {"won", "died", "limit"})
