import json

import pytest

import manyfolk
from manyfolk.cli import main

RECORDS = """
[attack_methods.close-breath]
extends = "breath"
shape = "touch"
reach = [1, 1]
chance = 100
after = []

[monsters.puffer]
extends = "jackal"
name = "puffer"
speed = 12
hit_points = 40
divisor = 4
attacks = [{ method = "close-breath", damage = "1d6", type = "fire" }]

[monsters.biter]
extends = "cockatrice"
name = "biter"
attacks = [{ method = "bite", damage = "1d3" }]

[monsters.sly]
extends = "jackal"
name = "=HYPERLINK(1);@SUM(2)"

[monsters."nethack:sewer-rat"]
level = 6

[monsters."nethack:newt"]
speed = 12
"""


@pytest.fixture(scope="session")
def content():
    return manyfolk.load()


@pytest.fixture(scope="session")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    (folder / "pack.toml").write_text('id = "trial"\nformat = 1\nrequires = ["nethack"]\n')
    (folder / "records.toml").write_text(RECORDS)
    return folder


@pytest.fixture(scope="session")
def modded(pack):
    return manyfolk.load(pack)


@pytest.fixture
def run(capsys):
    """A command's output, parsed if it is JSON. Words in one string are split at spaces."""

    def run(words, *more):
        with pytest.raises(SystemExit) as ended:
            main([*words.split(), *map(str, more)])
        if ended.value.code:
            raise ended.value
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in words else printed

    return run


@pytest.fixture
def refusal(run, capsys):
    def refusal(*words):
        with pytest.raises(SystemExit, match="1"):
            run(*words)
        return capsys.readouterr().err

    return refusal
