"""How time and memory grow when the input grows tenfold.

This process imports nothing of Manyfolk, since a child's peak memory would count its parent's.
"""

import re
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from startup import DESIGN
from timing import manyfolk, python, report

MOST_MEGABYTES = 200


def write_pack(folder, times):
    """Copies of bundled records, enough to make the content so many times its size."""
    from manyfolk import load

    content, folder = load(), Path(folder)
    kinds = ("monsters", "species", "classes", "spells", "powers", "mutations")
    models = cycle((kind, each.id) for kind, each in content.records() if kind in kinds)
    copies = islice(models, (int(times) - 1) * len([*content.records()]))
    records = (
        f'[{kind}.copy-{at}]\nextends = "{model}"\nname = "copy {at}"\n'
        for at, (kind, model) in enumerate(copies)
    )
    folder.mkdir(exist_ok=True)
    requires = [pack.id for pack in content.packs]
    (folder / "pack.toml").write_text(f'id = "copies"\nformat = 1\nrequires = {requires}\n')
    (folder / "copies.toml").write_text("".join(records))


def long_game(turns):
    """A hero who is kept fed and whole wanders at random over five floors."""
    from manyfolk import Build, Game, commands, load
    from manyfolk.dice import Stream
    from manyfolk.game.changes import end_status
    from manyfolk.game.grid import DIRECTIONS
    from manyfolk.game.travel import go_to_floor

    game, stream = Game.start(load(), Build("human", "warrior", 30), 1, depth=1), Stream(0)
    moves, world, hero = [*map(commands.Move, DIRECTIONS)], game.world, game.world.hero
    hero.hp_gains[0] += 10_000
    began, fed = world.turn, hero.satiation
    while (turn := world.turn - began) < int(turns):
        assert not game.outcome, f"the game ended on turn {turn}: {world.state.cause}"
        if world.depth != (depth := 1 + turn // 2000 % 5):
            go_to_floor(world, depth, by_stairs=True)
        game.perform(stream.choice(moves))
        hero.hp, hero.satiation = hero.max_hp, fed
        for status in list(hero.statuses):
            end_status(world, hero, world.content.statuses[status])


def content_cost(folder, times):
    python(__file__, "write_pack", folder / "pack", times, runs=1)
    return manyfolk("show", "minotaur", "--pack", folder / "pack", runs=2)


def write_database(path, count):
    text = (DESIGN / "baseclass.txt").read_text()
    record = re.search(r"\\\(BEGIN\).*?\\\(END\)\n", text, re.DOTALL)[0]
    path.write_text("".join(record.replace("fighter", f"fighter{at}") for at in range(count)))


def database_cost(folder, count):
    write_database(path := folder / "baseclass.txt", count)
    return manyfolk("check", path, runs=2)


def compare(what, small, large):
    note = f"{small.seconds:.2f} s to {large.seconds:.2f} s"
    report(f"{what}: time", large.seconds / small.seconds, most=10, note=note)
    note = f"{small.megabytes:.0f} MB to {large.megabytes:.0f} MB"
    report(f"{what}: memory", large.megabytes / small.megabytes, most=10, note=note)


def main():
    print("The cost of a whole process, over its cost on a tenth of the input")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        compare("ten times the content", content_cost(folder, 1), content_cost(folder, 10))
        compare("1,000 baseclasses", database_cost(folder, 100), database_cost(folder, 1000))
    short, long = (python(__file__, "long_game", turns, runs=1) for turns in (10_000, 100_000))
    compare("100,000 turns", short, long)
    report("100,000 turns: megabytes", long.megabytes, most=MOST_MEGABYTES)


if __name__ == "__main__":
    step, *arguments = sys.argv[1:] or ["main"]
    {"main": main, "write_pack": write_pack, "long_game": long_game}[step](*arguments)
