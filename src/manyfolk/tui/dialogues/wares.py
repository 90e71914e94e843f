"""An item as a menu shows it: what is known of it, and how it would change the sheet."""

from functools import partial

from manyfolk.game.events import ItemLook
from manyfolk.prose.comparison import changes
from manyfolk.prose.document import Entry, Facts, Line, Section, capital, section
from manyfolk.prose.grammar import item_name
from manyfolk.prose.records import entry
from manyfolk.prose.records.voice import spaced
from manyfolk.rules.sheet import Sheet
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Option, led_by, titled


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
    if why:
        return item_entry(play, item, remark=why)
    return item_entry(play, item, view.sheet_if_toggled(name), _wisdom(play, name))


def _wisdom(play: Play, name: str | int) -> str:
    """The answer that a player would otherwise have to work out from the item's rules."""
    ways = [each for each in play.view.verbs(name) if not each.refusal]
    if unwise := [spaced(each.verb) for each in ways if each.unwise]:
        return f"It would be unwise for you to {' or '.join(unwise)} it now."
    return "It would be a sensible meal for you." * any(each.is_meal for each in ways)


def item_entry(
    play: Play, item: ItemLook, after: Sheet | None = None, remark: str | None = None
) -> Entry:
    content = play.content
    sections: list[Section] = [*section("", Line(remark))]
    if after:
        rows = [*changes(content, play.view.hero.sheet, after)]
        heading = "If you take it off" if item.worn else "If you equip it"
        sections += section(heading, Facts(rows) if rows else Line("Your figures stay the same."))
    if item.kind is None:
        sections += section("", Line("You will know what it is once you have tried it."))
    else:
        whole = entry(content, content.items[item.kind], play.view.hero, brief=True)
        sections += led_by(whole, titled(whole, "Uses")).sections
    for quality in (content.qualities[each] for each in item.qualities):
        sections += section(capital(quality.name), Line(quality.text))
    return Entry(capital(item_name(content, item)), "", sections)
