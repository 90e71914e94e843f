"""The two sides of a fight, and how the hero means to fight it."""

from dataclasses import dataclass

from manyfolk.content import Content, find, matches, remembered
from manyfolk.content.magic import Power
from manyfolk.content.monsters import Monster
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.rules import casting
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.creature import Creature
from manyfolk.rules.missiles import launcher_and_missiles
from manyfolk.rules.spawning import hit_points, specimen

MELEE, LAUNCHER = "melee", "launcher"
MAX_APART = 8
_BREATHING_SPACE = 5


@dataclass(frozen=True)
class Duel:
    """Nothing changes its two creatures: a sampled fight is between copies of them."""

    content: Content
    hero: Creature
    foe: Creature
    shoots: bool
    power: Power | None
    apart: int
    depth: int
    turn: int = 0

    @staticmethod
    def between(
        content: Content,
        hero: Creature,
        foe: Creature,
        using: str = MELEE,
        apart: int | None = None,
        depth: int = 1,
        turn: int = 0,
        space: int = _BREATHING_SPACE,
    ) -> "Duel":
        """They start side by side, or with `space` for a breath that is only used from afar."""
        if apart is None:
            methods = (content.attack_methods[each.method] for _, each in foe.sheet.body.attacks)
            breathes = any(each.shape != "touch" and each.reach[0] > 1 for each in methods)
            apart = min(space, MAX_APART) if breathes else 1
        if not 1 <= apart <= MAX_APART:
            raise ManyfolkError(f"the two start from 1 to {MAX_APART} squares apart")
        if using == LAUNCHER and not launcher_and_missiles(content, hero)[1]:
            raise ManyfolkError("this hero has nothing to fire")
        power = None
        if using not in (MELEE, LAUNCHER):
            hero = hero.clone()
            power = _power(content, hero, using)
        return Duel(content, hero, foe, using == LAUNCHER, power, apart, max(1, depth), turn)


def _power(content: Content, hero: Creature, name: str) -> Power:
    """One of the hero's own, or else a spell that it could learn, which it then does."""
    own = {each: content.power(each) for each in (*hero.sheet.body.powers, *hero.spells)}
    power = next(iter(matches(own, name)), None)
    if power is None:
        power = spell = find(content.spells, name, "spell or power of this hero's")
        if why := casting.why_not_learn(content, hero, spell):
            raise ManyfolkError(f"{spell.name}: {why}")
        hero.spells.append(spell.id)
    if why := casting.terms(content, hero, power).refusal:
        raise ManyfolkError(f"{power.name}: {why}")
    if not will_pay(content, hero, power):
        raise ManyfolkError(f"{power.name} would leave this hero under half of its hit points")
    return power


def will_pay(content: Content, hero: Creature, power: Power) -> bool:
    """Where hit points can stand in for mana, the hero spends them only down to half."""
    terms = casting.terms(content, hero, power)
    bleeds = terms.casting.pays == "mana_or_hp" and hero.mana < terms.cost
    return not bleeds or 2 * (hero.hp - terms.cost) >= hero.max_hp


def typical_duel(
    content: Content,
    build: Build,
    monster: str,
    using: str = MELEE,
    apart: int | None = None,
    seed: int = 0,
) -> Duel:
    hero = _typical_hero(content, build, seed)
    foe = _typical_monster(content, find(content.monsters, monster, "monster"))
    return Duel.between(content, hero, foe, using, apart, depth=hero.level * 5 // 8)


def _typical_hero(content: Content, build: Build, seed: int) -> Creature:
    """Only the last is kept, since a hero's sheet remembers its blows against every foe."""
    last: dict[tuple[Build, int], Creature] = content.memo.get(_typical_hero, {})
    hero = last.get((build, seed)) or make_hero(content, build, Stream(seed, "birth"))
    content.memo[_typical_hero] = {(build, seed): hero}
    return hero


@remembered
def _typical_monster(content: Content, kind: Monster) -> Creature:
    monster = specimen(content, kind)
    mean = hit_points(content, kind).distribution(monster.sheet).mean
    monster.id, monster.hp = 1, max(1, int(mean + 0.5))
    monster.max_hp = monster.hp
    return monster
