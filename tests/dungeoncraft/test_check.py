import pytest

from manyfolk.dungeoncraft.check import check_databases, holds_databases


def edit(path, old, new):
    """Change a file, and give the line on which the change starts."""
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def assert_found(faults, line, severity, words):
    assert [f for f in faults if (f.line, f.severity) == (line, severity) and words in f.message], (
        faults
    )


def test_a_clean_design_has_no_faults(keep):
    (keep / "items.txt").write_text("\\(BEGIN)\nname = Rope\ncost = 1\nrange = 2\n\\(END)\n")
    (keep / "notes.txt").write_text("Finish the crypt.")
    assert holds_databases(keep)
    assert check_databases([keep]) == []


@pytest.mark.parametrize(
    ("line", "severity", "words"),
    [
        ("THACO = 20", "error", "did you mean 'THAC0'"),
        ("HitDice 1,1,8,0", "error", "not 'keyword = value'"),
        ("HitDice = 41,1,8,0", "error", "outside 1 to 40"),
        ("HitDice = 1,1,8", "error", "this reads 1,1,8,8"),
        ("ExpLevel = 10 // ten", "error", "a comment needs a line"),
        ("THAC0 = 20,200", "error", "outside -128 to 127"),
        ("THAC0 = 20 ,19", "error", "space after a number"),
        ("THAC0 = 20,19\\", "error", "backslash"),
        ("AllowedRace = Human", "error", "only as 'Allowed Race'"),
        ("Allowed Alignment = Neutral", "error", "did you mean"),
        ("AbilityRequirement = Wisdom 9-18", "error", "9/18"),
        ("BonusSpells = 13,1", "error", "pairs"),
        ("SkillAdjBaseclass = Swim,sage,+0,5,10", "error", "shifts by one place"),
        ("SkillAdjAbility = Swim.Dexterity.+,0,0,1", "error", "full stops"),
        ("SkillAdjRace = Swim,Human,%110,1", "error", "one character"),
        ("name = seer", "error", "repeats line 3"),
        ("THAC0 = 20,19", "warning", "length is 2, not 40"),
        ("THAC0 = 20,19,1,17,16", "warning", "level 3, where it runs 19, 1, 17"),
        ("SkillAdjBaseclass = Swim,sage,+,0,6,125,18,24", "warning", "6, 125, 18"),
        ("SkillAdjBaseclass = Swim,sage,+,0,5,10,15,20,250", "warning", "level 6"),
        ("SkillAdjAbility = Swim,Wisdom,/,2", "warning", "does nothing"),
        ("SkillAdjRace = MaxLevel$SYS$, Human,+,1", "warning", "space beside a comma"),
        ("SkillAdjRace = MaxLevel$SYS$,StrongFolks,I,0", "warning", "'StrongFolk'"),
        ("SkillAdjRace = Infravison,Human,+,1", "warning", "did you mean 'Infravision'"),
        ("Skill = Save vs SP,17", "warning", "did you mean 'Save Vs SP'"),
        ("Allowed Race = dwarf", "warning", "did you mean 'Dwarf'"),
        ("Allowed Race = any", "warning", "not special"),
        ("SpellBonusAbility = Wisdum", "warning", "did you mean 'Wisdom'"),
        ("Base Spell Levels = 1,Cleric,1", "warning", "no MaxSpellLevelByPrime"),
        ("BonusSpells = 13,1,1", "warning", "without a SpellBonusAbility"),
        ("BonusSpells = 15,2,1", "warning", "the other way"),
        ("Prime Requisite = Wisdom", "warning", "obsolete"),
        ("SkillAdjScript = Swim,x", "warning", "not implemented"),
    ],
)
def test_a_faulty_line(baseclass, keep, line, severity, words):
    assert_found(check_databases([baseclass(line, folder=keep)]), 4, severity, words)


@pytest.mark.parametrize(
    ("file", "old", "new", "severity", "words"),
    [
        ("baseclass", "\\(BEGIN)", " \\(BEGIN)", "error", "indented"),
        ("baseclass", "name = sexton", "name = fighter", "error", "repeats the record at line 5"),
        ("baseclass", "Skill = Turn,0", "Skill = OpenLocks,1", "error", "came first"),
        ("baseclass", "// Keeps", "THAC0 = 1\n// Keeps", "error", "outside a record"),
        ("baseclass", "\\(BEGIN)\nname = sexton", "\\(BEGIN)", "error", "no name"),
        ("baseclass", "// BaseClass", "// Baseclass", "warning", "first line"),
        ("baseclass", "name = fighter", "name = Fighter", "warning", "clashes with the class"),
        ("baseclass", "name = sexton", "name = Sexton", "warning", "lower-case"),
        ("baseclass", "ExpLevel = 8001", "ExpLevel = 801", "warning", "does not rise at level 4"),
        ("baseclass", "HitDice = 3,1,10", "HitDice = 3,1,100", "warning", "1d10, 1d100, 1d10"),
        ("baseclass", "5,Cleric,3", "5,Cleric,2", "warning", "fall from 3 to 2"),
        ("classes", "name = Fighter", "name = soldier", "warning", "capital"),
        ("classes", "Baseclass = sexton", "Baseclass = sextant", "warning", "'sexton'"),
        ("classes", "Starting Eq", "HitDiceBonus = Constitution,1\n//", "warning", "counts twice"),
        ("classes", "= fighter,Con", "= Con", "error", "is a field missing"),
        ("races", "Sexton / Fighter", "Sexton/Fighter", "warning", "'Sexton / Fighter'"),
        ("races", "(3 * Male)", "(3 * Male", "error", "not a dice expression"),
        ("races", "OpenLocks,Dwarf", "OpenLocks,Human", "warning", "never applies"),
    ],
)
def test_a_faulty_design(keep, file, old, new, severity, words):
    path = keep / f"{file}.txt"
    line = edit(path, old, new)
    assert_found(check_databases([path]), line, severity, words)


def test_only_the_files_named_are_reported(keep):
    edit(keep / "races.txt", "height", "hieght")
    assert check_databases([keep / "baseclass.txt"]) == []


def test_like_warnings_are_grouped(baseclass):
    path = baseclass(*(f"Base Spell Levels = {level},Cleric,1" for level in range(1, 6)))
    (short,) = (fault for fault in check_databases([path]) if "short row" in fault.message)
    assert (short.line, short.message[-16:]) == (4, "[also lines 5-8]")


def test_a_file_that_is_not_text_hides_no_other_fault(keep):
    (keep / "races.txt").write_bytes(bytes(range(256)) * 3 + b"\x81")
    edit(keep / "classes.txt", "Starting", "Starling")
    assert [fault.severity for fault in check_databases([keep])] == ["error", "error"]


def test_a_name_clashes_with_an_item_or_a_spell_beside_it(keep):
    (keep / "Items.txt").write_text("// Item database file\n\\(BEGIN)\nName = sexton\n\\(END)\n")
    (keep / "spells.txt").write_text('\\(BEGIN)\nname = "fighter"\nlevel = 1\n', "utf-16")
    for path in keep, keep / "baseclass.txt":
        assert {(each.severity, each.message) for each in check_databases([path])} == {
            ("warning", f"'sexton' clashes with the item at {keep / 'Items.txt'}:3"),
            ("warning", f"'fighter' clashes with the spell at {keep / 'spells.txt'}:2"),
        }


def test_another_kind_of_file_is_one_error_and_is_never_formatted(dc, tmp_path):
    texts = {
        "wasp.toml": 'name = "wasp"\nglyph = "a"\nlevel = 3\n',
        "beasts.txt": "// Monster database file\n\\(BEGIN)\nname = rat\n\\(END)\n",
    }
    for name, text in texts.items():
        (path := tmp_path / name).write_text(text)
        (fault,) = check_databases([path])
        assert "not a database of baseclasses" in fault.message
        assert dc("format", path, "--in-place")[0] == 1 and path.read_text() == text
