"""Looking about, travelling, and what is underfoot."""

from functools import partial

from manyfolk.game import commands
from manyfolk.game.actions.trade import MAX_PURCHASE
from manyfolk.game.grid import Cell, distance
from manyfolk.game.view import Verb, Ware
from manyfolk.prose.document import Entry, capital
from manyfolk.prose.grammar import item_name
from manyfolk.prose.records import entry
from manyfolk.prose.records.voice import spaced
from manyfolk.prose.sheets import sheet_entry
from manyfolk.tui import sights
from manyfolk.tui.dialogues import items
from manyfolk.tui.dialogues.wares import item_entry
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Dialogue, Menu, Option, Page, led_by, lettered, place_of


def look(play: Play) -> Dialogue[None]:
    cell = None
    while (cell := (yield Aim("Look", start=cell))) is not None:
        if found := _entry_at(play, cell):
            going = cell != play.view.hero.cell and not play.by_line
            if (yield Page(found, ("g", "go there") if going else None)):
                play.do(commands.Travel(cell))
                return
        if play.by_line:
            return


def _entry_at(play: Play, cell: Cell) -> Entry | None:
    view, content = play.view, play.content
    if cell == view.hero.cell:
        return sheet_entry(content, view.hero)
    if (seen := sights.monster_at(view, cell)) and seen.who.kind:
        one = seen.creature if sights.is_clear_headed(view) else None
        whole = entry(content, content.monsters[seen.who.kind], view.hero, one)
        return led_by(whole, [it for it in whole.sections if it.title.startswith("Against you")])
    if pile := view.items_at(cell):
        return item_entry(play, pile[-1])
    terrain = view.terrain(cell)
    return entry(content, terrain) if terrain else None


def travel(play: Play) -> Dialogue[None]:
    view, here = play.view, play.view.hero.cell
    marks = sorted(sights.landmarks(view).items(), key=lambda mark: distance(here, mark[0]))
    options = [
        Option(
            capital(it.name), cell, note=sights.offset(here, cell), glyph=it.glyph, colour=it.colour
        )
        for cell, it in marks
        if cell != here
    ]
    options += [
        Option(
            item_name(play.content, top),
            cell,
            note=sights.offset(here, cell),
            glyph=top.glyph,
            colour=top.colour,
        )
        for cell, (*_, top) in sorted(view.piles().items(), key=lambda it: distance(here, it[0]))
        if cell != here
    ]
    options.append(Option("Somewhere else", "elsewhere", "."))
    cell = yield Menu("Travel to where?", lettered(options))
    if cell == "elsewhere":
        cell = yield Aim("Travel", lambda aim: set(view.route(aim) or ()), here)
    if cell is not None:
        play.do(commands.Travel(cell))


def here(play: Play) -> Dialogue[None]:
    view = play.view
    terrain = view.terrain(view.hero.cell)
    if view.shop:
        yield from shop(play)
        return
    options = items.options_for(play, lambda name, _: isinstance(name, int))
    if terrain:
        about, name = partial(entry, play.content, terrain), capital(terrain.name)
        options[:0] = [
            Option(capital(spaced(verb.verb)), verb, group=name, detail=about, barred=verb.refusal)
            for verb in view.verbs(None)
        ]
    if not options:
        play.say("There is nothing here to use.", "faint")
        return
    choice = yield Menu("Here", lettered(options))
    if isinstance(choice, Verb):
        yield from items.use_as(play, None, choice)
    elif choice is not None:
        yield from items.handle(play, choice)


def shop(play: Play) -> Dialogue[None]:
    view, selling, at, again = play.view, False, 0, False
    while view.shop:
        options = _sellable(play) if selling else _for_sale(play)
        other = "Buy instead" if selling else "Sell instead"
        options.append(Option(other, "turn", "$", tone="good", group="Or"))
        title = f"{capital(view.shop.name)}: you have {view.hero.gold:,} gold"
        said = " ".join(map(str, play.news())) if again else view.shop.text
        choice = yield Menu(title, options, said, min(at, len(options) - 1), again, unasked=True)
        if choice is None:
            return
        if choice == "turn":
            selling, at, again = not selling, 0, False
            continue
        stock = len(view.wares())
        yield from _sell(play, choice) if selling else _buy(play, choice)
        relettered = not selling and stock != len(view.wares())
        at, again = place_of(options, choice), not (relettered and play.by_line)


def _buy(play: Play, place: int) -> Dialogue[None]:
    ware = play.view.wares()[place]
    stacks = play.content.items[ware.item.kind or ""].stacks
    stock = MAX_PURCHASE if ware.endless and stacks else min(MAX_PURCHASE, ware.item.count)
    most = min(stock, play.view.hero.gold // max(1, ware.price))
    if count := (yield from items.how_many(most)):
        play.do(commands.Buy(place, count))


def _sell(play: Play, letter: str) -> Dialogue[None]:
    if count := (yield from items.how_many(items.at_hand(play)[letter].count)):
        play.do(commands.Sell(letter, count))


def _for_sale(play: Play) -> list[Option]:
    def option(place: int, ware: Ware) -> Option:
        return Option(
            item_name(play.content, ware.item),
            place,
            note=f"{ware.price:,}",
            group="For sale\teach",
            detail=lambda: item_entry(play, ware.item, play.view.sheet_if_bought(place)),
            barred="You cannot afford that." if ware.price > play.view.hero.gold else None,
            glyph=ware.item.glyph,
            colour=ware.item.colour,
        )

    return lettered(option(*each) for each in enumerate(play.view.wares()))


def _sellable(play: Play) -> list[Option]:
    offer = play.view.offer
    options = items.options_for(
        play, lambda name, _: isinstance(name, str) and offer(name) is not None
    )
    for option in options:
        option.note, option.group = f"{offer(option.value):,}", f"{option.group}\toffer"
    return options
