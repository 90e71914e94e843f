"""Nothing is lost, and nothing is overwritten."""

import errno
import gzip
import io
import itertools
import json
import os
import signal

import pytest

import manyfolk
from manyfolk import Game, commands
from manyfolk.game import game as game_module
from manyfolk.game import replays
from manyfolk.game.actions import moving

ANN = ("--species", "minotaur", "--class", "warrior", "--name", "Ann", "--seed", "1")


def saved(home, name="Ann"):
    return Game.load(manyfolk.load(), home.save_of(name))


def test_a_game_played_in_two_sittings_is_the_game_played_in_one(typed, home):
    typed("explore; down; down", *ANN)
    assert "Welcome back, Ann" in typed("explore; fight; explore", "--name", "ann")
    twice = home.save_of("Ann").read_bytes()
    home.save_of("Ann").unlink()
    typed("explore; down; down; explore; fight; explore", *ANN)
    assert home.save_of("Ann").read_bytes() == twice


def test_the_replay_spans_sittings_and_leads_to_the_save(typed, home, tmp_path):
    typed("explore; wait", *ANN)
    typed("explore; wait; wait")
    replay = replays.read(home.save_of("Ann").with_suffix(".replay"))
    game = replay.begin(manyfolk.load())
    for command in replay.commands:
        game.perform(command)
    game.save(tmp_path / "again")
    assert replay.commands.count(commands.Wait()) == 3
    assert (tmp_path / "again").read_bytes() == home.save_of("Ann").read_bytes()


def test_a_damaged_replay_does_not_cost_the_game(typed, home):
    typed("wait", *ANN)
    home.save_of("Ann").with_suffix(".replay").write_text("rubbish")
    typed("wait")
    assert saved(home).view.state.steps == 2


def test_each_new_floor_is_saved(sit, home):
    _, dialogue = sit(name="Ann", depth=2)
    dialogue.send("up")
    assert saved(home).view.depth == 1


def test_a_new_game_never_overwrites_a_living_character(typed, home):
    typed("wait", *ANN)
    before = home.save_of("Ann").read_bytes()
    for other in (("--species", "troll", "--class", "monk"), ("--seed", "2"), ("--new",)):
        assert "Ann is still alive" in typed("", "--name", "ANN", *other, status=1)
    assert "Ann is still alive" in typed("a; Ann", "--new")
    assert "Welcome back" in typed("", *ANN)
    assert home.save_of("Ann").read_bytes() == before
    typed("", *ANN[:4])
    assert "Saved Minotaur Warrior 2." in typed("", *ANN[:4])


@pytest.mark.parametrize("name", ["../../out", "/abs", "con", "龍", "[bold]x[/]", "a.b"])
def test_a_name_is_text(typed, home, tmp_path, name):
    assert f"Saved {name}." in typed("", *ANN[:4], "--name", name)
    assert [each.parent for each in tmp_path.rglob("*.save")] == [home.games]


def test_a_name_cannot_hold_an_escape_code(typed):
    assert "control characters" in typed("", "--name", "a\x1b[2J", status=1)


def test_a_second_copy_cannot_open_the_same_save(typed, sit):
    first, _ = sit(name="Ann")
    with first:
        assert "open in another copy" in typed("wait", "--name", "Ann", status=1)
    assert "Welcome back" in typed("wait", "--name", "Ann")


def test_a_save_that_cannot_be_used_is_explained_and_left_alone(typed, home):
    typed("", *ANN)
    path = home.save_of("Ann")
    data = json.loads(gzip.decompress(path.read_bytes()))
    cases = {
        "damaged": path.read_bytes()[:200],
        "newer version": gzip.compress(json.dumps(data | {"format": 99}).encode()),
    }
    for cause, spoilt in cases.items():
        path.write_bytes(spoilt)
        assert cause in typed("wait", *ANN, status=1)
        assert path.read_bytes() == spoilt


def test_a_save_reloads_its_packs_and_names_one_that_is_gone(typed, home, tmp_path):
    pack = tmp_path / "mine"
    pack.mkdir()
    (pack / "pack.toml").write_text('id = "mine"\nformat = 1\nrequires = ["crawl"]\n')
    (pack / "folk.toml").write_text('[species.yeti]\nextends = "troll"\nname = "Yeti"\n')
    typed("", "--species", "yeti", *ANN[2:], "--pack", str(pack))
    assert "level 1 Yeti Warrior" in typed("")
    pack.rename(tmp_path / "moved")
    before = home.save_of("Ann").read_bytes()
    assert "needs the pack 'mine'" in typed("wait", status=1)
    assert home.save_of("Ann").read_bytes() == before


def test_a_full_disk_keeps_the_last_save_and_the_game_in_hand(sit, home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    _, dialogue = sit(name="Ann")
    before = home.save_of("Ann").read_bytes()
    dialogue.send("wait")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        question = dialogue.send("quit")
    assert question.title == "Quit without saving?"
    assert "No space left on device" in question.text
    assert home.save_of("Ann").read_bytes() == before
    dialogue.send(False)
    dialogue.send("save")
    assert saved(home).view.state.steps == 1


@pytest.mark.parametrize("writes", range(4))
def test_a_kill_during_a_save_leaves_a_game_to_resume_and_no_drafts(typed, home, writes):
    """A new floor writes a replay, a card and a save. Quitting then writes them again."""

    count = itertools.count()

    def fsync(_):
        if next(count) == writes:
            os.kill(os.getpid(), signal.SIGKILL)

    typed("wait", *ANN)
    if (child := os.fork()) == 0:
        try:
            os.fsync = fsync
            typed("down; wait")
        finally:
            os._exit(0)
    assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
    assert list(home.folder.rglob(".*.draft"))
    assert saved(home).view.state.steps == (2 if writes == 3 else 1)
    assert "Welcome back" in typed("wait")
    replay = replays.read(home.save_of("Ann").with_suffix(".replay"))
    assert len(replay.commands) == saved(home).view.state.steps
    assert not list(home.folder.rglob(".*.draft"))


def test_a_crash_inside_a_command_saves_the_moment_before_it(typed, home, monkeypatch):
    real = game_module.act

    def faulty(world, command):
        if isinstance(command, commands.Explore):
            world.hero.gold = -1
            raise ZeroDivisionError
        real(world, command)

    monkeypatch.setattr(game_module, "act", faulty)
    with pytest.raises(ZeroDivisionError):
        typed("wait; save; wait; wait; explore", *ANN)
    game = saved(home)
    assert game.view.state.steps == 3
    assert game.view.hero.gold >= 0
    assert len(replays.read(home.save_of("Ann").with_suffix(".replay")).commands) == 3


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_a_signal_waits_for_the_command_and_then_saves(typed, home, monkeypatch, stop):
    real = moving.ticks
    monkeypatch.setattr(moving, "ticks", lambda *it: (signal.raise_signal(stop), real(*it))[1])
    typed("wait; wait; wait", *ANN, status=128 + stop)
    view = saved(home).view
    assert (view.state.steps, view.turn) == (1, 1)


def test_input_that_fails_still_saves(typed, home):
    class Broken(io.StringIO):
        def readline(self):
            if line := super().readline():
                return line
            raise OSError(errno.EIO, "the line has dropped")

    typed(Broken("wait\n"), *ANN, status=1)
    assert saved(home).view.state.steps == 1


def test_an_ended_game_leaves_a_dump_a_replay_and_a_score(typed, home):
    printed = typed("wait; retire; y", *ANN)
    assert sorted(each.suffix for each in home.finished.iterdir()) == [".json", ".replay", ".txt"]
    dump = next(home.finished.glob("*.txt"))
    assert "Retired in the town" in dump.read_text()
    assert str(dump) in printed
    assert not home.living()
    (home.finished / "later.json").write_text('{"format": 99}')
    table = typed("", "scores")
    assert "Level 1 Minotaur Warrior" in table
    assert "later.json is damaged, or is from a newer version" in table


def test_a_death_in_a_trial_is_dumped_but_not_scored(typed, home):
    printed = typed("; ".join(["wait"] * 20), *ANN, "--depth", "1", "--spawn", "mastodon")
    assert "You die" in printed
    assert "Killed by a mastodon" in next(home.finished.glob("*.txt")).read_text()
    assert json.loads(typed("", "scores", "--json")) == []
