"""One character's game and its files, held so that nothing is lost."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from manyfolk.errors import ManyfolkError
from manyfolk.files import remove_drafts, write_atomically
from manyfolk.game import replays
from manyfolk.game.commands import Command
from manyfolk.game.events import Event
from manyfolk.game.game import Game
from manyfolk.prose.document import Points
from manyfolk.prose.text import render
from manyfolk.tui import obituary
from manyfolk.tui.home import Card, Home, write_note


class Keeper:
    def __init__(self, home: Home, path: Path, make: Callable[[], Game]) -> None:
        """`make` starts or loads the game, once no other copy of the program can touch its save."""
        self.home, self.path = home, path
        home.games.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(path.with_suffix(".lock"))
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise ManyfolkError(f"{path} is open in another copy of Manyfolk") from None
        try:
            for folder in (home.games, home.finished):
                remove_drafts(folder, path.stem)
            remove_drafts(home.folder, home.last_build.name)
            self.game = make()
        except BaseException:
            self._lock.release()
            raise
        self._earlier = self._earlier_commands()
        self._saved = 0 if path.exists() else None
        """How much of the game's log the save holds."""
        self._whole = True
        self.last_words: Points | None = None
        self.dump: Path | None = None
        """Where the story of the game went, once it is over."""

    def _earlier_commands(self) -> list[Command] | None:
        """None if the replay has been lost, after which the game goes on without one."""
        state = self.game.view.state
        if not state.steps:
            return []
        with suppress(ManyfolkError, OSError):
            replay = replays.read(self.path.with_suffix(".replay"))
            if replay.start == state.start and len(replay.commands) >= state.steps:
                return replay.commands[: state.steps]
        return None

    def perform(self, command: Command) -> list[Event]:
        try:
            return self.game.perform(command)
        except BaseException:
            self._whole = False
            self._rebuild()
            self._whole = True
            raise

    def _rebuild(self) -> None:
        """A command broke off half done, so go back to the moment before it."""
        view, log, saved = self.game.view, self.game.log, self._saved or 0
        if self._saved is None:
            game = replays.Replay(view.state.start, {}, []).begin(view.content)
        else:
            game = Game.load(view.content, self.path)
        game.log = log[:saved]
        for command in log[saved:]:
            game.perform(command)
        self.game = game

    def save(self) -> None:
        """Raises `ManyfolkError`, with every earlier file whole, if the disk will not take it."""
        if not self._whole or self.dump:
            return
        try:
            if self._saved != len(self.game.log):
                self._write_game()
            if self.game.outcome:
                self._bury()
        except OSError as error:
            kept = " The last save is still whole." * self.path.exists()
            where = f"{self.home.folder}: {error.strerror or error}"
            raise ManyfolkError(f"Could not save in {where}.{kept}") from None

    def _write_game(self) -> None:
        # The replay goes first: one that runs ahead of its save is cut to fit on loading.
        game = self.game
        if self._earlier is not None:
            replays.write(self.path.with_suffix(".replay"), game, self._earlier)
        card = Card(game.view.hero.name, obituary.standing(game.view))
        write_note(self.path.with_suffix(".json"), card)
        game.save(self.path)
        self._saved = len(game.log)

    def _bury(self) -> None:
        """The save goes last, so that if this is cut short it is done again on resuming."""
        view, replay = self.game.view, self.path.with_suffix(".replay")
        self.home.finished.mkdir(exist_ok=True)
        stem = self.home.finished / f"{self.path.stem}-{obituary.fingerprint(view)}"
        story = render(obituary.dump(view, self.last_words))
        write_atomically(stem.with_suffix(".txt"), f"{story}\n".encode())
        if not view.state.start.is_trial:
            write_note(stem.with_suffix(".json"), obituary.score(view))
        if replay.exists():
            replay.replace(stem.with_suffix(".replay"))
        self.path.unlink()
        self.path.with_suffix(".json").unlink(missing_ok=True)
        self.dump = stem.with_suffix(".txt")

    def release(self) -> None:
        self._lock.release()
