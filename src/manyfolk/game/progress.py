"""The hero's experience, levels and skills, in play."""

from collections.abc import Iterable

from manyfolk.content.words import Activity, Stat
from manyfolk.game.changes import refresh
from manyfolk.game.context import Context, fire
from manyfolk.game.events import HERO, Acquired, Changed, LevelChanged, SkillRose, VariantShown
from manyfolk.game.world import World
from manyfolk.rules import growth, skills
from manyfolk.rules.casting import known_powers
from manyfolk.rules.growth import Gains, experience_for, shown_variant


def award(world: World, amount: int) -> int:
    """Give experience as a kill does. Gives how much the hero got."""
    hero = world.hero
    if world.sparring:
        return 0
    figures = {"pool": hero.practice, "amount": amount, "level": hero.level}
    hero.practice = world.rules.growth.practice_pool.value(figures)
    gained = amount * hero.sheet[Stat.EXPERIENCE_GAIN] // 100
    set_experience(world, hero.experience + gained)
    return gained


def set_experience(world: World, experience: int) -> None:
    content, hero = world.content, world.hero
    hero.experience = max(0, experience)
    hero.best_experience = max(hero.best_experience, hero.experience)
    while hero.level > 1 and hero.experience < experience_for(content, hero, hero.level):
        hero.level -= 1
        world.emit(LevelChanged(hero.level, gained=False))
        refresh(world, hero)
    while (
        hero.level < hero.sheet[Stat.MAX_LEVEL]
        and hero.experience >= experience_for(content, hero, hero.level + 1)
        and not world.state.outcome
    ):
        _gain_level(world)


def _gain_level(world: World) -> None:
    content, hero = world.content, world.hero
    before, powers, variant = hero.sheet, _power_ids(world), shown_variant(content, hero)
    gains = growth.grow(content, hero, hero.level + 1, world.stream)
    world.emit(LevelChanged(hero.level, gained=True))
    if hero.species and hero.variant and shown_variant(content, hero) != variant:
        world.emit(VariantShown(hero.species, hero.variant))
    if gains:
        _tell_gains(world, gains)
    refresh(world, hero, before)
    for power in _power_ids(world):
        if power not in powers:
            world.emit(Acquired("powers", power))
    if gains:
        fire(Context(world, hero), "level_gained")


def _power_ids(world: World) -> list[str]:
    return [each.record.id for each in known_powers(world.content, world.hero, world)]


def _tell_gains(world: World, gains: Gains) -> None:
    for attribute in gains.attributes:
        world.emit(Changed(HERO, attribute, 1))
    for gift in gains.gifts:
        world.emit(Acquired("gifts", gift.id))
    for mutation, grew in gains.mutations:
        world.emit(Acquired("mutations", mutation.id, grew))


def practise(world: World, activity: Activity) -> None:
    if world.hero.practice:
        train(world, world.rules.growth.trains.get(activity, ()))


def train(world: World, skill_ids: Iterable[str]) -> None:
    hero = world.hero
    for skill in skill_ids:
        if skills.practise(world.content, hero, skill, world.stream):
            world.emit(SkillRose(skill, hero.skills[skill]))
            refresh(world, hero)
