"""One run of the program, from the first screen to the last save.

The packs and the engine are slow to load, so nothing here needs them until a game is chosen.
"""

import gc
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from manyfolk.errors import ManyfolkError
from manyfolk.tui import settings
from manyfolk.tui.home import Home, tidy_name, why_not_name
from manyfolk.tui.questions import Dialogue, Option, Page, Title
from manyfolk.tui.scores import score_entry

if TYPE_CHECKING:
    from manyfolk.content import Content
    from manyfolk.tui.play import Play


@dataclass
class Wish:
    """What the command line asked for."""

    species: str | None = None
    cls: str | None = None
    choices: tuple[str, ...] = ()
    name: str = ""
    seed: int | None = None
    level: int = 1
    depth: int = 0
    spawn: tuple[str, ...] = ()
    new: bool = False

    @property
    def shapes_a_game(self) -> bool:
        return self != Wish(name=self.name)


class Sitting:
    def __init__(self, home: Home, wish: Wish, packs: Sequence[Path], by_line: bool) -> None:
        wish.name = tidy_name(wish.name)
        if why := why_not_name(wish.name):
            raise ManyfolkError(why)
        self.home, self.wish, self.packs, self.by_line = home, wish, packs, by_line
        self.settings = settings.read(home.settings)
        self.play: Play | None = None
        self.parting = ""
        self._loading: Future[Content] | None = None

    def warm_up(self) -> "Future[Content]":
        """Load the game while the player reads the first screen."""
        self._loading = self._loading or ThreadPoolExecutor(1).submit(self._load)
        return self._loading

    def _load(self) -> "Content":
        from manyfolk.content import load

        import_module("manyfolk.tui.dialogues.beginning")
        return load(*self.packs)

    @property
    def content(self) -> "Content":
        return self.warm_up().result()

    def run(self) -> Dialogue[None]:
        wish, living = self.wish, self.home.living()
        if wish.name and self.home.save_of(wish.name).exists():
            yield from self._sit(self.home.save_of(wish.name))
        elif wish.name or wish.shapes_a_game:
            yield from self._sit(None)
        elif self.by_line and len(living) == 1:
            yield from self._sit(living[0][0])
        else:
            yield from self._lobby()

    def _lobby(self) -> Dialogue[None]:
        trouble = ""
        while not self.play:
            options = [
                Option(card.name, path, str(at) * (at < 10), card.summary, "good")
                for at, (path, card) in enumerate(self.home.living(), 1)
            ]
            options.append(Option("New character", "new", "n"))
            options += [Option("High scores", "scores", "s"), Option("Quit", None, "q")]
            match (yield Title("Manyfolk" * self.by_line, options, trouble)):
                case None:
                    return
                case "scores":
                    yield Page(score_entry(self.home.scores()[0]))
                case "new":
                    yield from self._sit(None)
                case path:
                    try:
                        yield from self._sit(path)
                    except ManyfolkError as error:
                        if self.play or self.by_line:
                            raise
                        trouble = str(error)
            if self.play and self.play.keeper.dump and not self.by_line:
                self._get_up()  # one game has ended, and the next is a key away

    def _sit(self, save: Path | None) -> Dialogue[None]:
        self.warm_up().result()
        from manyfolk.tui.dialogues import beginning, turns

        if save:
            beginning.resume(self, save)
        else:
            yield from beginning.begin(self)
        if self.play:
            gc.freeze()  # or each sweep through the packs' records would hold up a key
            gc.enable()
            yield from turns.take_turns(self.play)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        """Save, however the sitting ended."""
        self._get_up()

    def _get_up(self) -> None:
        if self.play:
            keeper, self.play = self.play.keeper, None
            try:
                keeper.save()
            finally:
                keeper.release()
            name, dump = keeper.game.view.hero.name, keeper.dump
            self.parting = f"The story of {name} is in {dump}" if dump else f"Saved {name}."
