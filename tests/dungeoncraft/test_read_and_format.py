import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.character import Character
from manyfolk.dungeoncraft.check import check_databases
from manyfolk.dungeoncraft.check.names import NameCheck
from manyfolk.dungeoncraft.check.tables import table_faults
from manyfolk.dungeoncraft.design import Design, read_file
from manyfolk.dungeoncraft.keywords import BASECLASSES, KINDS
from manyfolk.dungeoncraft.reader import read_database
from manyfolk.dungeoncraft.report import about_career, about_character
from manyfolk.dungeoncraft.writer import format_database

KEEP = Path(__file__).parent / "keep"
CLEAN = (KEEP / "baseclass.txt").read_text().replace("sexton", "küster")

AS_PEOPLE_SAVE_IT = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "capital keys": re.sub(r"(?m)^[^=/\n]+", lambda key: key[0].upper(), CLEAN).encode(),
    "spaces": re.sub(r",(?=[^ \"])", " , ", CLEAN).replace("\n", " \n\t").encode(),
    "blank lines": ("\n" + CLEAN.replace("\n", "\n\n")).encode(),
    "no title": CLEAN.partition("\n")[2].encode(),
    "numbered keys": CLEAN.replace("ExpLevel =", "ExpLevel 3=").encode(),
    "no ends": CLEAN.replace("\\(END)", "").encode(),
}


def meaning(database):
    """Every value that takes effect. Order matters only among lines that add up."""
    return {
        (name, keyword): sorted(record.all(keyword), key=str)
        if keyword.topic
        else record.all(keyword)
        for name, record in database.records.items()
        for keyword in record.counted
    }


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_a_file_reads_the_same_however_it_is_saved_and_format_mends_it(dc, tmp_path, way):
    path = tmp_path / "mine.txt"
    path.write_bytes(AS_PEOPLE_SAVE_IT[way])
    meant = meaning(read_database(CLEAN, BASECLASSES, ""))
    assert meaning(read_file(path)[0]) == meant
    assert dc("format", path, "--in-place")[0] == 0
    assert path.read_bytes().startswith(b"// BaseClass database file\r\n")
    assert b"name = k\xfcster\r\n" in path.read_bytes()
    assert meaning(read_file(path)[0]) == meant
    assert check_databases([path]) == []


def test_format_into_a_pipe_keeps_letters_that_the_locale_lacks(baseclass):
    command = [sys.executable, "-m", "manyfolk", "dc", "format", baseclass("// Воин")]
    done = subprocess.run(command, capture_output=True, env={"PYTHONIOENCODING": "cp1252"})
    assert "// Воин" in done.stdout.decode()


def test_format_keeps_what_it_does_not_understand_and_touches_nothing_unasked(dc, baseclass):
    kept = ["// a note", "Colour = red", "ExpLevel = 2,001", "SkillAdjBaseclass = Swim,sage,+0,5"]
    path = baseclass(*kept, "thac0=20,19")
    before = path.read_bytes()
    lines = dc("format", path)[1].splitlines()
    assert lines[3:8] == [*kept, "THAC0 = 20" + ",19" * 39]
    assert path.read_bytes() == before


def test_format_writes_what_only_the_help_page_allows_as_the_program_needs_it(dc, show, baseclass):
    path = baseclass(
        "Allowed Race = Elf, Human",
        "Base Spell Levels = 2,Cleric,2,1",
        "Base Spell Levels = 1,Cleric,1",
        "Skill = Read,0,20",
        "SkillAdjRace = Read,Elf,%,150",
        "SkillAdjRace = MaxLevel$SYS$,Elf,=,5",
    )
    dc("format", path, "-i")
    assert [line for line in path.read_text().splitlines() if line[:2] != "//"][2:9] == [
        "Allowed Race = Elf",
        "Allowed Race = Human",
        "Base Spell Levels = 1,Cleric,1,0,0,0,0,0,0,0,0",
        "Base Spell Levels = 2,Cleric,2,1,0,0,0,0,0,0,0",
        "Skill = Read,0",
        "SkillAdjBaseclass = Read,sage,+,0" + ",20" * 39,
        "SkillAdjRace = Read,Elf,%,150",
    ]
    assert "Elf,\\=,5" in path.read_text()
    assert show(path, "sage", "--level 2 --race Elf")["skills"]["Read"] == 30


def test_format_says_what_it_did_and_which_errors_are_left(dc, baseclass):
    path = baseclass("AllowedRace = Elf", "Colour = red")
    before = json.loads(dc("format", path, "--json")[1])
    assert before["changed"]
    assert "Allowed Race = Elf" in before["text"]
    assert [(each["line"], each["message"][:8]) for each in before["errors"]] == [(5, "'Colour'")]
    _, out, err = dc("format", path, "-i")
    assert "Wrote" in out
    assert "sage.txt:5: 'Colour'" in err
    assert "tidy already" in dc("format", path, "-i")[1]


def test_format_leaves_a_file_that_is_no_database(dc, tmp_path):
    (path := tmp_path / "letter.txt").write_text("Dear all,\n")
    assert dc("format", path, "--in-place")[0] == 1
    assert path.read_text() == "Dear all,\n"


SCRAPS = [*',=\\"/ \t\n-+%I.09é', "\\(BEGIN)", "\\(END)", "\n\\(END)\n", "//", "999999", ""]
EDITS = st.tuples(
    st.integers(0, 99), st.integers(0, 50), st.integers(0, 9), st.sampled_from(SCRAPS)
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(KINDS[:3]), st.lists(EDITS, max_size=30))
def test_any_mangled_file_reads_checks_evaluates_and_formats_to_the_same(kind, edits):
    lines = (KEEP / kind.file_name).read_text().split("\n")
    for row, column, cut, scrap in edits:
        line = lines[row % len(lines)]
        column %= len(line) + 1
        lines[row % len(lines)] = line[:column] + scrap + line[column + cut :]
    database = read_database("\n".join(lines), kind, "")
    tidy = format_database(database)
    again = read_database(tidy, kind, "")
    assert meaning(again) == meaning(database)
    assert format_database(again) == tidy

    design = Design({kind: database})
    NameCheck(database, design, {}).faults()
    for record in design.records(BASECLASSES).values():
        list(table_faults(record, kind))
        career = Career(design, (record,))
        person = career.person("Dwarf", {"Wisdom": 17})
        level = about_character(Character.at_experience(career, person, 9000))["level"]
        assert 1 <= level <= about_career(career, person)["max_level"]
