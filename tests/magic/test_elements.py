"""Each element, projected in a real game: its damage, its side effects and what blocks them."""

from collections import Counter

import pytest
from arena import only

from manyfolk import events
from manyfolk.content.words import ATTRIBUTES
from manyfolk.game.events import HERO

THIRD, HIGH, NONE = {30}, {45, 49, 54, 60}, {90}  # what is left of 90 after resistance
TABLE = {
    "acid": (3, 1600, THIRD),
    "electricity": (3, 1600, THIRD),
    "fire": (3, 1600, THIRD),
    "cold": (3, 1600, THIRD),
    "poison": (3, 800, THIRD),
    "light": (6, 500, HIGH),
    "darkness": (6, 500, HIGH),
    "confusion": (6, 400, HIGH),
    "nether": (6, 600, HIGH),
    "nexus": (6, 400, HIGH),
    "sound": (6, 500, HIGH),
    "shards": (6, 500, HIGH),
    "chaos": (6, 600, HIGH),
    "disenchantment": (6, 500, HIGH),
    "time": (3, 150, NONE),
    "plasma": (6, 150, NONE),
    "inertia": (6, 200, NONE),
    "gravity": (3, 200, NONE),
    "water": (6, 300, NONE),
    "mana": (3, 1600, NONE),
    "disintegration": (6, 150, NONE),
    "force": (6, 200, NONE),
    "psionic": (6, 200, NONE),
    "steam": (6, 200, THIRD),
    "negative": (6, 200, {60}),
    "rust": (4, 70, {18}),  # from the trial pack
}


def hurt(happened):
    return next((each.damage for each in only(events.Hurt, happened) if each.element), 0)


def begun(happened):
    changes = only(events.StatusChanged, happened)
    return {each.status.partition(":")[2] for each in changes if each.on}


def happenings(happened):
    return [each.what for each in only(events.Happened, happened) if each.who == HERO]


def afresh(arena):
    """End what the last blast began, and stand where the next can be aimed."""
    hero = arena.hero
    hero.statuses = {k: v for k, v in hero.statuses.items() if k.startswith("trial:")}
    hero.scrambled, hero.drained, hero.mutations, hero.satiation = {}, {}, {}, 6000
    hero.hp = hero.max_hp
    arena.stand(0, 0)
    return arena


@pytest.mark.parametrize("element", TABLE)
def test_damage_breath_resistance_and_immunity(ready, element):
    divisor, cap, resisted = TABLE[element]
    arena = ready(level=1)
    arena.mark("saving", "has-protect-stun")
    assert hurt(arena.suffer(element)) == 90
    assert hurt(afresh(arena).suffer(element, "breather", hp=240)) == 240 // divisor
    assert hurt(afresh(arena).suffer(element, "breather", hp=60_000)) == cap
    arena.mark(f"resistant-to-{element}")
    assert hurt(afresh(arena).suffer(element)) in resisted
    arena.mark(f"immune-to-{element}")
    happened = afresh(arena).suffer(element)
    assert (hurt(happened), begun(happened), happenings(happened)) == (0, set(), [])
    assert not only(events.Changed, happened)


@pytest.mark.parametrize(("hp", "damage"), [(300, 100), (6000, 1600)])
def test_a_red_dragon_breathes_a_third_of_its_hit_points_up_to_the_cap(ready, hp, damage):
    arena = ready(level=1)
    dragon = arena.spawn("red dragon", 6, hp=hp)
    for _ in range(50):
        arena.stand(6, 0, dragon)
        if breath := hurt(arena.wait()):
            break
    assert breath == damage


def test_only_a_breath_is_capped(ready):
    arena = ready(level=1)
    arena.dummy("unique")
    assert hurt(arena.hurl("rust")) == 90  # its cap is 70


# The element, the status, its least and most turns after 90 damage, and each blocker.
STATUSES = [
    ("poison", "poison", 11, 100, ["resistant-to-poison"]),
    ("light", "blindness", 3, 7, ["resistant-to-light", "has-protect-blindness"]),
    ("darkness", "blindness", 3, 7, ["resistant-to-darkness", "has-protect-blindness"]),
    ("weak-darkness", "blindness", 4, 8, ["resistant-to-darkness", "has-protect-blindness"]),
    ("confusion", "confusion", 11, 30, ["resistant-to-confusion", "has-clarity"]),
    ("sound", "stun", 6, 35, ["resistant-to-sound", "has-protect-stun"]),
    ("shards", "cut", 1, 90, ["resistant-to-shards", "has-protect-cuts"]),
    ("chaos", "confusion", 10, 29, ["resistant-to-chaos", "has-clarity"]),
    ("chaos", "hallucination", 1, 10, ["resistant-to-chaos"]),
    ("plasma", "stun", 6, 35, ["resistant-to-sound", "has-protect-stun"]),
    ("inertia", "slow", 4, 7, []),
    ("gravity", "slow", 4, 7, []),
    ("gravity", "stun", 6, 35, ["has-protect-stun"]),
    ("water", "confusion", 6, 10, ["has-clarity"]),
    ("water", "stun", 1, 40, ["has-protect-stun"]),
    ("ice", "cut", 5, 40, ["resistant-to-shards"]),
    ("ice", "stun", 1, 15, ["has-protect-stun"]),
    ("force", "stun", 1, 20, ["has-protect-stun"]),
    ("rust", "slow", 9, 9, ["resistant-to-rust"]),
]


@pytest.mark.parametrize(("element", "status", "least", "most", "blockers"), STATUSES)
def test_a_status_and_its_blockers(ready, element, status, least, most, blockers):
    arena = ready(level=1)
    arena.mark("has-free-action")  # which stops none of them
    for _ in range(5):
        assert status in begun(afresh(arena).suffer(element))
        assert least - 2 <= arena.hero.statuses.get(f"core:{status}", 0) <= most
    for blocker in blockers:
        arena = ready(level=1)
        arena.mark(blocker)
        assert status not in begun(arena.suffer(element))


@pytest.mark.parametrize("element", ["light", "sound"])
def test_over_300_points_confuse(ready, element):
    arena = ready(level=1)
    assert "confusion" not in begun(arena.suffer(element, "breather", hp=1800))
    assert "confusion" in begun(afresh(arena).suffer(element, "breather", hp=1806))


@pytest.mark.parametrize(("element", "lost"), [("nether", 446), ("chaos", 370), ("negative", 133)])
def test_experience_drain_and_its_blockers(ready, element, lost):
    for blockers, expected in (
        ([], lost),
        (["has-hold-life"], 0),
        ([f"resistant-to-{element}"], 0),
    ):
        arena = ready(level=15)
        arena.hero.experience = arena.hero.best_experience = 12345
        arena.mark(*blockers)
        arena.suffer(element)
        assert 12345 - arena.hero.experience == expected


def test_time_drains_in_three_ways_whatever_protects(ready):
    arena, seen = ready(level=1), Counter()
    arena.mark("sustained", "has-hold-life")
    for _ in range(100):
        arena.hero.experience = arena.hero.best_experience = 5
        changes = only(events.Changed, afresh(arena).suffer("time"))
        seen["experience" if changes[0].what == "experience" else len(changes)] += 1
    assert seen.keys() == {"experience", 2, 6}
    assert seen["experience"] == pytest.approx(50, abs=13)
    assert seen[6] == pytest.approx(10, abs=8)


def test_chaos_mutates_one_time_in_three_unless_resisted(ready):
    arena = ready(level=1)

    def mutations():
        return sum(len(only(events.Acquired, afresh(arena).suffer("chaos"))) for _ in range(60))

    assert mutations() == pytest.approx(20, abs=9)
    arena.mark("resistant-to-chaos")
    assert mutations() == 0


def test_chaos_remakes_a_monster_but_only_confuses_a_unique(ready):
    arena = ready(level=1)
    common, unique = arena.dummy(), arena.dummy("unique", east=4)
    arena.hurl("chaos", "beam")
    assert common.monster != "trial:dummy"
    assert unique.monster == "trial:dummy"
    assert arena.has("confusion", unique)


def test_nexus_pulls_flings_or_changes_floor(ready):
    seen = set()
    for seed in range(16):
        arena = ready(level=1, seed=seed, depth=5)
        arena.suffer("nexus")
        near = arena.hero.cell in {arena.cell(4 + x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
        moved = arena.hero.cell != arena.cell(0)
        seen.add(
            abs(arena.world.depth - 5) or ("pulled" if near else "flung" if moved else "saved")
        )
    assert seen >= {1, "pulled", "flung"}


def test_nexus_scrambles_every_attribute_for_a_while(ready):
    arena = ready(level=1)
    arena.hero.attributes = before = dict(zip(ATTRIBUTES, range(10, 16), strict=True))
    arena.settle()
    arena.suffer("nexus")
    during = {each: arena.hero.sheet[each] for each in ATTRIBUTES}
    assert sorted(during.values()) == list(range(10, 16))
    assert all(during[each] != before[each] for each in ATTRIBUTES)
    arena.wait(39)
    assert {each: arena.hero.sheet[each] for each in ATTRIBUTES} == before


def test_resistance_stops_nexus_and_a_save_stops_its_scrambling(ready):
    arena = ready(level=1)
    arena.mark("saving")
    assert sum("scrambled" in begun(afresh(arena).suffer("nexus")) for _ in range(10)) <= 1
    arena = ready(level=1)
    arena.mark("resistant-to-nexus")
    assert not any(happenings(arena.suffer("nexus")) for _ in range(10))


def test_gravity_blinks_and_force_pushes(ready):
    arena = ready(level=1)
    assert "teleported" in happenings(arena.suffer("gravity"))
    assert arena.hero.cell in {arena.cell(x, y) for x in range(-5, 6) for y in range(-5, 6)}
    afresh(arena).suffer("force")
    assert arena.hero.cell == arena.cell(-(3 + 90 // 20))


def test_armour_halves_acid_and_is_eaten_down_to_nothing(ready):
    arena = ready(level=1, gear=("+2 leather armour",))
    (armour,) = arena.hero.worn
    assert (hurt(arena.suffer("acid")), armour.plus) == (45, 1)
    arena.mark("resistant-to-acid")
    assert (hurt(arena.suffer("acid")), armour.plus) == (15, 0)
    for _ in range(5):
        arena.suffer("acid")
    assert armour.plus == -3


@pytest.mark.parametrize(
    ("gear", "statuses"), [("+2 leather armour", ["immune-to-acid"]), ("+2 relic mail", [])]
)
def test_immunity_or_being_an_artifact_saves_armour_from_acid(ready, gear, statuses):
    arena = ready(level=1, gear=(gear,))
    arena.mark(*statuses)
    arena.suffer("acid")
    assert arena.hero.worn[0].plus == 2


def test_disenchantment_strips_gear_and_boons(ready):
    arena = ready(level=1, gear=("+3 dagger",))
    arena.afflict("heroism", 1000)
    arena.suffer("disenchantment")
    assert arena.hero.worn[0].plus == 2
    for _ in range(25):
        arena.suffer("disenchantment")
    assert arena.hero.worn[0].plus == 0
    assert not arena.has("heroism")


def test_an_artifact_escapes_disenchantment_three_times_in_five(ready):
    arena, harmed = ready(level=1, gear=("relic",)), 0
    (relic,) = arena.hero.worn
    for _ in range(80):
        relic.plus = 3
        arena.suffer("disenchantment")
        harmed += relic.plus == 2
    assert harmed == pytest.approx(32, abs=11)
    arena.mark("resistant-to-disenchantment")
    relic.plus = 3
    for _ in range(15):
        arena.suffer("disenchantment")
    assert relic.plus == 3


GOODS = {
    "scroll": "scroll of identify", "staff": "staff of mapping", "chest": "wooden chest",
    "arrow": "arrow", "bullet": "sling bullet", "sword": "long sword", "robe": "robe",
    "wand": "wand of flame", "ring": "ring of protection", "rod": "rod of striking",
    "book": "arcane-book-1", "potion": "potion of healing", "flask": "flask of oil",
}  # fmt: skip
EVERYTHING = " ".join(GOODS)
DESTROYS = {  # in the pack, and on the floor
    "acid": ("scroll staff chest arrow bullet sword robe",) * 2,
    "electricity": ("wand ring rod",) * 2,
    "fire": ("scroll staff chest arrow robe book",) * 2,
    "cold": ("potion flask",) * 2,
    "sound": ("potion flask",) * 2,
    "shards": ("potion flask",) * 2,
    "gravity": ("potion flask", ""),
    "water": ("scroll book",) * 2,
    "plasma": ("", "scroll staff chest arrow robe book wand ring rod"),
    "mana": ("", EVERYTHING),
    "disintegration": ("", EVERYTHING),
    "poison": ("", ""),
    "rust": ("", "sword"),
}


@pytest.mark.parametrize("element", DESTROYS)
def test_what_is_destroyed_in_the_pack(ready, element):
    arena = ready(level=1)
    goods = {word: arena.give(name) for word, name in GOODS.items()}
    for item in goods.values():
        item.count = 1000
    arena.suffer(element)
    lost = {word: 1000 - item.count for word, item in goods.items() if item.count < 1000}
    assert lost.keys() == set(DESTROYS[element][0].split())
    assert all(n < 16 if word == "rod" else 12 < n < 52 for word, n in lost.items())  # 3%, or 0.75%
    arena.mark(f"immune-to-{element}")
    assert not only(events.ItemEvent, afresh(arena).suffer(element))


@pytest.mark.parametrize("element", DESTROYS)
def test_what_a_ball_destroys_on_the_floor(ready, element):
    arena = ready(level=1)
    goods = {word: arena.lay(name, 4) for word, name in {**GOODS, "relic": "relic"}.items()}
    arena.hurl(element, "beam", 4)
    assert len(arena.pile(4)) == len(goods)
    arena.hurl(element, "ball", 4)
    left = {item.kind for item in arena.pile(4)}
    gone = {word for word, item in goods.items() if item.kind not in left}
    assert gone == set(DESTROYS[element][1].split())


def test_mana_spares_no_kind_of_item(trial):
    doomed = trial.elements["angband:mana"].destroys_floor
    assert [kind.id for kind in trial.items.values() if kind.tagged.isdisjoint(doomed)] == []


def test_disintegration_goes_through_all_but_permanent_walls(ready):
    arena = ready(level=1)
    for east, terrain in enumerate(("rock wall", "closed door", "rubble", "bedrock"), 1):
        arena.build(terrain, east)
    arena.build("rock wall", 5)
    arena.hurl("disintegration", "beam")
    names = [arena.terrain(east).id for east in range(1, 6)]
    assert names == ["core:floor"] * 3 + ["core:bedrock", "core:rock-wall"]


def test_disintegration_takes_traps_and_fountains_too(ready):
    arena = ready(level=1)
    for east, terrain in enumerate(("dart trap", "fountain", "dry fountain"), 1):
        arena.build(terrain, east)
    arena.hurl("disintegration", "beam")
    assert {arena.terrain(east).id for east in (1, 2, 3)} == {"core:floor"}


@pytest.mark.parametrize(
    ("element", "lit"), [("light", 1), ("weak-light", 1), ("darkness", 0), ("weak-darkness", 0)]
)
def test_light_and_darkness_stay_where_they_fall(ready, element, lit):
    arena = ready(level=1)
    arena.world.floor.lit[arena.cell(4)] = arena.world.floor.lit[arena.cell(9)] = not lit
    arena.hurl(element, "ball", 4)
    assert [arena.world.floor.lit[arena.cell(east)] for east in (4, 9)] == [lit, not lit]


NATURES = [
    ("weak-light", {"": 0, "hurt-by-light": 90}),
    ("light", {"hurt-by-light": 180}),
    ("psionic", {"": 90, "weird-mind": 30, "mindless": 0}),
    ("nether", {"evil": 45, "undead": 0}),
    ("holy", {"": 90, "evil": 180}),
    ("disintegration", {"hurt-by-digging": 180}),
    ("stone-to-mud", {"": 0, "hurt-by-digging": 90}),
    ("dispel-undead", {"": 0, "undead": 90}),
    ("dispel-evil", {"": 0, "evil": 90}),
    ("drain-life", {"": 90, "undead": 0, "nonliving": 0}),
    ("negative", {"undead": 0, "nonliving": 0}),
    ("torment", {"": 90, "undead": 0}),
    ("ignite-poison", {"": 0, "poisonous-body": 90}),
    *((each, {"": 0}) for each in ("sleep", "slow", "fear", "teleport-away", "weak-darkness")),
]


@pytest.mark.parametrize(("element", "damages"), NATURES)
def test_what_a_monster_is_decides_what_it_takes(ready, element, damages):
    for nature, damage in damages.items():
        arena = ready(level=1)
        arena.dummy(*nature.split())
        assert hurt(arena.hurl(element)) == damage


@pytest.mark.parametrize(
    ("element", "status", "blocker"),
    [
        ("sleep", "sleep", "resistant-to-sleep"),
        ("slow", "slow", "has-free-action"),
        ("fear", "fear", "has-fearless"),
        ("confuse", "confusion", "has-clarity"),
        ("petrification", "paralysis", "immune-to-petrification"),
    ],
)
def test_a_harmless_projection_and_its_blocker(ready, element, status, blocker):
    arena = ready(level=1)
    bare, guarded = arena.dummy(), arena.dummy(east=4)
    arena.mark(blocker, who=guarded)
    arena.hurl(element, "beam")
    assert bare.statuses[f"core:{status}"] == 89
    assert not arena.has(status, guarded)


def test_teleport_away_charm_and_stone_to_mud(ready):
    arena = ready(level=1)
    common, unique = arena.dummy(), arena.dummy("unique", east=4)
    arena.hurl("charm", "beam")
    assert (common.ally, unique.ally) == (True, False)
    arena.hurl("teleport-away")
    assert common.cell != arena.cell(3)
    arena.build("rock wall", 1), arena.build("rock wall", 2)
    arena.hurl("stone-to-mud")
    assert [arena.terrain(east).solid for east in (1, 2)] == [False, True]


def test_sticky_flame_burns_on_unless_resisted(ready):
    arena = ready(level=1)
    burns = [only(events.Hurt, arena.suffer("sticky-flame") + arena.wait(7))[1:] for _ in range(20)]
    assert max(map(len, burns)) in (5, 6)
    assert all(b.element == "angband:fire" and b.damage <= 18 for each in burns for b in each)
    arena.mark("resistant-to-fire")
    assert hurt(arena.suffer("sticky-flame")) == 29  # 33%
    arena.mark("immune-to-sticky-flame")
    assert not any(begun(afresh(arena).suffer("sticky-flame")) for _ in range(5))


def test_only_strong_resistance_to_fire_halves_steam(ready):
    arena = ready(level=1)
    arena.mark("resistant-to-fire")
    assert hurt(arena.suffer("steam")) == 90
    arena = ready(level=1, gear=("dragon armour",))
    assert hurt(arena.suffer("steam")) == 45


def test_a_timed_resistance_multiplies_with_a_lasting_one(ready):
    arena = ready("zangband:draconian", level=5)
    assert hurt(arena.suffer("fire")) == 30
    arena.mark("resist-fire")
    assert hurt(arena.suffer("fire")) == 10
