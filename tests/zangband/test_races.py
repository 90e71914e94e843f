"""Each row of Zangband's table of races."""

import csv
from collections import Counter
from pathlib import Path

import pytest
from arena import Arena, only

import manyfolk
from manyfolk import Build, Game, commands, events
from manyfolk.dice import Stream
from manyfolk.game.grid import Direction
from manyfolk.rules.birth import make_hero
from manyfolk.rules.growth import experience_for

RACES = list(csv.DictReader(Path(__file__).with_name("races.csv").read_text().splitlines()))
UNDEAD = ["vampire", "skeleton", "zombie", "spectre", "ghoul"]


def hero(race, level=1, cls="warrior", seed=1, gear=()):
    build = Build(f"zangband:{race.lower()}", f"zangband:{cls}", level, gear=gear)
    return make_hero(manyfolk.load(), build, Stream(seed))


def arena(race, level=1, **options):
    return Arena(f"zangband:{race}", "warrior", level, **options)


def test_there_are_28_races_and_22_have_powers():
    races = [each for each in manyfolk.load().species.values() if each.pack == "zangband"]
    assert {each.name for each in races} == {row["race"] for row in RACES}
    assert len(races) == 28
    assert sum(any(trait.powers for trait in each.traits.values()) for each in races) == 22


@pytest.mark.parametrize("row", RACES, ids=lambda row: row["race"])
def test_figures_differ_from_a_humans_as_printed(row):
    made, human = hero(row["race"]), hero("human")
    species = manyfolk.load().species[made.species]
    assert species.hit_die == int(row["hit_die"])
    for attribute in ("str", "int", "wis", "dex", "con"):
        assert species.attributes[attribute] == 10 + int(row[attribute])
    for stat in [key for key in row if key.endswith("_skill")] + ["searching", "infravision"]:
        if not made.mutations:
            assert made.sheet[stat] - human.sheet[stat] == int(row[stat]), stat
    cost, usual = (experience_for(manyfolk.load(), each, 30) for each in (made, human))
    assert cost == usual * int(row["experience"]) // 100


@pytest.mark.parametrize("row", RACES, ids=lambda row: row["race"])
def test_intrinsics_arrive_at_their_levels(row):
    for name, level in (each.split("@") for each in row["intrinsics"].split()):
        assert hero(row["race"], int(level)).sheet[name], name
        assert level == "1" or not hero(row["race"], int(level) - 1).sheet[name], name


def test_the_half_titan_warrior_mage_pays_305_percent():
    content = manyfolk.load()
    cost = experience_for(content, hero("half-titan", cls="warrior-mage"), 30)
    assert cost == experience_for(content, hero("human"), 30) * 305 // 100


@pytest.mark.parametrize(("level", "armour"), [(1, 20), (4, 20), (5, 21), (50, 30)])
def test_a_golem_is_born_in_armour(level, armour):
    assert hero("golem", level).sheet["armour"] == armour


@pytest.mark.parametrize("race", ["sprite", "klackon"])
@pytest.mark.parametrize(("level", "speed"), [(9, 0), (10, 1), (29, 2), (50, 5)])
def test_sprites_and_klackons_quicken(race, level, speed):
    assert hero(race, level).sheet["speed"] == speed


def test_a_sprite_flies_over_lava():
    room = arena("sprite")
    room.build("lava", 1)
    room.do(commands.Move(Direction.EAST))
    room.wait(3)
    assert (room.hero.cell, room.hero.hp) == (room.cell(1), room.hero.max_hp)


def test_an_amberite_heals_twice_as_fast():
    def healed(race):
        room = arena(race)
        room.toughen(200)
        room.hero.hp = 1
        room.wait(100)
        return room.hero.hp - 1

    assert healed("amberite") == pytest.approx(2 * healed("dunadan"), abs=3)


@pytest.mark.parametrize(
    ("race", "share"),
    [("human", 1), ("vampire", 1 / 10), ("golem", 1 / 20), ("zombie", 1 / 20), ("spectre", 1 / 20),
     ("ghoul", 1 / 20)],
)  # fmt: skip
def test_food_does_the_unliving_little_good(race, share):
    room = arena(race)
    before, turn = room.hero.satiation, room.view.turn
    room.do(commands.Use(room.give("meat ration").letter))
    digested = (room.view.turn - turn) * room.hero.sheet["food_per_turn"]
    assert room.hero.satiation - before + digested == pytest.approx(5000 * share, abs=3)


def test_a_skeleton_hungers_cannot_eat_and_lives_on_scrolls():
    room = arena("skeleton", gear="typical")
    room.hero.satiation = 2000
    room.wait(10)
    assert room.hero.satiation == 1970
    assert room.refusal(commands.Use(room.give("meat ration").letter))
    scroll = next(each for each in room.hero.items if each.kind == "core:scroll-of-remove-hunger")
    room.do(commands.Use(scroll.letter))
    assert room.hero.satiation > 5900


@pytest.mark.parametrize("race", [*UNDEAD, "golem"])
def test_the_unliving_carry_scrolls_in_place_of_food(race):
    kit = {each.kind: each.count for each in hero(race, gear="typical").items}
    assert 2 <= kit["core:scroll-of-remove-hunger"] <= 5
    assert "core:bread-ration" not in kit
    assert ("core:torch" in kit) != (race == "vampire") == ("core:scroll-of-darkness" in kit)


@pytest.mark.parametrize("race", [*UNDEAD, "golem", "human"])
def test_the_undead_begin_just_after_midnight(race):
    game = Game.start(manyfolk.load(), Build(f"zangband:{race}", "warrior"), seed=1)
    assert (game.world.turn, game.view.is_day) == ((7501, False) if race in UNDEAD else (0, True))


@pytest.fixture
def vampire_at_dawn():
    game = Game.start(manyfolk.load(), Build("zangband:vampire", "warrior", 10), seed=1)
    while not game.view.is_day:
        game.world.hero.satiation = 6000
        game.perform(commands.Wait())
    return game


def test_the_sun_burns_a_vampire_until_it_reads_darkness(vampire_at_dawn):
    game, vampire = vampire_at_dawn, vampire_at_dawn.world.hero
    before = vampire.hp
    for _ in range(30):
        game.perform(commands.Wait())
    assert vampire.hp == before - 30
    scroll = next(each for each in vampire.items if each.kind == "core:scroll-of-darkness")
    game.perform(commands.Use(scroll.letter))
    before = vampire.hp
    for _ in range(30):
        game.perform(commands.Wait())
    assert vampire.hp > before


@pytest.mark.parametrize("race", ["zangband:human", "zangband:ghoul", "crawl:vampire"])
def test_nobody_else_can_put_out_daylight(race):
    for daylight in True, False:
        room = Arena(race, "warrior")
        room.world.floor.daylight = room.hero.sunlit = daylight
        room.do(commands.Use(room.give("scroll of darkness").letter))
        assert room.world.floor.lit[room.hero.cell] == daylight


@pytest.mark.parametrize(
    ("race", "level", "burnt"),
    [("klackon", 1, False), ("yeek", 19, True), ("yeek", 20, False), ("human", 20, True)],
)
def test_who_is_proof_against_acid(race, level, burnt):
    room = arena(race, level)
    room.toughen()
    room.afflict("held", who=room.spawn("yellow dragon", 4))
    happened = room.wait(12)
    assert "breathes" in room.said(happened)
    assert any(each.damage for each in only(events.Hurt, happened)) == burnt


@pytest.mark.parametrize("rock", ["rock wall", "mountain"])
def test_a_spectre_pays_a_point_a_turn_inside_rock(rock):
    room = arena("spectre", 20)
    room.build(rock, 1)
    room.do(commands.Move(Direction.EAST))
    before = room.hero.hp
    room.wait(30)
    assert (room.hero.cell, room.hero.hp) == (room.cell(1), before - 30)


@pytest.mark.parametrize(("race", "rock"), [("spectre", "bedrock"), ("ghoul", "rock wall")])
def test_other_walls_and_other_races_are_solid(race, rock):
    room = arena(race)
    room.build(rock, 1)
    assert room.refusal(commands.Move(Direction.EAST))


@pytest.mark.parametrize(
    ("gear", "victim", "paralysed"),
    [((), "ogre", True), (("dagger",), "ogre", False), ((), "kobold zombie", False)],
)
def test_a_ghouls_bare_hands_paralyse(gear, victim, paralysed):
    room = arena("ghoul", 10, gear=gear)
    monster = room.spawn(victim, hp=9999, still=True)
    while not only(events.Struck, room.attack()):
        pass
    assert (24 <= monster.statuses.get("core:paralysis", 0) <= 30) == paralysed


def test_a_beastman_mutates_at_birth_and_at_one_level_in_five():
    assert all(sum(hero("beastman", seed=seed).mutations.values()) == 1 for seed in range(20))
    gained = [sum(hero("beastman", 11, seed=seed).mutations.values()) - 1 for seed in range(50)]
    assert sum(gained) / 50 == pytest.approx(2, abs=0.6)


@pytest.mark.parametrize(
    ("race", "favoured"),
    [("yeek", "shrieking"), ("mindflayer", "face-tentacles"), ("vampire", "hypnotic-gaze")],
)
def test_some_races_favour_a_mutation(race, favoured):
    first = Counter()
    for seed in range(40):
        room = arena(race, seed=seed)
        happened = room.do(commands.Use(room.give("potion of mutation").letter))
        first.update(
            [each.id for each in only(events.Acquired, happened) if each.kind == "mutations"][:1]
        )
    assert first[f"zangband:{favoured}"] / first.total() == pytest.approx(0.6, abs=0.2)


def test_tentacles_give_a_free_blow():
    room = arena("mindflayer", 20)
    room.hero.mutations["zangband:face-tentacles"] = 1
    room.spawn("ogre", hp=9999, still=True)
    struck = only(events.Struck, [each for _ in range(30) for each in room.attack()])
    lashes = [each.damage for each in struck if each.method == "zangband:tentacle-lash"]
    assert lashes and 5 <= min(lashes) <= max(lashes) <= 10


@pytest.mark.parametrize(("race", "known"), [("gnome", True), ("human", False)])
def test_a_gnome_knows_a_wand_on_picking_it_up(race, known):
    room = arena(race)
    room.lay("wand of fire", known=False)
    room.do(commands.PickUp())
    assert (room.view.pack()[0].kind == "core:wand-of-fire") == known


def test_racial_skills_feed_the_common_rolls():
    human, spectre, titan = (hero(each).sheet for each in ("human", "spectre", "half-titan"))
    assert titan["accuracy"] - human["accuracy"] >= 2
    assert spectre["stealth"] == max(hero(row["race"]).sheet["stealth"] for row in RACES)
    assert spectre["save_spell"] < human["save_spell"]
    assert spectre["device_ease"] > human["device_ease"]


@pytest.mark.parametrize(("race", "senses"), [("dwarf", True), ("human", False)])
def test_a_dwarf_senses_gold_on_arriving(race, senses):
    room = arena(race)
    room.build("stairs down")
    found = only(events.Detected, room.do(commands.Stairs()))
    assert [each.what for each in found] == ["items"] * senses
