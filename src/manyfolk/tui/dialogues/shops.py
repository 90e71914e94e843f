"""Buying and selling."""

from dataclasses import replace

from manyfolk.game import commands
from manyfolk.game.view import Ware
from manyfolk.prose.document import capital
from manyfolk.prose.grammar import item_name
from manyfolk.tui.dialogues import items
from manyfolk.tui.dialogues.wares import item_entry
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Menu, Option, confirm, lettered, place_of


def shop(play: Play) -> Dialogue[None]:
    view, selling, at, again = play.view, False, 0, False
    gone: dict[int, Option] = {}
    while view.shop:
        options = _sellable(play) if selling else _for_sale(play)
        for row in sorted(gone):
            options.insert(row, gone[row])
        options = lettered(options)
        other = "Buy instead" if selling else "Sell instead"
        options.append(Option(other, "turn", "$", tone="good", group="Or"))
        title = f"{capital(view.shop.name)}: you have {view.hero.gold:,} gold"
        said = " ".join(map(str, play.news())) if again else view.shop.text
        at, doing = min(at, len(options) - 1), "sell" if selling else "buy"
        choice = yield Menu(title, options, said, at, again, unasked=True, doing=doing)
        if choice is None:
            return
        if choice == "turn":
            selling, at, again, gone = not selling, 0, False, {}
            continue
        at, again, before = place_of(options, choice), True, (len(view.wares()), len(view.pack()))
        yield from _sell(play, choice) if selling else _buy(play, choice)
        if len(view.pack()) < before[1] or len(view.wares()) < before[0]:
            # The row stays, so that no letter moves and a second Enter does not trade the next.
            gone[at] = replace(
                options[at], value=None, note="sold", detail=None, barred="It is gone."
            )


def _buy(play: Play, place: int) -> Dialogue[None]:
    if (why := play.view.why_not_buy(place)) and not (yield from confirm("Buy it anyway?", why)):
        return
    if count := (yield from items.how_many(play.view.most_to_buy(place))):
        play.do(commands.Buy(place, count))


def _sell(play: Play, letter: str) -> Dialogue[None]:
    item = items.at_hand(play)[letter]
    if item.worn and not (yield from confirm("Sell it?", "You have it on.")):
        return
    if count := (yield from items.how_many(item.count)):
        play.do(commands.Sell(letter, count))


def _for_sale(play: Play) -> list[Option]:
    def option(place: int, ware: Ware) -> Option:
        why_not = play.view.why_not_buy(place)
        return Option(
            item_name(play.content, ware.item),
            place,
            note=f"{ware.price:,}",
            group=f"{'Always in stock' if ware.endless else 'While it lasts'}\tprice",
            tone="faint" if why_not else "plain",
            detail=lambda: item_entry(play, ware.item, play.view.sheet_if_bought(place), why_not),
            barred="You cannot afford that." if ware.price > play.view.hero.gold else None,
            glyph=ware.item.glyph,
            colour=ware.item.colour,
        )

    return [option(*each) for each in enumerate(play.view.wares())]


def _sellable(play: Play) -> list[Option]:
    offer = play.view.offer
    options = items.options_for(
        play, lambda name, _: isinstance(name, str) and offer(name) is not None
    )
    for option in options:
        option.note, option.group = f"{offer(option.value):,}", f"{option.group}\toffer"
    return options
