"""Each check gets an arena and a function that uses the item, once for each item it names."""

import pytest
from arena import CENTRE, Arena, only
from items.kinds import carried, hunger, kinds, use, wear

from manyfolk import commands, events
from manyfolk.game.grid import CELLS, distance

CHECKS = {}
PLENTY = 10_000


def checks(*names, **figures):
    def note(check):
        CHECKS.update(dict.fromkeys(names, (check, figures)))
        return check

    return note


def dummy(arena, name="jackal", east=4, south=0):
    return arena.spawn(name, east, south, hp=PLENTY, still=True)


# --- Getting about ---


@checks("scroll-of-blinking", most=8)
@checks("scroll-of-teleportation", "staff-of-teleportation", most=200)
def teleports(arena, go, most):
    go()
    assert 0 < distance(CENTRE, arena.hero.cell) <= most


@checks("scroll-of-recall", "rod-of-recall")
def recalls_after_a_wait_and_back_again(arena, go):
    for before, after in ((5, 0), (0, 5)):
        go()
        assert arena.view.depth == before
        while arena.has("recall"):
            arena.wait()
        assert arena.view.depth == after


@checks("scroll-of-descent")
def descends(arena, go):
    go()
    assert arena.view.depth == 6


@checks("wand-of-digging")
def digs(arena, go):
    for east in range(1, 9):
        arena.build("rock-wall", east)
    go(aim=arena.cell(1))
    assert [arena.terrain(east).solid for east in range(1, 9)] == [False] * 6 + [True] * 2


# --- Knowing ---


@checks("scroll-of-identify")
def identifies_only_what_is_unknown(arena, go):
    ring = arena.give("+2 ring of slaying", known=False)
    go(chosen=ring.letter)
    assert (arena.view.pack()[0].kind, arena.view.pack()[0].plus) == (ring.kind, 2)
    assert arena.refusal(commands.Use(arena.give("scroll-of-identify").letter, chosen=ring.letter))


@checks("scroll-of-magic-mapping", "staff-of-mapping")
def maps(arena, go):
    arena.build("rock-wall", 20)
    assert arena.view.terrain(arena.cell(20)) is None
    go()
    assert arena.view.terrain(arena.cell(20)).solid


@checks("scroll-of-detection", "rod-of-trap-finding")
def finds_traps(arena, go):
    arena.build("dart-trap", 12)
    go()
    assert arena.view.terrain(arena.cell(12)).id == "core:dart-trap"


@checks("staff-of-sensing")
def senses(arena, go):
    dummy(arena, east=15)
    assert not arena.view.monsters()
    assert only(events.Detected, go())[0].count == 1


@checks("scroll-of-forgetfulness")
def wipes_the_map(arena, go):
    use(arena, "scroll-of-magic-mapping")
    go()
    assert arena.view.terrain(arena.cell(20)) is None


@checks("scroll-of-light", "rod-of-illumination")
def lights(arena, go):
    arena.world.floor.lit[:] = bytes(CELLS)
    go()
    assert arena.cell(6) in arena.view.visible and arena.cell(9) not in arena.view.visible


@checks("scroll-of-darkness")
def darkens(arena, go):
    go()
    assert arena.cell(4) not in arena.view.visible and arena.cell(6) in arena.view.visible


# --- Gear ---


@checks("scroll-of-enchant-weapon", name="dagger", limit=9)
@checks("scroll-of-enchant-armour", name="chain-mail", limit=6)
def enchants_up_to_a_limit(arena, go, name, limit):
    item = wear(arena, name, plus=limit - 1, blessing=-1)
    scroll = only(events.Used, go(chosen=item.letter))[0].item.kind
    assert (item.plus, item.blessing) == (limit, 0)
    assert arena.refusal(commands.Use(arena.give(scroll).letter, chosen=item.letter))


@checks("scroll-of-curse-weapon", name="dagger", before=0, after=-1)
@checks("scroll-of-curse-armour", name="robe", before=0, after=-1)
@checks("scroll-of-remove-curse", name="robe", before=-1, after=0)
@checks("scroll-of-blessing", name="robe", before=-1, after=1)
def changes_a_blessing(arena, go, name, before, after):
    item = wear(arena, name, blessing=before)
    go(chosen=item.letter)
    assert item.blessing == after


@checks("scroll-of-flame-brand")
def brands(arena, go):
    sword = arena.give("elven long sword of venom")
    go(chosen=sword.letter)
    assert sorted(sword.qualities) == ["core:elven", "core:flaming"]


@checks("scroll-of-recharging")
def recharges_wands_and_weapons_of_electrocution(arena, go):
    wand, mace = arena.give("wand-of-fire", charges=0), arena.give("mace of electrocution")
    go(chosen=wand.letter)
    go(chosen=mace.letter)
    assert 3 <= wand.charges <= 6 and (wand.plus, mace.plus, mace.charges) == (0, 1, 0)


@checks("scroll-of-acquirement")
def acquires(arena, go):
    go()
    (gift,) = arena.pile()
    assert arena.content.items[gift.kind].slot and gift.blessing == 0 and gift.plus >= 0


# --- The reader ---


@checks("scroll-of-remove-hunger")
def feeds(arena, go):
    hunger(arena, 600)
    go()
    assert arena.hero.satiation == 6000 - 3


@checks("scroll-of-holy-chant", status="blessing")
@checks("wand-of-hasting", status="haste")
def gives_a_status(arena, go, status):
    go()
    assert arena.has(status)


@checks("wand-of-healing", "rod-of-mending")
def heals(arena, go):
    arena.hero.hp = 1
    go()
    assert arena.hero.hp > arena.hero.max_hp // 10


@checks("staff-of-curing")
def cures(arena, go):
    arena.afflict("blindness")
    go()
    assert not arena.has("blindness")


@checks("staff-of-channelling")
def restores_mana(arena, go):
    wear(arena, "ring-of-magical-power")
    arena.hero.mana = 0
    go()
    assert arena.hero.mana >= 6


# --- Monsters ---


def harms(name, element, behind):
    @checks(name)
    def check(arena, go):
        first, second = dummy(arena), dummy(arena, east=5)
        hurt = only(events.Hurt, go())
        assert hurt[0].element == f"angband:{element}"
        assert first.hp < PLENTY and (second.hp < PLENTY) == behind


harms("wand-of-magic-darts", "missile", behind=False)
harms("wand-of-flame", "fire", behind=False)
harms("wand-of-frost", "cold", behind=False)
harms("wand-of-acid", "acid", behind=False)
harms("wand-of-draining", "negative", behind=False)
harms("wand-of-disintegration", "disintegration", behind=False)
harms("wand-of-lightning", "electricity", behind=True)
harms("wand-of-fire", "fire", behind=True)
harms("wand-of-cold", "cold", behind=True)
harms("wand-of-fireball", "fire", behind=True)
harms("staff-of-power", "mana", behind=True)
harms("rod-of-striking", "missile", behind=False)
harms("rod-of-venom", "poison", behind=True)
harms("rod-of-storms", "electricity", behind=True)


@checks("scroll-of-fear", status="fear")
@checks("wand-of-slowing", status="slow")
@checks("wand-of-confusion", status="confusion")
@checks("wand-of-paralysis", status="paralysis")
@checks("staff-of-slumber", status="sleep")
def afflicts_the_foe_only(arena, go, status):
    foe = dummy(arena)
    go()
    assert arena.has(status, foe) and not arena.has(status)


@checks("wand-of-enslavement")
def enslaves(arena, go):
    foe = dummy(arena)
    go()
    assert foe.ally


@checks("wand-of-polymorph")
def polymorphs(arena, go):
    dummy(arena)
    assert only(events.Transformed, go())[0].into != "nethack:jackal"


@checks("wand-of-banishment")
def banishes(arena, go):
    foe = dummy(arena)
    go()
    assert foe.cell != arena.cell(4) and arena.hero.cell == CENTRE


@checks("scroll-of-summoning", count=2)
@checks("staff-of-summoning", count=1)
def summons(arena, go, count):
    go()
    assert [each.ally for each in arena.world.floor.monsters] == [True] * count


@checks("scroll-of-holy-word", "staff-of-dispel-evil")
def spares_the_innocent(arena, go):
    ghoul, jackal = dummy(arena, "ghoul"), dummy(arena, south=2)
    go()
    assert ghoul.hp < PLENTY == jackal.hp and arena.hero.hp == arena.hero.max_hp


@checks("scroll-of-torment")
def halves_the_living(arena, go):
    ghoul, jackal = dummy(arena, "ghoul"), dummy(arena, south=2)
    go()
    assert (ghoul.hp, jackal.hp) == (PLENTY, PLENTY // 2)
    assert arena.hero.hp / arena.hero.max_hp == pytest.approx(0.5, abs=0.01)


@checks("scroll-of-immolation")
def explodes(arena, go):
    foe = dummy(arena, east=1)
    hurt = only(events.Hurt, go())
    assert foe.hp < PLENTY and [each.who for each in hurt].count(events.HERO) == 1


@checks("scroll-of-noise")
def wakes(arena, go):
    foe = dummy(arena, east=15)
    foe.asleep = True
    go()
    assert not foe.asleep


@checks("scroll-of-genocide")
def wipes_out_one_kind(arena, go):
    _, fox = dummy(arena), dummy(arena, "fox", south=2)
    go(monster="jackal")
    assert arena.world.floor.monsters == [fox] and arena.view.state.wiped_out == ["nethack:jackal"]


@pytest.mark.parametrize("name", kinds("scroll", "device"))
def test_it_does_what_it_says(name):
    check, figures = CHECKS[name]
    arena = Arena(depth=5)
    arena.toughen(1000)

    def go(**arguments):
        item = arena.give(name)
        before = item.charges
        happened = use(arena, item, **arguments)
        assert item.charges == before - 1 if before else not carried(arena, name)
        return happened

    check(arena, go, **figures)


def test_a_wand_aimed_past_a_foe_still_strikes_it():
    arena = Arena()
    foe = dummy(arena, east=2)
    use(arena, "wand-of-flame", aim=arena.cell(5))
    assert foe.hp < PLENTY


def test_blessed_genocide_takes_the_whole_letter():
    arena = Arena()
    dummy(arena), dummy(arena, "fox", south=2)
    newt = dummy(arena, "newt", south=-2)
    use(arena, arena.give("scroll-of-genocide", blessing=1), monster="jackal")
    assert arena.world.floor.monsters == [newt]


def test_cursed_genocide_brings_four_to_six():
    arena = Arena()
    use(arena, arena.give("scroll-of-genocide", blessing=-1), monster="lichen")
    come = arena.world.floor.monsters
    assert 4 <= len(come) <= 6 and {(m.monster, m.ally) for m in come} == {
        ("nethack:lichen", False)
    }


@pytest.mark.parametrize("status", ["blindness", "confusion"])
def test_a_scroll_cannot_be_read_in_a_state_of(status):
    arena = Arena()
    arena.afflict(status)
    assert arena.refusal(commands.Use(arena.give("scroll-of-blinking").letter))


def test_a_rod_comes_back_and_a_wand_does_not():
    arena = Arena()
    rod, wand = arena.give("rod-of-illumination"), arena.give("wand-of-healing", charges=1)
    for item in (rod, wand):
        use(arena, item)
        assert arena.refusal(commands.Use(item.letter))
    arena.wait(45)
    assert (rod.charges, wand.charges) == (1, 0)


def test_evocations_makes_a_hard_device_reliable():
    def failures(skill):
        arena = Arena()
        arena.hero.skills["core:evocations"] = skill
        staff = arena.give("staff-of-power", charges=200)
        for _ in range(100):
            arena.do(commands.Use(staff.letter))
        return staff.charges - 100

    assert failures(14) == 0 and 20 < failures(0) < 50


def test_identify_is_offered_only_for_what_could_hide_something():
    arena = Arena()
    scroll = arena.give("scroll of identify", count=2)
    arena.give("potion of healing")
    names = ("dagger", "wand of frost", "scroll of genocide")
    for name in names:
        arena.give(name)
    for item in arena.hero.items:
        item.known = False
    arena.give("potion of might", known=False)
    offered = arena.view.needs(commands.Use(scroll.letter)).chosen
    assert offered == tuple(item.letter for item in arena.hero.items[2:])
