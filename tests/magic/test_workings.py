"""What the spells' own statuses do, and the spells that treat one species differently."""

import pytest
from arena import only

from manyfolk import commands, events
from manyfolk.game.events import HERO
from manyfolk.game.grid import Direction


def damage_to_hero(happened):
    return sum(each.damage for each in only(events.Hurt, happened) if each.who == HERO)


def test_a_confusing_touch_is_spent_on_the_first_hit(ready):
    arena = ready(level=10)
    dummy = arena.dummy(east=1)
    arena.use("touch of confusion")
    while not only(events.Struck, arena.attack()):
        pass
    assert arena.has("confusion", dummy)
    assert not arena.has("zangband:confusing-touch")


@pytest.mark.parametrize(("statuses", "delay"), [([], 8), (["core:flight"], 6)])
def test_swiftness_on_foot_and_in_flight(ready, statuses, delay):
    arena = ready(level=10)
    arena.mark(*statuses)
    arena.use("swiftness")
    assert arena.hero.sheet["movement_delay"] == delay


def test_passwall_holds_until_the_hero_is_out(ready):
    arena = ready(level=15)
    for east in range(1, 7):
        arena.build("rock wall", east)
    arena.use("passwall")
    for _ in range(7):
        arena.do(commands.Move(Direction.EAST))
    arena.wait(3)
    assert arena.hero.cell == arena.cell(7)
    assert not arena.has("passing-walls")


def test_smiting_doubles_only_blows_against_evil(ready):
    def total(*flags):
        arena = ready(cls="zangband:warrior", gear=("long sword",))
        arena.dummy(*flags, east=1)
        arena.mark("smiting-evil")
        return sum(each.damage for _ in range(5) for each in only(events.Struck, arena.attack()))

    assert total("evil") == 2 * total() > 0


@pytest.mark.parametrize(("monster", "flees"), [("hobgoblin", True), ("jackal", False)])
def test_protection_from_evil_routs_only_the_evil(ready, monster, flees):
    arena = ready(level=5)
    arena.mark("protected-from-evil")
    arena.spawn(monster)
    assert ("terrified" in arena.said(arena.wait(30))) == flees


@pytest.mark.parametrize(
    ("species", "hurts"), [("crawl:kobold", 1), ("naga", 1), ("crawl:human", 0)]
)
def test_ignite_poison_burns_a_venomous_caster(ready, species, hurts):
    assert bool(damage_to_hero(ready(species, level=20).use("ignite poison"))) == hurts


@pytest.mark.parametrize(("species", "cost"), [("crawl:human", 1), ("deep dwarf", 0), ("mummy", 0)])
def test_what_pain_costs_its_caster(ready, species, cost):
    arena = ready(species, level=1)
    assert damage_to_hero(arena.use("zangband:pain", aim=arena.cell(3))) == cost


@pytest.mark.parametrize(
    ("species", "damage"), [("crawl:human", 0), ("mummy", 90), ("crawl:vampire", 90)]
)
def test_dispel_undead_hurts_an_undead_hero(ready, species, damage):
    assert damage_to_hero(ready(species, level=1).suffer("dispel-undead")) == damage


def test_poison_arrow_poisons_the_resistant_but_not_the_undead(ready):
    arena = ready()
    snake, corpse = arena.dummy(), arena.dummy("undead", south=3)
    arena.mark("immune-to-poison", who=snake)
    for each in (snake, corpse):
        arena.use("poison arrow", aim=each.cell)
    assert arena.has("envenomed", snake)
    assert corpse.hp == corpse.max_hp


def test_vampiric_draining_heals_by_half(ready):
    arena = ready()
    arena.dummy(east=1)
    arena.hero.hp = 10
    assert only(events.Changed, arena.use("vampiric draining"))[0].amount == 50
