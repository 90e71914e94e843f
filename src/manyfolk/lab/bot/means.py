"""Everything that the hero could use just now, items and powers alike."""

from dataclasses import dataclass

from manyfolk.game import commands
from manyfolk.game.view import View
from manyfolk.lab.bot.appraisal import Uses, uses_of

_HOPELESS = 50  # percent failure


@dataclass(frozen=True)
class Means:
    command: commands.Use | commands.Cast
    uses: Uses
    reliability: float
    spends: bool
    """Whether using it leaves one fewer."""


def powers(view: View) -> list[Means]:
    hero = view.hero
    return [
        Means(
            commands.Cast(terms.record.id),
            uses_of(view.content, terms.record.effects),
            1 - terms.failure / 100,
            spends=False,
        )
        for terms in view.powers()
        if not terms.refusal
        and terms.failure < _HOPELESS
        and (
            terms.casting.pays != "mana_or_hp"
            or hero.mana >= terms.cost
            or hero.hp > 6 * terms.cost
        )
    ]


def items(view: View) -> list[Means]:
    return [
        Means(commands.Use(item.letter, verb.verb), uses_of(view.content, verb.effects), 1, True)
        for item in view.pack()
        if item.kind and view.content.items[item.kind].uses
        for verb in view.verbs(item.letter)
        if not verb.refusal and not verb.unwise
    ]
