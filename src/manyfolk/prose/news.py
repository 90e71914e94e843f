"""A command's events as a player is told them: like ones in a row make one sentence."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from manyfolk.content import Content
from manyfolk.game import events as ev
from manyfolk.prose.document import all_of
from manyfolk.prose.events import describe, tone
from manyfolk.prose.grammar import a_monster, fill, item_name


def news(content: Content, events: Iterable[ev.Event]) -> Iterator[tuple[str, str]]:
    """Sentences, each with its tone."""
    runs = _runs(_newsworthy(events))
    for (before, run), after in zip(pairwise([[], *runs]), [*runs[1:], []], strict=False):
        if hit := _hit(content, before, run):
            yield hit, tone(content, run[0])
        elif not _hit(content, run, after):
            yield _summed(content, run)


def _newsworthy(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """Without a missile's flight, a repeated harmless touch, or foes caught in a foe's blast."""
    struck, foes_blast, arriving = set(), None, False
    for event in events:
        match event:
            case ev.Arrived():
                arriving = True
            case ev.Detected(count=0) if arriving:  # nobody asked
                continue
            case ev.Projected(element=None, shape="bolt"):
                continue
            case ev.Projected(source, element):
                foes_blast = None if source == ev.HERO or source.ally else element
            case ev.Hurt(ev.Who(kind=str(), ally=False), _, str(element)) if element == foes_blast:
                continue
            case ev.Struck(attacker, defender, method, damage):
                if damage is None and (attacker, defender, method) in struck:
                    continue
                struck.add((attacker, defender, method))
                foes_blast = None
            case ev.GameOver():
                yield event
                return  # and nothing comes after it
        yield event


def _runs(events: Iterable[ev.Event]) -> list[list[ev.Event]]:
    runs: list[list[ev.Event]] = []
    topic: Hashable = None
    for event in events:
        if not (runs and _is_brand(runs[-1][-1], event)):
            earlier, topic = topic, _topic(event)
            if topic != earlier:
                runs.append([])
        runs[-1].append(event)
    return runs


def _is_brand(before: ev.Event, event: ev.Event) -> bool:
    """What a weapon's element adds is part of the blows that it comes with."""
    match before, event:
        case ev.Struck(), ev.Hurt(who, _, str()):
            return _topic(before) == (ev.HERO, who)
    return False


def _topic(event: ev.Event) -> Hashable:
    """The same for events that can be told together. Two unseen attackers may not be one."""
    match event:
        case ev.Struck(damage=int(), missile=None, stab=False) | ev.Missed(blocked=False) if (
            event.attacker != ev.SOMETHING
        ):
            return event.attacker, event.defender
        case ev.Hurt(who, _, element, resisted) if who != ev.SOMETHING:
            return who, element, resisted
        case ev.Happened(ev.Who(kind=str()), "spotted"):
            return "spotted"
        case ev.ItemEvent("seen"):
            return "seen"
        case ev.ItemEvent("picked_up", item) if item.letter:
            return "picked_up", item.letter
    return object()


def _summed(content: Content, run: list[ev.Event]) -> tuple[str, str]:
    match run:
        case [ev.Struck() | ev.Missed() as first, _, *_]:
            return _flurry(content, first.attacker, first.defender, run)
        case [ev.Hurt() as first, _, *_]:
            total = sum(each.damage for each in run if isinstance(each, ev.Hurt))
            return _summed(content, [replace(first, damage=total)])
        case [ev.Happened(), _, *_]:
            kinds = (it.who.kind or "" for it in run if isinstance(it, ev.Happened))
            return f"You see {_counted(a_monster(content, kind) for kind in kinds)}.", "plain"
        case [_, *_, ev.ItemEvent("picked_up") as last]:  # each gives the new total
            return _summed(content, [last])
        case [ev.ItemEvent(), _, *_]:
            items = (item_name(content, it.item) for it in run if isinstance(it, ev.ItemEvent))
            return f"You see here {_counted(items)}.", "plain"
    return describe(content, run[0]), tone(content, run[0])


def _counted(names: Iterable[str]) -> str:
    """Many names have no regular plural, so a number follows."""
    return str(all_of(name + f" (x{n})" * (n > 1) for name, n in Counter(names).items()))


def _hit(content: Content, cause: list[ev.Event], harm: list[ev.Event]) -> str | None:
    """A projection and the first harm that it does, in one sentence."""
    match cause, harm:
        case [ev.Projected(_, str(element), _, shape)], [ev.Hurt(who, damage, same, resisted)] if (
            damage and same == element
        ):
            what = f"{shape} of {content.elements[element].name}"
            template = f"A {{what}} hits {{who}} for {damage}{', resisted' * resisted}."
            return fill(content, template, what=what, who=who)
    return None


def _flurry(
    content: Content, attacker: ev.Who, defender: ev.Who, blows: list[ev.Event]
) -> tuple[str, str]:
    """Misses are mentioned only if nothing hit."""
    hits = [each for each in blows if isinstance(each, ev.Struck)]
    added = Counter[str]()
    for each in blows:
        if isinstance(each, ev.Hurt) and each.element:
            added[content.elements[each.element].name] += each.damage
    if not hits:
        missed = fill(
            content, f"{{a}} miss[es] {{b}} {_times(len(blows))}.", a=attacker, b=defender
        )
        return missed, tone(content, blows[0])
    if len(hits) == 1 and not added:
        return describe(content, hits[0]), tone(content, hits[0])
    verbs = dict.fromkeys(content.attack_methods[each.method].verb for each in hits)
    count = f" {_times(len(hits))}" * (len(hits) > len(verbs))
    arts = str(all_of(dict.fromkeys(each.technique for each in hits if each.technique)))
    brands = (f"{damage or 'none'} from {element}" for element, damage in added.items())
    arts = ", ".join(filter(None, (arts, *brands)))
    total = sum(each.damage or 0 for each in hits) + added.total()
    harm = f"for {total}" if total else "to no effect"
    template = f"{{a}} {all_of(verbs)} {{b}}{count} {harm}{' ({arts})' * bool(arts)}."
    return fill(content, template, a=attacker, b=defender, arts=arts), tone(content, hits[0])


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
