import json
from dataclasses import dataclass

import pytest

from manyfolk.cli import main
from manyfolk.content import load

# Its own records, so that the figures here do not move when the bundled packs are tuned.
RECORDS = """
[elements.soot]
divisor = 4
cap = 300
resistant = "1/2"
effects = [{ do = "status", status = "blindness", turns = "1d4", when = "not resisted" }]

[elements.smoke]
taken = 0
[powers.smother]
effects = [{ do = "project", shape = "bolt", type = "smoke", amount = 9 }]

[gifts.sootproof]
traits.it.resists = { soot = "resistant" }

[mutations.ashen]
levels = 2
weight = 0
traits.one = { when = "rank == 1", resists = { soot = "1/4" } }
traits.two = { when = "rank == 2", resists = { soot = "immune" } }

[monsters.flue-worm]
glyph = "w"
level = 4
speed = 3
alignment = -5
frequency = 7
hit_points = 80
attacks = [{ method = "breath", type = "soot" }, { method = "puff", damage = "2d6" }]
resists = { soot = "immune" }
conveys = ["sootproof"]

[attack_methods.puff]
verb = "puff[s] at"
delivery = "ranged"
rolls_to_hit = false
soaked = false

[species.sweep]
experience_percent = 120
aptitudes = { stealth = 70 }
draws = [{ when = "level % 4 == 0", attribute = ["str", "dex"] }]
variants = { pale = { name = "Pale Sweep" } }
variant_shown_at = 7
traits.born = { stats = { magic_resistance = "3 * level" }, resists = { soot = "resistant" } }
traits.grown = { when = "level >= 10", flags = ["flies"], stats = { ac = 2 } }
traits.hungry = { when = "hunger <= 3", label = "Peckish", stats = { regen_percent = 50 } }

[species.cinder]
traits.born.mutations = { ashen = "step(level, 5: 1)" }

[classes.climber.traits.a]
stats = { stealth = "2 * level", searching = "level + dex + 5 * kin.elf", ac = "level >= 7" }

[classes.idler]
experience_percent = 130

[items.brush]
glyph = "/"
frequency = 5
hands = 3
uses.twirl = { failure = "40 - magic_resistance", effects = [{ do = "heal", amount = 5 }] }

[stats.warmth]
[patrons.hearth.traits.a]
stats.warmth = "if(level == 13, 1, 30)"
triggers = [{ on = "level_gained", effects = [{ do = "table", table = "embers" }] }]
[tables.embers]
rows = [{ weight = 10 }, { weight = "warmth", effects = [{ do = "heal", amount = 5 }] }]

[monsters."nethack:jackal"]
speed = 15

[monsters.con]
name = "<script>alert(1)</script>"
text = '</p><img src=x onerror="alert(2)"> {{ 7 * 7 }} [bold]loud'
glyph = "<"
hit_points = "2d6"
level = 1
resists = { soot = "immune" }
"""


@pytest.fixture(scope="session")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chimney")
    manifest = 'id = "chimney"\nformat = 1\nrequires = ["nethack"]\ntext = "<b>\\u001b[31m"\n'
    (folder / "pack.toml").write_text(manifest)
    (folder / "records.toml").write_text(RECORDS)
    return folder


@pytest.fixture(scope="session")
def content(pack):
    return load(pack)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        return " ".join(self.out.split())


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            main([str(each) for each in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code or 0
        return Ran(status, *capsys.readouterr())

    return run
