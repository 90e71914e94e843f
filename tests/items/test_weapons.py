import pytest
from arena import Arena, only
from items.kinds import carried, kinds, use, wear, wounds

from manyfolk import commands, events

# Crawl's base damage.
DAMAGE = {
    "whip": 4, "club": 5, "hammer": 7, "mace": 8, "flail": 9, "ankus": 9, "morningstar": 10,
    "demon-whip": 10, "spiked-flail": 12, "eveningstar": 12, "dire-flail": 13, "great-mace": 16,
    "giant-club": 18, "giant-spiked-club": 20, "knife": 3, "dagger": 4, "quick-blade": 5,
    "short-sword": 6, "sabre": 7, "falchion": 8, "long-sword": 10, "scimitar": 11, "katana": 13,
    "demon-blade": 13, "double-sword": 15, "great-sword": 16, "triple-sword": 19, "hand-axe": 7,
    "war-axe": 11, "broad-axe": 14, "battleaxe": 17, "executioners-axe": 20, "spear": 6,
    "trident": 9, "demon-trident": 13, "halberd": 13, "scythe": 14, "glaive": 15, "bardiche": 18,
    "quarterstaff": 7, "lajatang": 14,
    "emberfang": 10, "quietus": 4, "oathkeeper": 8, "widows-reach": 15, "mountainsplitter": 17,
}  # fmt: skip
SHOTS = [
    ("sling", "stone", 4), ("sling", "sling-bullet", 6), ("hand-crossbow", "dart", 8),
    ("crossbow", "bolt", 14), ("bow", "arrow", 10), ("longbow", "arrow", 13),
    ("far-whisper", "arrow", 10),
]  # fmt: skip


def dummy(arena, name="rothe", east=1):
    return arena.spawn(name, east, hp=100_000, still=True)


def swings(arena, times):
    return [event for _ in range(times) for event in arena.attack()]


@pytest.mark.parametrize("name", kinds("weapon"))
def test_a_weapon_wounds_and_trains_its_skill(name):
    arena = Arena("crawl:ogre")
    weapon, foe = wear(arena, name), dummy(arena)
    skill = arena.content.items[weapon.kind].skill
    arena.hero.practice, before = 1000, arena.hero.skill_points.get(skill, 0)
    landed = wounds(swings(arena, 15))
    assert arena.hero.sheet["base_damage"] == DAMAGE[name]
    assert 100_000 - foe.hp > 0 and max(landed) <= 2 * DAMAGE[name] + 4
    assert arena.hero.skill_points[skill] > before


@pytest.mark.parametrize(("launcher", "missile", "base"), SHOTS)
def test_a_launcher_shoots_its_missiles(launcher, missile, base):
    arena = Arena()
    wear(arena, launcher)
    arena.give(missile, count=30)
    dummy(arena, east=4)
    landed = wounds([event for _ in range(30) for event in arena.do(commands.Fire())])
    assert base // 2 <= max(landed) <= 3 * base // 2 + 1
    assert arena.refusal(commands.Fire()) == "You have nothing to fire."
    assert 15 < sum(item.count for pile in arena.world.floor.items.values() for item in pile) < 30


@pytest.mark.parametrize(("missile", "slows"), [("needle", False), ("curare-needle", True)])
def test_needles_poison(missile, slows):
    arena = Arena()
    wear(arena, "blowgun")
    arena.give(missile, count=20)
    foe = dummy(arena, east=3)
    while not wounds(arena.do(commands.Fire())):
        pass
    assert arena.has("poison", foe) and arena.has("slow", foe) == slows


@pytest.mark.parametrize(("name", "base"), [("javelin", 10), ("large-rock", 20), ("dart", 5)])
def test_throwing(name, base):
    arena = Arena("crawl:ogre")
    dummy(arena, east=2)
    happened = [e for _ in range(20) for e in arena.do(commands.Throw(arena.give(name).letter))]
    assert base // 2 <= max(wounds(happened)) <= 2 * base


def test_fire_throws_only_ammunition_that_the_hero_can_lift():
    arena = Arena()
    wear(arena, "dagger")
    rock, _ = arena.give("large-rock"), arena.give("hand-axe")
    dummy(arena, east=2)
    assert arena.refusal(commands.Fire())
    assert "cannot throw" in arena.refusal(commands.Throw(rock.letter))


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("net", "netted"),
        ("potion-of-poison", "poison"),
        ("potion-of-confusion", "confusion"),
        ("potion-of-slowing", "slow"),
        ("potion-of-paralysis", "paralysis"),
    ],
)
def test_what_shatters_afflicts_its_victim(name, status):
    arena = Arena()
    foe, stack = dummy(arena, east=2), arena.give(name, count=20)
    while not only(events.Struck, arena.do(commands.Throw(stack.letter))):
        pass
    assert arena.has(status, foe) and not arena.pile(2)


def test_oil_burns_a_foe_or_burns_off_slime():
    arena = Arena()
    arena.toughen()
    flasks = arena.give("flask-of-oil", count=11)
    dummy(arena, east=2)
    happened = [e for _ in range(10) for e in arena.do(commands.Throw(flasks.letter))]
    burns = [e.damage for e in only(events.Hurt, happened) if e.element == "angband:fire"]
    assert burns and all(2 <= burn <= 12 for burn in burns)
    arena.afflict("sliming", 10)
    use(arena, flasks)
    assert not arena.has("sliming") and not carried(arena, "flask-of-oil")


@pytest.mark.parametrize(
    ("species", "weapon", "halves"),
    [
        ("human", "long-sword", 2), ("human", "trident", 3), ("human", "great-sword", 4),
        ("halfling", "short-sword", 2), ("halfling", "long-sword", 3), ("halfling", "trident", 4),
        ("halfling", "quarterstaff", 3), ("spriggan", "dagger", 2), ("spriggan", "short-sword", 3),
        ("spriggan", "spear", 3), ("spriggan", "long-sword", 4), ("spriggan", "quarterstaff", 4),
        ("ogre", "trident", 2), ("ogre", "great-sword", 4), ("centaur", "trident", 3),
    ],
)  # fmt: skip
def test_grip_follows_size(species, weapon, halves):
    arena = Arena(f"crawl:{species}")
    wear(arena, weapon)
    assert arena.hero.sheet["grip"] == halves


def test_a_two_handed_weapon_and_a_shield_displace_each_other():
    arena = Arena()
    shield, sword = wear(arena, "shield"), wear(arena, "great-sword")
    assert sword.worn and not shield.worn
    arena.do(commands.Equip(shield.letter))
    assert shield.worn and not sword.worn


@pytest.mark.parametrize(
    ("weapon", "element", "least", "most"),
    [
        ("long sword of flaming", "fire", 1, 8),
        ("long sword of freezing", "cold", 1, 8),
        ("long sword of electrocution", "electricity", 10, 24),
        ("long sword of draining", "negative", 2, 7),
        ("emberfang", "fire", 1, 8),
    ],
)
def test_a_brand_adds_its_element(weapon, element, least, most):
    arena = Arena()
    wear(arena, weapon)
    dummy(arena)
    extra = only(events.Hurt, swings(arena, 60))
    assert {each.element for each in extra} == {f"angband:{element}"}
    assert all(least <= each.damage <= most for each in extra)


@pytest.mark.parametrize(
    ("weapon", "plain", "foe", "least", "most"),
    [
        ("great mace of holy wrath", "great mace", "ghoul", 1.1, 1.45),
        ("great mace of holy wrath", "great mace", "rothe", 0.85, 1.15),
        ("vorpal great mace", "great mace", "rothe", 1.1, 1.3),
        ("oathkeeper", "mace", "ghoul", 1.7, 2.3),
    ],
)
def test_slaying(weapon, plain, foe, least, most):
    def harm(name):
        arena = Arena()
        wear(arena, name)
        victim = dummy(arena, foe)
        swings(arena, 300)
        return 100_000 - victim.hp

    assert least <= harm(weapon) / harm(plain) <= most


@pytest.mark.parametrize(("foe", "heals"), [("rothe", True), ("ghoul", False)])
def test_a_vampiric_weapon_feeds_only_on_the_living(foe, heals):
    arena = Arena("deep dwarf")  # who never heals unaided
    wear(arena, "vampiric long sword")
    dummy(arena, foe)
    arena.hero.hp = 1
    swings(arena, 20)
    assert (arena.hero.hp > 1) == heals


@pytest.mark.parametrize(
    ("weapon", "status"), [("dagger of venom", "poison"), ("widows-reach", "slow")]
)
def test_a_weapon_that_afflicts(weapon, status):
    arena = Arena()
    wear(arena, weapon)
    foe = dummy(arena)
    swings(arena, 12)
    assert arena.has(status, foe)


def test_quickness_takes_a_quarter_off_the_delay():
    arena = Arena()
    wear(arena, "quarterstaff")
    plain = arena.hero.sheet["delay"]
    wear(arena, "quarterstaff of quickness")
    assert arena.hero.sheet["delay"] == plain - 3
