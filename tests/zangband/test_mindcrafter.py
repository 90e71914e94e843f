"""The twelve powers, how they grow, and backlash."""

from collections import Counter

import pytest
from arena import Arena, only

from manyfolk import commands, events
from manyfolk.game.grid import distance

LISTED = [
    ("neural blast", 1, 1, 15),
    ("precognition", 2, 1, 20),
    ("minor displacement", 3, 2, 25),
    ("major displacement", 7, 6, 35),
    ("domination", 9, 7, 50),
    ("pulverise", 11, 7, 30),
    ("character armour", 13, 12, 50),
    ("psychometry", 15, 12, 60),
    ("mind wave", 18, 10, 45),
    ("adrenaline", 23, 15, 50),
    ("psychic drain", 25, 10, 40),
    ("telekinetic wave", 28, 20, 45),
]


def mindcrafter(level, wisdom=40, **options):
    room = Arena("zangband:human", "mindcrafter", level, **options)
    room.hero.attributes["wis"] = wisdom
    room.settle()
    return room


def dummy(room, east=3, south=0, name="ogre"):
    return room.spawn(name, east, south, hp=100_000, still=True)


def lost(monster):
    return monster.max_hp - monster.hp


def damages(room, name, times):
    happened = [each for _ in range(times) for each in room.cast(name, aim=room.cell(3))]
    return [each.damage for each in only(events.Hurt, happened) if each.who.id and each.element]


@pytest.mark.parametrize("count", range(1, 13))
def test_powers_arrive_by_level_with_no_books(count):
    name, level, cost, failure = LISTED[count - 1]
    room = mindcrafter(level, wisdom=10, gear="typical")
    powers = room.view.powers()
    assert [each.record.name for each in powers] == [row[0] for row in LISTED[:count]]
    assert (powers[-1].record.name, powers[-1].cost, powers[-1].failure) == (name, cost, failure)
    assert not room.view.book_spells() and not room.hero.sheet.body.studies


@pytest.mark.parametrize(("level", "dice", "sides"), [(1, 3, 3), (30, 10, 5)])
def test_neural_blast(level, dice, sides):
    room = mindcrafter(level)
    dummy(room)
    rolls = damages(room, "neural blast", 80)
    assert dice <= min(rolls) <= max(rolls) <= dice * sides
    assert sum(rolls) / 80 == pytest.approx(dice * (sides + 1) / 2, rel=0.1)


def test_neural_blast_always_pierces_at_level_50():
    room = mindcrafter(50)
    for east in (2, 3, 4):
        dummy(room, east)
    assert len(damages(room, "neural blast", 10)) == 30


@pytest.mark.parametrize(
    ("victim", "damage"),
    [("ogre", 90), ("medusa", 90), ("floating eye", 30), ("clay golem", 0), ("brown mold", 0)],
)
def test_psionic_force_asks_only_for_a_mind(victim, damage):
    room = mindcrafter(30)
    monster = dummy(room, 8, name=victim)
    room.cast("mind wave")
    assert lost(monster) == damage


def test_an_early_mind_wave_reaches_three_squares():
    room = mindcrafter(24)
    near, far = dummy(room, 1), dummy(room, 4)
    room.cast("mind wave")
    assert (lost(near), lost(far)) == ((36 + 1) // 2, 0)


@pytest.mark.parametrize("level", [4, 5, 14, 15, 19, 20, 24, 25, 29, 30, 44, 45])
def test_precognition_grows(level):
    room = mindcrafter(level)
    floor = room.world.floor
    floor.lit[:] = bytes(len(floor.lit))
    plain, unseen = dummy(room, 15, name="clay golem"), dummy(room, 16, name="stalker")
    room.build("dart trap", 14)
    dagger = room.lay("dagger", 13)
    room.cast("precognition")
    sensed = [each.creature for each in room.view.monsters()]
    assert plain in sensed
    assert (room.cell(14) not in floor.hidden) == (level >= 5)
    assert (unseen in sensed) == (level >= 15)
    assert (room.view.terrain(room.cell(-25)) is not None) == (level >= 20)
    assert room.hero.sheet["telepathy"] == (level >= 25)
    assert dagger.seen == (level >= 30)
    assert floor.lit[room.cell(-28, -15)] == (level >= 45)


@pytest.mark.parametrize(("level", "aimed"), [(39, False), (40, True)])
def test_minor_displacement(level, aimed):
    room = mindcrafter(level)
    room.cast("minor displacement", aim=room.cell(2, 1))
    assert 1 <= distance(room.hero.cell, room.cell(0)) <= 10
    assert (room.hero.cell == room.cell(2, 1)) == aimed


@pytest.mark.parametrize(("level", "scatters"), [(29, False), (30, True)])
def test_major_displacement(level, scatters):
    room = mindcrafter(level)
    ogre = dummy(room)
    room.cast("major displacement")
    assert distance(room.hero.cell, room.cell(0)) > 10
    assert (ogre.cell != room.cell(3)) == scatters


@pytest.mark.parametrize(("level", "charms"), [(29, False), (30, True)])
def test_domination(level, charms):
    room = mindcrafter(level)
    jackal, unique = dummy(room, name="jackal"), dummy(room, -6, name="medusa")
    room.cast("domination", aim=room.cell(3))
    assert (room.has("confusion", jackal), jackal.ally, unique.ally) == (not charms, charms, False)


@pytest.mark.parametrize(("level", "dice", "wide"), [(20, 11, False), (21, 12, True)])
def test_pulverise(level, dice, wide):
    room = mindcrafter(level)
    centre, edge = dummy(room, name="clay golem"), dummy(room, 3, 2)
    damages(room, "pulverise", 40)
    assert lost(centre) / 40 == pytest.approx(dice * 4.5, rel=0.08)
    assert bool(lost(edge)) == wide


@pytest.mark.parametrize(
    ("level", "wards"), [(16, 0), (17, 1), (21, 2), (25, 3), (29, 4), (32, 4), (33, 5)]
)
def test_character_armour(level, wards):
    room = mindcrafter(level)
    room.cast("character armour")
    elements = ["acid", "fire", "cold", "electricity", "poison"]
    assert [each for each in elements if room.hero.sheet[f"resists.{each}"]] == elements[:wards]
    assert room.hero.sheet["armour"] == 50
    room.wait(level)
    assert room.hero.sheet["armour"] == 0


def test_psychometry():
    room = mindcrafter(15)
    ring = room.give("ring of speed", known=False)
    room.cast("psychometry", chosen=ring.letter)
    assert room.view.pack()[0].kind == "core:ring-of-speed"


@pytest.mark.parametrize(("level", "mood"), [(34, "heroism"), (35, "frenzy")])
def test_adrenaline(level, mood):
    room = mindcrafter(level)
    room.afflict("stun", 40)
    room.hero.hp = 50
    assert events.Changed(events.HERO, "hp", level) in room.cast("adrenaline")
    assert set(room.hero.statuses) == {"core:haste", f"core:{mood}"}


@pytest.mark.parametrize(
    ("victim", "dice", "feeds"),
    [("hill orc", 15, True), ("jackal", 5, False), ("lichen", 0, False)],
)
def test_psychic_drain(victim, dice, feeds):
    room = mindcrafter(30)
    monster, gains = dummy(room, name=victim), []
    for _ in range(30):
        room.hero.mana = 10
        if not only(events.Invoked, room.do(commands.Cast("psychic drain")))[0].failed:
            gains.append(room.hero.mana > 20)
    assert set(gains) == {feeds}
    assert lost(monster) / len(gains) == pytest.approx(dice * 3.5, rel=0.12)


def test_a_greater_undead_may_turn_the_drain_back():
    room = mindcrafter(25)
    room.toughen()
    room.spawn("master lich", 3, level=49, hp=100_000, still=True)
    happened = [each for _ in range(80) for each in room.cast("psychic drain")]
    assert "back on you" in room.said(happened)
    assert any(each.who == events.HERO for each in only(events.Hurt, happened))


@pytest.mark.parametrize(("level", "damage", "wide"), [(39, 117, False), (40, 160, True)])
def test_telekinetic_wave(level, damage, wide):
    room = mindcrafter(level)
    near, far = dummy(room, 1, name="clay golem"), dummy(room, -7)
    room.cast("telekinetic wave")
    assert (lost(near), bool(lost(far))) == ((damage + 1) // 2, wide)
    assert near.cell != room.cell(1)


def test_backlash_follows_half_as_often_as_the_failure():
    room, lashes, failures = mindcrafter(13, wisdom=10), Counter(), 0
    words = {
        "mind goes blank": 4,
        "see things": 10,
        "confused": 30,
        "stunned": 45,
        "tears loose": 11,
    }
    while failures < 400:
        room.hero.mana, room.hero.satiation = 99, 6000
        room.hero.statuses.clear()
        room.settle()
        happened = room.game.perform(commands.Cast("zangband:character-armour"))
        if only(events.Invoked, happened)[0].failed:
            failures += 1
            told = room.said(happened)
            lashes.update(each for each in words if each in told)
    assert lashes.total() / failures == pytest.approx(0.24, abs=0.05)
    for each, percent in words.items():
        assert 0 < lashes[each] / lashes.total() == pytest.approx(percent / 100, abs=0.1)


def test_a_racial_power_never_lashes_back():
    room = Arena("amberite", "mindcrafter", 10)
    for _ in range(60):
        room.cast("shadow shift")
    assert not any(word in room.said() for word in ("confused", "stunned"))
