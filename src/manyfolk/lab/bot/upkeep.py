"""Looking after the hero: cures, meals, rest and study."""

from collections.abc import Iterator
from dataclasses import replace

from manyfolk.content import effects as e
from manyfolk.content.words import Stat
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.lab.bot.mind import Means, Mind
from manyfolk.lab.bot.tactics import GOOD_BOON
from manyfolk.rules.birth import prime_attribute
from manyfolk.rules.casting import book_spells, terms, why_not_learn
from manyfolk.rules.growth import origins

HUNGRY = 3  # the band


def emergencies(mind: Mind) -> Iterator[Command]:
    """Cure whatever will kill if it is left."""
    hero, dire = mind.hero, set[str]()
    for status in map(mind.content.statuses.__getitem__, hero.statuses):
        ticking = (t.effects for trait in status.traits.values() for t in trait.triggers)
        wears = any(isinstance(each, e.Damage) for effects in ticking for each in effects)
        toll = min(hero.statuses[status.id], 5) * max(1, mind.pain)
        if status.is_fatal or (wears and hero.hp < 3 + toll):
            dire |= status.tagged
    if dire:
        options = sorted(mind.powers() + mind.items(), key=lambda each: each[0].does.healing)
        yield from (replace(c, aim=hero.cell) for means, c in options if means.does.cures & dire)
        if hero.hp < 3 + 3 * mind.pain:
            yield from (command for means, command in reversed(options) if means.does.healing)
    if hero.hunger == 0:
        yield from eat(mind)


def eat(mind: Mind) -> Iterator[Command]:
    """What spoils is eaten as soon as it can be. What keeps waits for real hunger."""
    hero, items = mind.hero, mind.content.items
    if hero.sheet[Stat.FOOD_PER_TURN] <= 0 and hero.hunger > HUNGRY:
        return
    for item in hero.items:
        if item.monster and items[item.kind].nutrition and (hero.hunger <= HUNGRY + 1 or hero.rot):
            for verb in mind.view.verbs(item.letter):
                if not (verb.refusal or verb.unwise):
                    yield commands.Use(item.letter, verb.verb)
    if hero.hunger < HUNGRY:
        meals = [each for each in mind.powers() + mind.items() if each[0].does.food > 0]
        meals.sort(key=lambda each: (each[0].spends, -each[0].does.food))
        yield from (command for means, command in meals if not means.does.reach)


def grow(mind: Mind) -> Iterator[Command]:
    content, hero = mind.content, mind.hero
    if hero.raises:
        yield commands.Raise(prime_attribute(origins(content, hero)[1]))
    if len(hero.spells) < hero.sheet[Stat.SPELLS_KNOWN]:
        open_to = [
            mind.power(terms(content, hero, spell))
            for spell in book_spells(content, hero)
            if not why_not_learn(content, hero, spell)
        ]
        for means in sorted(open_to, key=lambda each: -_merit(mind, each)):
            if _merit(mind, means):
                yield commands.Study(means.id)


def _merit(mind: Mind, means: Means) -> float:
    does = means.does
    boon = any(mind.boon(each) > GOOD_BOON for each in does.statuses)
    handy = does.leap or does.summons or does.food or does.restores or does.reach or boon
    return (does.damage + does.healing / 2 + bool(handy)) * (not does.ruins)


def mend(mind: Mind) -> Iterator[Command]:
    hero, sheet = mind.hero, mind.hero.sheet
    if lost := losses(mind):
        options = mind.powers() + mind.items()
        yield from (c for m, c in options if m.does.restores & lost and not m.does.healing)
    if hero.hp < 0.65 * hero.max_hp:
        never = sheet[Stat.HP_REGEN] <= 0 and not hero.statuses and hero.hp < hero.max_hp / 2
        for means, command in mind.powers() + (mind.items() if never else []):
            if means.does.healing and not means.does.reach:
                yield replace(command, aim=hero.cell)
    weary = hero.hp < 0.75 * hero.max_hp or hero.mana < 0.6 * sheet[Stat.MAX_MANA]
    ailing = any(mind.content.statuses[key].tone == "bad" for key in hero.statuses)
    fed = hero.hunger > 1 or hero.hp < 0.4 * hero.max_hp
    if (weary or hero.spent_slots or ailing) and fed:
        yield commands.Rest()


def losses(mind: Mind) -> set[str]:
    """What has been drained enough to be worth restoring."""
    hero = mind.hero
    drained = {
        "attributes": sum(hero.drained.values()) > 2,
        "experience": hero.experience < 0.9 * hero.best_experience,
        "max_hp": hero.rot > hero.max_hp / 8,
        "order": bool(hero.scrambled),
    }
    return {what for what, is_lost in drained.items() if is_lost}
