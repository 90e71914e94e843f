"""Exact odds beside fights in the real game, on random match-ups.

The tests take a few. For many, run `python tests/lab/agreement.py 200`.
"""

import sys
from collections import Counter
from math import sqrt
from statistics import fmean

import manyfolk
from manyfolk import Build, ManyfolkError
from manyfolk.content.effects import Project
from manyfolk.dice import Stream
from manyfolk.lab.odds import finished, work_out
from manyfolk.lab.odds.duel import typical_duel
from manyfolk.lab.sweeps import exact_odds
from manyfolk.rules.birth import make_hero

WAYS = ("melee", "launcher", "melee", "spell")
BATCHES = 40


def random_duel(content, seed):
    """One that has exact odds and could go either way, since a walkover proves little."""
    stream, way = Stream(seed, "agreement"), WAYS[seed % len(WAYS)]
    species, classes = sorted(content.species), sorted(content.classes)
    while True:
        level = stream.between(1, stream.choice((5, 15, 30)))
        build = Build(stream.choice(species), stream.choice(classes), level)
        monsters = sorted(
            m.id for m in content.monsters.values() if level < 2 * m.level < 4 * level + 6
        )
        try:
            ways = _attack_spells(content, build) if way == "spell" else [way]
            for _ in range(20 if ways else 0):
                foe, apart = (
                    stream.choice(monsters),
                    stream.between(2, 8) if seed % 5 == 4 else None,
                )
                duel = typical_duel(content, build, foe, stream.choice(ways), apart)
                odds = exact_odds(duel)
                if odds and 0.05 < odds.win < 0.95 and odds.turns < 12:
                    return duel, odds
        except ManyfolkError:  # no such pair, or nothing to fire
            continue


def _attack_spells(content, build):
    known = make_hero(content, build, Stream(0, "birth")).spells
    return [s for s in known if any(isinstance(e, Project) for e in content.spells[s].effects)]


def errors(duel, exact, fights=400):
    """By how many standard errors a sample is off, in the chance to win, turns and hit points."""
    batches = [finished(work_out(duel, fights // BATCHES, seed)) for seed in range(BATCHES)]
    win = fmean(each.win for each in batches)
    return {
        "win": (win - exact.win) / sqrt(exact.win * (1 - exact.win) / fights),
        "turns": _off([(each.turns, each.win + each.lose) for each in batches], exact.turns),
        "hp_lost": _off([(each.hp_lost, each.win) for each in batches], exact.hp_lost),
    }


def _off(weighted, expected):
    """The error of a weighted mean, judged by the spread between the batches."""
    total = sum(weight for _, weight in weighted)
    mean = sum(value * weight for value, weight in weighted) / total
    error = sqrt(sum(((value - mean) * weight) ** 2 for value, weight in weighted)) / total
    return (mean - expected) / max(error, 0.01)


if __name__ == "__main__":
    content, beyond = manyfolk.load(), Counter()
    for seed in range(*map(int, sys.argv[1:])):
        duel, exact = random_duel(content, seed)
        off, hero = errors(duel, exact), duel.hero
        beyond.update(name for name, each in off.items() if abs(each) > 4)
        way = duel.power.id if duel.power else WAYS[seed % len(WAYS)]
        figures = (f"{name} {each:+.1f}" for name, each in off.items())
        print(
            seed,
            hero.species,
            hero.cls,
            hero.level,
            way,
            duel.foe.monster,
            duel.apart,
            *figures,
            flush=True,
        )
    print("Beyond four standard errors:", dict(beyond) or "none")
