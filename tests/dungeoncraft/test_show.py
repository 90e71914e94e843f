import pytest

READ = "Skill = Read,0,0,0,20,25,30,35,40,45,50,55,60,65,70,75,80"
READ_BY_SCORE = (
    "SkillAdjAbility = Read,Intelligence,%,0,0,0,0,0,0,0,0,85,90,95,100,100,100,100,100,105,110,115"
)


@pytest.mark.parametrize(("experience", "level"), [(0, 1), (2000, 1), (2001, 2), (10**9, 12)])
def test_level_is_the_last_threshold_reached(show, keep, experience, level):
    assert show(keep, "fighter", f"--experience {experience}")["level"] == level


def test_the_help_pages_fighter(show, keep):
    (keep / "races.txt").unlink()
    sixth = show(keep / "baseclass.txt", "fighter", "--experience 35,001")
    assert (sixth["level"], sixth["thac0"], sixth["skills"]["Save Vs SP"]) == (6, 16, 14)
    assert sixth["hit_points"] == {"min": 6, "max": 60}
    capped = show(keep, "fighter", "--experience 8000001 --race half-orc")
    assert (capped["level"], capped["max_level"]) == (10, 10)
    assert show(keep, "fighter", "--level 12 --race Human")["level"] == 12


@pytest.mark.parametrize(("strength", "cap"), [(16, 7), (17, 8), (18, 9)])
def test_a_cap_borrows_the_races_lines(show, keep, strength, cap):
    assert show(keep, "fighter", f"--race Dwarf --score Strength={strength}")["max_level"] == cap


def test_adjustments_are_differences_from_one_base(show, keep):
    sexton = show(keep, "sexton", "--level 5 --race Dwarf --score dex=17")
    assert sexton["skills"]["OpenLocks"] == 46  # 25 + 17 + 1.25 + 2.5
    assert all(part in sexton["skill_sums"]["OpenLocks"] for part in ("+17", "+1.25", "+2.5"))


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        (["SkillAdjBaseclass = Swim,sage,*,3"], 60),
        ([r"SkillAdjBaseclass = Swim,sage,\=,7", "SkillAdjRace = Swim,Elf,+,1"], 8),
        (["SkillAdjBaseclass = Swim,sage,+,5", "SkillAdjBaseclass = Swim,sage,+,9"], 29),
        (["SkillAdjBaseclass = Swim,other,+,5"], 20),
        (["SkillAdjRace = Swim,Elf,,150", "SkillAdjRace = Swim,Orc,+,50"], 30),
        (["SkillAdjAbility = Swim,Strength,-,5", "SkillAdjRace = Swim,Elf,/,2"], 20),
        (["SkillAdjAbility = Swim,Strength,%,0"], 0),
        (["Skill = Swim,99"], 20),
    ],
)
def test_operators(show, baseclass, lines, value):
    path = baseclass("Skill = Swim,20", *lines)
    assert show(path, "sage", "--level 1 --race Elf --score Strength=9")["skills"]["Swim"] == value


def test_a_multi_class(show, keep):
    both = show(keep, "sexton/fighter", "--level 4/3 --score Constitution=16")
    assert (both["skills"]["Save Vs PPDM"], both["best_saves"]["Save Vs PPDM"]) == (13, 9)
    assert both["hit_points"] == {"min": 4 + 3 + 6, "max": 32 + 30 + 6}
    assert both["allowed_races"] == ["Dwarf"]
    assert both["allowed_alignments"] == ["Lawful Good", "True Neutral"]
    assert both["requirements"]["Strength"] == [9, 18]
    assert show(keep, "Sexton / Fighter", "--experience 4001")["levels"]["fighter"] == 2


@pytest.mark.parametrize(
    ("level", "wisdom", "slots"),
    [
        (5, 12, [3, 3, 1]),
        (5, 10, [3, 3, 0]),
        (5, 8, [0, 0, 0]),
        (5, 17, [6, 4, 2]),
        (1, 17, [4, 0, 0]),
    ],
)
def test_spell_slots(show, keep, level, wisdom, slots):
    sexton = show(keep, "sexton", f"--level {level} --score Wisdom={wisdom}")
    assert sexton["spell_slots"] == {"Cleric": slots + [0] * 6}


def test_the_help_pages_one_line_examples(show, baseclass):
    path = baseclass(
        "BonusXP = Intelligence,%,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,5,10,10,10,10,10,10,10,10",
        "AbilityRequirement = Wisdom 9/18",
        "Allowed Race = Monkey, Hobbit",
        "Allowed Alignment = Lawful Good Allowed Alignment = Lawful Evil",
        "Base Spell Levels = 4,Cleric,3,2,1",
        "MaxSpellLevelByPrime = Cleric,Wisdom,0,0,0,0,0,0,0,0,5,5,5,5,5,5,5,5,6,7,7,7,7,7,7,7,7",
        "HitDice = 1,1,10,0",
        READ,
        READ_BY_SCORE,
        "Skill = OpenLocks,20",
        "SkillAdjRace = OpenLocks,Hobbit,%,110",
        "SpellBonusAbility = Wisdom",
        "BonusSpells = 13,1,1",
    )
    sage = show(path, "sage", "--level 4 --race Hobbit --score Intelligence=18 --score Wisdom=13")
    assert sage["experience_percent"] == {"sage": 110}
    assert sage["requirements"]["Wisdom"] == [9, 18]
    assert sage["allowed_races"] == ["Monkey", "Hobbit"]
    assert sage["allowed_alignments"] == ["Lawful Good", "Lawful Evil"]
    assert sage["spell_slots"]["Cleric"] == [4, 2, 1, 0, 0, 0, 0, 0, 0]
    assert sage["skills"] == {"Read": 22, "OpenLocks": 22}
    assert any("quantity then spell level" in note for note in sage["notes"])


def test_the_lowest_bonus_xp_counts(show, baseclass):
    path = baseclass("BonusXP = Strength,%,110", "BonusXP = Wisdom,%,5")
    assert show(path, "sage", "--score str=9 --score wis=9")["experience_percent"]["sage"] == 105


def test_the_progression_is_a_table(dc, keep):
    _, out, _ = dc("show", keep, "fighter")
    assert ["6", "35001", "16", "1d10", "11", "14"] in [line.split() for line in out.splitlines()]


def test_a_wide_progression_is_split_to_fit(dc, baseclass):
    names = [f"SomeLongSkillName{n}" for n in range(12)]
    path = baseclass("ExpLevel = 0", "ExpLevel = 9", *(f"Skill = {name},1,2" for name in names))
    lines = dc("show", path, "sage")[1].splitlines()
    headings = [word for line in lines if line.startswith("Level") for word in line.split()]
    assert max(map(len, lines)) <= 100
    assert [word for word in headings if word in names] == names


def test_without_a_name_the_names_are_listed(dc, keep):
    status, out, _ = dc("show", keep)
    assert status == 0
    assert all(name in out for name in ("fighter, sexton", "Sexton / Fighter", "Dwarf"))
    assert "name the baseclass" in dc("show", keep, "--level", "3")[2]


def test_a_thac0_that_the_program_cuts_is_explained(show, baseclass):
    sage = show(baseclass("THAC0 = 21"), "sage")
    assert sage["thac0"] == 20
    assert any("21 counts as 20" in note for note in sage["notes"])


def test_a_lost_line_is_mentioned(dc, baseclass):
    status, _, err = dc("show", baseclass("ExpLevel = 0", "ExpLevel = 2,001"), "sage")
    assert status == 0
    assert "sage.txt:5: ExpLevel is ignored, which shifts" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sextn", "did you mean 'sexton'"),
        ("fighter --race Dwraf", "did you mean 'Dwarf'"),
        ("fighter --score Strength=26", "outside 1 to 25"),
        ("fighter --score Strength", "Dexterity=17"),
        ("fighter --level 0", "start at 1"),
        ("fighter --level 1/2", "one level"),
        ("fighter --level 1 --experience 1", "not both"),
    ],
)
def test_bad_arguments(dc, keep, arguments, message):
    status, _, err = dc("show", keep, *arguments.split())
    assert status == 1
    assert message in err
