"""Books and study, and what a spell costs, how often it fails and how strong it is."""

import pytest
from arena import Arena, only

import manyfolk
from manyfolk import commands, events
from manyfolk.rules.casting import terms

REALMS = ("arcane", "divine", "nature", "shadow", "chaos")
# The level, mana and failure of the 32 Chaos spells, in the order of their books.
CHAOS = """
    2 1 23, 3 3 24, 4 4 26, 5 6 27, 7 9 30, 8 9 32, 15 12 42, 16 15 44,
    19 18 48, 22 21 53, 25 25 57, 28 27 62, 30 30 65, 33 36 69, 36 39 74, 40 67 80,
    11 16 36, 14 21 41, 16 22 44, 23 34 54, 30 45 65, 42 75 83, 45 135 87, 47 150 90,
    23 34 54, 35 52 72, 37 55 75, 41 63 81, 43 66 84, 45 72 87, 48 150 92, 49 150 93"""


def terms_of(arena, spell):
    return terms(arena.content, arena.hero, arena.content.spells[f"zangband:{spell}"], arena.world)


def caster(ready, score=13, level=8, cls="chaos-warrior", species="crawl:human", **options):
    arena = ready(species, cls, level, **options)
    arena.hero.attributes["int"] = score
    arena.settle()
    return arena


def shelved(content, realm):
    books = (content.items[f"zangband:{realm}-book-{n}"] for n in range(1, 5))
    return [content.spells[spell] for book in books for spell in book.spells]


@pytest.mark.parametrize("realm", REALMS)
def test_each_spell_of_a_realm_is_in_one_of_its_books(realm):
    content = manyfolk.load()
    spells = sorted(spell.id for spell in shelved(content, realm))
    assert spells == sorted(each.id for each in content.spells.values() if realm in each.tagged)
    assert len(spells) >= 20
    assert content.powers.keys().isdisjoint(spells)


def test_a_chaos_warrior_casts_at_the_listed_figures(ready):
    arena = caster(ready)
    found = [terms(arena.content, arena.hero, each) for each in shelved(arena.content, "chaos")]
    figures = [f"{each.level} {each.cost} {each.record.failure}" for each in found]
    assert figures == [each.strip() for each in CHAOS.split(",")]


@pytest.mark.parametrize("realm", REALMS)
def test_a_new_caster_can_study_and_kill_with_its_first_book(realm):
    arena = Arena("crawl:human", "high-mage", gear="typical", choices=[f"{realm}-realm"])
    first = shelved(arena.content, realm)[0]
    arena.do(commands.Study(first.name))
    newt = arena.spawn("newt", 4, hp=2, still=True)
    arena.cast(first.name)
    assert newt.hp <= 0


def test_study_needs_the_book_the_realm_and_the_level():
    arena = Arena("crawl:human", "high-mage", choices=["arcane-realm"])
    assert "no book" in arena.refusal(commands.Study("magic dart"))
    arena.give("arcane-book-1"), arena.give("shadow-book-1")
    assert "kind of magic" in arena.refusal(commands.Study("pain"))
    assert "level" in arena.refusal(commands.Study("fire burst"))


@pytest.mark.parametrize(
    ("score", "level", "failure"),
    [(13, 8, 32), (18, 8, 27), (13, 12, 20), (13, 30, 11), (9, 30, 30), (5, 8, 50), (38, 30, 5)],
)
def test_failure_by_level_and_attribute(ready, score, level, failure):
    assert terms_of(caster(ready, score, level), "fire-bolt").failure == failure


@pytest.mark.parametrize(
    ("status", "turns", "added"), [("fear", 9, 18), ("stun", 50, 15), ("stun", 51, 25)]
)
def test_fear_counts_before_the_cap_of_50_and_stunning_after(ready, status, turns, added):
    arena = caster(ready)
    arena.afflict(status, turns)
    assert terms_of(arena, "fire-bolt").failure == 32 + added


def test_only_a_pure_caster_gets_below_five_percent(ready):
    assert terms_of(caster(ready, 38, 30, "zangband:mage"), "magic-dart").failure == 0


@pytest.mark.parametrize(
    ("species", "gear", "points"),
    [
        ("crawl:human", "robe", 0),
        ("crawl:human", "plate mail", 105),
        ("crawl:human", "dwarven plate mail", 125),
        ("crawl:human", "elven chain mail", 25),
        ("mountain dwarf", "dwarven plate mail", 105),
        ("high elf", "elven chain mail", 5),
        ("hill orc", "orcish plate mail", 85),
        ("crawl:human", "buckler", 5),
        ("crawl:human", "shield", 15),
        ("crawl:human", "large shield", 30),
        ("ogre", "large shield", 20),
    ],
)
def test_armour_hinders_by_crawls_points(ready, species, gear, points):
    arena = caster(ready, cls="zangband:mage", species=species, gear=(gear,))
    bare = caster(ready, cls="zangband:mage", species=species)
    added = terms_of(arena, "fire-burst").failure - terms_of(bare, "fire-burst").failure
    assert added == points // 4


def test_skill_adds_power_and_success_and_cuts_hunger(ready):
    arena = caster(ready, level=30)
    before = terms_of(arena, "fire-ball")
    arena.hero.skills = {"core:conjurations": 20, "core:fire-magic": 10, "core:spellcasting": 10}
    arena.hero.attributes["int"] = 12
    arena.settle()
    after = terms_of(arena, "fire-ball")
    assert (before.power, before.food, after.power, after.food) == (30, 175, 40, 55)
    arena.hero.attributes["int"] = 13
    arena.hero.level = 40
    arena.settle()
    assert terms_of(arena, "fire-ball").failure == 65 - 30 - 7


def test_a_mummy_is_never_hungry_and_grows_in_necromancy(ready):
    found = [terms_of(ready("mummy", level=level), "nether-bolt") for level in (12, 15, 30)]
    assert [(each.power, each.food) for each in found] == [(12, 0), (19, 0), (53, 0)]


def test_casting_is_paid_for_and_fails_as_often_as_shown(ready):
    arena, failures = caster(ready), 0
    arena.teach("zangband:fire-bolt")
    for _ in range(200):
        arena.stand(0, 0)
        arena.hero.mana, arena.hero.satiation = 9, 6000
        happened = arena.do(commands.Cast("fire bolt", aim=arena.cell(3)))
        failures += only(events.Invoked, happened)[0].failed
        assert arena.hero.mana <= 1  # a point may have come back
        assert arena.hero.satiation == 6000 - 50 - 3
    assert failures == pytest.approx(64, abs=18)
    assert "mana" in arena.refusal(commands.Cast("fire bolt", aim=arena.cell(3)))


@pytest.mark.parametrize("status", ["confusion", "blindness", "crawl:berserk"])
def test_no_casting_while(ready, status):
    arena = caster(ready)
    arena.teach("phase door")
    arena.afflict(status, 10)
    assert arena.refusal(commands.Cast("phase door"))


def test_only_chaos_backfires(ready):
    def backfires(spell):
        arena = caster(ready, 5, 50)
        arena.teach(spell)
        count = 0
        for _ in range(40):
            arena.world.floor.monsters.clear(), arena.world.site.occupants.clear()
            arena.hero.satiation, arena.hero.statuses = 6000, {}
            arena.stand(0, 0)
            arena.hero.mana = 999
            count += "leash" in arena.said(arena.attempt(commands.Cast(spell, aim=arena.cell(5))))
        return count

    assert backfires("zangband:mana-storm") > backfires("arcane tempest") == 0


UNDEAD_BANS = """
    alter-self berserker-rage blade-hands borgnjors-revivification cure-poison deaths-door
    dragon-form ice-form necromutation resist-poison spider-form statue-form stoneskin
    symbol-of-torment tame-beasts"""


@pytest.mark.parametrize(
    ("species", "barred"),
    [
        ("crawl:human", ""),
        ("crawl:ghoul", UNDEAD_BANS),
        ("crawl:vampire", UNDEAD_BANS),
        ("mummy", UNDEAD_BANS + " intoxicate passwall regeneration summon-horrible-things"),
        ("deep dwarf", "regeneration"),
    ],
)
def test_the_spells_that_a_species_is_barred_from(ready, species, barred):
    arena = ready(species)
    every = [spell for realm in REALMS for spell in shelved(arena.content, realm)]
    refusals = {each.id: terms(arena.content, arena.hero, each).refusal or "" for each in every}
    found = {spell for spell, why in refusals.items() if why.startswith("You cannot use that")}
    assert found == {f"zangband:{each}" for each in barred.split()}
