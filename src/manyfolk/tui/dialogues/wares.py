"""An item as a menu shows it: what is known of it, and how it would change the sheet."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from manyfolk.content import Content
from manyfolk.content.words import ATTRIBUTES, Stat
from manyfolk.game.events import ItemLook
from manyfolk.prose.document import Entry, Facts, Line, Piece, Section, capital, joined, section
from manyfolk.prose.grammar import item_name
from manyfolk.prose.records import entry
from manyfolk.prose.records.voice import Voice
from manyfolk.rules.blows import weapon_blow
from manyfolk.rules.sheet import Sheet
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Option, led_by


def item_option(play: Play, item: ItemLook, place: int | None = None) -> Option:
    """Of an item in the pack or, given its place in the pile, underfoot."""
    name = item.letter if place is None else place
    return Option(
        item_name(play.content, item),
        name,
        item.letter if place is None else str(place + 1) * (place < 9),
        tone="bad" if (item.blessing or 0) < 0 else "plain",
        group="On the ground" if place is not None else "Equipped" if item.worn else "Carried",
        detail=partial(_at_hand, play, item, name),
        glyph=item.glyph,
        colour=item.colour,
    )


def _at_hand(play: Play, item: ItemLook, name: str | int) -> Entry:
    view, kind = play.view, play.content.items.get(item.kind or "")
    why = view.why_not_toggle(name) if kind and kind.slot else None
    return item_entry(play, item, None if why else view.sheet_if_toggled(name), why)


def item_entry(
    play: Play, item: ItemLook, after: Sheet | None = None, why_not: str | None = None
) -> Entry:
    content = play.content
    sections: list[Section] = [*section("", Line(why_not))]
    if after:
        rows = [*changes(content, play.view.hero.sheet, after)]
        heading = "If you take it off" if item.worn else "If you equip it"
        sections += section(heading, Facts(rows) if rows else Line("Your figures stay the same."))
    if item.kind is None:
        sections += section("", Line("You will know what it is once you have tried it."))
    else:
        whole = entry(content, content.items[item.kind], play.view.hero)
        sections += led_by(whole, [it for it in whole.sections if it.title == "Uses"]).sections
    for quality in (content.qualities[each] for each in item.qualities):
        sections += section(capital(quality.name), Line(quality.text))
    return Entry(capital(item_name(content, item)), "", sections)


def changes(content: Content, before: Sheet, after: Sheet) -> Iterator[tuple[Piece, Piece]]:
    voice = Voice(content)
    shown = (name for name, stat in content.stat_named.items() if stat.shown)
    for name in dict.fromkeys((*ATTRIBUTES, Stat.MAX_HP, Stat.MAX_MANA, *shown)):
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
