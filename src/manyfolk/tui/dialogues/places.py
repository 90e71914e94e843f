"""Looking about, travelling, and what is underfoot."""

from collections.abc import Iterable
from functools import partial

from manyfolk.content.effects import Worship
from manyfolk.content.places import Terrain
from manyfolk.game import commands
from manyfolk.game.events import ItemLook
from manyfolk.game.grid import Cell, distance
from manyfolk.game.view import Verb
from manyfolk.prose.document import Entry, capital
from manyfolk.prose.grammar import item_name
from manyfolk.prose.records import entry
from manyfolk.prose.records.voice import spaced
from manyfolk.prose.sheets import sheet_entry
from manyfolk.tui import sights
from manyfolk.tui.dialogues import items
from manyfolk.tui.dialogues.shops import shop
from manyfolk.tui.dialogues.wares import item_entry
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Dialogue, Menu, Option, Page, led_by, lettered, titled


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
        whole = entry(content, content.monsters[seen.who.kind], view.hero, one, brief=True)
        return led_by(whole, titled(whole, "Against you"))
    if pile := view.items_at(cell):
        return item_entry(play, pile[-1])
    terrain = view.terrain(cell)
    return entry(content, terrain, brief=True) if terrain else None


def travel(play: Play) -> Dialogue[None]:
    view, here = play.view, play.view.hero.cell

    def nearest(group: str, places: Iterable[tuple[Cell, str, Terrain | ItemLook]]) -> list[Option]:
        return [
            Option(
                name,
                cell,
                note=sights.offset(here, cell),
                group=group,
                glyph=it.glyph,
                colour=it.colour,
            )
            for cell, name, it in sorted(places, key=lambda place: distance(here, place[0]))
            if cell != here
        ]

    things = [(cell, item_name(play.content, it), it) for cell, it in sights.lying_about(view)]
    options = [
        *nearest(
            "Places", ((at, capital(it.name), it) for at, it in sights.landmarks(view).items())
        ),
        *nearest("Gear", (each for each in things if sights.is_gear(view, each[2]))),
        *nearest("Other things", (each for each in things if not sights.is_gear(view, each[2]))),
        Option("Somewhere else", "elsewhere", ".", group="Or"),
    ]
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
    return led_by(whole, titled(whole, "What it gives"))
