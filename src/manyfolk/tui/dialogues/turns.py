"""The round of play: an action is named, and whatever it needs is asked for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from manyfolk.game import commands
from manyfolk.game.events import Refused, Stopped
from manyfolk.game.grid import DIRECTION_OF, Cell, Direction, distance, step_toward
from manyfolk.prose.document import Line, section
from manyfolk.tui import obituary, sights
from manyfolk.tui.actions import RUNS, STEPS
from manyfolk.tui.dialogues import growth, items, magic, places, reading
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Dialogue, Page, Turn, confirm
from manyfolk.tui.sitting import score_entry


def take_turns(play: Play) -> Dialogue[None]:
    play.suggest_study()
    if play.by_line:
        play.say("Type help for the commands.")
    while not play.view.state.outcome:
        play.warned &= sights.is_in_peril(play.view)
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
                yield from places.shop(play)
    yield from _ending(play)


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


def _explore(play: Play) -> None:
    """Once there is nothing more to see, say how to go on."""
    events, view = play.do(commands.Explore()), play.view
    refused = events and isinstance(events[0], Refused) and not view.threats()
    if (refused or Stopped("explored") in events) and any(
        each.stairs == "down" for each in sights.landmarks(view).values()
    ):
        play.hint(f"To go deeper: {play.how_to('down')}")


def _fight(play: Play) -> Dialogue[None]:
    """A key that is held down must not carry the hero from wounded to dead unawares."""
    if sights.is_in_peril(play.view) and play.view.foes() and not play.warned:
        play.warned, hero = True, play.view.hero
        text = f"You are down to {hero.hp} of {hero.max_hp} hit points."
        if not (yield from confirm("Fight on?", text, yes="!")):
            return
    play.do(commands.Fight())


def _attack(play: Play) -> Dialogue[None]:
    here = play.view.hero.cell
    cell = yield Aim("Attack", lambda aim: {here + step_toward(here, aim)})
    if cell not in (None, here):
        play.do(commands.Attack(DIRECTION_OF[step_toward(here, cell)]))


def _eat(play: Play) -> None:
    events = play.do(commands.Eat())
    if events and isinstance(events[0], Refused):
        play.hint(f"To choose for yourself: {play.how_to('dine')}")


def _save(play: Play) -> None:
    if play.save():
        play.say("Saved.")


def _retire(play: Play) -> Dialogue[None]:
    text = f"This ends the game for good. To save and leave instead: {play.how_to('quit')}"
    if (yield from confirm(f"Retire {play.view.hero.name}?", text)):
        play.do(commands.Retire())


def _ending(play: Play) -> Dialogue[None]:
    play.save()
    story = obituary.dump(play.view)
    if not play.by_line:
        yield Turn()  # a last look at the map
    kept = Line(f"This is kept in {play.keeper.dump}") if play.keeper.dump else None
    yield Page(replace(story, sections=[*story.sections, *section("", kept)]))
    if not play.view.state.start.is_trial:
        yield Page(score_entry(play.keeper.home.scores()[0][:20]))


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
    "drink": partial(items.use, verbs=("drink",)),
    "read": partial(items.use, verbs=("read",)),
    "use": items.use,
    "throw": items.throw,
    "fire": items.fire,
    "known": reading.known_items,
    "cast": magic.cast,
    "powers": partial(magic.cast, on_powers=True),
    "study": magic.study,
    "sheet": reading.sheet,
    "explain": reading.explain,
    "skills": growth.skills,
    "raise": growth.raise_attribute,
    "help": reading.help_,
    "lookup": reading.look_up,
    "messages": reading.messages,
    "save": _save,
    "retire": _retire,
}
