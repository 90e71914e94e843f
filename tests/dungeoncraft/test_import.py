import json
from itertools import product

import pytest

from manyfolk.content import check, load
from manyfolk.dice import Stream
from manyfolk.dungeoncraft.baseclass import experience_percent, max_level
from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.character import Character
from manyfolk.dungeoncraft.design import read_design
from manyfolk.rules.birth import Build, make_hero


class Facts(dict):
    def __missing__(self, name):
        return 0


def test_a_design_becomes_a_sound_pack(dc, keep, tmp_path):
    pack = tmp_path / "My Keep"
    status, out, _ = dc("import", keep / "baseclass.txt", pack, "--realm", "cleric=shadow")
    assert status == 0
    for loss in (
        "Sexton / Fighter",
        "Moon Pie",
        "Special abilities",
        "Monkey",
        "--class my-keep:fighter",
    ):
        assert loss in out
    assert [fault for fault in check(pack) if str(pack) in fault.file] == []

    content = load(pack)
    monkey = make_hero(content, Build("monkey", "sexton", level=9), Stream(1))
    assert (monkey.level, monkey.sheet["infravision"], monkey.attributes["dex"]) == (5, 3, 15)
    assert monkey.sheet.body.studies == {"shadow"}
    assert monkey.gifts == ["dungeoncraft:lawful-good"]


def test_the_packs_formulas_agree_with_the_evaluator(dc, keep, tmp_path):
    path = keep / "baseclass.txt"
    awkward = [
        "Skill = HearNoise,10,15,33",
        "SkillAdjAbility = HearNoise,Wisdom,%,0,0,0,0,0,0,0,0,85,95,100,115",
        "SkillAdjAbility = HearNoise,Dexterity,+,-5,0,0,0,0,0,0,0,0,0,3",
        "SkillAdjRace = HearNoise,Monkey,%,133",
        "BonusXP = Wisdom,%,0,0,0,0,0,0,0,0,0,5,120",
        "BonusXP = Dexterity,%,90,90,90,100,100,100,100,100,100,110",
    ]
    path.write_text(path.read_text().replace("Skill = Turn,0", "\n".join(awkward)))
    races = keep / "races.txt"
    by_level = "name = Dwarf\nSkillAdjBaseclass = OpenLocks,sexton,+,30,2,3,4,50"
    races.write_text(races.read_text().replace("name = Dwarf", by_level))
    assert by_level in races.read_text()
    dc("import", keep, tmp_path / "mine")
    classes = load(tmp_path / "mine").classes
    stats = {"OpenLocks": "open_locks", "HearNoise": "hear_noise", "Save Vs PPDM": "save_death"}
    for name in "sexton", "fighter":
        career, cls = Career.find(read_design(keep), name), classes[f"mine:{name}"]
        record, formulas = career.baseclasses[0], cls.traits["tables"].stats
        for race, level, a, b in product(career.races(), (1, 2, 5), range(1, 26, 2), (1, 10, 18)):
            person = career.person(race, {"wis": a, "dex": b, "str": b})
            hero = Character.at_levels(career, person, [level])
            kin = f"kin.{race.lower().replace('-', '_')}"
            facts = Facts({"level": level, "wis": a, "dex": b, "str": b, "base.str": b, kin: 1})
            for skill in stats.keys() & {s for s in hero.skills if stats.get(s) in formulas}:
                assert formulas[stats[skill]].value(facts) == hero.skills[skill].total
            assert formulas["max_level"].value(facts) == max_level(record, person)
            assert formulas["experience_gain"].value(facts) == experience_percent(record, person)
            for school in hero.casting().values():
                assert [each.value(facts) for each in cls.slots] == school.slots[:3]


def test_the_help_pages_read_skill_deciphers(dc, baseclass, tmp_path):
    levels = (f"ExpLevel = {n}" for n in range(5))
    dc("import", baseclass(*levels, "Skill = Read,0,0,0,20,25,30"), tmp_path / "mine")
    hero = make_hero(load(tmp_path / "mine"), Build("human", "sage", level=5), Stream(1))
    assert hero.sheet["read_languages"] == 25
    assert "dungeoncraft:decipher" in hero.sheet.body.powers


def test_only_schools_of_one_realm_pool_their_slots(dc, baseclass, tmp_path):
    rows = ("1,Cleric,1,0", "1,Wizard,2,1,0", "1,Illusionist,4,0")
    path = baseclass(*(f"Base Spell Levels = {row}" for row in rows), "Colour = red")
    report = json.loads(dc("import", path, tmp_path / "mine", "--json")[1])
    sage = load(tmp_path / "mine").classes["mine:sage"]
    slots = dict(zip(sage.slot_tiers, (each.value() for each in sage.slots), strict=True))
    assert slots == {("divine", 1): 1, ("arcane", 1): 6, ("arcane", 2): 1}
    assert [each["line"] for each in report["errors"]] == [7]


def test_another_packs_kin_is_admitted_rather_than_made(dc, keep, tmp_path):
    (apes := tmp_path / "apes").mkdir()
    (apes / "pack.toml").write_text('id = "apes"\nformat = 1\n')
    (apes / "a.toml").write_text('[species.gibbon]\nkin = ["monkey"]\n')
    _, out, _ = dc("import", keep, tmp_path / "mine", "--pack", apes, "--json")
    assert "mine:sexton" in json.loads(out)["classes"]
    content = load(apes, tmp_path / "mine")
    assert "mine:monkey" not in content.species
    assert make_hero(content, Build("gibbon", "sexton"), Stream(1)).species == "apes:gibbon"


def test_odd_names_and_a_bare_baseclass_still_import(dc, tmp_path):
    records = [
        f"\\(BEGIN)\nname = {name}\nAllowed Race = {name}" for name in ("僧", '1 "x"\x1b', "僧侶")
    ]
    (path := tmp_path / "baseclass.txt").write_text("\n".join(records), encoding="utf-8")
    status, out, _ = dc("import", path, tmp_path / "core")
    assert status == 0
    assert "stays at level 1" in out
    assert len([id for id in load(tmp_path / "core").classes if id.startswith("core-2:")]) == 3


def test_an_experience_table_that_stalls_or_falls_still_imports(dc, baseclass, tmp_path):
    path = baseclass(*(f"ExpLevel = {n}" for n in (0, 0, 900, 500, 2000)))
    assert dc("import", path, tmp_path / "mine")[0] == 0
    table = load(tmp_path / "mine").classes["mine:sage"].experience
    assert [table.value({"level": n}) for n in range(1, 6)] == [0, 1, 900, 900, 2000]


def test_a_figure_past_a_packs_limits_names_its_baseclass(dc, baseclass, tmp_path):
    status, _, err = dc("import", baseclass("HitDice = 1,32000,6,0"), tmp_path / "mine")
    assert status and "sage: hp_gain: 32,000 dice are too many" in err
    assert not (tmp_path / "mine").exists()


def test_import_replaces_only_its_own_work_and_only_when_asked(dc, keep, tmp_path):
    assert "holds other files" in dc("import", keep, keep, "--overwrite")[2]
    assert dc("import", keep, tmp_path / "mine")[0] == 0
    assert "--overwrite" in dc("import", keep, tmp_path / "mine")[2]
    assert dc("import", keep, tmp_path / "mine", "--overwrite")[0] == 0


@pytest.mark.parametrize(
    ("option", "message"),
    [("Clerik=shadow", "'Cleric'"), ("Cleric=holy", "not a realm"), ("Cleric", "SCHOOL=REALM")],
)
def test_a_bad_realm_writes_nothing(dc, keep, tmp_path, option, message):
    assert message in dc("import", keep, tmp_path / "mine", "--realm", option)[2]
    assert not (tmp_path / "mine").exists()
