from pathlib import Path

import pytest

from manyfolk.errors import FaultsError
from manyfolk.tui import settings
from manyfolk.tui.actions import ACTIONS, GROUPS

HERO = ("--species", "minotaur", "--class", "warrior", "--seed", "1")


def test_no_key_has_two_usual_meanings():
    keys = [key for action in ACTIONS.values() for key in action.keys.split()]
    assert len(keys) == len(set(keys))


def test_a_rebound_key_leaves_its_old_action_and_shows_in_help(home, sit):
    home.settings.write_bytes(b'\xef\xbb\xbf[keys]\r\nexplore = ["x", "f5"]\r\n')
    sitting, dialogue = sit()
    assert sitting.settings.actions["x"] == "explore"
    assert "o" not in sitting.settings.actions
    rows = {
        words: keys.strip()
        for section in dialogue.send("help").entry.sections
        if section.title == "Getting about"
        for keys, words in section.blocks[0].rows
    }
    assert (rows[ACTIONS["explore"].help], rows[ACTIONS["look"].help]) == ("x f5", ";")


def test_every_fault_comes_with_its_line(home):
    home.settings.write_text(
        'palete = 1\npalette = "pink"\npickup = "gold"\n\n[keys]\nexplor = "o"\n'
        'rest = "banana"\nlook = "o"\nwait = 5\npickup = []\n'
    )
    with pytest.raises(FaultsError) as caught:
        settings.read(home.settings)
    faults = {each.line: each.message for each in caught.value.faults}
    assert list(faults) == [1, 2, 3, 6, 7, 8, 9, 10]
    assert "did you mean 'palette'" in faults[1]
    assert "did you mean 'explore'" in faults[6]
    assert "before [keys]" in faults[10]


@pytest.mark.parametrize("text", ["\npalette = ", '\npickup = ["potoin"]'])
def test_a_fault_stops_the_game_before_it_starts(typed, home, text):
    home.settings.write_text(text)
    assert typed("", *HERO, status=1).startswith(f"{home.settings}:2: ")
    assert not home.living()


def test_pickup_reaches_the_game(home, sit):
    home.settings.write_text('pickup = ["weapon"]')
    assert sit()[0].play.view.state.pickup == ["weapon"]


def test_the_manual_has_the_usual_keys_and_sound_settings(home, sit):
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text("utf-8")
    for name, action in (each for group in GROUPS.values() for each in group.items()):
        assert f"| {' '.join(f'`{key}`' for key in action.keys.split())} | `{name}` |" in manual
    home.settings.write_text(manual.partition("```toml")[2].partition("```")[0])
    assert sit()[0].settings.actions["space"] == "fight"
