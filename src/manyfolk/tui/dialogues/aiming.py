"""Completing a command: its item, its monster and its aim."""

from dataclasses import replace
from functools import partial

from manyfolk.game import commands
from manyfolk.game.events import ItemEvent
from manyfolk.game.grid import Cell
from manyfolk.prose.document import capital
from manyfolk.prose.grammar import bare_name
from manyfolk.prose.records import entry
from manyfolk.tui.dialogues.wares import item_option
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Dialogue, Menu, Option, confirm

Aimable = commands.Use | commands.Cast | commands.Throw | commands.Fire


def carry_out(play: Play, command: Aimable, doing: str, at_nearest: bool = False) -> Dialogue[None]:
    """With `at_nearest`, the aim is asked for only if the nearest foe is out of reach."""
    view, content = play.view, play.content
    needs = view.needs(command)
    if needs.chosen is not None and isinstance(command, commands.Aimed):
        options = [item_option(play, it) for it in view.pack() if it.letter in needs.chosen]
        if not options:
            play.hint("You carry nothing that it would work on.")
            return
        if (letter := (yield Menu(f"{doing}: on which item?", options))) is None:
            return
        command = replace(command, chosen=letter)
    if needs.monster and isinstance(command, commands.Aimed):
        options = [
            Option(
                it.name, it.id, detail=partial(entry, content, it), glyph=it.glyph, colour=it.colour
            )
            for it in sorted(content.monsters.values(), key=lambda each: each.name.casefold())
            if it.id not in view.state.wiped_out
        ]
        if (kind := (yield Menu(f"{doing}: name a monster", options))) is None:
            return
        command = replace(command, monster=kind)
    if needs.aim:
        if (aim := (yield from _aim(play, command, doing, at_nearest))) is None:
            return
        command = replace(command, aim=aim)
    match play.do(command):
        case [ItemEvent("identified", item)]:
            # It has only shown what it is, since it needs a choice. Now that can be asked for.
            yield from carry_out(play, command, capital(bare_name(content, item._replace(count=1))))


def _aim(play: Play, command: Aimable, doing: str, at_nearest: bool) -> Dialogue[Cell | None]:
    view, preview = play.view, partial(play.view.preview, command)
    aim = next((foe.cell for foe in view.foes()), None)
    if at_nearest and aim is None:
        play.hint("There is no foe in view.")
        return None
    if not (at_nearest and aim and aim in preview(aim)):
        aim = yield Aim(doing, preview)
    if aim is not None and view.hero.cell in preview(aim):
        sure = yield from confirm("Aim where you stand?", "You are in the area yourself.")
        return aim if sure else None
    return aim
