import re
from importlib.resources import files

import pytest
from arena import Arena, only
from items.kinds import CONTENT, carried, kinds, use

from manyfolk import commands, events
from manyfolk.dice import Stream
from manyfolk.game import loot
from manyfolk.game.grid import Direction

SHOPS = ["general-store", "armoury", "weaponsmith", "alchemist", "magic-shop", "bookshop", "temple"]


def shopping(shop, **arguments):
    arena = Arena(**arguments)
    arena.build(shop, 1)
    arena.hero.gold = 100_000
    arena.do(commands.Move(Direction.EAST))
    return arena


def test_every_kind_belongs_to_a_family_that_these_tests_use():
    families = "weapon launcher missile armour shield ring amulet light flask food corpse potion"
    tested = kinds(*families.split(), "scroll", "device", "chest", "gold")
    assert len(tested) == sum(kind.pack == "core" for kind in CONTENT.items.values()) >= 170


def test_every_skill_is_read_by_some_rule():
    packs = files("manyfolk") / "packs"
    formulas = " ".join(path.read_text() for path in packs.rglob("*.toml"))
    read = {f"core:{name.replace('_', '-')}" for name in re.findall(r"skill\.(\w+)", formulas)}
    read |= {kind.skill for kind in CONTENT.items.values()}
    read |= {school for spell in CONTENT.spells.values() for school in spell.schools}
    assert len(CONTENT.skills) == 34 and set(CONTENT.skills) <= read


def test_every_disguised_kind_has_a_look_of_its_own():
    disguises = Arena().view.state.disguises
    assert len(set(disguises.values())) == len(disguises)
    assert disguises != Arena(seed=2).view.state.disguises


def test_walking_picks_up_gold_and_potions_but_not_what_was_dropped():
    arena = Arena()
    gold = arena.hero.gold
    arena.lay("gold", 1, count=25)
    potion = arena.lay("potion-of-speed", 1).kind
    arena.lay("club", 1)
    arena.do(commands.Move(Direction.EAST))
    assert arena.hero.gold == gold + 25 and [item.kind for item in arena.hero.items] == [potion]
    arena.do(commands.Drop(arena.hero.items[0].letter))
    arena.do(commands.Move(Direction.WEST))
    arena.do(commands.Move(Direction.EAST))
    assert not arena.hero.items


@pytest.mark.parametrize(
    ("species", "cls", "name", "known", "taken"),
    [
        ("human", "warrior", "meat-ration", True, True),
        ("spriggan", "warrior", "meat-ration", True, False),
        ("human", "warrior", "scroll-of-noise", False, True),
        ("human", "warrior", "scroll-of-noise", True, False),
        ("human", "warrior", "arcane-book-1", True, False),
        ("human", "mage", "arcane-book-1", True, True),
    ],
)
def test_what_is_known_to_be_useless_is_left_lying(species, cls, name, known, taken):
    arena = Arena(species, cls)
    arena.lay(name, 1, known=known)
    arena.do(commands.Move(Direction.EAST))
    assert bool(arena.hero.items) == taken


def test_what_was_thrown_is_picked_up_again():
    arena = Arena()
    arena.do(commands.Throw(arena.give("javelin").letter, arena.cell(1)))
    arena.do(commands.Move(Direction.EAST))
    assert carried(arena, "javelin") == 1


def test_a_heavy_load_slows_and_starves():
    arena = Arena()
    capacity = 3500 + 100 * arena.hero.sheet["str"]
    for twelfths, delay, food in ((9, 10, 3), (1, 11, 5), (1, 13, 8)):
        arena.lay("needle", count=twelfths * capacity // 12 + 1)
        arena.do(commands.PickUp())
        sheet = arena.hero.sheet
        assert (sheet["movement_delay"], sheet["food_per_turn"]) == (delay, food)


@pytest.mark.parametrize("name", kinds("chest"))
def test_a_chest_spills_its_treasure_and_skill_avoids_its_needle(name):
    def needles(skill):
        arena = Arena(depth=10)
        arena.toughen()
        arena.hero.skills["core:traps-and-doors"] = skill
        for _ in range(12):
            use(arena, name)
            assert len(arena.pile()) > 1 or arena.pile()[0].count > 22
            assert "core:gold" in [item.kind for item in arena.pile()] and not carried(arena, name)
            arena.pile().clear()
        return sum("needle" in each.text for each in only(events.Said, arena.events))

    assert needles(0) > needles(20) == 0


def test_what_is_found():
    arena, stream = Arena(), Stream(1)
    found = [loot.random_item(arena.world, stream, 25) for _ in range(3000)]
    artifacts = [item.kind for item in found if CONTENT.items[item.kind].artifact]
    assert 0 < len(artifacts) == len(set(artifacts))
    assert all(item.blessing < 0 for item in found if item.plus < 0 or item.kind[13:] == "hunger")
    assert 0.005 < sum(item.blessing < 0 for item in found) / len(found) < 0.05
    assert {len(item.qualities) for item in found} == {0, 1, 2}


@pytest.mark.parametrize("shop", SHOPS)
def test_a_shop_buys_back_its_wares_at_a_loss(shop):
    arena = shopping(shop, depth=20)
    wares = arena.view.wares()
    assert len(wares) > 2 and not any(CONTENT.items[w.item.kind].artifact for w in wares)
    for place in reversed(range(len(wares))):
        before = arena.hero.gold
        arena.do(commands.Buy(place))
        assert arena.hero.gold == before - wares[place].price
        arena.do(commands.Sell(arena.hero.items[0].letter))
        assert arena.hero.gold < before and not arena.hero.items


@pytest.mark.parametrize(
    ("shop", "name"),
    [
        ("general-store", "bread-ration"),
        ("general-store", "meat-ration"),
        ("general-store", "scroll-of-remove-hunger"),
        ("general-store", "scroll-of-darkness"),
        ("alchemist", "scroll-of-recall"),
        ("temple", "potion-of-purity"),
    ],
)
def test_never_out_of_stock(shop, name):
    arena = shopping(shop)
    place = [ware.item.kind for ware in arena.view.wares()].index(f"core:{name}")
    for _ in range(3):
        arena.do(commands.Buy(place, 5))
    assert carried(arena, name) == 15


def test_a_shop_gives_no_credit_and_keeps_to_its_trade():
    arena = shopping("armoury")
    arena.hero.gold = 0
    assert arena.refusal(commands.Buy(0)) == "You cannot afford that."
    assert arena.refusal(commands.Sell(arena.give("apple").letter))
