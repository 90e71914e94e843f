"""The bundled baseclasses, and an imported one, in the real game."""

from statistics import mean

import pytest
from arena import Arena, only

import manyfolk
from manyfolk import Build, Game, commands, events
from manyfolk.errors import ManyfolkError
from manyfolk.rules.casting import slots, terms

BASECLASSES = ["assassin", "cleric", "druid", "fighter", "magic-user", "paladin", "ranger", "thief"]


def arena(cls, level=1, species="zangband:human", scores=None, **options):
    made = Arena(species, f"dungeoncraft:{cls}", level, **options)
    made.hero.attributes.update(scores or {})
    made.settle()
    return made


def slay(room, monster="jackal"):
    """Kill a monster, and give the experience gained."""
    before, foe = room.hero.experience, room.spawn(monster, hp=1, still=True)
    while foe.hp > 0:
        room.attack()
    return room.hero.experience - before


def blows(room, foe, count, *, asleep=False):
    happened = []
    for _ in range(count):
        foe.asleep, room.hero.satiation = asleep, 6000
        happened += room.attack()
    return only(events.Struck, happened), only(events.Missed, happened)


@pytest.mark.parametrize("cls", BASECLASSES)
def test_each_starts_a_game_armed_and_within_its_ranges(cls):
    content = manyfolk.load()
    game = Game.start(content, Build("crawl:human", f"dungeoncraft:{cls}"), seed=1)
    assert not only(events.Refused, game.perform(commands.Wait()))
    hero = arena(cls, species="crawl:human", gear="typical").hero
    assert any("weapon" in content.items[item.kind].tagged for item in hero.items)
    for attribute, (least, most) in content.classes[hero.cls].ranges.items():
        assert least <= hero.attributes[attribute] <= most


def test_requirements_kin_and_alignment():
    assert arena("paladin").hero.attributes["cha"] == 17
    assert arena("fighter", species="mountain-dwarf").hero.level == 1
    with pytest.raises(ManyfolkError, match="does not admit"):
        arena("cleric", species="mountain-dwarf")
    with pytest.raises(ManyfolkError, match="cannot choose"):
        arena("assassin", choices=["lawful good"])
    for alignment, refused in ("Lawful Good", True), ("Chaotic Evil", False):
        room = arena("fighter", choices=[alignment])
        assert bool(room.refusal(commands.Equip(room.give("demon blade").letter))) == refused


def test_the_help_pages_fighter_rises_by_its_table():
    room = arena("fighter", 5)
    room.hero.experience = 35_000
    slay(room)
    sheet = room.hero.sheet
    assert (room.hero.level, sheet["thac0"], sheet["save_spell"]) == (6, 16, 14)
    saves = ("death", "petrification", "wand", "breath")
    assert [sheet[f"save_{each}"] for each in saves] == [11, 12, 13, 14]


def test_bonus_xp_is_a_tenth_more_from_strength_16():
    weak, strong = (slay(arena("fighter", 9, scores={"str": n}), "gnome lord") for n in (15, 16))
    assert weak % 50 == 0
    assert strong == weak * 110 // 100


@pytest.mark.parametrize(
    ("species", "cls", "scores", "cap"),
    [
        ("half-orc", "fighter", {}, 10),
        ("half-orc", "thief", {}, 6),
        ("half-elf", "cleric", {"wis": 16}, 5),
        ("half-elf", "cleric", {"wis": 18}, 7),
        ("zangband:human", "assassin", {}, 15),
    ],
)
def test_level_caps(species, cls, scores, cap):
    room = arena(cls, species=species, scores=scores)
    room.hero.experience = 10**8
    slay(room)
    assert room.hero.level == cap


def test_hit_dice():
    content = manyfolk.load()
    rolls = {
        (cls, level): content.classes[f"dungeoncraft:{cls}"].hp_gain.distribution({"level": level})
        for cls, level in [("fighter", 9), ("fighter", 10), ("ranger", 1), ("magic-user", 1)]
    }
    assert [(each.min, each.max) for each in rolls.values()] == [(1, 10), (3, 3), (2, 16), (1, 4)]
    # From level 11 on, a fighter's 3 against a thief's 2 is all that tells their gains apart.
    fighter, thief = (mean(arena(cls, 40).hero.hp_gains[10:]) for cls in ("fighter", "thief"))
    assert fighter - thief == pytest.approx(1, abs=0.5)


def test_a_better_thac0_hits_more_often():
    shares = []
    for level in 2, 9:  # THAC0 20 and 12
        room = arena("fighter", level, choices=["true neutral"])
        room.hero.skills.clear()
        hits, misses = blows(room, room.spawn("soldier ant", hp=10**6, still=True), 200)
        shares.append(len(hits) / len(hits + misses))
    assert shares[1] - shares[0] == pytest.approx(8 / 20, abs=0.1)


def test_backstab_multiplies_a_stab():
    means = []
    for cls in "magic-user", "thief":
        room = arena(
            cls, 5, scores={"str": 10, "dex": 12}, gear=["long sword"], choices=["true neutral"]
        )
        room.hero.skills.clear()
        room.hero.practice = 0
        hits, _ = blows(room, room.spawn("jackal", hp=10**6, still=True), 200, asleep=True)
        means.append(mean(hit.damage for hit in hits if hit.stab))
    assert means[1] / means[0] == pytest.approx(3, rel=0.2)


def test_turning_undead():
    room = arena("cleric", 12)
    room.toughen()
    zombie, mummy, jackal = (
        room.spawn(name, east, 2, level=level, still=True)
        for east, (name, level) in enumerate(
            [("kobold zombie", 1), ("human mummy", 7), ("jackal", 1)]
        )
    )
    happened = room.do(commands.Cast("turn undead"))
    assert [each.who.id for each in only(events.Died, happened)] == [zombie.id]
    assert room.has("turned", mummy)
    assert not room.has("turned", jackal)
    assert room.refusal(commands.Cast("turn undead"))
    assert arena("paladin", 2).refusal(commands.Cast("turn undead"))
    assert not arena("paladin", 3).refusal(commands.Cast("turn undead"))


def test_a_dwarf_thiefs_skills():
    sheet = arena("thief", 5, species="zangband:dwarf", scores={"dex": 17}).hero.sheet
    assert (sheet["open_locks"], sheet["find_traps"], sheet["backstab"]) == (46, 43, 300)


def test_picking_a_pocket_pays_once():
    room = arena("thief", 20)
    room.spawn("gnome lord", still=True)
    before = room.hero.gold
    room.do(commands.Cast("pick pockets"))
    after = room.hero.gold
    assert after > before
    assert "nothing to take" in room.said(room.do(commands.Cast("pick pockets")))
    assert room.hero.gold == after


def test_opening_locks():
    for cls, picked in ("thief", True), ("fighter", False):
        room = arena(cls, 20)
        room.toughen()
        for _ in range(3):
            room.do(commands.Use(room.give("wooden chest").letter))
        assert ("inner box" in room.said()) == picked


def test_listening_deciphering_and_climbing():
    room = arena("thief", 20, depth=2)
    room.spawn("jackal", 11, still=True)
    assert only(events.Detected, room.cast("listen"))[0].count == 1
    scroll = room.give("scroll of darkness", known=False)
    happened = room.cast("decipher", chosen=scroll.letter)
    assert [each.action for each in only(events.ItemEvent, happened)] == ["identified"]
    room.do(commands.Cast("climb walls"))
    assert [each.depth for each in only(events.Arrived, room.events + room.wait(6))][:1] == [1]


@pytest.mark.parametrize(
    ("cls", "level", "scores", "expected"),
    [
        ("cleric", 4, {"wis": 12}, [3, 2]),
        ("cleric", 4, {"wis": 17}, [5, 4]),
        ("cleric", 11, {"wis": 12}, [5, 4, 4, 3, 2]),
        ("magic-user", 9, {"int": 9}, [4, 3, 3, 2]),
        ("paladin", 8, {}, []),
        ("paladin", 9, {}, [1]),
    ],
)
def test_slots(cls, level, scores, expected):
    room = arena(cls, level, scores=scores)
    assert [count for _, count in slots(room.content, room.hero) if count] == expected


def test_a_spell_empties_a_slot_that_rest_fills():
    room = arena("magic-user", gear="typical")
    room.attempt(commands.Study("magic dart"))
    cast = commands.Cast("magic dart", aim=room.cell(3))
    room.do(cast)
    assert "rest" in room.refusal(cast)
    room.do(commands.Rest())
    room.do(cast)


def test_an_imported_baseclass_is_played(dc, keep, tmp_path):
    dc("import", keep / "baseclass.txt", tmp_path / "mine")
    room = Arena("monkey", "sexton", content=manyfolk.load(tmp_path / "mine"), gear="typical")
    room.hero.experience = 6000
    slay(room)
    assert (room.hero.level, room.hero.sheet["thac0"], room.hero.sheet["save_death"]) == (4, 18, 9)
    room.do(commands.Cast("turn undead"))


def test_a_better_save_shrugs_off_more_poison():
    poisonings = []
    for level in 1, 17:  # a save of 14, then of 3
        room = arena("fighter", level)
        room.toughen()
        room.hero.skills.clear()
        room.hero.practice = 0
        for _ in range(60):
            room.hero.statuses.clear()
            room.hero.satiation = 6000
            room.do(commands.Use(room.give("iron chest").letter))
        needles = room.said().count("A needle springs")
        poisoned = [e for e in only(events.StatusChanged, room.events) if e.status == "core:poison"]
        poisonings.append(sum(each.on for each in poisoned) / needles)
    assert poisonings[0] > 0.4 > 0.2 > poisonings[1]


def test_a_thief_is_quieter_and_finds_more_than_its_training_explains():
    thief, fighter = (arena(cls, 5, scores={"dex": 13}) for cls in ("thief", "fighter"))
    for room in thief, fighter:
        room.hero.skills.clear()
        room.settle()
    # At level 5: MoveSilent 40, HideInShadows 31 and FindTraps 40.
    gains = [
        thief.hero.sheet[s] - fighter.hero.sheet[s] for s in ("stealth", "disarming", "searching")
    ]
    assert gains == [71, 40, 20]


def spell_of(room, realm, least_level):
    """A realm's first spell from a listed level on, whose book the hero is given."""
    spells = (each for each in room.content.spells.values() if realm in each.tagged)
    spell = min((each for each in spells if each.level >= least_level), key=lambda each: each.level)
    room.give(next(kind.id for kind in room.content.items.values() if spell.id in kind.spells))
    return spell.id


@pytest.mark.parametrize(("wisdom", "learnt"), [(16, False), (17, True)])
def test_the_prime_ability_limits_what_may_be_learnt(wisdom, learnt):
    # The help page's example: spell level 5 up to Wisdom 16, and 6 at 17.
    room = arena("cleric", 12, scores={"wis": wisdom})
    room.hero.spells.clear()
    assert not room.refusal(commands.Study(spell_of(room, "divine", 19)))
    assert (room.refusal(commands.Study(spell_of(room, "divine", 25))) is None) == learnt


def test_each_school_has_its_own_slots():
    room = arena("ranger", 9)  # one Druid slot and one Magic User slot
    room.teach("magic dart")
    dart = commands.Cast("magic dart", aim=room.cell(3))
    room.do(dart)
    assert "rest" in room.refusal(dart)
    nature = room.content.spells[spell_of(room, "nature", 1)]
    assert terms(room.content, room.hero, nature).refusal is None
    assert slots(room.content, room.hero)[0] == (1, 2)
