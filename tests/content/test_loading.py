import pytest
from arena import Arena
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from packs import write_pack

import manyfolk
from manyfolk import Build, commands
from manyfolk.content.folders import read_file
from manyfolk.errors import FaultsError

MOD = """\
[monsters.glass-wasp]
glyph = "a"
colour = "cyan"
level = 3
speed = 18
ac = 3
frequency = 2
size = "tiny"
attacks = [
  { method = "bite", damage = "2d4" },
  { method = "sting", damage = "3d4", type = "poison_strength" },
]
resists = { poison = "immune" }
conveys = ["poison"]
flags = ["genocidable", "small_group", "flies"]

[monsters.glass-queen]
extends = "glass-wasp"
level = 9
resists = { fire = "1/2" }
flags = { add = ["unique"], remove = ["small_group"] }
attacks.remove = [{ method = "bite" }]

[species.clay-man]
extends = "zangband:golem"
name = "Clay Man"
experience_percent = 150

[species.clay-man.traits.fired]
when = "level >= 10"
stats = { armour = "level / 2" }
resists = { fire = "1/2" }
powers = ["kiln-breath"]

[powers.kiln-breath]
cost = 8
failure = "30 - level"
effects = [
  { do = "project", shape = "cone", type = "fire", amount = "3d(4 + level / 3)" },
  { do = "status", status = "haste", turns = "2d4", when = "level >= 30" },
]

[monsters."nethack:jackal"]
speed = 15

[rulebook.world]
sight = 5
"""


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    return manyfolk.load(write_pack(tmp_path_factory.mktemp("packs"), MOD))


def test_the_bundled_packs_have_no_fault_or_warning():
    assert manyfolk.check() == []


def test_a_child_merges_tables_replaces_values_and_edits_lists(modded):
    queen = modded.monsters["my-mod:glass-queen"]
    assert (queen.name, queen.level, queen.speed) == ("glass queen", 9, 18)
    assert list(queen.resists) == ["angband:poison", "angband:fire"]
    assert queen.flags == ("genocidable", "flies", "unique")
    assert [attack.method for attack in queen.attacks] == ["core:sting"]


def test_a_patch_changes_only_what_it_names(modded):
    jackal = modded.monsters["nethack:jackal"]
    assert (jackal.speed, jackal.ac, modded.rulebook.world.sight) == (15, 7, 5)
    assert modded.history["monsters", jackal.id] == ("nethack", "my-mod")
    assert manyfolk.load().monsters["nethack:jackal"].speed == 12


def test_a_new_species_keeps_its_parents_traits_and_gains_its_own(modded):
    young, grown = (
        manyfolk.sheet(modded, Build("clay man", "warrior", n, gear=())) for n in (9, 10)
    )
    assert (young["armour"], grown["armour"]) == (20 + 9 // 5, 20 + 10 // 5 + 10 // 2)
    assert (young["share.fire"], grown["share.fire"]) == (100, 50)


def test_a_new_power_works_with_no_code(modded):
    arena = Arena("clay man", level=30, content=modded)
    wasp = arena.spawn("glass wasp", 3, hp=500, still=True)
    arena.cast("kiln breath")
    assert 3 <= 500 - wasp.hp <= 3 * 14
    assert arena.has("haste")


FAULTY = """\
[monsters.one]
glyph = "a"
levl = 3
flags = ["flys"]
attacks = [
  { method = "bite", damage = "2d" },
  { method = "stnig" },
]

[monsters.two]
extends = "three"
[monsters.three]
extends = "two"

[monsters."nethack:jackal"]
speed = 12

[monsters."nethack:newt"]
flags.add = ["flies", "hovers"]

[[species.odd.traits.a.triggers]]
on = "turn"
effects = [{ do = "heal", amount = "1" }, { do = "hael" }]

[species.odd.traits.b]
when = "1d6 > 3"
stats = { ac = "hp" }
resists = { fire = "imune" }

[lists.echo]
effects = [{ do = "list", list = "echo" }]

[statuses.loop.traits.a]
stats.ac = "soak"

[monster.four]
level = 1

[powers.five]
effects = [{ do = "status", status = "bat-form" }, { do = "heal", amuont = 3 }]

[monsters.six]
extends = "jackal"
speed = "fast"
name = "\\u001b[31m"

[items.tea]
extends = "potion"
[monsters.jackal]
speed = 1001
resists = { fire = "50%" }
[lairs.shallow]
depths = [1]
[spells.reek]
mana = 2
effects = [{ do = "summon", count = "level * 100" }, { do = "heal", amount = "(power * 300)d6" }]
[classes.flat]
experience = "5"
ranges = { str = [18, 3] }
[classes.kitted]
name = " "
kit = ["dagger"]
traits.a.stats.hp = 3
[floors.packed]
depths = [1, 2]
layout = "rooms"
ground = "rock-wall"
wall = "rock-wall"
edge = "bedrock"
"""
FAULTY += (
    "".join(f'[stats.link{n}]\nstart = "link{n + 1}"\n' for n in range(21)) + "[stats.link21]\n"
)
FAULTY += '[monsters.wide]\nextends = "lichen"\nhit_points = "9999d999999"\n'
FAULTY += """\
[races.imp]
[monsters.nethack.newt]
[species.nixie]
resists = { fire = "immune" }
description = "Wet."
traits.when = "level > 3"
traits.a.stats.ac = "skill.short-blades"
traits.a.triggers = [{ on = "turn", effects = [{ do = "heal" }] }]
[monsters.twin]
extends = ["newt", "jackal"]
[attacks]
"""
FAULTY += "".join(f'[lairs.lost{n}]\nmonsters = ["jakal{n}"]\n' for n in range(300))


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    return manyfolk.check(write_pack(tmp_path_factory.mktemp("packs"), FAULTY))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (1, "needs 'level'"),
        (3, "unknown key 'levl'; did you mean 'level'?"),
        (4, "did you mean 'flies'?"),
        (6, "cannot read the formula '2d'"),
        (7, "did you mean 'sting'?"),
        (13, "cycle"),
        (15, "changes nothing"),
        (19, "'hovers' is not among the flags"),
        (23, "no effect 'hael'; did you mean 'heal'?"),
        (26, "may not hold dice"),
        (27, "may not read 'hp'"),
        (28, "did you mean 'immune'?"),
        (31, "set each other off"),
        (34, "stats depend on each other"),
        (36, "did you mean 'monsters'?"),
        (40, "is in the pack 'crawl'; add that to 'requires'"),
        (40, "unknown key 'amuont'; did you mean 'amount'?"),
        (44, "expected a whole number"),
        (45, "control characters"),
        (47, "'uses.drink' needs 'effects'"),
        (49, 'write [monsters."nethack:jackal"]'),
        (50, "speed: the most is 1,000"),
        (51, 'a fraction, such as "1/2"'),
        (53, "expected a pair"),
        (55, "unknown key 'mana'; the keys here are name, text, aka, tags, casting, level, cost"),
        (56, "5,000 is too many"),
        (56, "15,000 dice are too many"),
        (58, "must rise with the level"),
        (59, "the first must not exceed the last"),
        (61, "may not be empty"),
        (62, "such as { item = ... }"),
        (63, "max_hp"),
        (67, "it is solid"),
        (71, "a chain of more than 20"),
        (115, "over 100,000 results"),
        (116, "did you mean 'species'?"),
        (117, 'a patch is headed [monsters."nethack:newt"]'),
        (119, "it goes in a trait"),
        (120, "did you mean 'text'?"),
        (121, "each trait has a key of its own"),
        (122, "write 'short-blades' as 'short_blades'"),
        (123, "the effect 'heal' needs 'amount'"),
        (125, "the id of one record"),
        (126, "they belong to a record"),
    ],
)
def test_every_fault_comes_in_one_run_with_its_line(faults, line, message):
    found = [each.message for each in faults if each.line == line]
    assert any(message in each for each in found), faults
    assert all(each.file.endswith("things.toml") for each in faults)


def test_a_flood_of_faults_is_all_reported_but_not_all_hinted(faults):
    lost = [each.message for each in faults if "'jakal" in each.message]
    assert len(lost) == 300
    assert 0 < sum("did you mean" in each for each in lost) <= 100


def test_a_rule_under_the_wrong_heading_is_pointed_to_the_right_one(tmp_path):
    with pytest.raises(FaultsError, match=r"things.toml:2: .* goes under \[rulebook.growth\]"):
        manyfolk.load(write_pack(tmp_path, "[rulebook]\nmax_skill = 30"))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("text = \u201chello\u201d", "use straight quotes"),
        ("level =\xa03", "no-break space"),
        ("[monsters.nethack:newt]", "a full id goes in quotes"),
        ("extends = newt", "go in quotes"),
        ("attacks = [{ damage = 2d6 }]", "go in quotes"),
        ("[monsters.glass wasp]", "hyphens for spaces"),
        ("stacks = True", "small letters"),
        ("level: 3", "write '='"),
        ("// a note", "starts with '#'"),
        ("a = { b = 1, b = 2 }", "given twice"),
        ("a = [{ b = 1 } { b = 2 }]", "a comma"),
        ('glyph = "\\"', "backslash twice"),
    ],
)
def test_a_common_slip_in_toml_is_named(tmp_path, text, hint):
    (tmp_path / "x.toml").write_text(f"\n{text}\n", "utf-8")
    read_file(tmp_path / "x.toml", faults := [])
    assert [(each.line, hint in each.message) for each in faults] == [(2, True)]


def test_a_folder_that_is_not_a_pack_is_told_why(tmp_path):
    pack = write_pack(tmp_path, "")
    for folder, why in (
        (tmp_path, "did you mean .*my-mod"),
        (tmp_path / "gone", "no such folder"),
        (pack / "things.toml", "give the folder"),
    ):
        with pytest.raises(manyfolk.ManyfolkError, match=why):
            manyfolk.load(folder)
    (pack / "pack.toml").rename(pack / "pack.toml.txt")
    with pytest.raises(manyfolk.ManyfolkError, match=r"rename pack\.toml\.txt"):
        manyfolk.load(pack)


def test_a_file_that_an_editor_made_text_is_warned_of(tmp_path):
    pack = write_pack(tmp_path, "")
    (pack / "wasp.toml.txt").write_text(MOD)
    (fault,) = manyfolk.check(pack)
    assert fault.file.endswith("wasp.toml.txt") and fault.severity == "warning"


def test_a_missing_pack_is_the_only_fault_of_one_that_requires_it(tmp_path):
    pack = write_pack(tmp_path, '[monsters.x]\nextends = "wasp"', requires=("glassworks",))
    with pytest.raises(FaultsError) as refusal:
        manyfolk.load(pack)
    (fault,) = refusal.value.faults
    assert "there is no pack 'glassworks'" in fault.message


def test_a_name_in_two_required_packs_is_a_fault(tmp_path):
    pack = write_pack(tmp_path, '[species.x]\nextends = "vampire"', requires=("crawl", "zangband"))
    with pytest.raises(FaultsError, match=r"things.toml:2: .*crawl:vampire or zangband:vampire"):
        manyfolk.load(pack)


def test_a_pack_saved_by_windows_reads_the_same(tmp_path):
    pack = write_pack(tmp_path, "")
    text = '[monsters.x]\nextends = "newt"\nname = "caf\xe9\xa0\tnewt"\n'
    (pack / "things.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert manyfolk.load(pack).monsters["my-mod:x"].name == "caf\xe9 newt"
    (pack / "things.toml").write_bytes(text.encode("cp1252"))
    with pytest.raises(FaultsError, match=r"things.toml:3: save this file as UTF-8"):
        manyfolk.load(pack)


def test_an_effect_that_sets_itself_off_comes_to_an_end(tmp_path):
    text = """
        [statuses.echo.traits.a]
        triggers = [
          { on = "turn", effects = [{ do = "damage", amount = 1 }] },
          { on = "hurt", effects = [{ do = "damage", amount = 1 }, { do = "damage", amount = 1 }] },
        ]
    """
    arena = Arena(content=manyfolk.load(write_pack(tmp_path, text)))
    arena.toughen()
    arena.afflict("echo")
    arena.do(commands.Wait())
    assert 0 < arena.hero.max_hp - arena.hero.hp <= 20_000


_ODD_VALUES = [
    "1",
    "-1",
    "[]",
    "{}",
    '""',
    "[[1]]",
    "[{}]",
    "{ add = 3 }",
    "1.5",
    "true",
    "1979-05-27",
]


@settings(
    derandomize=True,
    max_examples=8,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.data())
def test_a_mangled_pack_loads_or_gives_faults(tmp_path, data):
    lines = MOD.split("\n")
    pairs = [
        at for at, line in enumerate(lines) if " = " in line and line[0] != " " and line[-1] != "["
    ]
    for at in data.draw(st.lists(st.sampled_from(pairs), min_size=5, max_size=15)):
        lines[at] = f"{lines[at].split(' = ')[0]} = {data.draw(st.sampled_from(_ODD_VALUES))}"
    try:
        assert manyfolk.load(write_pack(tmp_path, "\n".join(lines))).monsters
    except FaultsError as error:
        assert all(1 <= fault.line <= len(lines) for fault in error.faults)
