"""The nine Lords of Chaos: their odds, and every reward."""

from collections import Counter

import pytest
from arena import Arena, only

import manyfolk
from manyfolk import commands, events
from manyfolk.game.context import Context
from manyfolk.game.progress import set_experience
from manyfolk.rules.growth import experience_for
from manyfolk.rules.tables import row_odds

# Each Lord's twenty slots. The first five are the cruel end.
SLOTS = {
    "swayvill": """
        wrath curse-weapon curse-armour ruin drain-attribute indifference indifference
        indifference bat-shape full-healing raise-attribute pet banish gain-experience good-item
        good-item chaos-blade great-item raise-attributes great-items""",
    "suhuy": """
        anger lose-experience bat-shape indifference indifference indifference indifference
        gain-experience gain-experience knit-wounds full-healing raise-attribute good-item
        pet-demon good-items great-item raise-attributes great-item raise-attributes
        raise-attributes""",
    "mandor": """
        curse-weapon curse-armour lose-experience bat-shape indifference indifference bear-shape
        knit-wounds good-item gain-experience full-healing good-item raise-attribute chaos-blade
        pet-undead great-item great-item raise-attributes great-items raise-attributes""",
    "dara": """
        wrath ruin curse-weapon horde foes indifference indifference bat-shape full-healing
        raise-attribute mass-banish banish gain-experience chaos-blade good-item pet-demon
        raise-attributes great-item raise-attributes great-items""",
    "gramble": """
        blast curse-armour drain-attribute foes indifference indifference indifference
        bear-shape knit-wounds gain-experience full-healing raise-attribute pet mass-banish
        chaos-blade good-item good-items great-item raise-attributes great-item""",
    "jurt": """
        wrath wrath blast anger horde ruin destruction foes bat-shape warg-shape indifference
        knit-wounds pet full-healing raise-attribute gain-experience chaos-blade good-item
        great-item raise-attributes""",
    "despil": """
        anger lose-experience bat-shape indifference indifference indifference indifference
        indifference indifference knit-wounds gain-experience full-healing pet-undead good-item
        raise-attribute good-item good-items great-item great-item raise-attributes""",
    "borel": """
        wrath curse-weapon blast drain-attribute indifference indifference bear-shape smite-foes
        knit-wounds raise-attribute full-healing chaos-blade gain-experience pet-undead
        good-item chaos-blade great-item raise-attributes great-item raise-attributes""",
    "gilva": """
        blast anger curse-armour foes indifference indifference warg-shape smite-foes
        gain-experience full-healing raise-attribute mass-banish chaos-blade pet-demon good-item
        chaos-blade good-items great-item raise-attributes great-item""",
}
REWARDS = sorted({"warp", *" ".join(SLOTS.values()).split()})
CRUEL_ONE_IN = {2: 6, 13: 2, 14: 12, 26: 3, 27: 6, 28: 12, 39: 3, 42: 12}
ATTRIBUTES = ("str", "int", "wis", "dex", "con", "cha")


def load_with(folder, records):
    (folder / "pack.toml").write_text('id = "trial"\nformat = 1\nrequires = ["zangband"]\n')
    (folder / "records.toml").write_text("\n".join(records))
    return manyfolk.load(folder)


@pytest.fixture(scope="module")
def all_talk(tmp_path_factory):
    """Each reward only says its name, so that thousands can be counted."""
    patch = '[lists."zangband:{0}"]\neffects = [{{ do = "say", text = "{0}" }}]'
    return load_with(tmp_path_factory.mktemp("talk"), map(patch.format, REWARDS))


@pytest.fixture(scope="module")
def reward(tmp_path_factory):
    """Gains a level by a kill, under a Lord who has only one answer."""
    lord = """[patrons.always-{0}]
        [[patrons.always-{0}.traits.only.triggers]]
        on = "level_gained"
        effects = [{{ do = "list", list = "{0}" }}]"""
    content = load_with(tmp_path_factory.mktemp("lords"), map(lord.format, REWARDS))

    def play(name, prepare=None, seed=1, level=8):
        room = servant(level - 1, f"trial:always-{name}", content=content, seed=seed, depth=12,
                       gear=("core:long-sword", "core:chain-mail"))  # fmt: skip
        for item in room.hero.items:
            item.plus = 4
        room.toughen(1000)
        if prepare:
            prepare(room)
        room.before = dict(room.hero.attributes)
        room.happened = gain_level(room)
        return room

    return play


def servant(level, lord, **options):
    room = Arena("zangband:human", "zangband:chaos-warrior", level, **options)
    room.hero.patron = lord
    room.settle()
    return room


def gain_level(room):
    room.hero.experience = experience_for(room.content, room.hero, room.hero.level + 1) - 1
    room.hero.best_experience = max(room.hero.best_experience, room.hero.experience)
    room.spawn("nethack:lichen", hp=1, still=True)
    while not only(events.LevelChanged, happened := room.attack()):
        pass
    return happened[happened.index(only(events.LevelChanged, happened)[0]) :]


def shifts(room):
    """How each attribute stands against what it was, drains included."""
    hero = room.hero
    return sorted(hero.attributes[a] - hero.drained.get(a, 0) - room.before[a] for a in ATTRIBUTES)


def changed(room, what):
    return sum(
        e.amount for e in only(events.Changed, room.happened) if e.what == what and not e.who.id
    )


def hurt(room):
    return [each.damage for each in only(events.Hurt, room.happened) if each.who == events.HERO]


def monsters(room):
    return room.world.floor.monsters


def test_the_lord_is_drawn_evenly_at_birth():
    sworn = Counter(
        Arena("zangband:human", "zangband:chaos-warrior", seed=seed).hero.patron
        for seed in range(180)
    )
    assert set(sworn) == {f"zangband:{lord}" for lord in SLOTS}
    assert 8 <= min(sworn.values()) <= max(sworn.values()) <= 34


def test_a_servant_cannot_leave():
    room = servant(5, "zangband:dara")
    room.build("altar of trog")
    room.attempt(commands.Use())
    assert room.hero.patron == "zangband:dara"


@pytest.mark.parametrize("lord", SLOTS)
def test_each_table_has_its_twenty_slots(lord):
    room = servant(1, f"zangband:{lord}")
    slots = SLOTS[lord].split()
    for name, wanted in (("cruelties", slots[:5]), ("favours", slots[5:])):
        odds = row_odds(
            room.content.tables[f"zangband:{lord}-{name}"], Context(room.world, room.hero)
        )
        found = {row.effects[0].list.removeprefix("zangband:"): share for row, share in odds}
        assert found == pytest.approx({each: wanted.count(each) / len(wanted) for each in wanted})


@pytest.mark.parametrize("lord", SLOTS)
def test_each_lord_answers_from_its_own_tables(all_talk, lord):
    room = servant(12, f"zangband:{lord}", content=all_talk)
    heard = set(answers_at(room, 13, 100))
    assert {"warp", *SLOTS[lord].split()[:5]} <= heard <= {"warp", *SLOTS[lord].split()}


def answers_at(room, level, tries):
    hero, answers = room.hero, Counter()
    for _ in range(tries):
        hero.level = level - 1
        del hero.hp_gains[level - 1 :], hero.mana_gains[level - 1 :]
        set_experience(room.world, experience_for(room.content, hero, level))
        answers.update(e.text for e in only(events.Said, room.world.events) if e.text in REWARDS)
        room.world.events.clear()
    return answers


@pytest.mark.parametrize(("level", "one_in"), CRUEL_ONE_IN.items())
def test_the_cruel_end_comes_at_the_printed_odds(all_talk, level, one_in):
    room, tries = servant(level - 1, "zangband:swayvill", content=all_talk, seed=level), 240
    cruel, answers = SLOTS["swayvill"].split()[:5], answers_at(room, level, tries)
    assert room.hero.sheet["patience"] == one_in
    spread = (tries / one_in * (1 - 1 / one_in)) ** 0.5
    assert answers.total() == tries
    assert sum(answers[each] for each in cruel) == pytest.approx(tries / one_in, abs=3 * spread)


def test_a_regained_level_brings_nothing(all_talk):
    room = servant(9, "zangband:mandor", content=all_talk)
    assert "Mandor" in room.said(gain_level(room))
    set_experience(room.world, experience_for(all_talk, room.hero, 9))
    assert "Mandor" not in room.said(gain_level(room))
    assert room.hero.level == 10


# --- The rewards ---


@pytest.mark.parametrize(
    ("name", "shift"),
    [("raise-attribute", [0] * 5 + [1]), ("raise-attributes", [1] * 6), ("ruin", [-1] * 6),
     ("drain-attribute", [-1] + [0] * 5), ("indifference", [0] * 6)],
)  # fmt: skip
def test_attributes(reward, name, shift):
    room = reward(name)
    assert shifts(room) == shift
    assert any(room.hero.drained.values()) == (name == "drain-attribute")


def test_warp(reward):
    assert len(reward("warp").hero.mutations) == 1


def test_experience(reward):
    plain = reward("indifference").hero.experience
    assert reward("lose-experience").hero.experience == plain - plain // 6
    # The gift brings another level, and so another gift, until it falls short.
    gifts = only(events.Changed, reward("gain-experience").happened)
    assert next(e.amount for e in gifts if e.what == "experience") == plain // 2 + 10


def wounded(room):
    room.hero.hp, room.hero.drained["con"] = 500, 2
    room.afflict("cut", 90)


def test_full_healing(reward):
    hero = reward("full-healing", wounded).hero
    assert (hero.hp, hero.statuses, hero.drained["con"]) == (hero.max_hp, {}, 0)


def test_wounds_knit_and_sometimes_open(reward):
    rooms = [reward("knit-wounds", wounded, seed) for seed in range(30)]
    assert all(8 <= changed(room, "hp") <= 40 for room in rooms)
    assert 1 <= sum(changed(room, "hp") // 2 in hurt(room) for room in rooms) <= 11


@pytest.mark.parametrize(
    ("name", "counts", "plus"),
    [
        ("good-item", {1}, 2),
        ("great-item", {1}, 3),
        ("good-items", {2, 3}, 2),
        ("great-items", {2, 3}, 3),
    ],
)
def test_things_out_of_nothing(reward, name, counts, plus):
    piles = [reward(name, seed=seed).pile() for seed in range(8)]
    assert {len(pile) for pile in piles} == counts
    assert all(item.plus >= plus and item.blessing >= 0 for pile in piles for item in pile)


@pytest.mark.parametrize("seed", range(4))
def test_a_blade_of_chaos(reward, seed):
    room = reward("chaos-blade", seed=seed)
    (blade,) = room.pile()
    room.do(commands.PickUp())
    room.do(commands.Equip(room.hero.items[-1].letter))
    room.spawn("ogre", hp=9999, still=True)
    assert 3 <= blade.plus <= 12 and len(room.hero.sheet.body.protections) >= 1
    assert "angband:chaos" in [each.element for each in only(events.Hurt, room.attack())]


@pytest.mark.parametrize(
    ("name", "flag"), [("pet", "level"), ("pet-demon", "demon"), ("pet-undead", "undead")]
)
@pytest.mark.parametrize("depth", [0, 1, 12])
def test_pets(reward, name, flag, depth):
    def descend(room):
        room.world.floor.depth = depth

    (pet,) = monsters(reward(name, descend, level=2 + depth))
    assert pet.ally and (flag == "level" or pet.sheet[flag])


def arrivals(room):
    assert not any(each.ally or each.peaceful for each in monsters(room))
    return [e.who.id for e in only(events.Happened, room.happened) if e.what == "appeared"]


def test_foes_dropped_on_top_of_you(reward):
    assert all(2 <= len(arrivals(reward("foes", seed=seed))) <= 5 for seed in range(5))


def test_a_horde_comes_in_groups(reward):
    def only_orcs(room):
        kept = ("nethack:uruk-hai", "nethack:lichen")
        room.world.state.barred += [each for each in room.content.monsters if each not in kept]

    assert all(arrivals(reward("horde", seed=seed)) for seed in range(3))
    sizes = [len(arrivals(reward("horde", only_orcs, seed))) for seed in range(6)]
    assert max(sizes) > 9


def company(room):
    for name, east in (
        ("ogre", -2),
        ("soldier", -4),
        ("medusa", -6),
        ("ogre", 18),
        ("soldier", 19),
    ):
        room.spawn(name, east, 1, hp=999, still=True)


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("banish", ["soldier", "medusa", "soldier"]),
        ("mass-banish", ["medusa"]),
        ("destruction", ["medusa"]),
    ],
)
def test_banishments(reward, name, left):
    room = reward(name, company)
    assert [each.monster.removeprefix("nethack:") for each in monsters(room)] == left
    assert not hurt(room) and not room.world.state.wiped_out


def test_destruction_wrecks_the_floor_and_blinds(reward):
    room = reward("destruction")
    assert "core:rubble" in {room.terrain(east, 9).id for east in range(-15, 15)}
    assert room.has("blindness") and not room.world.floor.lit[room.cell(20)]


def test_smiting_strikes_all_in_sight(reward):
    room = reward("smite-foes", company)
    assert [999 - each.hp for each in monsters(room)] == [32, 32, 32, 0, 0]


def test_a_blast_spares_nobody_near(reward):
    room = reward("blast", company)
    assert hurt(room) == [32] and 999 - monsters(room)[0].hp == (32 + 2) // 3


@pytest.mark.parametrize(
    ("name", "gains"),
    [("bat-shape", {"speed": 3, "armour": 10, "damage_bonus": -10}),
     ("bear-shape", {"str": 3, "con": 2, "int": -2, "armour": 5, "damage_bonus": 15, "blows": 100}),
     ("warg-shape", {"damage_bonus": 5, "blows": 200})],
)  # fmt: skip
def test_shapes(reward, name, gains):
    room, plain = reward(name), reward("indifference").hero.sheet
    assert {stat: room.hero.sheet[stat] - plain[stat] for stat in gains} == gains
    room.wait(140)
    assert not room.hero.statuses


@pytest.mark.parametrize(
    ("name", "at", "pluses"), [("curse-weapon", 0, (-1, -2, -3)), ("curse-armour", 1, (1, 2, 3))]
)
def test_curses(reward, name, at, pluses):
    room = reward(name)
    assert room.hero.items[at].plus in pluses and room.hero.items[1 - at].plus == 4
    assert room.refusal(commands.Unequip(room.hero.items[at].letter))


def test_wrath(reward):
    room = reward("wrath")
    assert hurt(room)[0] == 32 and max(shifts(room)) <= -1
    assert "horde" in room.said(room.happened) and "ancient curse" in room.said(room.happened)


def test_anger_takes_each_of_its_forms(reward):
    told = " ".join((room := reward("anger", seed=seed)).said(room.happened) for seed in range(30))
    assert all(
        each in told for each in ("ancient curse", "horde", "withers", "weapon hand", "you wear")
    )
