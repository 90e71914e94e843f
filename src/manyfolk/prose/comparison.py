"""How one sheet differs from another, as when a piece of gear is put on."""

from collections import defaultdict
from collections.abc import Iterator

from manyfolk.content import Content
from manyfolk.prose.document import Line, Piece, capital, joined
from manyfolk.prose.records.voice import Voice
from manyfolk.prose.sheets import LEADING_STATS, shown_stats
from manyfolk.rules.blows import weapon_blow
from manyfolk.rules.sheet import Sheet


def changes(content: Content, before: Sheet, after: Sheet) -> Iterator[tuple[Piece, Piece]]:
    voice = Voice(content)
    for name in dict.fromkeys((*LEADING_STATS, *shown_stats(content))):
        if before[name] != after[name]:
            change = f"{before[name]} to {after[name]} ({after[name] - before[name]:+})"
            yield Line(voice.stat(name)).capital(), change
    if (was := _blow(content, before, before)) != (would := _blow(content, after, before)):
        yield "Damage a strike", f"{was} to {would}"
    for element in content.elements.values():
        old, new = (sheet.protection(element.id).mean for sheet in (before, after))
        if old != new:
            yield f"{capital(element.name)} let through", f"{old:.0%} to {new:.0%}"
    for word, one, other in (("Gain", after, before), ("Lose", before, after)):
        labels = [each for each in one.body.labels if each not in other.body.labels]
        if differences := joined(
            [*labels, *map(voice.flag, sorted(one.flags - other.flags))], "; "
        ):
            yield word, differences


def _blow(content: Content, sheet: Sheet, foe: Sheet) -> str:
    """The mean roll, before the foe's armour."""
    forms = weapon_blow(content, sheet, foe).forms
    means = (each.share * each.amount.distribution(defaultdict(int)).mean for each in forms)
    return f"{sum(means):.1f}"


def new_troubles(before: Sheet, after: Sheet) -> list[str]:
    """The bad labels that a change would bring, each with what it means."""
    return [
        f"{trait.label.lower()}. {trait.text}".strip()
        for _, trait in after.body.held
        if trait.label and trait.tone in ("bad", "danger") and trait.label not in before.body.labels
    ]
