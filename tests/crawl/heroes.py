"""Heroes with nothing but their species: no skills, and only the gear named."""

from functools import cache

from arena import Arena, only

from manyfolk.content import find, load
from manyfolk.dice import Stream
from manyfolk.game.events import HERO, Changed
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.clock import TURN
from manyfolk.rules.sheet import refold

content = load()
COLOURS = ["red", "white", "green", "yellow", "grey", "black", "purple", "mottled", "pale"]


def hero(species, level=1, *, gear=(), cls="mage", seed=1, **changes):
    """A colour stands for a Draconian of it."""
    if species in COLOURS:
        species, seed = "draconian", seed_for(species)
    build = Build(f"crawl:{species}", f"zangband:{cls}", level, gear=tuple(gear))
    return changed(make_hero(content, build, Stream(seed)), **{"skills": {}, **changes})


def changed(creature, skills=None, mutations=None, statuses=None, **fields):
    if skills is not None:
        creature.skills = {find(content.skills, k, "skill").id: v for k, v in skills.items()}
    for name, level in (mutations or {}).items():
        creature.mutations[f"crawl:{name}"] = level
    for name in statuses or ():
        creature.statuses[find(content.statuses, name, "status").id] = 50
    for name, value in fields.items():
        setattr(creature, name, value)
    refold(content, creature)
    return creature


@cache
def seed_for(colour):
    return next(seed for seed in range(999) if hero("draconian", seed=seed).variant == colour)


def sheet(*args, **kwargs):
    return hero(*args, **kwargs).sheet


def share(creature, element):
    """The percent of an element's damage that gets through."""
    return round(
        100 * creature.sheet.protection(find(content.elements, element, "element").id).mean
    )


def arena(species, level=1, *, gear=(), cls="mage", seed=1, satiation=None, **changes):
    """Such a hero in a real game, with health to spare."""
    colour = species if species in COLOURS else None
    name = "draconian" if colour else species
    made = Arena(f"crawl:{name}", f"zangband:{cls}", level, gear=tuple(gear), seed=seed)
    changed(made.hero, **{"skills": {}, "variant": colour, **changes})
    made.hero.satiation = satiation or made.hero.satiation
    made.hero.experience = made.hero.best_experience
    made.toughen(1000)
    return made


def refresh(made, *others):
    """End every status of the hero, and of any others, and fill the hero's stomach."""
    for creature in (made.hero, *others):
        creature.statuses.clear()
        refold(content, creature)
    made.hero.satiation = 6000


def time_of(made, command):
    """In tenths of a turn."""
    before = made.world.state.now
    made.do(command)
    return (made.world.state.now - before) * 10 / TURN


def amounts(happened, what):
    """How much of a pool or an attribute the hero gained, less what was lost."""
    return sum(e.amount for e in only(Changed, happened) if e.what == what and e.who == HERO)
