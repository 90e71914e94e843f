"""Looking about, travelling, and what is underfoot."""

from dataclasses import replace
from functools import partial

from manyfolk.content.effects import Worship
from manyfolk.content.places import Terrain
from manyfolk.game import commands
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
        uses = [
            Option(
                capital(spaced(verb.verb)),
                verb,
                detail=partial(_use_entry, play, terrain, verb),
                barred=verb.refusal,
            )
            for verb in view.verbs(None)
        ]
        if terrain.stairs:
            uses.append(Option(f"Go {terrain.stairs}", commands.Stairs(terrain.stairs == "down")))
        options[:0] = uses
    if not options:
        play.hint("There is nothing here to use.")
        return
    choice = yield Menu(sights.square(view, view.hero.cell), lettered(options))
    if isinstance(choice, Verb):
        yield from items.use_as(play, None, choice)
    elif isinstance(choice, commands.Stairs):
        play.do(choice)
    elif choice is not None:
        yield from items.handle(play, choice)


def _use_entry(play: Play, terrain: Terrain, verb: Verb) -> Entry:
    """Before entering someone's service, a player should read its terms."""
    content = play.content
    patrons = (it.patron for it in verb.effects if isinstance(it, Worship) and it.patron)
    whole = entry(content, next((content.patrons[each] for each in patrons), terrain))
    return led_by(whole, [it for it in whole.sections if it.title == "What it gives"])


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
        choice = yield Menu(title, options, said, min(at, len(options) - 1), again, unasked=True)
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
                options[at], value=None, note="", detail=None, barred="That is sold."
            )


def _buy(play: Play, place: int) -> Dialogue[None]:
    if count := (yield from items.how_many(play.view.most_to_buy(place))):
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
            group="For sale\tprice",
            detail=lambda: item_entry(play, ware.item, play.view.sheet_if_bought(place)),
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
