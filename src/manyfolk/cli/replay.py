"""`manyfolk replay`."""

from collections.abc import Iterable
from pathlib import Path

from manyfolk.cli.options import Packs, Switch
from manyfolk.cli.output import Json, print_json, say
from manyfolk.content import load
from manyfolk.errors import ManyfolkError
from manyfolk.game import replays
from manyfolk.game.events import Event
from manyfolk.game.game import Game
from manyfolk.prose.events import describe


def replay(
    file: Path,
    /,
    *,
    quiet: Switch = False,
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Play a recorded game again, and print its messages and how it ended.

    Args:
        file: From `bot --record`, or kept beside a saved game.
        quiet: Print only how it ended.
        packs: Where the game's packs are now, if they have moved.
    """
    recorded = replays.read(file)
    content = load(*(packs or recorded.packs.values()))
    if missing := sorted(recorded.packs.keys() - {pack.id for pack in content.packs}):
        raise ManyfolkError(f"{file} needs the pack '{missing[0]}'; give its folder with --pack")
    game = recorded.begin(content)
    _narrate(game, () if quiet or as_json else game.opening)
    for step, command in enumerate(recorded.commands, 1):
        events = game.perform(command)
        if len(game.log) < step:  # a refused command is never recorded
            raise ManyfolkError(
                f"{file}: step {step:,} no longer fits the game ({describe(content, events[0])}) "
                "The packs or the version of Manyfolk have changed since it was recorded."
            )
        _narrate(game, () if quiet or as_json else events)
    view, hero, outcome = game.view, game.view.hero, game.outcome or "unfinished"
    if as_json:
        who = {"seed": recorded.start.seed, "species": hero.species, "class": hero.cls}
        end = {"outcome": outcome, "cause": view.state.cause, "depth": view.depth}
        print_json({**who, **end, "level": hero.level, "steps": len(game.log), "turns": view.turn})
        return
    cause = f" ({view.state.cause})" if view.state.cause else ""
    say(
        f"{outcome.capitalize()}{cause} on floor {view.depth}, "
        f"at level {hero.level}, after {len(game.log):,} steps."
    )


def _narrate(game: Game, events: Iterable[Event]) -> None:
    if said := " ".join(describe(game.view.content, event) for event in events):
        say(f"{game.view.turn:>6}  {said}")
