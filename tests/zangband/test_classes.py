"""The fourteen classes: their figures, kits, magic and what they grow into."""

import csv
from pathlib import Path

import pytest
from arena import Arena, only

import manyfolk
from manyfolk import Build, commands, events
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.game.progress import set_experience
from manyfolk.rules.birth import make_hero
from manyfolk.rules.growth import experience_for

CLASSES = list(csv.DictReader(Path(__file__).with_name("classes.csv").read_text().splitlines()))
every_class = pytest.mark.parametrize("row", CLASSES, ids=lambda row: row["class"])


def arena(cls, level=1, **options):
    return Arena("zangband:human", f"zangband:{cls.lower()}", level, **options)


@every_class
def test_figures(row):
    content = manyfolk.load()
    young, old = arena(row["class"]).hero, arena(row["class"], 50).hero
    assert content.classes[young.cls].hit_die == int(row["hit_die"])
    usual = experience_for(content, arena("warrior").hero, 30)
    assert experience_for(content, young, 30) == usual * int(row["experience"]) // 100
    assert 100 <= young.sheet["blows"] < old.sheet["blows"] == 100 * int(row["most_blows"])
    assert 14 <= max(young.attributes.values()) <= 16
    for skill in (key for key in row if key.endswith("_skill")):
        assert old.sheet[skill] == int(row[skill]) + 5 * int(row[f"{skill}_per_10"]), skill


@every_class
def test_any_species_starts_fed_armed_and_unburdened(row):
    content = manyfolk.load()
    for species in content.species:
        hero = make_hero(content, Build(species, f"zangband:{row['class'].lower()}"), Stream(1))
        assert hero.sheet["slot.weapon"] == (row["class"] != "Monk"), species
        assert hero.burden == 0, species
    tags = {
        tag
        for item in arena(row["class"], gear="typical").hero.items
        for tag in content.items[item.kind].tagged
    }
    assert "food" in tags and ("light" in tags) == (row["class"] != "Necromancer")


@pytest.mark.parametrize(
    ("cls", "gain", "level"),
    [("mindcrafter", "fearless", 10), ("monk", "speed", 10), ("mindcrafter", "sustain_wis", 20),
     ("monk", "free_action", 25), ("chaos-warrior", "resists.chaos", 30),
     ("mindcrafter", "clarity", 30), ("chaos-warrior", "fearless", 40),
     ("mindcrafter", "telepathy", 40), ("paladin", "fearless", 40), ("warrior", "fearless", 30)],
)  # fmt: skip
def test_what_a_class_grows_into(cls, gain, level):
    room = arena(cls, level - 1)
    room.hero.patron = None
    set_experience(room.world, experience_for(room.content, room.hero, level) - 1)
    room.spawn("hill orc", hp=1, still=True)
    assert not room.hero.sheet[gain]
    while not only(events.Died, room.attack()):
        pass
    assert (room.hero.level, room.hero.sheet[gain]) == (level, 1)


@pytest.mark.parametrize(
    "row",
    [r for r in CLASSES if r["class"] not in ("Warrior", "Mindcrafter")],
    ids=lambda row: row["class"],
)
def test_a_caster_can_study_and_pay_for_a_spell_from_its_first_level(row):
    level = int(row["first_spell"])
    room = arena(row["class"], level, gear="typical")
    room.hero.spells.clear()
    spell = next(terms for terms, why_not in room.view.book_spells() if not why_not)
    room.do(commands.Study(spell.record.id))
    assert len(room.hero.spells) == 1
    assert room.view.powers()[0].cost <= room.hero.mana
    if level > 1:
        assert all(
            why for _, why in arena(row["class"], level - 1, gear="typical").view.book_spells()
        )


@pytest.mark.parametrize(
    ("cls", "slots"),
    [("warrior", []), ("mindcrafter", []), ("chaos-warrior", ["chaos"]), ("druid", ["nature"]),
     ("necromancer", ["shadow"]), ("blackguard", ["shadow"]), ("paladin", ["divine shadow"]),
     ("rogue", ["arcane shadow"]), ("monk", ["divine nature shadow"]),
     ("priest", ["divine shadow", "arcane nature chaos"]),
     ("ranger", ["nature", "arcane shadow chaos"]),
     ("high-mage", ["arcane divine nature shadow chaos"]),
     ("mage", ["arcane divine nature shadow chaos"] * 2),
     ("warrior-mage", ["arcane", "arcane divine nature shadow chaos"])],
)  # fmt: skip
def test_realms_are_chosen_at_birth_and_come_with_a_book(cls, slots):
    assert len(arena(cls).hero.sheet.body.studies) == len(slots)
    for realm in ("arcane", "divine", "nature", "shadow", "chaos"):
        if realm in " ".join(slots):
            hero = arena(cls, choices=[realm], gear="typical").hero
            assert realm in hero.sheet.body.studies
            assert f"zangband:{realm}-book-1" in [each.kind for each in hero.items]
        else:
            with pytest.raises(ManyfolkError):
                arena(cls, choices=[realm])


def test_a_chaos_warrior_can_learn_all_32_spells():
    room = arena("chaos-warrior", 50)
    for number in range(1, 5):
        room.give(f"chaos-book-{number}")
    for terms, _ in room.view.book_spells():
        room.do(commands.Study(terms.record.id))
    assert len(room.hero.spells) == 32


@pytest.mark.parametrize(
    ("cls", "gear", "mana", "spells"),
    [("warrior", (), 19, 0), ("mage", (), 19 + 34, 20), ("high-mage", (), 53 * 5 // 4, 20),
     ("mage", ("chain mail",), 53 - 10, 20), ("rogue", (), 19 + 28, 16)],
)  # fmt: skip
def test_mana_and_spells_at_level_20_with_an_attribute_of_18(cls, gear, mana, spells):
    room = arena(cls, 20, gear=gear)
    room.hero.attributes["int"] = 18
    room.settle()
    # Zangband's table gives 110 hundredths of a spell a level at 18.
    assert (room.hero.sheet["max_mana"], room.hero.sheet["spells_known"]) == (
        mana,
        (110 * spells + 50) // 100,
    )


def test_accuracy_is_a_tenth_of_the_melee_skill_over_50():
    (part,) = [
        each
        for each in arena("warrior", 20).hero.sheet.explain("accuracy")
        if "melee_skill" in each.formula
    ]
    assert part.amount == (70 + 90 - 50) // 10


@pytest.mark.parametrize(
    ("cls", "bashes"),
    [("warrior", True), ("paladin", True), ("blackguard", True), ("priest", False)],
)
def test_shield_bash(cls, bashes):
    room = arena(cls, 10, gear=("mace", "shield"))
    room.spawn("ogre", hp=9999, still=True)
    for _ in range(60):
        room.attack()
    assert ("shield into" in room.said() and "stunned" in room.said()) == bashes


def test_a_blackguard_fights_for_its_mana_and_heals_slowly():
    room = arena("blackguard", 40)
    room.spawn("ogre", hp=9999, still=True)
    room.hero.mana, most = 0, room.hero.sheet["max_mana"]
    for _ in range(10):
        room.attack()
    assert most / 2 - 3 <= room.hero.mana <= most / 2 + 8
    assert room.hero.sheet["regen_percent"] == 50


def test_a_rogue_robs_a_sleeper_once():
    room, purses = arena("rogue", 10, gear=("dagger",)), []
    ogre = room.spawn("ogre", hp=9999, still=True)
    for _ in range(5):
        ogre.asleep = True
        room.attack()
        purses.append(room.hero.gold)
    assert len(set(purses) - {0}) == 1


def test_a_ranger_shoots_twice_as_fast_at_level_30():
    def turns(cls):
        room = arena(cls, 30, gear=("bow",))
        room.hero.skills.clear()
        room.give("arrow", count=40)
        for _ in range(40):
            room.do(commands.Fire(room.cell(5)))
        return room.view.turn

    assert turns("warrior") == pytest.approx(2 * turns("ranger"), abs=2)


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("mace", 2), ("long sword", 0), ("long sword of holy wrath", 2)]
)
def test_a_priest_favours_blunt_and_blessed_weapons(weapon, bonus):
    assert arena("priest", gear=(weapon,)).hero.sheet["damage_bonus"] == bonus


def test_a_necromancers_spells_falter_in_the_light():
    room = arena("necromancer", gear="typical")
    in_light = room.view.book_spells()[0][0].failure
    room.do(commands.Use(room.give("scroll of darkness").letter))
    assert in_light == min(50, room.view.book_spells()[0][0].failure + 25)


def test_a_mages_bolts_pierce_twice_as_often():
    assert [arena(cls, 31).hero.sheet["beam_chance"] for cls in ("mage", "priest")] == [31, 15]


def test_the_first_pairing_offered_is_the_minotaur_warrior():
    first = next(iter(manyfolk.load().pairings.values()))
    assert (first.species, first.cls) == ("crawl:minotaur", "zangband:warrior")


@pytest.mark.parametrize(("level", "books"), [(1, 1), (10, 2), (40, 4)])
def test_a_caster_made_above_level_1_has_studied_its_books(level, books):
    room = arena("high-mage", level, gear="typical")
    assert sum("book" in each.kind for each in room.hero.items) == books
    unlearnt = [terms for terms, why_not in room.view.book_spells() if not why_not]
    assert (bool(room.hero.spells), bool(unlearnt)) == (level > 1, level == 1)


@pytest.mark.parametrize(("cls", "saves"), [("druid", 90 / 125), ("mage", 90 / 100)])
def test_animals_resist_a_druids_hexes_less(cls, saves):
    """NetHack's roll: resistance / (100 + caster's level - its own), with a Druid at 75 for 50."""
    room = arena(cls, 50)
    room.teach("slow-monster")
    room.spawn("ki-rin", 2, level=50, still=True)
    happened = [each for _ in range(300) for each in room.cast("zangband:slow-monster")]
    saved = sum(each.what == "saved" for each in only(events.Happened, happened))
    assert saved / 300 == pytest.approx(saves, abs=0.06)
