"""What to do with foes in view."""

from collections.abc import Iterator
from dataclasses import replace

from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.grid import distance
from manyfolk.game.view import Sighting, View
from manyfolk.lab.bot import means
from manyfolk.lab.bot.appraisal import is_untouchable, melee_damage, roughly, spell_damage
from manyfolk.lab.bot.means import Means

_TURNS_OF_MARGIN = 2.5  # act to survive when this many turns of mean damage would be the end
_HARD = 0.55  # a fight that will cost this much of the hit points left is worth spending on


def fight(view: View, foes: list[Sighting]) -> Iterator[Command]:
    content, hero = view.content, view.hero
    near = [foe.creature for foe in foes if distance(foe.cell, hero.cell) <= 3][:4]
    incoming = [melee_damage(content, each, hero) for each in near]
    turns, cost = 0.0, 0.0
    for foe, damage in zip(near, incoming, strict=True):
        turns += foe.hp / max(0.2, melee_damage(content, hero, foe))
        cost += damage * turns
    desperate = hero.hp < min(
        0.6 * hero.max_hp, _TURNS_OF_MARGIN * sum(incoming) + 0.15 * hero.max_hp
    )
    hard = cost > _HARD * hero.hp
    options = means.powers(view) + (means.items(view) if hard or desperate else [])
    options = [each for each in options if not each.uses.harms]
    if desperate:
        yield from _survive(view, options, sum(incoming), losing=cost > hero.hp)
    if hard:
        yield from _prepare(view, options)
    yield from _attack(view, foes, options)


def healing(view: View, option: Means) -> float:
    scope = view.effects_of(option.command)[1]
    return option.reliability * max(
        (roughly(h.amount, scope) for h in option.uses.heals), default=0
    )


def _survive(view: View, options: list[Means], incoming: float, losing: bool) -> Iterator[Command]:
    here = view.hero.cell
    cures = sorted((each for each in options if each.uses.heals), key=lambda m: -healing(view, m))
    escapes = [each.command for each in options if each.uses.escapes]
    if losing and (ground := view.terrain(here)) and ground.stairs:
        yield commands.Stairs(down=ground.stairs == "down")
    yield from (replace(m.command, aim=here) for m in cures if healing(view, m) > 1.3 * incoming)
    if losing:
        yield from escapes
        for item in view.pack():
            if (
                item.kind is None
                and view.verbs(item.letter)
                and not view.needs(commands.Use(item.letter)).aim
            ):
                yield commands.Use(item.letter)


def _prepare(view: View, options: list[Means]) -> Iterator[Command]:
    statuses = view.hero.statuses
    allies = sum(each.creature.ally for each in view.monsters())
    boosted = sum(view.content.statuses[each].tone == "good" for each in statuses)
    for option in options:
        boon = option.uses.boons and statuses.keys().isdisjoint(option.uses.boons) and boosted < 2
        if boon or (option.uses.summons and allies < 2):
            yield option.command


def _attack(view: View, foes: list[Sighting], options: list[Means]) -> Iterator[Command]:
    content, hero = view.content, view.hero
    target = next((foe for foe in foes if view.is_clear_shot(foe.cell)), foes[0])
    foe, apart = target.creature, distance(target.cell, hero.cell)
    untouchable = is_untouchable(content, foe)
    by_hand = 0 if untouchable else melee_damage(content, hero, foe)
    scored = []
    for option in (each for each in options if each.uses.attacks):
        scope = view.effects_of(option.command)[1]
        damage = option.reliability * spell_damage(content, option.uses, scope, foe.sheet, apart)
        if min(damage, foe.hp) > (by_hand if apart == 1 else by_hand / 2) and foe.hp > 2 * by_hand:
            scored.append((min(damage, foe.hp) / (1 + option.spends), option.command))
    for _, command in sorted(scored, key=lambda pair: -pair[0]):
        yield replace(command, aim=target.cell)
    if (1 < apart <= 6 or untouchable) and view.is_clear_shot(target.cell):
        yield commands.Fire(target.cell)
    yield commands.Fight()
