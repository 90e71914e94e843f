"""The bot, put in one situation at a time."""

import pytest
from arena import Arena

from manyfolk import commands, events
from manyfolk.dice import Stream
from manyfolk.lab.bot.player import Player


def let_play(arena, steps):
    player = Player(arena.view, Stream(1))
    for _ in range(steps):
        for wish in player.wishes():
            happened = arena.attempt(wish)
            if not (happened and isinstance(happened[0], events.Refused)):
                player.notice(happened)
                break
    return arena.game.log


def worn(arena):
    return {item.kind.split(":")[1] for item in arena.hero.worn}


def starve(arena):
    arena.hero.satiation = 1500
    arena.settle()


def test_it_wields_the_better_weapon_and_drops_the_worse():
    arena = Arena(level=10, gear=("club",))
    arena.give("+3 long sword")
    let_play(arena, 3)
    assert worn(arena) == {"long-sword"}
    assert not any(item.kind == "core:club" for item in arena.hero.items)


def test_a_monk_keeps_its_hands_free():
    arena = Arena(cls="monk", level=25)
    arena.give("mace")
    let_play(arena, 3)
    assert not worn(arena)


@pytest.mark.parametrize(
    ("species", "fare"),
    [
        ("human", "bread ration"),
        ("kobold", "meat ration"),
        ("spriggan", "bread ration"),
        ("crawl:vampire", "potion of blood"),
        ("skeleton", "scroll of remove hunger"),
    ],
)
def test_each_diet_is_fed(species, fare):
    arena = Arena(species, level=5)
    arena.give(fare)
    starve(arena)
    let_play(arena, 1)
    assert arena.hero.satiation > 2000


def test_it_cures_what_would_kill_it():
    arena = Arena(level=10)
    arena.give("potion of purity")
    arena.afflict("stoning", 5)
    let_play(arena, 1)
    assert not arena.has("stoning")


def test_it_leaves_a_fight_that_it_is_losing():
    arena = Arena(level=8, gear="typical")
    scroll = arena.give("scroll of teleportation")
    arena.spawn("minotaur", still=True)
    arena.hero.hp = arena.hero.max_hp // 3
    assert let_play(arena, 1) == [commands.Use(scroll.letter, "read")]


def test_it_spends_nothing_on_an_easy_fight():
    arena = Arena(level=15, gear="typical")
    arena.give("potion of speed")
    arena.spawn("jackal", still=True)
    assert isinstance(let_play(arena, 1)[0], commands.Attack)


def test_it_does_not_strike_a_floating_eye():
    arena = Arena(level=5, gear="typical")
    eye = arena.spawn("floating eye", still=True)
    eye.asleep = True
    let_play(arena, 5)
    assert eye.hp == eye.max_hp


@pytest.mark.parametrize(("foe", "element"), [("red dragon", "cold"), ("white dragon", "fire")])
def test_it_picks_the_wand_that_the_foe_does_not_resist(foe, element):
    arena = Arena(level=12)
    wands = {each: arena.give(f"wand of {each}") for each in ("fire", "cold")}
    arena.spawn(foe, east=3, still=True)
    assert let_play(arena, 1)[0].item == wands[element].letter


def test_a_mage_casts_from_afar():
    arena = Arena(cls="mage", level=10, gear="typical")
    arena.spawn("ogre", east=5, still=True)
    assert isinstance(let_play(arena, 1)[0], commands.Cast)
