"""The Monk's ladder, and all that hangs on its weight limit."""

from collections import Counter, defaultdict
from functools import cache

import pytest
from arena import Arena, only

from manyfolk import commands, events

# Name: level, difficulty, dice, sides, and the N of a stun of N + 1dN turns.
LADDER = {
    "punch": (1, 0, 1, 4, 0),
    "kick": (2, 0, 1, 5, 0),
    "strike": (3, 0, 1, 6, 0),
    "knee": (5, 5, 2, 3, 0),
    "elbow": (7, 5, 1, 7, 0),
    "head butt": (9, 10, 2, 4, 0),
    "ankle kick": (11, 10, 2, 5, 0),
    "uppercut": (13, 12, 3, 5, 3),
    "double kick": (16, 15, 6, 3, 4),
    "cat's claw": (20, 20, 4, 6, 0),
    "jump kick": (25, 25, 4, 7, 5),
    "eagle's claw": (29, 25, 5, 6, 0),
    "circle kick": (33, 30, 5, 8, 5),
    "iron fist": (37, 35, 6, 8, 5),
    "flying kick": (41, 35, 7, 8, 6),
    "dragon fist": (45, 35, 7, 10, 8),
    "crushing blow": (48, 35, 7, 12, 9),
}
HEAVY = ("plate mail",)


def monk(level, gear=()):
    return Arena("zangband:human", "monk", level, gear=gear)


def bout(room, foe, rounds):
    """Each round's techniques that landed, and the statuses that they left on a fresh foe."""
    for _ in range(rounds):
        foe.hp, room.hero.satiation = 9999, 6000
        foe.statuses.clear()
        struck = [each for each in only(events.Struck, room.game.perform(STRIKE)) if each.technique]
        yield struck, dict(foe.statuses)


STRIKE = commands.Attack(commands.Direction.EAST)


@cache
def sample(level, victim="hill orc", rounds=300):
    room = monk(level)
    return list(bout(room, room.spawn(victim, still=True), rounds))


def expected_shares(level):
    """Pick evenly until one is in reach and 1d(level) meets its difficulty. Keep the best draw."""
    passes = {
        name: sum(face >= difficulty for face in range(1, level + 1)) * (needs <= level)
        for name, (needs, difficulty, *_) in LADDER.items()
    }
    draws, total, below, shares = max(1, level // 7), sum(passes.values()), 0, {}
    for name, faces in passes.items():
        shares[name] = ((below + faces) / total) ** draws - (below / total) ** draws
        below += faces
    return shares


@pytest.mark.parametrize("level", [1, 6, 13, 22, 35, 50])
def test_techniques_come_up_at_their_odds(level):
    thrown = Counter(each.technique for struck, _ in sample(level) for each in struck)
    total = thrown.total()
    assert total > 250 and set(thrown) <= set(LADDER)
    for name, share in expected_shares(level).items():
        spread = (total * share * (1 - share)) ** 0.5
        assert abs(thrown[name] - total * share) <= 4 * spread + (0 < share < 1), name


def test_every_technique_rolls_its_dice():
    rolls = defaultdict(list)
    for level in (1, 6, 13, 22, 35, 50):
        for each in (each for struck, _ in sample(level) for each in struck):
            rolls[each.technique].append(each.damage - level // 3)
    for name, (_, _, dice, sides, _) in LADDER.items():
        assert dice <= min(rolls[name]) <= max(rolls[name]) <= dice * sides, name
        assert sum(rolls[name]) / len(rolls[name]) == pytest.approx(
            dice * (sides + 1) / 2, rel=0.15
        )


@pytest.mark.parametrize("level", [13, 22, 35, 50])
def test_some_strikes_stun(level):
    for struck, statuses in sample(level):
        stuns = [LADDER[each.technique][4] for each in struck]
        turns = statuses.get("core:stun", 0)
        assert bool(turns) == any(stuns)
        assert min(25, sum(stuns)) - 1 <= turns <= 2 * sum(stuns)


def test_a_knee_doubles_up_only_a_male():
    for victim, male in (("gnome lord", True), ("hill orc", False)):
        for struck, statuses in sample(6, victim):
            kneed = any(each.technique == "knee" for each in struck)
            assert (statuses.get("core:stun", 0) >= 7) == (male and kneed)


@pytest.mark.parametrize(("victim", "limps"), [("hill orc", True), ("brown mold", False)])
def test_an_ankle_kick_lames_what_walks(victim, limps):
    room = monk(12)
    room.toughen()
    foe = room.spawn(victim, hp=4, still=True)
    for struck, statuses in bout(room, foe, 60):
        kicked = any(each.technique == "ankle kick" for each in struck)
        assert ("core:slow" in statuses) == (limps and kicked)


@pytest.mark.parametrize(("victim", "limps"), [("lord surtur", True), ("raven", False)])
def test_even_the_mighty_limp_but_not_a_flier(victim, limps):
    room = monk(12)
    room.toughen()
    foe = room.spawn(victim, hp=9999, still=True)
    kicks = [
        "nethack:lameness" in statuses
        for struck, statuses in bout(room, foe, 80)
        if any(each.technique == "ankle kick" and each.damage for each in struck)
    ]
    assert set(kicks) == {limps}


@pytest.mark.parametrize("status", ["stun", "confusion"])
def test_a_dazed_monk_only_punches(status):
    room = monk(50)
    foe = room.spawn("hill orc", hp=9999, still=True)
    room.afflict(status, 40)
    assert {each.technique for struck, _ in bout(room, foe, 10) for each in struck} == {"punch"}


@pytest.mark.parametrize(
    ("level", "strikes"),
    [(1, 2), (9, 2), (10, 3), (14, 3), (15, 4), (24, 4), (25, 5), (35, 6), (45, 7),
     (49, 7), (50, 8)],
)  # fmt: skip
@pytest.mark.parametrize("gear", [(), HEAVY])
def test_strikes_rise_to_eight_and_halve_in_heavy_armour(level, strikes, gear):
    room = monk(level, gear)
    room.spawn("hill orc", hp=9999, still=True)
    swings = only((events.Struck, events.Missed), room.attack())
    assert len(swings) == (strikes // 2 if gear else strikes)
    assert room.hero.sheet["attack_time"] == 100


def test_no_weapon_gives_a_warrior_more_than_six():
    assert Arena("zangband:human", "warrior", 50, gear=("quick blade",)).hero.sheet["strikes"] == 6


@pytest.mark.parametrize(
    ("level", "gear", "armour"),
    [(1, (), 1), (10, (), 15 + 5 + 3 + 2), (50, (), 75 + 12 + 14 + 16 + 25 + 16),
     (50, ("robe", "boots"), 12 + 14 + 16 + 25), (50, HEAVY, 0), (50, ("dagger",), 0)],
)  # fmt: skip
def test_empty_slots_are_worth_armour(level, gear, armour):
    assert monk(level, gear).hero.sheet["armour"] == armour


@pytest.mark.parametrize(
    ("level", "gear", "speed", "free"),
    [(9, (), 0, 0), (10, (), 1, 0), (24, (), 2, 0), (25, (), 2, 1), (50, ("dagger",), 5, 1),
     (50, HEAVY, 0, 0)],
)  # fmt: skip
def test_speed_and_free_action_depend_on_weight_alone(level, gear, speed, free):
    room = monk(level, gear)
    room.afflict("paralysis", 5)
    assert (room.hero.sheet["speed"], room.has("paralysis")) == (speed, not free)


def test_the_limit_is_100_and_4_a_level_and_may_be_met():
    gear = ("robe", "cloak", "gloves")  # 120 in all
    assert [monk(level, gear).hero.sheet["strikes"] for level in (4, 5)] == [1, 2]


def test_the_monk_is_warned_before_and_after_going_over():
    room = monk(30)
    mail = room.give("plate mail")
    assert room.view.sheet_if_toggled(mail.letter)["strikes"] == 2
    assert events.Became("Weighed down", "bad") in room.do(commands.Equip(mail.letter))
    assert room.hero.sheet["damage_bonus"] == 0


@pytest.mark.parametrize(("cls", "gear"), [("monk", ("dagger",)), ("warrior", ())])
def test_only_a_monks_empty_hands_have_techniques(cls, gear):
    room = Arena("zangband:human", cls, 30, gear=gear)
    room.spawn("hill orc", hp=9999, still=True)
    assert {each.technique for each in only(events.Struck, room.attack())} == {""}


@pytest.mark.parametrize("level", [1, 4, 10, 15, 50])
def test_its_typical_gear_is_under_the_limit(level):
    assert monk(level, "typical").hero.sheet["armour_weight"] <= 100 + 4 * level
