"""Skills, trained by use at the species' aptitude."""

from manyfolk.content import Content, remembered
from manyfolk.content.folk import Species
from manyfolk.dice import Stream
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import origins


def aptitude(species: Species, variant: str | None, skill: str) -> int:
    """The percent cost of a skill."""
    own = species.variants[variant].aptitudes if variant else {}
    return own.get(skill) or species.aptitudes.get(skill, 100)


def points_for(content: Content, hero: Creature, skill: str, level: int) -> int:
    cost = aptitude(origins(content, hero)[0], hero.variant, skill)
    return content.rulebook.growth.skill_points.value({"level": level}) * cost // 100


def toward_next(content: Content, hero: Creature, skill: str) -> float:
    """The share of the skill's next level that has been trained."""
    level = hero.skills.get(skill, 0)
    low, high = (points_for(content, hero, skill, each) for each in (level, level + 1))
    return max(0, hero.skill_points.get(skill, 0) - low) / max(1, high - low)


def set_skill(content: Content, hero: Creature, skill: str, level: int) -> None:
    hero.skills[skill] = level = min(level, content.rulebook.growth.max_skill)
    hero.skill_points[skill] = points_for(content, hero, skill, level)


@remembered
def _practice_cost(content: Content, skill: int, level: int) -> int:
    return content.rulebook.growth.practice_cost.value({"skill": skill, "level": level})


def practise(content: Content, hero: Creature, skill: str, stream: Stream) -> bool:
    """One use of a skill, paid for from the pool. True if the skill gained a level."""
    rules, level = content.rulebook.growth, hero.skills.get(skill, 0)
    if not hero.practice or level >= rules.max_skill or skill in hero.resting_skills:
        return False
    cost = _practice_cost(content, level, hero.level)
    if cost > hero.practice:
        return False
    hero.practice -= cost
    partnered = any(hero.skills.get(each, 0) > level for each in content.skills[skill].partners)
    gained = rules.practice_points.roll(stream, {"partnered": int(partnered)})
    hero.skill_points[skill] = hero.skill_points.get(skill, 0) + gained
    if hero.skill_points[skill] < points_for(content, hero, skill, level + 1):
        return False
    hero.skills[skill] = level + 1
    return True
