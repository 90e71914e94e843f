import pytest
from arena import Arena
from items.kinds import carried, hunger, kinds, use

from manyfolk import commands

STATUSES = {
    "speed": ["haste"], "heroism": ["heroism"], "might": ["might"], "rage": ["berserk"],
    "flight": ["flight"], "invisibility": ["invisibility"], "poison": ["poison"],
    "true-sight": ["see-invisible", "telepathy"], "confusion": ["confusion"], "slowing": ["slow"],
    "paralysis": ["paralysis"], "decay": ["rotting"],
    "resistance": [f"resist-{each}" for each in ("acid", "electricity", "fire", "cold", "poison")],
}  # fmt: skip
# For a hero of 1,000 hit points.
HEALING = {
    "healing": (5, 11), "heal-wounds": (113, 137), "great-healing": (350, 350), "life": (999, 999),
}  # fmt: skip
CURES = {
    "healing": ["poison", "sickness", "rotting", "confusion", "blindness", "cut", "lameness"],
    "purity": ["stoning", "sliming", "deadly-illness", "lycanthropy", "poison"],
    "restore-abilities": ["cooldown"],
}
GAINS = {
    f"gain-{name}": name[:3]
    for name in ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
}


def drink(arena, name):
    happened = use(arena, f"potion-of-{name}")
    assert not carried(arena, f"potion-of-{name}")
    return happened


@pytest.mark.parametrize("name", STATUSES)
def test_a_potion_gives_its_statuses(name):
    arena = Arena()
    arena.toughen()
    given = {getattr(event, "status", ":").partition(":")[2] for event in drink(arena, name)}
    assert given.issuperset(STATUSES[name])


@pytest.mark.parametrize("name", HEALING)
def test_healing(name):
    arena = Arena("deep dwarf")  # who never heals unaided
    arena.toughen(1000 - arena.hero.max_hp)
    arena.hero.hp = 1
    drink(arena, name)
    least, most = HEALING[name]
    assert least <= arena.hero.hp - 1 <= most


@pytest.mark.parametrize(("name", "status"), [(n, s) for n in CURES for s in CURES[n]])
def test_cures(name, status):
    arena = Arena()
    arena.afflict(status, 50)
    assert arena.has(status)
    drink(arena, name)
    assert not arena.has(status)


@pytest.mark.parametrize(("name", "attribute"), GAINS.items())
def test_gaining_an_attribute(name, attribute):
    arena = Arena()
    before = arena.hero.sheet[attribute]
    drink(arena, name)
    assert arena.hero.sheet[attribute] == before + 1


@pytest.mark.parametrize("cure", ["potion-of-restore-abilities", "royal-jelly", "potion-of-life"])
def test_what_degeneration_drains_can_be_restored(cure):
    arena = Arena()
    drink(arena, "degeneration")
    assert 1 <= sum(arena.hero.drained.values()) <= 3
    use(arena, cure)
    assert not sum(arena.hero.drained.values())


def test_restore_life_undoes_rot_and_drain():
    arena = Arena(level=5)
    hero = arena.hero
    whole = hero.max_hp, hero.best_experience
    hero.rot, hero.best_experience = 7, hero.best_experience + 5
    arena.settle()
    drink(arena, "restore-life")
    assert (hero.max_hp, hero.experience - 5) == whole


def test_the_undead_do_not_decay():
    arena = Arena("crawl:ghoul")
    drink(arena, "decay")
    assert not arena.has("rotting")


def test_mutation_and_its_cure():
    arena = Arena()
    drink(arena, "mutation")
    assert sum(arena.hero.mutations.values()) == 3
    drink(arena, "cure-mutation")
    assert not sum(arena.hero.mutations.values())


def test_magic():
    arena = Arena(cls="mage", level=20)
    arena.hero.mana = 0
    drink(arena, "magic")
    assert arena.hero.mana >= 12


def test_experience():
    arena = Arena(level=7)
    drink(arena, "experience")
    assert arena.hero.level == 8


def test_a_bloodless_vampire_gets_half():
    arena = Arena("crawl:vampire")
    arena.toughen(1000 - arena.hero.max_hp)
    hunger(arena, 900)
    arena.hero.hp = 1
    drink(arena, "great-healing")
    assert arena.hero.hp == 1 + 175


def test_a_potion_goes_by_its_looks_until_it_is_drunk():
    arena = Arena()
    potions = arena.give("potion-of-speed", known=False, count=2)
    (look,) = arena.view.pack()
    assert look.kind is None and look.disguise.endswith(" potion")
    arena.do(commands.Use(potions.letter))
    assert arena.view.pack()[0].kind == "core:potion-of-speed"


def test_no_potion_is_left_out():
    tested = {*STATUSES, *HEALING, *CURES, *GAINS, "degeneration", "restore-life", "mutation"}
    tested |= {"cure-mutation", "magic", "experience", "porridge", "blood", "coagulated-blood"}
    assert set(kinds("potion")) == {f"potion-of-{name}" for name in tested}
