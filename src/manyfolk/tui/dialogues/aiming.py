"""Completing a command: its item, its monster and its aim."""

from dataclasses import replace
from functools import partial

from manyfolk.game import commands
from manyfolk.game.events import ItemEvent
from manyfolk.game.grid import Cell
from manyfolk.lab.foresight import foresee
from manyfolk.prose.document import capital
from manyfolk.prose.grammar import bare_name, the
from manyfolk.prose.harm import damage_of, prospects
from manyfolk.prose.records import entry
from manyfolk.tui import reckoning, sights
from manyfolk.tui.dialogues.wares import item_entry, item_option
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Dialogue, Menu, Option, confirm

Aimable = commands.Use | commands.Cast | commands.Throw | commands.Fire


def carry_out(play: Play, command: Aimable, doing: str, at_nearest: bool = False) -> Dialogue[None]:
    """With `at_nearest`, the aim is asked for only if there is a reason to think first."""
    view, content = play.view, play.content
    needs = view.needs(command)
    if needs.chosen is not None and isinstance(command, commands.Aimed):
        options = [
            replace(item_option(play, it), detail=partial(item_entry, play, it))
            for it in sorted(view.pack(), key=lambda each: not each.worn)
            if it.letter in needs.chosen
        ]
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
    if _may_be_fatal(play, command) and not (
        yield from confirm("Go ahead?", "What it costs in hit points could kill you.", yes="!")
    ):
        return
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
    if not (at_nearest and aim and _is_plain_shot(play, command, aim)):
        aim = yield Aim(doing, preview, remark=partial(_remark, play, command))
    if aim == view.hero.cell and not isinstance(command, commands.Aimed):
        play.hint("There is no foe in view." if not view.foes() else "Aim at another square.")
        return None
    if aim is None or not (doubt := _doubt(play, command, aim)):
        return aim
    return aim if (yield from confirm(*doubt)) else None


def _is_plain_shot(play: Play, command: Aimable, aim: Cell) -> bool:
    """Whether it would hurt the foe there, and no friend."""
    area = play.view.preview(command, aim)
    friends = any(each.who.ally and each.cell in area for each in play.view.monsters())
    return not (friends or _remark(play, command, aim)[0])


def _remark(play: Play, command: Aimable, aim: Cell) -> tuple[str, str]:
    view, seen = play.view, sights.monster_at(play.view, aim)
    if seen and aim not in view.preview(command, aim):
        return "It is out of reach from here.", "bad"
    if not (seen and reckoning.can_be_fought(view, aim)):
        return "", "plain"
    if isinstance(command, commands.Throw | commands.Fire):
        blow = view.blow_of(command, seen.creature)
        return f"{capital(prospects(blow, view.hero, seen.creature))}.", "plain"
    effects, scope = view.effects_of(command)
    in_vain = (
        damage_of(play.content, effects, scope)
        and not foresee(effects, scope, seen.creature).damage
    )
    return f"{capital(the(play.content, seen.who))} would take no damage." * bool(in_vain), "bad"


def _doubt(play: Play, command: Aimable, aim: Cell) -> tuple[str, str] | None:
    """A question to put before an aim is taken, and the reason for it."""
    view = play.view
    if aim == view.hero.cell:
        return "Aim where you stand?", "The cursor is on your own square."
    # A missile passes over whoever is no foe.
    others = view.preview(command, aim) - {aim} if isinstance(command, commands.Aimed) else ()
    for seen in view.monsters():
        if seen.cell in others and seen.creature.peaceful and sights.is_clear_headed(view):
            name = the(play.content, seen.who)
            return "Go ahead?", f"{capital(name)} is at peace with you, and may be hit."
    return None


def _may_be_fatal(play: Play, command: Aimable) -> bool:
    """Whether its cost in hit points, with bad luck, is more than the hero has."""
    view = play.view
    effects, scope = view.effects_of(command)
    if any(each.on in ("in_sight", "adjacent") for each in effects):
        foes = [each.creature for each in view.foes()]
    else:  # the price is paid once, whoever is there
        foes = [each.creature for each in view.foes()[:1]] or [view.hero.clone()]
    return sum(foresee(effects, scope, foe).hurts_at_worst for foe in foes) >= view.hero.hp
