"""Effects as points of a list. What they act on goes unsaid where it is the usual target."""

from collections.abc import Iterable
from itertools import groupby

from manyfolk.content import effects as e
from manyfolk.dice import Formula
from manyfolk.prose.document import Line, Point, joined
from manyfolk.prose.records.deeds import deed
from manyfolk.prose.records.formulas import (
    always,
    amount,
    counted,
    figure,
    how_often,
    never,
    whenever,
)
from manyfolk.prose.records.points import headed
from manyfolk.prose.records.voice import Voice

_ON = {
    "aimed": "on a chosen target",
    "adjacent": "on each adjacent foe",
    "in_sight": "on each foe in sight",
}
_INLINE_ROWS = 8
_FEW_LOTS = 20


def effects(voice: Voice, listed: Iterable[e.Effect]) -> list[Point]:
    """Messages are left out, since they change nothing."""
    points = []
    deeds = (each for each in listed if not isinstance(each, e.Say))
    for _, alike in groupby(deeds, key=_sure_guards):
        first, *_ = run = list(alike)
        if not never(voice, first.when):
            inner = [point for each in run for point in _points(_aimed(voice, each), each)]
            points += headed(_guards(voice, first), inner)
    return points


def _sure_guards(effect: e.Effect) -> object:
    """Equal for effects that happen together. Those that chance decides each stand alone."""
    sure = effect.chance.constant == 100 and not effect.when.has_dice and not effect.save
    return (effect.on, effect.when) if sure else effect


def drawn(voice: Voice, words: str, table: e.Table) -> list[Point]:
    head = Line(words, voice.link("tables", table.id))
    if voice.expand and len(table.rows) <= _INLINE_ROWS:
        return headed(head, rows(voice, table))
    return [Point(head, fine=rows(voice, table) if voice.expand else ())]


def rows(voice: Voice, table: e.Table) -> list[Point]:
    voice = voice.deeper()
    weights = [Formula(voice.node(row.weight)).constant for row in table.rows]
    total = sum(max(0, weight or 0) for weight in weights)
    fixed = None not in weights and all(always(voice, row.when) for row in table.rows)
    uneven = len({row.weight for row in table.rows}) > 1
    points = []
    for row, weight in zip(table.rows, weights, strict=True):
        if fixed and total and table.best_of.constant == 1:
            times = max(0, weight or 0)
            share = Line(f"{times} in {total}" if total <= _FEW_LOTS else f"{times / total:.1%}")
        else:
            share = Line("weight ", amount(voice, row.weight)) if uneven else Line()
        damage = None if never(voice, row.damage) else Line(figure(voice, row.damage), " damage")
        head = joined((row.name, damage, share, whenever(voice, row.when)))
        idle = [Point(head)] if damage else headed(head, [Point(Line("nothing happens"))])
        points += headed(head, effects(voice, row.effects)) or idle
    if table.best_of.constant != 1:
        best = Line("of ", counted(voice, table.best_of, "draw"), ", the one listed last counts")
        points.append(Point(best))
    return points


def _guards(voice: Voice, effect: e.Effect) -> Line:
    other = effect.on == "source" and voice.me != voice.foe
    return joined((
        f"on {'itself' if voice.me == 'it' else voice.me}" if other else _ON.get(effect.on),
        whenever(_aimed(voice, effect), effect.when),
        None if voice.node(effect.chance) == 100 else how_often(voice, effect.chance),
        effect.save and Line("unless it saves against ", voice.link("saves", effect.save)),
    ))  # fmt: skip


def _aimed(voice: Voice, effect: e.Effect) -> Voice:
    """The voice in which `target.` is whoever this effect acts on."""
    if effect.on == "source" and not isinstance(effect, e.Summon | e.Detect):
        return voice.between(voice.me, voice.me)
    elsewhere = effect.on in _ON or isinstance(effect, e.Summon | e.Detect)
    return voice.between(voice.me, "the target") if elsewhere else voice


def _points(voice: Voice, effect: e.Effect) -> list[Point]:
    match effect:
        case e.All():
            once = voice.node(effect.times) == 1
            times = None if once else counted(voice, effect.times, "time")
            rolled, voice = _with_amount(voice, effect.amount)
            return headed(joined((rolled, times)), effects(voice, effect.effects))
        case e.First():
            choices = [choice for each in effect.effects for choice in _choice(voice, each)]
            while choices and str(choices[-1].line).endswith("nothing happens"):
                choices.pop()
            return headed("the first of these that applies" * (len(choices) > 1), choices)
        case e.UseList():
            record = voice.content.lists[effect.list]
            named, listed = Line("see ", voice.link("lists", effect.list)), record.effects
            if voice.expand:
                rolled, voice = _with_amount(voice, effect.amount)
                return headed(rolled, effects(voice.deeper(), listed))
            given = Line(", with ", amount(voice, effect.amount)) if effect.amount else None
            return [Point(Line(named, given, record.text and f". {record.text}"))]
        case e.DrawRow():
            table = voice.content.tables[effect.table]
            return drawn(voice, "one draw from ", table)
        case e.Project():
            struck = voice.forgetting("amount").between(voice.me, "the target")
            inner = effects(struck, effect.effects)
            return _leading(deed(voice, effect), "; to each creature struck", inner)
        case e.Summon():
            return _leading(deed(voice, effect), "; to each", effects(voice, effect.effects))
        case e.AlterItem():
            voice = voice.forgetting("item.")
            inner = effects(voice, effect.effects)
            return _leading(deed(voice, effect), "; for each", inner)
    return [Point(deed(voice, effect))]


def _choice(voice: Voice, effect: e.Effect) -> list[Point]:
    points = effects(voice, [effect])
    if points or never(voice, effect.when):
        return headed("all of these" * (len(points) > 1), points)
    return headed(whenever(voice, effect.when), [Point(Line("nothing happens"))])


def _leading(line: Line, then: str, inner: list[Point]) -> list[Point]:
    return headed(Line(line, then), inner) or [Point(line)]


def _with_amount(voice: Voice, rolled: Formula | None) -> tuple[Line, Voice]:
    """What must be said of an amount, and the voice for the effects that read it."""
    if rolled is None:
        return Line(), voice
    if isinstance(node := voice.node(rolled), int):
        return Line(), voice.knowing(amount=node)
    inner = voice.forgetting("amount").calling(amount="N")
    return Line("where N is ", amount(voice, rolled)), inner
