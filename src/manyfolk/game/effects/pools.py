"""Effects that add to a creature's numbers, take from them or give them back."""

from manyfolk.content import effects as e
from manyfolk.content.words import ATTRIBUTES, SUSTAINS, Attribute, Stat
from manyfolk.game.changes import feed, refresh
from manyfolk.game.context import Context, handles
from manyfolk.game.events import HERO, Changed, Happened
from manyfolk.game.progress import set_experience
from manyfolk.game.wounds import change_monster_level, die
from manyfolk.rules.clock import TURN
from manyfolk.rules.growth import experience_for

_MAX_LEVELS = 50  # gained or lost at once
_MAX_TENTHS = 10_000  # of a turn, lost at once


def _tell(context: Context, what: str, amount: int) -> None:
    if amount and context.world.sees(context.target):
        context.world.emit(Changed(context.world.who(context.target), what, amount))


@handles
def heal(context: Context, effect: e.Heal) -> None:
    target = context.target
    # Only the `dying` moment may heal what is out of hit points, and there it counts from 0.
    if target.hp > 0 or context.dying:
        amount = min(max(0, context.roll(effect.amount)), target.max_hp - max(0, target.hp))
        target.hp = max(0, target.hp) + amount
        _tell(context, "hp", amount)


@handles
def gain(context: Context, effect: e.Gain) -> None:
    _shift(context, effect.what, max(0, context.roll(effect.amount)), permanent=True)


@handles
def drain(context: Context, effect: e.Drain) -> None:
    amount = -max(0, context.roll(effect.amount))
    _shift(context, effect.what, amount, effect.permanent, sustainable=not effect.despite_sustain)


def _shift(
    context: Context, what: str, amount: int, permanent: bool, sustainable: bool = False
) -> None:
    world, target = context.world, context.target
    if not amount or target.hp <= 0:
        return
    if what == "time":
        target.ready = max(world.state.now, target.ready - max(amount, -_MAX_TENTHS) * TURN // 10)
    elif what == "gold":
        amount = max(amount, -target.gold)
        target.gold += amount
        if amount < 0 and context.source.monster and context.source is not target:
            context.source.gold -= amount
        _tell(context, what, amount)
    elif target is not world.hero:
        _shift_monster(context, what, amount)
    elif what in ("level", "experience"):
        _shift_experience(context, what, amount, permanent)
    elif what in ("mana", "food", "piety", "max_hp", "max_mana"):
        _shift_pool(context, what, amount, permanent)
    else:
        for attribute in _attributes(context, what, ATTRIBUTES):
            if not (sustainable and _is_sustained(context, attribute)):
                _shift_attribute(context, attribute, amount, permanent)


def _shift_monster(context: Context, what: str, amount: int) -> None:
    monster = context.target
    if what == "level" and monster.level + amount < 0:
        die(context)
    elif what == "level":
        change_monster_level(context.world, monster, min(amount, _MAX_LEVELS))
    elif what == "max_hp":
        monster.max_hp = max(1, monster.max_hp + amount)
        monster.hp = min(monster.hp, monster.max_hp)


def _shift_experience(context: Context, what: str, amount: int, permanent: bool) -> None:
    world, hero = context.world, context.target
    if what == "level" and amount > 0:
        level = min(hero.level + amount, hero.sheet[Stat.MAX_LEVEL])
        amount = max(0, experience_for(world.content, hero, level) - hero.experience)
    elif what == "level":
        level = max(1, hero.level + amount + 1)
        amount = experience_for(world.content, hero, level) - 1 - hero.experience
    amount = max(amount, -hero.experience)
    if permanent:
        hero.best_experience += min(0, amount)
    _tell(context, "experience", amount)
    set_experience(world, hero.experience + amount)


def _shift_pool(context: Context, what: str, amount: int, permanent: bool) -> None:
    world, hero = context.world, context.target
    if what == "food":
        feed(world, hero, amount)
        return
    if what == "mana":
        amount = max(-hero.mana, min(amount, hero.sheet[Stat.MAX_MANA] - hero.mana))
        hero.mana += amount
    elif what == "piety":
        _shift_piety(context, amount)
        return
    elif what == "max_mana":
        hero.lost_mana -= amount
    elif permanent:
        hero.hp_gains[0] += amount
    else:
        hero.rot -= max(amount, 1 - hero.max_hp)
    if what != "mana":
        refresh(world, hero)
    _tell(context, what, amount)


def _shift_piety(context: Context, amount: int) -> None:
    world, hero, rules = context.world, context.target, context.world.rules.growth
    if hero.patron:
        rank = rules.piety_rank.value({"piety": hero.piety})
        hero.piety = max(0, min(rules.max_piety, hero.piety + amount))
        if change := rules.piety_rank.value({"piety": hero.piety}) - rank:
            _tell(context, "piety", change)
            refresh(world, hero)


def _attributes(context: Context, what: str, among: tuple[Attribute, ...]) -> list[Attribute]:
    if what == "attribute" and among:
        return [context.world.stream.choice(among)]
    return [each for each in among if what in (each, "attributes")]


def _is_sustained(context: Context, attribute: Attribute) -> bool:
    sheet = context.target.sheet
    sustained = SUSTAINS[attribute] in sheet.flags
    return sustained or context.world.stream.percent(sheet[Stat.SUSTAIN_CHANCE])


def _shift_attribute(context: Context, attribute: str, amount: int, permanent: bool) -> None:
    hero = context.target
    stored = hero.scrambled.get(attribute, attribute)
    amount = max(amount, 1 - hero.attributes[stored] + hero.drained.get(stored, 0))
    if permanent:
        hero.attributes[stored] += amount
    elif amount:
        hero.drained[stored] = hero.drained.get(stored, 0) - amount
    _tell(context, attribute, amount)
    refresh(context.world, hero)


@handles
def restore(context: Context, effect: e.Restore) -> None:
    world, hero, most = context.world, context.target, max(0, context.roll(effect.amount))
    if hero is not world.hero:
        return
    if effect.what == "experience":
        _shift(context, "experience", min(most, hero.best_experience - hero.experience), False)
    elif effect.what == "max_hp":
        _shift(context, "max_hp", min(most, hero.rot), permanent=False)
    elif effect.what == "order":
        if hero.scrambled:
            hero.scrambled = {}
            refresh(world, hero)
    else:
        lost = {each: hero.drained.get(hero.scrambled.get(each, each), 0) for each in ATTRIBUTES}
        for attribute in _attributes(context, effect.what, tuple(filter(lost.get, ATTRIBUTES))):
            _shift_attribute(context, attribute, min(most, lost[attribute]), permanent=False)


@handles
def scramble(context: Context, effect: e.Scramble) -> None:
    world, hero = context.world, context.target
    if hero is not world.hero:
        return
    order = world.stream.shuffled(ATTRIBUTES)
    if effect.permanent:
        a, b = order[:2]
        for scores in (hero.attributes, hero.drained):
            scores[a], scores[b] = scores.get(b, 0), scores.get(a, 0)
        world.emit(Happened(HERO, "scrambled"))
    else:
        hero.scrambled = dict(zip(order, order[1:] + order[:1], strict=True))
    refresh(world, hero)
