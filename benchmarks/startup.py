"""Every command on a small input, beside the import of the library that draws the screens."""

import compileall
import os
import tempfile
from importlib.util import find_spec
from pathlib import Path

from timing import manyfolk, python, report

DESIGN = Path(__file__).resolve().parent.parent / "tests/dungeoncraft/keep"
TARGETS = {"show": 2, "odds": 2.5}
# In this order, since some read what others wrote. Those that make a folder are run only once.
COMMANDS = {
    "--help": [],
    "list": ["monsters"],
    "show": ["minotaur"],
    "sheet": ["minotaur", "warrior"],
    "roll": ["3d6", "--odds"],
    "damage": ["fire", "--amount", 100],
    "odds": ["minotaur", "warrior", "jackal"],
    "sweep": ["--species", "minotaur", "--class", "warrior", "--monster", "jackal"],
    "bot": ["--species", "minotaur", "--class", "warrior", "--steps", 10, "--record", "games"],
    "replay": ["games/crawl.minotaur-zangband.warrior-1.replay"],
    "play": ["--plain", "--species", "minotaur", "--class", "warrior", "--depth", 1],
    "scores": [],
    "pack new": ["mod"],
    "pack schema": [],
    "pack reference": [],
    "pack diff": ["mod", "--monster", "jackal", "--level", 1],
    "check": ["mod"],
    "dc show": [DESIGN / "baseclass.txt", "fighter"],
    "dc format": [DESIGN / "baseclass.txt"],
    "dc import": [DESIGN, "imported"],
    "codex": ["site"],
}
ONCE = ("pack new", "dc import", "codex")

if __name__ == "__main__":
    print('A whole command, over `python -c "import textual.app"`')
    compileall.compile_dir(Path(find_spec("manyfolk").origin).parent, quiet=1)
    floor = python("-c", "import textual.app", runs=7).seconds
    print(f"  The import takes {floor:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["MANYFOLK_HOME"] = folder
        for name, arguments in COMMANDS.items():
            runs = 1 if name in ONCE else 5 if name in TARGETS else 2
            seconds, megabytes = manyfolk(*name.split(), *arguments, runs=runs)
            note = f"{seconds:.2f} s, {megabytes:.0f} MB"
            report(name, seconds / floor, most=TARGETS.get(name, 0), note=note)
