"""Every spell, cast at a power of 50, and what comes of it."""

import pytest
from arena import only

import manyfolk
from manyfolk import commands, events
from manyfolk.game.events import HERO
from manyfolk.game.grid import Direction, span

CHECKED = set()


def spells(*names):
    """Run a test for each of these spells, and note that they have one."""
    CHECKED.update(names)
    return pytest.mark.parametrize("spell", [f"zangband:{name}" for name in names], ids=names)


def short(full_id):
    return full_id.partition(":")[2]


@pytest.fixture
def arena(ready):
    return ready(depth=10)


def damage_to(monster, happened):
    hurts = only(events.Hurt, happened)
    return [(short(h.element), h.damage) for h in hurts if h.who.id == monster.id and h.element]


# What the target must be, then each element with its least and most damage. The target is one step
# away, where a burst does half.
HARM = {
    "magic-missile": ("", ("missile", 12, 48)),
    "flash-of-light": ("hurt-by-light", ("weak-light", 1, 25)),
    "mana-burst": ("", ("missile", 65, 77)),
    "fire-bolt": ("", ("fire", 19, 152)),
    "fist-of-force": ("", ("force", 19, 152)),
    "chaos-bolt": ("", ("chaos", 21, 168)),
    "sonic-boom": ("", ("sound", 48, 48)),
    "doom-bolt": ("", ("mana", 22, 176)),
    "fire-ball": ("", ("fire", 105, 105)),
    "invoke-logrus": ("", ("chaos", 116, 116)),
    "chain-lightning": ("", ("electricity", 10, 80)),
    "disintegrate": ("", ("mana", 130, 130)),
    "beam-of-gravity": ("", ("gravity", 20, 160)),
    "flame-strike": ("", ("fire", 125, 125)),
    "magic-rocket": ("", ("shards", 170, 170)),
    "mana-storm": ("", ("mana", 400, 400)),
    "magic-dart": ("", ("missile", 12, 48)),
    "electric-arc": ("", ("electricity", 12, 72)),
    "fire-burst": ("", ("fire", 100, 100)),
    "frost-bolt": ("", ("cold", 21, 168)),
    "acid-spray": ("", ("acid", 25, 200)),
    "mana-bolt": ("", ("missile", 40, 320)),
    "explosion": ("", ("shards", 100, 100), ("force", 10, 10)),
    "thrust-away": ("", ("force", 50, 400)),
    "arcane-tempest": ("", ("mana", 400, 400)),
    "rebuke": ("", ("holy", 12, 48)),
    "call-light": ("hurt-by-light", ("weak-light", 1, 25)),
    "orb-of-draining": ("", ("holy", 78, 93)),
    "spear-of-light": ("hurt-by-light", ("weak-light", 6, 48)),
    "dispel-undead": ("undead", ("dispel-undead", 1, 250)),
    "dispel-evil": ("evil", ("dispel-evil", 1, 250)),
    "holy-word": ("evil", ("dispel-evil", 1, 200)),
    "holy-lance": ("", ("holy", 25, 200)),
    "daybreak": ("hurt-by-light", ("light", 500, 500), ("weak-light", 100, 100)),
    "sting": ("", ("poison", 12, 48)),
    "stinking-cloud": ("", ("poison", 35, 35)),
    "stone-to-mud": ("hurt-by-digging", ("stone-to-mud", 21, 50)),
    "lightning-strike": ("", ("electricity", 12, 48), ("sound", 55, 55)),
    "earth-rising": ("", ("shards", 18, 108)),
    "ignite-poison": ("poisonous-body", ("ignite-poison", 3, 150)),
    "poison-arrow": ("", ("deadly-poison", 4, 220)),
    "rift": ("", ("gravity", 90, 390)),
    "ice-storm": ("", ("ice", 3, 450)),
    "volcanic-eruption": ("", ("fire", 38, 113)),
    "river-of-lightning": ("", ("plasma", 60, 480)),
    "nether-bolt": ("", ("nether", 15, 60)),
    "pain": ("", ("pain", 1, 112)),
    "tap-unlife": ("undead", ("dispel-undead", 14, 84)),
    "vampiric-draining": ("", ("drain-life", 100, 100)),
    "disenchant": ("", ("disenchantment", 2, 220)),
    "dispel-life": ("", ("drain-life", 1, 150)),
    "dark-spear": ("", ("darkness", 2, 200)),
    "annihilate": ("", ("drain-life", 200, 200)),
    "storm-of-darkness": ("", ("darkness", 4, 400)),
}


@spells(*HARM)
def test_damage(arena, spell):
    nature, *expected = HARM[short(spell)]
    dummy = arena.dummy("unique", *nature.split(), east=1)
    casts = []
    for _ in range(12 if any(least < most for _, least, most in expected) else 1):
        arena.stand(1, 0, dummy)
        dummy.statuses = {k: v for k, v in dummy.statuses.items() if k.startswith("trial:")}
        casts.append(damage_to(dummy, arena.use(spell, aim=dummy.cell)))
    for hits, (element, least, most) in zip(zip(*casts, strict=True), expected, strict=True):
        assert all(kind == element and least <= damage <= most for kind, damage in hits)
        mean = sum(damage for _, damage in hits) / len(hits)
        assert mean == pytest.approx((least + most) / 2, abs=(most - least) / 4)


ON_SELF = {
    "touch-of-confusion": "zangband:confusing-touch",
    "swiftness": "swift",
    "flight": "core:flight",
    "passwall": "passing-walls",
    "blade-hands": "crawl:blade-hands",
    "resistance": "resist-acid resist-electricity resist-fire resist-cold",
    "bless": "core:blessing",
    "sense-invisible": "see-invisible",
    "heroism": "heroism",
    "protection-from-evil": "protected-from-evil",
    "smite-evil": "smiting-evil",
    "resist-poison": "resist-poison",
    "stoneskin": "stony-skin",
    "spider-form": "spider-form",
    "ice-form": "ice-form",
    "statue-form": "statue-form",
    "dragon-form": "dragon-form",
    "haste-self": "haste",
    "regeneration": "core:regeneration",
    "berserker-rage": "crawl:berserk",
    "necromutation": "lich-form",
}


@spells(*ON_SELF)
def test_a_status_on_the_caster(arena, spell):
    arena.use(spell)
    assert all(map(arena.has, ON_SELF[short(spell)].split()))
    assert all(0 < turns <= 175 for turns in arena.hero.statuses.values())


ON_FOE = {
    "intoxicate": "confusion",
    "confuse-monster": "confusion",
    "slow-monster": "slow",
    "mass-sleep": "sleep",
    "sleep-evil": "sleep",
    "frighten": "fear",
}


@spells(*ON_FOE)
def test_a_status_on_a_foe(arena, spell):
    dummy = arena.dummy("evil")
    arena.use(spell)
    assert arena.has(ON_FOE[short(spell)], dummy)


JUMPS = {"phase-door": 10, "teleport-self": 250, "far-step": 120, "portal": 55, "shadow-step": 30}


@spells(*JUMPS)
def test_a_jump(arena, spell):
    arena.use(spell)
    assert 5 <= span(arena.cell(0), arena.hero.cell) <= JUMPS[short(spell)]


@spells("teleport-other", "send-away", "banish-evil")
def test_a_foe_is_sent_away(arena, spell):
    dummy = arena.dummy("evil")
    arena.use(spell)
    assert span(arena.cell(3), dummy.cell) >= 15


@spells("dimension-door")
def test_a_chosen_square(arena, spell):
    arena.use(spell, aim=arena.cell(7, -4))
    assert arena.hero.cell == arena.cell(7, -4)


FLOORS = {"teleport-level": (9, 11), "word-of-recall": (0,), "alter-reality": (10,)}


@spells(*FLOORS)
def test_another_floor(arena, spell):
    arena.use(spell)
    assert arena.world.floor is not arena.room
    assert arena.world.depth in FLOORS[short(spell)]


SENSED = {
    "detect-monsters": "plain evil undead mindless",
    "detection": "plain evil undead mindless invisible",
    "detect-evil": "evil",
    "detect-life": "plain evil mindless invisible",
    "read-minds": "plain evil undead invisible",
}


@spells(*SENSED)
def test_which_monsters_are_sensed(arena, spell):
    natures = SENSED["detection"].split()
    dummies = {n: arena.dummy(*{n} - {"plain"}, east=15, south=y) for y, n in enumerate(natures)}
    arena.use(spell)
    assert [n for n in natures if arena.world.sees(dummies[n])] == SENSED[short(spell)].split()


FOUND = {  # an item, a trap and bare floor, all out of sight
    "detect-treasure": (True, False, False),
    "find-traps-and-doors": (False, True, False),
    "detection": (True, True, False),
    "lie-of-the-land": (False, True, True),
    "clairvoyance": (False, True, True),
}


@spells(*FOUND)
def test_what_is_found(arena, spell):
    item = arena.lay("dagger", 15)
    arena.build("dart trap", 16)
    arena.use(spell)
    known = arena.room.known
    assert (item.seen, known[arena.cell(16)] > 0, known[arena.cell(17)] > 0) == FOUND[short(spell)]


@spells("light-room", "call-light", "flash-of-light", "clairvoyance", "create-darkness")
def test_light_and_darkness(arena, spell):
    before = arena.room.lit[arena.cell(5)] = short(spell) == "create-darkness"
    arena.use(spell)
    assert arena.room.lit[arena.cell(5)] != before


@spells("trap-and-door-destruction", "stone-to-mud", "disintegrate")
def test_a_door_is_unmade(arena, spell):
    arena.build("closed door", 1)
    arena.use(spell, aim=arena.cell(1))
    assert arena.terrain(1).id == "core:floor"


@spells("word-of-destruction")
def test_destruction_spares_uniques_and_leaves_rubble(arena, spell):
    arena.dummy()
    unique = arena.dummy("unique", east=4)
    arena.use(spell)
    assert arena.room.monsters == [unique]
    assert "core:rubble" in {arena.terrain(x, y).id for x in range(9) for y in range(9)}


HEALS = {  # hit points, and what it ends
    "minor-healing": (500, "cut stun"),
    "heroism": (10, "fear"),
    "healing": (2000, "cut poison stun"),
    "holy-word": (1000, "cut poison stun fear"),
    "cure-poison": (0, "poison"),
}


@spells(*HEALS)
def test_healing(arena, spell):
    healed, cured = HEALS[short(spell)]
    for _ in range(20):
        arena.hero.statuses.clear()
        for status in ("cut", "poison", "stun", "fear"):
            arena.afflict(status, 20)
        arena.hero.hp = arena.hero.max_hp - 4000
        arena.teach(spell)
        arena.hero.mana = 99
        happened = arena.do(commands.Cast(spell))
        if not only(events.Invoked, happened)[0].failed:
            break
    assert sum(each.amount for each in only(events.Changed, happened)) == healed
    assert {short(e.status) for e in only(events.StatusChanged, happened) if not e.on} == set(
        cured.split()
    )


RESTORES = {"remembrance": (True, False), "restoration": (False, True), "revitalise": (True, True)}


@spells(*RESTORES)
def test_restoring(arena, spell):
    hero = arena.hero
    hero.best_experience += 100
    hero.drained = {"str": 2, "dex": 1}
    arena.use(spell)
    restored = hero.experience == hero.best_experience, not any(hero.drained.values())
    assert restored == RESTORES[short(spell)]


@spells("remove-hunger")
def test_food(arena, spell):
    arena.use(spell)
    assert 5990 < arena.hero.satiation <= 6000


ITEMS = {  # the item, how it starts, and the field that changes
    "recharging": ("wand of flame", "charges", 0, range(1, 9)),
    "arcane-binding": ("staff of mapping", "charges", 0, range(3, 7)),
    "identify": ("dagger", "known", False, [True]),
    "enchant-weapon": ("dagger", "plus", 4, [5]),
    "enchant-armour": ("robe", "plus", 2, [3]),
    "remove-curse": ("robe", "blessing", -1, [0]),
}


@spells(*ITEMS)
def test_an_item_changes(arena, spell):
    name, field, before, after = ITEMS[short(spell)]
    item = arena.give(name, **{field: before})
    item.worn = name == "robe"
    arena.use(spell, chosen=item.letter)
    assert getattr(item, field) in after


def test_recharging_bursts_one_wand_in_four(arena):
    burst = 0
    for _ in range(60):
        arena.hero.items.clear()
        arena.use("zangband:recharging", chosen=arena.give("core:wand-of-flame").letter)
        burst += not arena.hero.items
    assert burst == pytest.approx(15, abs=8)


@spells("chaos-branding")
def test_a_brand(ready, spell):
    arena, brands = ready(gear=("dagger",)), set()
    for _ in range(10):
        arena.use(spell)
        brands.update(arena.hero.worn[0].qualities)
    assert brands == {"core:flaming", "core:freezing"}


SUMMONS = {
    "call-beast": ({"animal"}, 1, 1),
    "summon-demon": ({"demon"}, 1, 1),
    "animate-dead": ({"undead"}, 2, 2),
    "summon-horrible-things": ({"demon", "undead"}, 2, 3),
}


@spells(*SUMMONS)
def test_summoning(arena, spell):
    flags, least, most = SUMMONS[short(spell)]
    arena.lay("corpse", 2, monster="jackal"), arena.lay("corpse", 3, monster="jackal")
    arena.use(spell)
    assert least <= len(arena.room.monsters) <= most
    assert all(flags & each.sheet.flags for each in arena.room.monsters)
    assert all(each.ally for each in arena.room.monsters) or short(spell) == "summon-demon"


def allies_won(arena, spell, tries, monster=None):
    won = 0
    for _ in range(tries):
        if monster:
            arena.spawn(monster, 3, still=True)
        arena.use(spell)
        (found,) = arena.room.monsters
        won += found.ally
        arena.room.monsters.clear(), arena.world.site.occupants.pop(found.cell)
    return won


@spells("summon-water-elemental")
@pytest.mark.parametrize(("species", "percent"), [("crawl:human", 28), ("merfolk", 80)])
def test_a_water_elemental_obeys_by_ice_magic(ready, spell, species, percent):
    arena = ready(species)
    arena.hero.skills["core:ice-magic"] = 4
    arena.settle()
    assert allies_won(arena, spell, 100) == pytest.approx(percent, abs=12)


@spells("tame-beasts")
@pytest.mark.parametrize(
    ("species", "monster", "percent"),
    [
        ("crawl:human", "nethack:warg", 30),
        ("hill orc", "nethack:warg", 53),
        ("hill orc", "nethack:goblin", 0),
    ],
)
def test_a_hill_orc_is_better_at_taming_wargs(ready, spell, species, monster, percent):
    won = allies_won(ready(species, level=20), spell, 100, monster)
    assert won == pytest.approx(percent, abs=percent / 3)


@spells("polymorph-other")
def test_a_monster_is_remade(arena, spell):
    dummy = arena.dummy()
    arena.use(spell)
    assert dummy.monster != "trial:dummy"


@spells("banishment")
def test_one_kind_is_banished(arena, spell):
    arena.spawn("jackal", 20, still=True)
    newt = arena.spawn("newt", 3, still=True)
    arena.use(spell, monster="jackal")
    assert arena.room.monsters == [newt]


@spells("crush")
def test_the_weak_are_crushed(arena, spell):
    arena.dummy(hp=199)
    strong = arena.dummy(east=4, hp=200)
    assert only(events.Hurt, arena.use(spell))[0].who == HERO
    assert arena.room.monsters == [strong]


@spells("alter-self", "polymorph-self")
def test_the_caster_mutates(arena, spell):
    assert any(only(events.Acquired, arena.use(spell)) for _ in range(15))
    assert arena.hero.mutations


@spells("symbol-of-torment")
def test_torment_halves_the_living(arena, spell):
    dummies = [
        arena.dummy(*n.split(), south=y, hp=1000) for y, n in enumerate(("", "undead", "unique"))
    ]
    arena.use(spell)
    assert [each.hp for each in dummies] == [500, 1000, 850]
    assert arena.hero.hp == pytest.approx(arena.hero.max_hp / 2, rel=0.01)


@spells("borgnjors-revivification")
def test_full_health_at_a_lasting_price(arena, spell):
    most, arena.hero.hp = arena.hero.max_hp, 5
    arena.use(spell)
    assert arena.hero.hp == arena.hero.max_hp < most


@spells("deaths-door")
def test_nothing_kills_at_deaths_door(arena, spell):
    arena.use(spell)
    assert arena.hero.hp == 1
    arena.suffer("fire")
    assert not arena.game.outcome
    arena.wait(25)
    assert arena.refusal(commands.Cast(spell))
    arena.hero.hp = 1
    arena.hero.hp_gains[0] -= 100_000
    arena.settle()
    arena.spawn("fire-thrower", 4)
    arena.wait()
    assert arena.game.outcome == "died"


@spells("power-sacrifice", "tap-unlife")
def test_mana_is_won(arena, spell):
    arena.dummy("undead")
    arena.teach(spell)
    arena.hero.mana = 0
    (gain,) = only(events.Changed, arena.do(commands.Cast(spell)))
    assert gain.what == "mana"
    assert gain.amount == 50 if short(spell) == "power-sacrifice" else 3 <= gain.amount <= 21


@spells("breathe-logrus")
def test_a_breath_of_hit_points(arena, spell):
    dummy = arena.dummy("unique", hp=10**7)
    assert damage_to(dummy, arena.use(spell)) == [("chaos", arena.hero.max_hp)]


@spells("sticky-flame")
def test_flame_clings(arena, spell):
    dummy = arena.dummy()
    elements = {kind for _ in range(5) for kind, _ in damage_to(dummy, arena.use(spell))}
    assert elements == {"sticky-flame", "fire"}


@spells("meteor-swarm")
def test_fifteen_meteors(arena, spell):
    dummy = arena.dummy(east=5)
    happened = arena.use(spell)
    assert len({each.cells[0] for each in only(events.Projected, happened)}) > 8
    assert len(only(events.Projected, happened)) == 15
    assert set() < {damage for _, damage in damage_to(dummy, happened)} <= {75, 38, 25}


@spells("call-the-void", "chain-lightning")
def test_all_eight_directions(arena, spell):
    dummies = [arena.dummy(east=6 * each.dx, south=6 * each.dy) for each in Direction]
    happened = arena.use(spell)
    elements = {"shards", "mana", "poison"} if "void" in spell else {"electricity"}
    assert all({kind for kind, _ in damage_to(each, happened)} == elements for each in dummies)


@spells("call-chaos")
def test_one_of_three(arena, spell):
    dummy = arena.dummy("unique", east=5)
    results = {damage_to(dummy, arena.use(spell))[0] for _ in range(20)}
    assert results == {("chaos", 150), ("plasma", 75), ("mana", 50)}


@spells("wonder")
def test_wonder_does_many_things(arena, spell):
    dummy = arena.dummy("unique", hp=10**6)
    casts = [arena.use(spell, aim=dummy.cell) for _ in range(20)]
    assert len({kind for happened in casts for kind, _ in damage_to(dummy, happened)}) >= 4


def test_every_spell_has_a_test():
    assert {
        short(each) for each in manyfolk.load().spells if each.startswith("zangband:")
    } == CHECKED
