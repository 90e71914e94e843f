import pytest
from arena import Arena, only
from items.kinds import CONTENT, carried, hunger, kinds, use, wear

from manyfolk import commands, events

# Nutrition for a Human, a Kobold (Carnivorous 3) and a Spriggan (Herbivorous 3). None is refused.
MEALS = {
    "meat-ration": (5000, 6500, None), "beef-jerky": (1500, 2100, None),
    "sausage": (1200, 1800, None), "bread-ration": (4400, None, 5900),
    "orange": (1000, None, 1900), "banana": (1000, None, 1900), "lemon": (1000, None, 1900),
    "snozzcumber": (1500, None, 2100), "apple": (700, None, 1300), "pear": (700, None, 1300),
    "apricot": (700, None, 1300), "choko": (600, None, 1200), "lychee": (600, None, 1200),
    "rambutan": (600, None, 1200), "strawberry": (200, None, 350), "grape": (100, None, 160),
    "sultana": (70, None, 130), "pizza": (1500, None, 1500), "cheese": (1200, None, 1200),
    "potion-of-porridge": (6000, None, 6000), "royal-jelly": (5000, 5000, 5000),
    "honeycomb": (2000, 2000, 2000),
}  # fmt: skip
HUNGRY = 2400


def flesh(flag):
    """A monster whose flesh has only this fault."""
    faults = {"contaminated", "poisonous_to_eat", "mutagenic", "rot_inducing", "acidic_to_eat"}
    return next(
        monster.id
        for monster in CONTENT.monsters.values()
        if faults.intersection(monster.flags) == {flag} and monster.nutrition
    )


def nourishment(arena, item, satiation=HUNGRY):
    """What a meal gave, apart from what the time that it took cost."""
    hunger(arena, satiation)
    began = arena.view.turn
    use(arena, item)
    spent = (arena.view.turn - began) * arena.hero.sheet["food_per_turn"]
    return arena.hero.satiation - satiation + spent


@pytest.mark.parametrize(("at", "species"), list(enumerate(["human", "kobold", "spriggan"])))
def test_what_each_food_gives(at, species):
    arena = Arena(f"crawl:{species}")
    for name, values in MEALS.items():
        food = arena.give(name)
        if values[at] is None:
            assert arena.refusal(commands.Use(food.letter)), name
        else:
            assert (name, nourishment(arena, food)) == (name, values[at])
            assert not carried(arena, name)


def test_no_food_is_left_out():
    assert set(kinds("food")) - set(kinds("chunk")) <= set(MEALS)


def test_a_golem_gets_a_twentieth_of_food_and_all_of_a_scroll():
    arena = Arena("golem")
    assert nourishment(arena, "meat-ration") == 250
    assert nourishment(arena, "scroll-of-remove-hunger") == 6000 - HUNGRY


@pytest.mark.parametrize(
    ("satiation", "label"),
    [
        (1000, "Starving"), (1533, "Near starving"), (2066, "Very hungry"), (2600, "Hungry"),
        (6999, None), (8999, "Full"), (10999, "Very full"), (11500, "Engorged"),
    ],
)  # fmt: skip
def test_each_state_is_announced_as_it_is_reached(satiation, label):
    arena = Arena()
    hunger(arena, satiation + 3)
    arena.wait()
    assert list(arena.hero.sheet.body.labels) == [label] * bool(label)
    assert bool(only(events.Became, arena.events)) == (label not in (None, "Engorged"))


def test_the_engorged_cannot_eat():
    arena = Arena()
    hunger(arena, 11_500)
    assert arena.refusal(commands.Use(arena.give("apple").letter))


def test_the_starving_aim_badly_faint_and_die():
    arena = Arena()
    fed = arena.hero.sheet["accuracy"]
    hunger(arena, 900)
    assert arena.hero.sheet["accuracy"] == fed - 3
    arena.wait(130)
    assert not only(events.StatusChanged, arena.events)
    arena.wait(200)
    assert any(each.status == "core:fainted" for each in only(events.StatusChanged, arena.events))
    assert (arena.game.outcome, arena.view.state.cause) == ("died", "starvation")
    assert 97 < arena.hero.satiation <= 100


def test_a_vampire_has_its_own_words_and_never_starves():
    arena = Arena("crawl:vampire")
    hunger(arena, 50)
    arena.wait(50)
    assert not arena.game.outcome and "Starving" not in arena.hero.sheet.body.labels


def test_butchering_needs_an_edge_or_claws():
    arena, troll = Arena(), Arena("crawl:troll")
    for each in (arena, troll):
        each.lay("corpse", monster="newt")
    wear(arena, "mace")
    assert "edged" in arena.refusal(commands.Use(0, "butcher"))
    arena.give("knife")
    for each in (arena, troll):
        each.do(commands.Use(0, "butcher"))
        assert carried(each, "chunk") == 1 and not each.pile()


def test_a_bigger_corpse_gives_more_chunks():
    arena, yields = Arena("crawl:troll"), set()
    for _ in range(25):
        arena.lay("corpse", monster="red dragon")
        arena.do(commands.Use(0, "butcher"))
        yields.add(carried(arena, "chunk"))
        arena.hero.items.clear()
    assert min(yields) >= 1 and 4 < max(yields) < 10


@pytest.mark.parametrize("name", ["corpse", "chunk"])
def test_flesh_rots_after_220_turns_and_is_gone_after_420(name):
    arena = Arena()
    item = arena.lay(name, 1, monster="newt", age=200)
    arena.wait(10)
    assert item.kind == f"core:{name}"
    arena.wait(30)
    assert item.kind == f"core:rotten-{name}"
    arena.wait(165)
    assert arena.pile(1)
    arena.wait(35)
    assert not arena.pile(1)


def test_a_rotten_corpse_gives_rotten_chunks():
    arena = Arena("crawl:troll")
    arena.lay("rotten-corpse", monster="newt", age=300)
    arena.do(commands.Use(0, "butcher"))
    assert carried(arena, "rotten-chunk") == 1


@pytest.mark.parametrize(("species", "eats"), [("human", 0), ("kobold", 1), ("troll", 1)])
def test_raw_flesh_needs_hunger_or_a_taste_for_it(species, eats):
    arena = Arena(f"crawl:{species}")
    chunk = arena.give("chunk", monster="newt")
    assert (arena.refusal(commands.Use(chunk.letter)) is None) == eats


def test_the_kinds_of_chunk():
    def after(monster, *gear):
        arena = Arena(gear=gear)
        arena.toughen()
        return arena, nourishment(arena, arena.give("chunk", monster=monster))

    assert after("newt")[1] == 1000
    assert after(flesh("poisonous_to_eat"), "ring of poison resistance")[1] == 1000
    arena, fed = after(flesh("poisonous_to_eat"))
    assert arena.has("poison") and fed == 0
    arena, fed = after(flesh("mutagenic"))
    assert len(arena.hero.mutations) == 1 and fed < 10
    arena, fed = after(flesh("rot_inducing"))
    assert arena.has("sickness") and fed == 0
    arena.wait(400)
    assert 10 <= arena.hero.rot <= 19 and not arena.has("rotting")


@pytest.mark.parametrize(
    ("species", "name", "meals", "least", "most"),
    [
        ("human", "chunk", 90, 20, 40), ("ogre", "chunk", 90, 1, 13), ("ghoul", "chunk", 30, 0, 0),
        ("human", "rotten-chunk", 20, 20, 20), ("ogre", "rotten-chunk", 90, 10, 28),
        ("kobold", "rotten-chunk", 90, 1, 13), ("ghoul", "rotten-chunk", 30, 0, 0),
    ],
)  # fmt: skip
def test_how_many_bad_meals_sicken(species, name, meals, least, most):
    arena, sick, monster = Arena(f"crawl:{species}"), 0, flesh("contaminated")
    for _ in range(meals):
        arena.hero.statuses.clear()
        fed = nourishment(arena, arena.give(name, monster=monster))
        assert arena.has("sickness") == (fed < 500)
        sick += fed < 500
    assert least <= sick <= most


def test_flesh_conveys_a_resistance():
    arena = Arena()
    arena.toughen()
    for _ in range(30):
        nourishment(arena, arena.give("chunk", monster="red dragon"))
    assert arena.hero.sheet["resists.fire"]


def test_one_key_butchers_and_eats_and_spares_the_ration():
    arena = Arena()
    arena.give("knife")
    arena.give("bread-ration")
    arena.lay("corpse", monster="newt")
    hunger(arena, HUNGRY)
    arena.do(commands.Eat())
    assert arena.hero.satiation > HUNGRY + 950 and carried(arena, "bread-ration")


@pytest.mark.parametrize(
    "fault", ["poisonous_to_eat", "mutagenic", "rot_inducing", "acidic_to_eat"]
)
def test_one_key_passes_bad_flesh_by(fault):
    arena = Arena()
    arena.give("knife")
    arena.give("chunk", monster=flesh(fault))
    arena.give("rotten-chunk", monster="newt", age=300)
    arena.lay("corpse", monster=flesh(fault))
    hunger(arena, HUNGRY)
    assert arena.refusal(commands.Eat())


@pytest.mark.parametrize(
    ("hp", "satiation", "risked"), [(999, HUNGRY, True), (1, HUNGRY, False), (1, 1200, True)]
)
def test_one_key_risks_sickness_only_when_healthy_or_desperate(hp, satiation, risked):
    arena = Arena()
    arena.give("chunk", monster=flesh("contaminated"))
    arena.hero.hp = hp
    hunger(arena, satiation)
    assert (arena.refusal(commands.Eat()) is None) == risked


def test_a_herbivore_goes_straight_to_its_bread():
    arena = Arena("spriggan")
    arena.give("knife")
    arena.give("bread-ration")
    arena.lay("corpse", monster="newt")
    hunger(arena, HUNGRY)
    arena.do(commands.Eat())
    assert arena.pile() and not carried(arena, "bread-ration")


@pytest.mark.parametrize(
    ("species", "fresh", "clotted"), [("vampire", 1000, 800), ("kobold", 200, 160), ("human", 0, 0)]
)
def test_blood(species, fresh, clotted):
    arena = Arena(f"crawl:{species}")
    assert nourishment(arena, "potion-of-blood", 4000) == fresh
    assert nourishment(arena, "potion-of-coagulated-blood", 4000) == clotted


def test_blood_bottled_from_a_corpse_has_aged_ten_times_as_fast():
    arena = Arena("crawl:vampire", level=6)
    arena.give("knife")
    arena.lay("corpse", monster="jackal", age=195)
    arena.do(commands.Use(0, "butcher"))
    arena.wait(30)
    assert carried(arena, "potion-of-blood") == 1
    arena.wait(40)
    assert carried(arena, "potion-of-coagulated-blood") == 1


def test_a_hero_with_no_meal_is_told_if_it_also_lacks_a_blade():
    arena = Arena()
    assert "edged weapon" in arena.refusal(commands.Eat())
    arena.give("knife")
    assert "edged weapon" not in arena.refusal(commands.Eat())
