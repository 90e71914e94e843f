"""A pack of targets, throwers and protections, made for every element that is loaded."""

import copy
from functools import cache

import pytest
from arena import Arena

import manyfolk
from manyfolk.game import changes

SHAPES = ("bolt", "beam", "ball", "cone", "sight")
FLAGS = (
    "clarity", "protect_blindness", "protect_stun", "protect_cuts", "hold_life", "free_action",
    "fearless", "evil", "undead", "nonliving", "mindless", "weird_mind", "hurt_by_light",
    "hurt_by_digging", "animal", "unique", "invisible", "poisonous_body",
)  # fmt: skip

FIXED = """
[elements.rust]
divisor = 4
cap = 70
resistant = "1/5"
destroys_floor = ["weapon"]
effects = [{ do = "status", status = "slow", turns = 9, when = "not resisted" }]

[monsters.dummy]
glyph = "8"
level = 1
hit_points = 100000
traits.inert.stats = { hp_regen = -5, flees_below = -20 }

# It makes its one attack and is gone, so that a helpless hero is not struck twice.
[attack_methods.once]
verb = "blast[s]"
delivery = "ranged"
shape = "bolt"
reach = [1, 7]
rolls_to_hit = false
after = [{ do = "kill", vanish = true }]

[attack_methods.one-breath]
extends = "once"
shape = "cone"
amount = "breath"

[statuses.sustained.traits.all]
flags = ["sustain_str", "sustain_int", "sustain_wis", "sustain_dex", "sustain_con", "sustain_cha"]

[statuses.saving.traits.all]
stats.magic_resistance = 1000

[items.relic]
extends = "long-sword"
artifact = true

[items.relic-mail]
extends = "chain-mail"
artifact = true

# Each row of a random result, picked by the hero's gold.
[spells.rigged-wonder]
effects = [{ do = "list", list = "wonder", amount = "gold" }]

[spells.rigged-backfire]
effects = [{ do = "list", list = "backfire", amount = "gold" }]
"""
CURSES = """
    tremors destruction exile crumbling alarm hordes pursuit ignorance stillness weakness amnesia
    withering"""


def records_for(element):
    name = element.partition(":")[2]
    for method, kind in (("once", "thrower"), ("one-breath", "breather")):
        yield f"""
        [monsters.{name}-{kind}]
        extends = "dummy"
        attacks = [{{ method = "{method}", damage = 90, type = "{element}" }}]"""
    for level in ("resistant", "immune"):
        yield f'[statuses.{level}-to-{name}]\ntraits.it.resists."{element}" = "{level}"'
    for shape in SHAPES:
        yield f"""
        [spells.trial-{name}-{shape}]
        effects = [{{ do = "project", shape = "{shape}", type = "{element}", amount = 90 }}]"""


@pytest.fixture(scope="session")
def trial_folder(tmp_path_factory):
    elements = [each for each in manyfolk.load().elements if each.startswith("angband:")]
    records = [record for each in (*elements, "trial:rust") for record in records_for(each)]
    records += [
        f'[statuses.has-{flag.replace("_", "-")}]\ntraits.it.flags = ["{flag}"]' for flag in FLAGS
    ]
    records += [
        f'[spells.{name}]\neffects = [{{ do = "list", list = "{name}" }}]'
        for name in (f"curse-of-{each}" for each in CURSES.split())
    ]
    folder = tmp_path_factory.mktemp("trial")
    (folder / "pack.toml").write_text('id = "trial"\nformat = 1\nrequires = ["zangband"]\n')
    (folder / "trial.toml").write_text("\n".join([FIXED, *records]))
    return folder


@pytest.fixture(scope="session")
def trial(trial_folder):
    return manyfolk.load(trial_folder)


class Range(Arena):
    """A hero who outlasts any test, with no skill to add to a spell's power."""

    def __init__(self, *build, **options):
        super().__init__(*build, **options)
        self.room = self.world.floor
        self.hero.skills.clear()
        self.hero.resting_skills = list(self.content.skills)
        self.toughen()

    def twin(self):
        twin = copy.copy(self)
        twin.game = game = self.game.copy()
        twin.world, twin.view, twin.events = game.world, game.view, []
        twin.hero, twin.room = game.world.hero, game.world.floor
        return twin

    def mark(self, *statuses, who=None):
        for status in statuses:
            self.afflict(status, who=who)

    def stand(self, east, south, who=None):
        if self.world.floor is not self.room:
            self.world.settle_on(self.room)
        changes.put(self.world, who or self.hero, self.cell(east, south))
        self.settle()

    def dummy(self, *flags, east=3, south=0, **options):
        monster = self.spawn("trial:dummy", east, south, still=True, **options)
        self.mark(*(f"trial:has-{flag}" for flag in flags), who=monster)
        return monster

    def suffer(self, element, kind="thrower", hp=None):
        """Be struck by 90 points of an element, or by a breath of it."""
        monster = self.spawn(f"trial:{element}-{kind}", 4, hp=hp)
        happened = self.wait()
        assert monster not in self.world.floor.monsters, "it never attacked"
        return happened

    def use(self, spell, **arguments):
        """Learn a spell and cast it, on a full stomach."""
        self.teach(spell)
        self.hero.satiation = max(self.hero.satiation, 4000)
        return self.cast(self.hero.spells[-1], **arguments)

    def hurl(self, element, shape="bolt", east=3, south=0):
        return self.use(f"trial:trial-{element}-{shape}", aim=self.cell(east, south))


pattern = cache(Range)  # growing a hero to level 50 is slower than most of the tests


@pytest.fixture
def ready(trial):
    def make(species="crawl:human", cls="zangband:mage", level=50, **options):
        return pattern(species, cls, level, content=trial, **options).twin()

    return make
