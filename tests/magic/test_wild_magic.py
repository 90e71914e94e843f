"""Every row of Wonder, of a Chaos spell's backfire and of the ancient curse, at a power of 50."""

from collections import Counter

import pytest
from arena import Arena, only

import manyfolk
from manyfolk import events
from manyfolk.game.context import Context, run
from manyfolk.game.grid import span

NEAR = [(east, south) for east in range(-3, 4) for south in range(-3, 4)]


class Scene:
    """A hero with a wall to the north, a door to the west, a target and a far sleeper."""

    def __init__(self, arena):
        self.arena, self.hero = arena, arena.hero
        arena.build("rock wall", 0, -1)
        arena.build("closed door", -1)
        self.target = arena.dummy("hurt-by-light", east=1)
        self.target.hp -= 1000
        self.sleeper = arena.dummy(east=25)
        self.sleeper.asleep = True
        arena.lay("dagger", 2, 2)
        self.hero.items[0].plus = 3

    def cast(self, spell, roll=0):
        self.hero.gold = roll
        self.happened = self.arena.use(f"trial:{spell}", aim=self.target.cell)
        return self

    def hurt(self, who):
        return [
            ((each.element or "").partition(":")[2], each.damage)
            for each in only(events.Hurt, self.happened)
            if each.who.id == who.id
        ]

    def count(self, terrain):
        return sum(self.arena.terrain(*step).id == f"core:{terrain}" for step in NEAR)

    def gained(self, status):
        return any(
            each.on and each.status.endswith(f":{status}")
            for each in only(events.StatusChanged, self.happened)
        )

    def came(self):
        ids = [e.who.id for e in only(events.Happened, self.happened) if e.what == "appeared"]
        return [each for each in self.arena.room.monsters if each.id in ids and not each.ally]

    def moved(self):
        return span(self.arena.cell(0), self.hero.cell)

    def quaked(self):
        return self.count("rubble") > 0 and self.target.hp > 0

    def destroyed(self):
        gone = self.target.hp == 0 and not self.arena.pile(2, 2)
        return gone and self.count("rubble") > 0 and not self.arena.room.lit[self.arena.cell(9)]


@pytest.fixture
def scene(ready):
    return Scene(ready(depth=10, gear=("long sword",)))


def rows(table):
    """Each row at the first and the last roll that gives it."""
    cases = [(roll, check) for rolls, check in table.items() for roll in sorted({*rolls})]
    return pytest.mark.parametrize(("roll", "check"), cases, ids=[str(roll) for roll, _ in cases])


def deals(element, least, most=None):
    def check(s):
        ((kind, damage),) = s.hurt(s.target)
        return kind == element and least <= damage <= (most or least)

    return check


@rows({
    (1, 7): lambda s: [each.monster for each in s.came()] == ["trial:dummy"],
    (8, 13): lambda s: s.arena.has("haste", s.target),
    (14, 25): lambda s: 976 <= s.target.max_hp - s.target.hp <= 996,
    (26, 30): lambda s: only(events.Transformed, s.happened),
    (31, 35): deals("missile", 12, 48),
    (36, 40): lambda s: s.arena.has("confusion", s.target),
    (41, 45): lambda s: s.hurt(s.target)[0] == ("poison", 45),
    (46, 50): deals("weak-light", 6, 48),
    (51, 55): deals("electricity", 10, 60),
    (56, 60): deals("cold", 16, 128),
    (61, 65): deals("acid", 17, 136),
    (66, 70): deals("fire", 19, 152),
    (71, 75): deals("drain-life", 75),
    (76, 80): deals("electricity", 55),
    (81, 85): deals("acid", 90),
    (86, 90): deals("ice", 120),
    (91, 95): deals("fire", 130),
    (96, 100): deals("drain-life", 150),
    (101, 103): Scene.quaked,
    (104, 105): Scene.destroyed,
    (106, 107): lambda s: s.arena.room.monsters == [s.sleeper] and not s.count("rubble"),
    (108, 109): deals("missile", 120),
    (110,): lambda s: deals("missile", 150)(s) and s.gained("slow") and s.gained("sleep"),
})  # fmt: skip
def test_wonder(scene, roll, check):
    assert check(scene.cast("rigged-wonder", roll))


@rows({
    (0,): lambda s: "ancient curse" in s.arena.said(s.happened),
    (1, 3): lambda s: 0 < s.moved() <= 10,
    (4, 8): lambda s: s.moved() > 10,
    (9, 11): lambda s: not s.arena.room.lit[s.arena.cell(3)],
    (15,): lambda s: (s.count("closed-door"), s.count("rock-wall")) == (0, 1),
    (16, 17): lambda s: (s.count("closed-door"), s.count("rock-wall")) == (1, 0),
    (18,): lambda s: s.arena.has("sleep", s.target),
    (19, 20): lambda s: s.count("dart-trap") > 0,
    (21, 22): lambda s: s.count("closed-door") >= 6,
    (23, 25): lambda s: not s.sleeper.asleep,
    (26,): Scene.quaked,
    (27, 28): lambda s: len(s.hero.mutations) == 1,
    (29, 30): lambda s: s.hero.items[0].plus == 2,
    (31,): lambda s: not s.arena.room.known[s.arena.cell(-9)],
    (32,): lambda s: s.hurt(s.hero) == [("chaos", 38)] and s.hurt(s.target) == [("chaos", 19)],
    (33,): lambda s: s.count("rubble") == 5,
    (34, 35): lambda s: len(s.came()) == 8,
    (36, 37): lambda s: 3 <= len(s.came()) <= 5,
    (38,): lambda s: [each.sheet["demon"] for each in s.came()] == [1],
})  # fmt: skip
def test_backfire(scene, roll, check):
    assert check(scene.cast("rigged-backfire", roll))


@pytest.mark.parametrize("roll", [12, 14])
def test_a_backfire_may_only_light_the_room(scene, roll):
    lit, cell = scene.arena.room.lit, scene.arena.cell(3)
    lit[cell] = False
    scene.cast("rigged-backfire", roll)
    assert lit[cell]


# In their order, with their weights.
CURSES = {
    "tremors": (2, Scene.quaked),
    "destruction": (2, lambda s: s.destroyed() and s.gained("blindness")),
    "exile": (2, lambda s: s.moved() > 10),
    "crumbling": (1, lambda s: not s.count("rock-wall")),
    "alarm": (5, lambda s: not s.sleeper.asleep),
    "hordes": (3, Scene.came),
    "pursuit": (4, lambda s: len(s.came()) == 1),
    "ignorance": (3, lambda s: s.hero.experience == (x := s.hero.best_experience) - x // 16),
    "stillness": (5, lambda s: s.gained("paralysis")),
    "weakness": (3, lambda s: sum(s.hero.drained.values()) == 1),
    "amnesia": (1, lambda s: not s.arena.room.known[s.arena.cell(-9)]),
    "withering": (3, lambda s: list(s.hero.drained.values()) == [1] * 6),
}


@pytest.mark.parametrize("curse", CURSES)
def test_the_ancient_curse(scene, curse):
    assert CURSES[curse][1](scene.cast(f"curse-of-{curse}"))


def test_free_action_only_shortens_the_curses_paralysis(scene):
    scene.arena.mark("has-free-action")
    casts = (scene.cast("curse-of-stillness") for _ in range(40))
    assert any(each.gained("transfixed") for each in casts)
    assert not scene.gained("paralysis")


def test_the_ancient_curse_runs_on_and_begins_again(tmp_path):
    """Each form only says its name, before the link to the next that the pack gives it."""
    bundled = manyfolk.load().lists
    lines = [
        f'[lists."zangband:curse-of-{name}"]\neffects = [{{ do = "say", text = "{name}" }}, '
        + "".join(
            f'{{ do = "list", list = "{link.list}", when = "{link.when}" }}'
            for link in bundled[f"zangband:curse-of-{name}"].effects
            if "curse-of" in vars(link).get("list", "")
        )
        + "]"
        for name in CURSES
    ]
    (tmp_path / "pack.toml").write_text('id = "talk"\nformat = 1\nrequires = ["zangband"]\n')
    (tmp_path / "talk.toml").write_text("\n".join(lines))
    arena, tries = Arena(content=manyfolk.load(tmp_path)), 3000
    for _ in range(tries):
        arena.world.effects_run = 0
        run(Context(arena.world, arena.hero), arena.content.lists["zangband:ancient-curse"].effects)
    heard, share = Counter(each.text for each in only(events.Said, arena.world.events)), 0
    for name, (weight, _) in CURSES.items():
        share = weight / 34 + share / 6
        wanted = tries * share * 1.5
        assert heard[name] == pytest.approx(wanted, abs=3 * wanted**0.5)


def test_destruction_reaches_behind_walls_but_spares_artifacts(scene):
    hidden = scene.arena.dummy(east=0, south=-2)
    relic = scene.arena.lay("relic", 3, 3)
    scene.arena.use("word of destruction")
    assert scene.destroyed() and hidden.hp == 0 and scene.arena.pile(3, 3) == [relic]


@pytest.mark.parametrize("roll", [101, 104])
def test_the_town_outlasts_any_upheaval(ready, roll):
    scene = Scene(ready(depth=0, gear=("long sword",))).cast("rigged-wonder", roll)
    assert scene.target.hp > 0 and not scene.count("rubble")
