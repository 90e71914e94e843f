"""What users have stored must open in every later release. Never remake these files."""

from pathlib import Path

import pytest

import manyfolk
from manyfolk import Game, commands
from manyfolk.game import replays
from manyfolk.tui import settings
from manyfolk.tui.home import Home

KEPT = Path(__file__).parent / "format-1"


@pytest.fixture(scope="module")
def content():
    return manyfolk.load(KEPT / "keepsake")


def test_a_pack_loads(content):
    assert "flies" in content.monsters["keepsake:bog-moth"].flags
    assert content.monsters["nethack:jackal"].speed == 15


def test_a_save_opens_whole_and_plays_on(content):
    game = Game.load(content, KEPT / "game.save")
    hero, state = game.view.hero, game.view.state
    assert (hero.name, hero.species, hero.patron) == ("Turf", "keepsake:peat-man", "zangband:suhuy")
    assert (hero.level, hero.experience, hero.gold) == (10, 2804, 251)
    assert (len(hero.items), len(hero.spells), sum(state.kills.values())) == (20, 5, 51)
    assert (state.depth, sorted(state.floors), game.view.turn) == (4, [0, 1, 2, 3, 4], 1478)
    game.perform(commands.Wait())
    assert game.view.turn > 1478


def test_a_replay_reads_and_runs(content):
    replay = replays.read(KEPT / "game.replay")
    assert (replay.start.seed, len(replay.commands)) == (5, 330)
    game = replay.begin(content)
    for command in replay.commands:
        game.perform(command)
    assert game.view.turn > 0


def test_scores_and_settings_are_read():
    home = Home(KEPT / "home")
    (score,), unread = home.scores()
    assert (score.name, score.outcome, unread) == ("Turf", "retired", [])
    assert list(settings.read(home.settings).pickup) == ["potion", "ring"]
