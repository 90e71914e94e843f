"""The full-screen game, driven by keys and clicks."""

import asyncio
import os
import pty
import random
import signal
import subprocess
import sys
import termios

import pytest
from textual import events

import manyfolk
from manyfolk.tui.screens.app import Manyfolk
from manyfolk.tui.sitting import Sitting, Wish


def drive(home, script, wish=None, size=(80, 24)):
    async def run():
        sitting = Sitting(home, wish or Wish(), (), by_line=False)
        app = Manyfolk(sitting)
        with sitting:
            async with app.run_test(size=size) as pilot:
                await script(app, pilot)

    asyncio.run(run())


def words_of(frame):
    return "\n".join("".join(each.text for each in row) for row in frame)


def text(app):
    return words_of(app.canvas.frame)


def trial(*spawn):
    return Wish("minotaur", "warrior", seed=1, level=10, depth=1, spawn=spawn)


def test_from_the_first_screen_to_a_saved_game(home):
    async def script(app, pilot):
        assert "New character" in text(app)
        await pilot.press("enter", "enter", "[", "b", "]", "enter")
        assert "[b]" in text(app)
        assert "Health" in text(app)
        await pilot.press("Q")

    drive(home, script)
    assert [card.name for _, card in home.living()] == ["[b]"]


def test_arrow_keypad_and_vi_keys_and_the_mouse_all_step(home):
    async def script(app, pilot):
        hero = app.sitting.play.view.hero
        start = hero.cell
        for there, back in (("left", "right"), ("4", "6"), ("h", "l")):
            await pilot.press(there)
            assert hero.cell == start - 1
            await pilot.press(back)
            assert hero.cell == start
        y, row = next(each for each in enumerate(text(app).split("\n")) if "@" in each[1])
        await app.on_event(
            events.MouseDown(None, row.index("@") - 1, y, 0, 0, 1, False, False, False)
        )
        assert hero.cell == start - 1

    drive(home, script, trial())


def test_odds_arrive_while_looking_and_go_when_the_cursor_moves(home):
    async def script(app, pilot):
        await pilot.press("x")
        while app.layer.work:
            await pilot.pause(0.01)
        assert "Chance to win" in text(app)
        await pilot.press("up")
        assert "Chance to win" not in text(app)
        assert app.sitting.play.view.state.steps == 0

    drive(home, script, trial("jackal"))


def test_a_tiny_window_asks_for_room_and_a_resize_brings_the_game_back(home):
    async def script(app, pilot):
        assert "Make the window" in text(app)
        await pilot.resize_terminal(140, 45)
        await pilot.pause()
        assert "Health" in text(app)
        assert len(app.canvas.frame) == 45

    drive(home, script, trial(), size=(20, 6))


def test_the_colour_blind_palette_changes_the_colours_and_not_the_text(home):
    def first_frame():
        sitting = Sitting(home, trial(), (), by_line=False)
        with sitting:
            frame = Manyfolk(sitting).layer.draw(80, 24)
        home.living()[0][0].unlink()
        return frame

    usual = first_frame()
    home.settings.write_text('palette = "colour-blind"')
    other = first_frame()
    assert words_of(other) == words_of(usual)
    assert other != usual


@pytest.mark.parametrize(("species", "cls"), [("draconian", "mage"), ("human", "cleric")])
def test_any_keys_at_any_size_fill_the_window_exactly(home, species, cls, presses=200, seed=1):
    chance = random.Random(seed)
    sitting = Sitting(home, Wish(species, cls, name="龍", seed=seed, level=20, depth=4), (), False)
    app = Manyfolk(sitting)
    keys = [key for key, name in sitting.settings.actions.items() if name not in ("quit", "retire")]
    with sitting:
        for _ in range(presses):
            width, height = chance.choice([(44, 14), (64, 20), (80, 24), (80, 24), (150, 50)])
            frame = app.layer.draw(width, height)
            assert [sum(each.cell_length for each in row) for row in frame] == [width] * height
            for _ in zip(range(5), app.layer.work or (), strict=False):
                pass
            key = chance.choice([chance.choice(keys), chance.choice(["escape", "enter", "down"])])
            place = chance.randrange(width), chance.randrange(height), chance.random() < 0.8
            answer = app.layer.click(*place) if chance.random() < 0.1 else app.layer.press(key)
            if answer and not sitting.play.view.state.outcome:
                app.advance(answer)


@pytest.mark.parametrize("how", ["hang-up", "termination"])
def test_a_real_terminal_that_goes_away_saves_the_game(home, how):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "manyfolk", "--species", "troll", "--class", "monk"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as game:
        os.close(theirs)
        try:
            for words, key in ((b"Turn 0", b"."), (b"Turn 1", b"")):
                seen = b""
                while words not in seen:
                    seen += os.read(ours, 1 << 16)
                os.write(ours, key)
            if how == "hang-up":
                os.close(ours)
            game.send_signal(signal.SIGHUP if how == "hang-up" else signal.SIGTERM)
            game.wait(30)
        finally:
            game.kill()
    assert manyfolk.Game.load(manyfolk.load(), home.living()[0][0]).view.turn == 1


def test_a_window_too_narrow_for_descriptions_can_still_read_them(home):
    async def script(app, pilot):
        await pilot.press("i", "?")
        assert "If you take it off" in text(app)
        await pilot.press("escape")
        assert "Your pack" in text(app)

    drive(home, script, trial(), size=(50, 20))


def test_a_game_that_ends_leads_back_to_the_first_screen(home):
    async def script(app, pilot):
        await pilot.press("n", "a", "enter", "ctrl+r", "y", "enter")
        assert "You give up the quest." in text(app)
        await pilot.press("escape", "escape", "n", "s", "B", "o", "enter")
        assert text(app).split("\n")[0].rstrip().endswith(" Bo")

    drive(home, script)
    assert [card.name for _, card in home.living()] == ["Bo"]
    assert len(home.scores()[0]) == 1


def test_a_win_is_hailed_and_a_held_key_does_not_skip_it(home):
    async def script(app, pilot):
        view = app.sitting.play.view
        view.foes()[0].creature.hp = 1
        await pilot.press(*["tab"] * 4)
        assert "Ann has slain the Serpent of Chaos" in text(app)
        await pilot.press("enter")
        assert "Slew the Serpent of Chaos" in text(app)

    wish = Wish("minotaur", "warrior", (), "Ann", 1, level=50, depth=1, spawn=("serpent of chaos",))
    drive(home, script, wish)


def test_a_long_page_scrolls_to_its_end_and_back(home):
    async def script(app, pilot):
        await pilot.press("?", "end")
        assert "Keys, colours and pickup" in text(app)
        assert "↓ more" not in text(app)
        await pilot.press("home")
        assert "Step, or attack" in text(app)

    drive(home, script, trial())


def test_the_smallest_window_still_lists_a_foe(home):
    async def script(app, pilot):
        assert "d jackal" in text(app)

    drive(home, script, trial("jackal"), size=(44, 14))


def test_keys_do_nothing_while_the_window_is_too_small_to_show_it(home):
    async def script(app, pilot):
        await pilot.press("tab", ".")
        assert "Make the window" in text(app)
        assert app.sitting.play.view.state.steps == 0

    drive(home, script, trial("jackal"), size=(30, 8))
