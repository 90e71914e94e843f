"""Nothing kills outright without a warning, time to act on it, and a way out."""

import pytest
from arena import Arena
from bestiary.facing import blows_by, got, suffer, victim

from manyfolk import commands

COUNTDOWNS = [("cockatrice", "stoning"), ("green slime", "sliming"), ("scorpius", "deadly-illness")]


def doomed(name, status):
    arena = victim()
    suffer(arena, name, lambda: arena.has(status), turns=1500).ready = 10**15
    return arena


@pytest.mark.parametrize(("name", "status"), COUNTDOWNS)
def test_a_countdown_kills_unless_cured(name, status):
    arena = doomed(name, status)
    arena.wait(3)
    assert not arena.game.outcome
    arena.wait(40)
    assert arena.game.outcome == "died"


@pytest.mark.parametrize(("name", "status"), COUNTDOWNS)
def test_a_shop_always_sells_the_cure(name, status):
    arena = doomed(name, status)
    assert any("core:potion-of-purity" in shop.always for shop in arena.content.shops.values())
    arena.do(commands.Use(arena.give("potion of purity").letter))
    arena.wait(40)
    assert not arena.game.outcome


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("name", "warning", "doom", "strike"),
    [
        ("medusa", "stiffness", "stoning", False),
        ("cockatrice", "stiffness", "stoning", True),
        ("green slime", "smear", "sliming", False),
        ("floating eye", "fascination", "paralysis", True),
    ],
)
def test_a_warning_comes_a_turn_ahead(name, warning, doom, strike, seed):
    arena, turns = victim(seed=seed), []

    def is_doomed():
        turns.append(got(arena, warning))
        return got(arena, doom)

    suffer(arena, name, is_doomed, strike=strike)
    assert turns[-2:] == [True, True]


@pytest.mark.parametrize("seed", range(3))
def test_the_touch_of_death_marks_before_it_kills(seed):
    arena, marked = victim(seed=seed), []

    def is_dead():
        marked.append(arena.has("death-mark"))
        return arena.game.outcome

    suffer(arena, "nethack:death", is_dead)
    assert marked[-2]


def test_a_warning_that_is_heeded_passes():
    arena = victim()
    suffer(arena, "medusa", lambda: arena.has("stiffness")).ready = 10**15
    arena.wait(20)
    assert not arena.hero.statuses.keys() & {"nethack:stiffness", "nethack:stoning"}
    assert not arena.game.outcome


def test_a_weapon_keeps_a_cockatrice_off_the_skin():
    arena = victim(["dagger"])
    arena.spawn("cockatrice", hp=10_000, still=True)
    for _ in range(30):
        arena.attack()
    assert not got(arena, "stiffness")


@pytest.mark.parametrize("meat", ["lizard", "acid blob"])
def test_some_meat_cures_stoning(meat):
    arena = Arena("crawl:kobold")
    arena.afflict("stoning", 5)
    arena.do(commands.Use(arena.give("chunk", monster=meat).letter))
    assert not arena.has("stoning")
    assert not arena.game.outcome


def test_fire_burns_slime_off():
    arena = victim()
    arena.afflict("sliming", 100)
    suffer(arena, "hell hound", lambda: blows_by(arena, "breath"), east=4)
    assert not arena.has("sliming")


def test_more_disease_shortens_the_illness_but_leaves_time_to_drink():
    arena = victim()
    suffer(arena, "nethack:pestilence", lambda: len(blows_by(arena, "touch")) >= 3)
    assert 3 <= arena.hero.statuses["nethack:deadly-illness"] <= 5


def test_the_swallowed_are_digested_in_ten_turns_or_more():
    arena = victim()
    suffer(arena, "purple worm", lambda: arena.has("digestion"))
    arena.wait(9)
    assert not arena.game.outcome
    arena.wait(50)
    assert arena.world.state.cause == "digestion"


def test_killing_the_swallower_ends_digestion():
    arena = victim(["long sword"])
    worm = suffer(arena, "purple worm", lambda: arena.has("digestion"))
    worm.hp, worm.ready = 1, 10**15
    while worm.hp > 0:
        arena.attack()
    arena.wait(60)
    assert not arena.game.outcome


@pytest.mark.parametrize(
    ("species", "terrain", "drowns"),
    [
        ("crawl:human", "deep-water", True),
        ("crawl:human", "floor", False),
        ("merfolk", "deep-water", False),
    ],
)
def test_an_eel_in_water_drowns_those_who_breathe_air(species, terrain, drowns):
    arena = Arena(species, "warrior", 5)
    arena.toughen()
    arena.build(terrain, 1)
    suffer(arena, "giant eel", lambda: got(arena, "drowning") or arena.world.turn > 150)
    assert got(arena, "held")
    assert got(arena, "drowning") == drowns
    assert not arena.game.outcome


def test_the_werecursed_turn_into_beasts_until_cured():
    arena = victim(["dagger"])
    arena.afflict("lycanthropy")
    for _ in range(900):
        if arena.wait() and arena.has("were-form"):
            break
    assert not arena.hero.sheet["wearing.weapon"]
    arena.do(commands.Use(arena.give("potion of purity").letter))
    assert not arena.has("were-form")


def test_a_countdown_that_runs_out_is_not_told_as_a_cure():
    arena = Arena()
    arena.afflict("stoning", 2)
    assert "no longer" not in arena.said(arena.wait(5))
    assert arena.game.outcome == "died"
