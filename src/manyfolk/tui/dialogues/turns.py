"""The round of play: an action is named, and whatever it needs is asked for."""

from collections.abc import Callable
from functools import partial

from manyfolk.game import commands
from manyfolk.game.events import Event, Refused, Stopped
from manyfolk.game.grid import DIRECTION_OF, Cell, Direction, distance, step_toward
from manyfolk.prose.document import all_of
from manyfolk.prose.grammar import item_name
from manyfolk.tui import reckoning, sights
from manyfolk.tui.actions import RUNS, STEPS
from manyfolk.tui.dialogues import ending, growth, items, magic, places, reading, shops
from manyfolk.tui.dialogues.help import help_
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Dialogue, Turn, confirm


def take_turns(play: Play) -> Dialogue[None]:
    play.suggest_study()
    if play.by_line:
        play.say("Type help for the commands.")
    if not (play.view.depth or play.view.turn):
        down, travel = play.how_to("down"), play.how_to("travel")
        play.hint(f"Take the stairs ({down}), or visit the shops first ({travel}).")
    while not play.view.state.outcome:
        play.warned.intersection_update(sights.perils(play.view))
        answer, before = (yield Turn()), play.view.hero.cell
        if answer == "quit":
            if play.save() or (yield from confirm("Quit without saving?", str(play.messages[-1]))):
                return
        elif isinstance(answer, Cell):
            yield from _go_to(play, answer)
        elif answer in STEPS:
            yield from _step(play, STEPS[answer], commands.Move)
        elif answer in RUNS:
            yield from _step(play, RUNS[answer], commands.Run)
        elif answer in _COMMANDS:
            play.do(_COMMANDS[answer])
        elif answer:
            yield from _DIALOGUES[answer](play) or ()
        if play.view.hero.cell != before and play.view.shop and answer != "explore":
            if play.by_line:
                play.say("Type buy or sell.")
            else:
                yield from shops.shop(play)
    yield from ending.farewell(play)


def _step(
    play: Play, direction: Direction, command: Callable[[Direction], commands.Command]
) -> Dialogue[None]:
    view, hero = play.view, play.view.hero
    there = hero.cell + direction.step
    ahead = view.danger_at(there)
    if (
        ahead
        and ahead is not view.terrain(hero.cell)
        and all(each.cell != there for each in view.foes())
        # Not `y` for yes, which is also a step and may be held down.
        and not (yield from confirm(f"Step into the {ahead.name}?", ahead.text, yes="!"))
    ):
        return
    play.do(command(direction))


def _go_to(play: Play, cell: Cell) -> Dialogue[None]:
    """With a foe in view there is no travelling, so a click is one step."""
    view, here = play.view, play.view.hero.cell
    if cell == here:
        yield from places.here(play)
    elif distance(here, cell) == 1 or view.threats():
        step = next(iter(view.route(cell) or ()), here + step_toward(here, cell)) - here
        direct = distance(here, cell) == 1
        yield from _step(play, DIRECTION_OF[cell - here if direct else step], commands.Move)
    else:
        play.do(commands.Travel(cell))


def _is_refusal(events: list[Event]) -> bool:
    return any(isinstance(each, Refused) for each in events[:1])


def _explore(play: Play) -> None:
    """When exploring is over or cannot begin, say how to go on."""
    events, view = play.do(commands.Explore()), play.view
    refused = _is_refusal(events)
    if view.threats():
        play.tip("fight", "To attack it")
    elif refused and view.needs_rest:
        play.hint(f"To recover: {play.how_to('rest')}")
    elif refused or Stopped("explored") in events:
        if gear := _gear_left(play):
            play.hint(f"Still lying here ({play.how_to('travel')}): {gear}.")
        if any(each.stairs == "down" for each in sights.landmarks(view).values()):
            play.hint(f"To go deeper: {play.how_to('down')}")


def _gear_left(play: Play) -> str:
    """Exploring passes gear by, and a player would not otherwise know of it."""
    lying = (item for _, item in sights.lying_about(play.view) if sights.is_gear(play.view, item))
    names = [*dict.fromkeys(item_name(play.content, item) for item in lying)]
    return str(all_of(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"]))


def _fight(play: Play) -> Dialogue[None]:
    """A key that is held down must not carry the hero from wounded to dead unawares."""
    perils = sights.perils(play.view)
    if perils.keys() - play.warned and play.view.foes():
        if not (yield from confirm("Fight on?", " ".join(perils.values()), yes="!")):
            return
        play.warned = set(perils)
    foe, hero = play.view.quarry(), play.view.hero
    if foe and distance(foe.cell, hero.cell) == 1 and (cost := reckoning.backlash(play.view, foe)):
        kind = foe.who.kind or ""
        must_ask = kind not in play.explained or cost.worst >= hero.hp
        if must_ask and not (yield from confirm("Hit it?", cost.words, yes="!")):
            return
        play.explained.add(kind)
    if _is_refusal(play.do(commands.Fight())) and play.view.foes():
        play.hint(f"Shoot it ({play.how_to('fire')}), or step out of its sight.")


def _attack(play: Play) -> Dialogue[None]:
    here = play.view.hero.cell
    cell = yield Aim("Attack", lambda aim: {here + step_toward(here, aim)})
    if cell is not None and distance(here, cell) > 1 and sights.monster_at(play.view, cell):
        play.hint(f"That is too far off. To close with the nearest foe: {play.how_to('fight')}")
    elif cell not in (None, here):
        play.do(commands.Attack(DIRECTION_OF[step_toward(here, cell)]))


def _eat(play: Play) -> Dialogue[None]:
    if play.view.threats() and not (
        yield from confirm("Eat now?", "It is slow, and a foe is near.")
    ):
        return
    if _is_refusal(play.do(commands.Eat())) and items.has_food(play):
        play.hint(f"To choose for yourself: {play.how_to('dine')}")


def _save(play: Play) -> None:
    if play.save():
        play.say("Saved.")


_COMMANDS: dict[str, commands.Command] = {
    "rest": commands.Rest(),
    "wait": commands.Wait(),
    "down": commands.Stairs(),
    "up": commands.Stairs(down=False),
    "close": commands.Close(),
}
_DIALOGUES: dict[str, Callable[[Play], Dialogue[None] | None]] = {
    "explore": _explore,
    "fight": _fight,
    "travel": places.travel,
    "look": places.look,
    "here": places.here,
    "attack": _attack,
    "pack": items.pack,
    "get": items.get,
    "drop": items.drop,
    "equip": partial(items.change, worn=False),
    "remove": partial(items.change, worn=True),
    "eat": _eat,
    "dine": items.dine,
    "drink": partial(items.use_by, "drink"),
    "read": partial(items.use_by, "read"),
    "use": items.use,
    "throw": items.throw,
    "fire": items.fire,
    "known": reading.known_items,
    "cast": magic.cast,
    "recast": magic.recast,
    "powers": partial(magic.cast, on_powers=True),
    "study": magic.study,
    "sheet": reading.sheet,
    "explain": reading.explain,
    "skills": growth.skills,
    "raise": growth.raise_attribute,
    "help": help_,
    "lookup": reading.look_up,
    "messages": reading.messages,
    "save": _save,
    "retire": ending.retire,
}
