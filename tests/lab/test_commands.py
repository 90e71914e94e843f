"""`sweep`, `pack diff`, `bot` and `replay`."""

import csv
import re

import pytest

SWEEP = "sweep --species minotaur --class warrior --workers 1"
BOT = "bot --species minotaur --class warrior --workers 1"


def test_a_sweep_gives_what_odds_gives_in_the_order_asked(run):
    rows = run(f"{SWEEP} --json --level 3,1-2 --monster rothe,jackal")
    assert [row["level"] for row in rows] == [3, 3, 1, 1, 2, 2]
    assert rows[2] == run("odds minotaur warrior rothe --json")


def test_a_sweep_marks_samples_or_leaves_them_out(run):
    words = f"{SWEEP} --monster jackal,cockatrice --fights 3"
    for form in ("table", "heat"):
        printed = run(words, "--format", form)
        assert re.search("cockatrice.*~", printed) and re.search("jackal[^~\n]*100", printed)
    assert "cockatrice" not in run(words, "--exact")


def test_no_name_becomes_a_formula_in_a_spreadsheet(run, pack):
    printed = run(f"{SWEEP} --format csv --monster trial:all --pack", pack)
    assert len(printed.splitlines()) == 4 and "HYPERLINK" in printed
    for delimiter in ",;":
        rows = csv.reader(printed.splitlines(), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+@"))]


def test_pack_diff_puts_the_biggest_change_first_and_the_new_last(run, pack):
    rows = run("pack diff --json --level 1 --fights 5 --workers 1", pack)
    assert rows[0]["monster"] == "nethack:sewer-rat" and rows[0]["change"] < -0.01
    sizes = [round(abs(row["change"]), 3) for row in rows if row["before"]]
    assert sizes == sorted(sizes, reverse=True)
    new = {row["monster"] for row in rows[len(sizes) :]}
    assert new == {"trial:puffer", "trial:biter", "trial:sly"}


def test_a_patch_to_the_rulebook_reaches_every_fight(run, tmp_path):
    (tmp_path / "pack.toml").write_text('id = "blunt"\nformat = 1\n')
    (tmp_path / "rules.toml").write_text("[rulebook.combat]\nweapon_damage = 1\n")
    rows = run("pack diff --json --level 2 --monster jackal,hobgoblin,rothe", tmp_path)
    assert len(rows) == 3 and all(row["after"]["turns"] > row["before"]["turns"] for row in rows)


def test_the_bot_plays_each_pair_with_each_seed(run):
    games = run(f"{BOT} --class mage --games 2 --seed 5 --steps 5 --json")
    pairs = [(game["class"], game["seed"]) for game in games]
    assert pairs == [(f"zangband:{cls}", seed) for cls in ("warrior", "mage") for seed in (5, 6)]
    assert {(game["outcome"], game["steps"]) for game in games} == {("limit", 5)}


def test_random_steps_are_a_total_over_restarts(run):
    words = f"{BOT} --policy random --depth 20 --steps 400"
    games = run(f"{words} --json")
    assert len({game["seed"] for game in games}) == len(games) > 1
    assert sum(game["steps"] for game in games) == 400
    assert games[0]["cause"] in run(words)


def test_a_recorded_game_plays_again_and_says_when_it_cannot(run, refusal, tmp_path):
    [game] = run(f"{BOT} --depth 2 --steps 80 --json --record", tmp_path)
    [file] = tmp_path.iterdir()
    again = run("replay --json", file)
    assert all(again[key] == game[key] for key in ("depth", "level", "turns", "cause"))
    assert "You " in run("replay", file)
    start = file.read_text().splitlines()[0]
    file.write_text(f'{start}\n{{"do": "Cast", "power": "nothing"}}\n')
    assert "step 1 no longer fits" in refusal("replay", file)
    file.write_text(f"{start}\nnonsense\n")
    assert ":2: " in refusal("replay", file)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"{SWEEP} --level 5-2", "not a level"),
        (f"{SWEEP} --monster jackl", "did you mean 'jackal'"),
        (f"{SWEEP} --monster nowhere:all", "pack called 'nowhere'"),
        (f"{SWEEP} --fights 0", "a sample is from 1"),
        (f"{SWEEP} --monster jackal --using nothing", "no spell or power"),
        ("sweep --species all --class all --level 1-50", "one run takes"),
        ("bot --games 99999999999999999999", "one run takes"),
        ("bot --depth 99", "a depth is from"),
        ("bot --workers 0", "number of workers"),
    ],
)
def test_bad_input_is_refused_with_its_cause(refusal, words, cause):
    assert cause in refusal(words)
