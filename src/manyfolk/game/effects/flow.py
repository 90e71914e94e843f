"""Effects that choose, group or announce others."""

from manyfolk.content import effects as e
from manyfolk.dice import Formula
from manyfolk.game.context import Context, attempt, handles, run
from manyfolk.rules.needs import MAX_EFFECTS
from manyfolk.rules.tables import row_odds


def _with_amount(context: Context, amount: Formula | None) -> Context:
    return context.but(amount=context.roll(amount)) if amount else context


@handles
def say(context: Context, effect: e.Say) -> None:
    context.say(effect.text, effect.tone)


@handles
def all_of(context: Context, effect: e.All) -> None:
    inner = _with_amount(context, effect.amount)
    for _ in range(min(MAX_EFFECTS, context.roll(effect.times))):
        if context.world.effects_run > MAX_EFFECTS:
            return
        run(inner, effect.effects)


@handles
def first_of(context: Context, effect: e.First) -> None:
    any(attempt(context, each) for each in effect.effects)


@handles
def use_list(context: Context, effect: e.UseList) -> None:
    run(_with_amount(context, effect.amount), context.world.content.lists[effect.list].effects)


@handles
def draw_row(context: Context, effect: e.DrawRow) -> None:
    odds = row_odds(context.world.content.tables[effect.table], context)
    if drawn := context.world.stream.weighted(odds, [share for _, share in odds]):
        run(context, drawn[0].effects)
