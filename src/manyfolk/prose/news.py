"""A command's events as a player is told them, with each flurry of blows in one sentence."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from manyfolk.content import Content
from manyfolk.game import events as ev
from manyfolk.prose.document import all_of
from manyfolk.prose.events import describe, tone
from manyfolk.prose.grammar import fill


def news(content: Content, events: Iterable[ev.Event]) -> Iterator[tuple[str, str]]:
    """Sentences, each with its tone."""
    for pair, run in groupby(filter(_is_news, events), _fighters):
        told = list(run)
        if pair and len(told) > 1:
            yield _flurry(content, *pair, told)
        else:
            yield from ((describe(content, each), tone(content, each)) for each in told)


def _is_news(event: ev.Event) -> bool:
    """That a missile flew goes without saying."""
    return not (isinstance(event, ev.Projected) and not event.element and event.shape == "bolt")


def _fighters(event: ev.Event) -> tuple[ev.Who, ev.Who] | None:
    """Of a blow that can be summed with others. Two unseen attackers may not be the same one."""
    match event:
        case ev.Struck(damage=int(), missile=None, stab=False) | ev.Missed(blocked=False):
            return None if event.attacker == ev.SOMETHING else (event.attacker, event.defender)
    return None


def _flurry(
    content: Content, attacker: ev.Who, defender: ev.Who, blows: list[ev.Event]
) -> tuple[str, str]:
    """Misses are mentioned only if nothing hit."""
    hits = [each for each in blows if isinstance(each, ev.Struck)]
    if not hits:
        missed = fill(
            content, f"{{a}} miss[es] {{b}} {_times(len(blows))}.", a=attacker, b=defender
        )
        return missed, tone(content, blows[0])
    if len(hits) == 1:
        return describe(content, hits[0]), tone(content, hits[0])
    verbs = dict.fromkeys(content.attack_methods[each.method].verb for each in hits)
    count = f" {_times(len(hits))}" * (len(hits) > len(verbs))
    arts = all_of(dict.fromkeys(each.technique for each in hits if each.technique))
    total = sum(each.damage or 0 for each in hits)
    harm = f"for {total}" if total else "to no effect"
    template = f"{{a}} {all_of(verbs)} {{b}}{count} {harm}{' ({arts})' * bool(arts)}."
    return fill(content, template, a=attacker, b=defender, arts=str(arts)), tone(content, hits[0])


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
