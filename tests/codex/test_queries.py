import io
import subprocess
import sys

import pytest


def test_list_gives_the_fields_that_scripts_rely_on(run):
    ant = next(it for it in run("list", "monsters", "--json").json if it["name"] == "soldier ant")
    assert (ant["id"], ant["level"], ant["speed"], ant["ac"]) == ("nethack:soldier-ant", 3, 18, 3)
    assert (ant["difficulty"], ant["experience"]) == (6, 37)
    assert [(each["method"], each["damage"]) for each in ant["attacks"]] == [
        ("bite", "2d4"),
        ("sting", "3d4"),
    ]
    assert ant["resists"] == {"poison": "immune"}
    fire = next(it for it in run("list", "element", "--json").json if it["name"] == "fire")
    assert (fire["divisor"], fire["cap"]) == (3, 1600)


def test_a_species_has_every_aptitude(run):
    minotaur = run("show", "crawl:minotaur", "--json").json
    assert (minotaur["experience_percent"], minotaur["aptitudes"]["conjurations"]) == (140, 170)
    assert len(minotaur["aptitudes"]) == 34


def test_list_prints_a_table(run):
    assert "Minotaur crawl 140%" in run("list", "Species").words


def test_show_gives_every_twin(run):
    text = run("show", "VAMPIRE").words
    for subtitle in ("Species from crawl", "Species from zangband", "Monster from nethack"):
        assert subtitle in text


def test_a_twin_is_named_on_standard_error(run):
    ran = run("sheet", "vampire", "warrior", "--json")
    assert ran.json["species"] == "crawl:vampire"
    assert "zangband:vampire" in ran.err


def test_sheet(run, pack):
    sheet = run("sheet", "sweep", "idler", "--level", 10, "--pack", pack, "--json").json
    assert (sheet["level"], sheet["experience_percent"]) == (10, 150)
    assert (sheet["stats"]["ac"], sheet["resists"]) == (2, {"soot": 0.5})
    assert "flies" in sheet["flags"]


def test_a_sheet_wears_only_what_is_named(run):
    bare = run("sheet", "crawl:human", "warrior", "--json").json
    clad = run("sheet", "crawl:human", "warrior", "--equip", "+2 Leather-Armour", "--json").json
    assert (bare["equipped"], clad["equipped"]) == ([], ["leather-armour"])
    assert clad["stats"]["ac"] >= bare["stats"]["ac"] + 4


def test_roll(run):
    odds = run("roll", "3d(4 + level / 3)", "--set", "level=7", "--odds", "--json").json
    assert (odds["min"], odds["mean"], odds["max"]) == (3, 10.5, 18)
    assert "7 16.67% 58.33%" in run("roll", "2d6", "--odds").words
    assert run("roll", "-2 + 5").out == "3\n"
    assert run("roll", "9d99", "--seed", 4).out == run("roll", "9d99", "--seed", 4).out


@pytest.mark.parametrize(
    ("arguments", "mean"),
    [
        ("--amount 90", 90),
        ("--amount 2d6", 7),
        ("--breath-hp 900", 300),
        ("--breath-hp 9000", 1600),
        ("--amount 90 --monster red-dragon", 0),
        ("--amount 90 --species imp --class warrior", 30),
        ("--breath-hp 9000 --species imp --class warrior", 533),
    ],
)
def test_damage(run, arguments, mean):
    assert run("damage", "fire", *arguments.split(), "--json").json["mean"] == mean


def test_a_harmless_element_takes_nothing_even_with_no_victim(run):
    assert run("damage", "sleep", "--amount", 9, "--json").json["max"] == 0


def test_damage_leaves_out_the_side_effects_that_are_resisted(run):
    def side_effects(species):
        hero = ("--species", species, "--class", "warrior")
        return run("damage", "light", "--amount", 30, *hero, "--json").json["side_effects"]

    assert side_effects("crawl:human")[0].startswith("blind")
    assert side_effects("zangband:elf") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("list monstrs", "did you mean 'monsters'"),
        ("show jakal", "did you mean 'jackal'"),
        ("show", "say what to show"),
        ("show jackal --species troll", "both --species and --class"),
        ("sheet troll high mage", "'mage' is left over"),
        ("show jackal --pack nowhere", "is not a pack"),
        ("sheet troll warrior --level 51", "from 1 to 50"),
        ("sheet troll warrior --level x", "level"),
        ("roll 1d", "cannot read the formula"),
        ("roll (1d2*9999)d6", "19,998 dice are too many"),
        ("damage fire --amount 1 --monster jackal --level 3", "not both"),
        ("roll level", "--set level=N"),
        ("roll level --set level=x", "a whole number"),
        ("damage fire", "either --amount or --breath-hp"),
        ("damage fire --amount=-5", "below 0"),
        ("check nowhere", "no file or folder"),
        ("show \x1b[31m", "nothing called"),
    ],
)
def test_bad_input_gets_a_short_message(run, arguments, message):
    ran = run(*arguments.split())
    assert ran.status and not ran.out
    assert message in ran.err and "\x1b" not in ran.err


def test_check_takes_packs_and_databases_together(run, tmp_path):
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod/pack.toml").write_text('id = "mod"\nformat = 1\n')
    (tmp_path / "mod/a.toml").write_text("[elements.tar]\ndivsor = 3\n")
    (tmp_path / "baseclass.txt").write_text("\\(BEGIN)\nname = x\nNonsense = 1\n\\(END)\n")
    ran = run("check", tmp_path / "mod/a.toml", tmp_path / "baseclass.txt", "--json")
    assert ran.status == 1
    ran.status = 0
    places = {(it["file"], it["line"]) for it in ran.json}
    assert {(str(tmp_path / "mod/a.toml"), 2), (str(tmp_path / "baseclass.txt"), 3)} <= places


def test_showing_species_and_monsters_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "manyfolk", "show", "vampire"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "pydantic" in imported
    assert imported.isdisjoint({"numpy", "tcod", "textual", "jinja2"})


def test_an_interrupted_command_ends_quietly(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("cyclopts.command_spec.CommandSpec.resolve", interrupt)
    ran = run("list", "monsters")
    assert (ran.status, ran.err) == (130, "")


def test_a_terminal_without_a_character_gets_a_question_mark(run, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert run("show", "crawl:vampire").status == 0
    assert b"healing ?50%" in terminal.buffer.getvalue()
