"""Every command that can be given much to do, and the library's calls on small and large inputs."""

import os
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from growth import write_database
from timing import best, manyfolk, python, report

RULE = '[rulebook.combat]\nsoak = "max(0, amount - rand(soak + 2))"\n'
# In this order, since some read what others wrote.
COMMANDS = {
    "list": "monsters --json",
    "sheet": "demonspawn mage --level 50 --explain",
    "roll": "300d100 --odds",
    "damage": "chaos --breath-hp 9000 --species ghoul --class priest --level 50",
    "odds": "troll monk serpent-of-chaos --level 50",
    "sweep": "--species all --class rogue --monster ogre,titanothere,red-dragon --level 20 --exact",
    "bot": "--species naga --class mage --level 30 --depth 12 --steps 2000 --record games",
    "replay": "games/crawl.naga-zangband.mage-1.replay",
    "pack diff": "rule --level 10",
    "dc show": "baseclass.txt fighter999",
    "dc format": "baseclass.txt",
    "dc import": "baseclass.txt imported",
}


def commands():
    print('A whole command on a large input, over `python -c "import textual.app"`')
    floor = python("-c", "import textual.app", runs=7).seconds
    write_database(Path("baseclass.txt"), 1000)
    Path("rule").mkdir()
    Path("rule/pack.toml").write_text('id = "rule"\nformat = 1\n')
    Path("rule/rule.toml").write_text(RULE)
    for name, arguments in COMMANDS.items():
        seconds, megabytes = manyfolk(*name.split(), *arguments.split(), runs=1)
        report(name, seconds / floor, note=f"{seconds:.2f} s, {megabytes:.0f} MB")


def library():
    """Imported only now, since a child's peak memory would count its parent's."""
    from duels import DUELS, by_numpy, peer_odds

    from manyfolk import Build, Game, load, odds, sheet
    from manyfolk.game.travel import go_to_floor

    print("A call of the library, over the smallest duel in bare numpy")
    content, seeds, unit = load(), count(), best(partial(peer_odds, by_numpy, *DUELS[0][:2]))
    for level, floors, foe in ((1, 1, "jackal"), (50, 30, "comet wyrm")):
        hero = Build("kenku", "ranger", level)
        game = Game.start(content, hero, 1, depth=1)
        for depth in range(2, floors + 1):
            go_to_floor(game.world, depth, by_stairs=True)
        # A new seed makes a new hero, of whom nothing is remembered.
        calls = {
            "sheet": lambda hero=hero: sheet(content, hero, next(seeds)),
            "odds": lambda hero=hero, foe=foe: odds(content, hero, foe, seed=next(seeds)),
            "start": lambda hero=hero, at=floors: Game.start(content, hero, next(seeds), depth=at),
            "copy": game.copy,
            "save": partial(game.save, "game.save"),
            "load": partial(Game.load, content, "game.save"),
        }
        for name, call in calls.items():
            seconds = best(call)
            what = f"{name}: level {level}, floor {floors}"
            report(what, seconds / unit, note=f"{1e3 * seconds:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        commands()
        library()
