"""Mail, rising corpses, keeping to water, and what is left when a monster goes."""

import pytest
from arena import Arena, only
from bestiary.facing import suffer, victim
from bestiary.test_life import kinds, read_genocide, slay

import manyfolk
from manyfolk import commands, events
from manyfolk.dice import Stream
from manyfolk.game import arrivals, wounds
from manyfolk.game.grid import Direction
from manyfolk.game.travel import go_to_floor
from manyfolk.rules.blows import blows
from manyfolk.rules.threat import cost_of


def test_a_captain_in_mail_is_worth_more_and_leaves_it():
    arena, worth = victim(["+30 long sword"], level=50), {}
    for _ in range(15):
        arena.world.floor.items.clear()
        captain = arena.spawn("captain", still=True)
        mailed = arena.has("in banded mail", captain)
        slay(arena, captain)
        worth[mailed] = only(events.Died, arena.events)[-1].experience
        assert not mailed or "core:banded-mail" in [item.kind for item in arena.pile(1)]
    assert worth[True] - worth[False] == 7  # 7 - AC, at an AC of 0


def test_three_troll_corpses_in_four_get_up():
    arena = victim()
    for at in range(60):
        arena.lay("corpse", 17 + at % 10 * 2, at // 10 * 2, monster="troll")
    arena.lay("corpse", -5, monster="ogre")
    arena.wait(80)
    risen = kinds(arena.world.floor)
    assert set(risen) == {"nethack:troll"}
    assert 36 <= len(risen) <= 54
    assert sum(map(len, arena.world.floor.items.values())) == 61 - len(risen)


def test_a_troll_gets_out_of_a_pack_unless_it_is_butchered():
    arena = victim()
    for _ in range(4):
        arena.give("chunk", monster="troll")
    arena.wait(60)
    assert not kinds(arena.world.floor)
    for age in range(4):
        arena.give("corpse", monster="troll", age=age)
    arena.wait(60)
    assert "rises from the dead" in arena.said()


def test_an_eel_keeps_under_the_water_until_the_hero_is_beside_it():
    arena = victim()
    for east in range(2, 7):
        arena.build("deep-water", east)
    eel = arena.spawn("giant eel", 6)
    arena.wait(20)
    assert eel.cell == arena.cell(2)
    assert not arena.world.sees(eel)
    arena.do(commands.Move(Direction.EAST))
    assert arena.world.sees(eel)
    assert only(events.Struck, arena.wait(10))


def test_a_monster_that_changes_shape_in_rock_gets_out_of_it():
    arena = victim()
    arena.build("rock-wall", 3)
    xorn = arena.spawn("xorn", 3, still=True)
    assert xorn.cell == arena.cell(3)
    wounds.transform(arena.world, xorn, arena.content.monsters["nethack:jackal"], 1)
    assert not arena.world.site.terrain(xorn.cell).solid


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_thief_that_is_wiped_out_leaves_its_loot(elsewhere):
    arena = victim(["dagger"])
    floor = arena.world.floor
    suffer(arena, "water nymph", lambda: not arena.hero.items)
    if elsewhere:
        go_to_floor(arena.world, 2, by_stairs=True)
    read_genocide(arena, "water nymph")
    assert [item.kind for pile in floor.items.values() for item in pile] == ["core:dagger"]


def test_a_countdown_waits_while_the_hero_is_helpless():
    arena = victim()
    arena.afflict("stoning", 5)
    arena.afflict("paralysis", 10)
    arena.wait()
    assert not arena.game.outcome
    arena.wait(6)
    assert arena.game.outcome == "died"


def test_a_lizard_can_convey_stoning_resistance():
    arena = Arena("crawl:kobold")
    for _ in range(25):
        arena.hero.satiation = 2000
        arena.do(commands.Use(arena.give("chunk", monster="lizard").letter))
    assert arena.hero.sheet["resists.petrification"]


@pytest.mark.parametrize(("name", "method"), [("kobold shaman", "spell"), ("rothe", "claw")])
def test_the_threat_that_is_shown_covers_what_happens(name, method):
    arena = victim()
    monster = arena.spawn(name, hp=600)
    every = blows(arena.content, monster.sheet, arena.hero.sheet)
    costs = {blow.method.name: cost_of(blow, monster, arena.hero) for blow in every}
    worst, losses = sum(cost_of(blow, monster, arena.hero).worst for blow in every), []
    for _ in range(300):
        happened = arena.wait()
        hurts = only(events.Struck, happened) + only(events.Hurt, happened)
        losses.append(sum(each.damage or 0 for each in hurts))
    assert 0 < costs[method].mean < costs[method].worst
    assert worst / 2 <= max(losses) <= worst


@pytest.fixture(scope="module")
def modded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    (folder / "pack.toml").write_text('id = "mod"\nformat = 1\nrequires = ["nethack"]\n')
    (folder / "monsters.toml").write_text("""
        [monsters.rare]
        extends = "jackal"
        frequency = 1
        flags.add = ["carnivore", "humanoid", "orc", "proper_name", "flies"]
        [monsters.prolific]
        extends = "jackal"
        frequency = 7
        alignment = -128
    """)
    return manyfolk.load(folder)


def test_a_flag_that_only_describes_becomes_a_tag(modded):
    rare = modded.monsters["mod:rare"]
    assert {"carnivore", "humanoid", "orc"} <= rare.tagged - set(rare.flags)
    assert "flies" in rare.flags
    assert rare.proper_name


def test_an_alignment_of_minus_128_is_none(modded):
    assert modded.monsters["mod:prolific"].alignment is None


def test_frequency_seven_is_drawn_seven_times_as_often_as_one(modded):
    world, stream = Arena(content=modded).world, Stream(3)
    drawn = [arrivals.choose_kind(world, stream).id for _ in range(6000)]
    assert drawn.count("mod:prolific") / drawn.count("mod:rare") == pytest.approx(7, rel=0.15)
