"""Answering questions from standard input."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from manyfolk.errors import did_you_mean
from manyfolk.game.grid import Cell
from manyfolk.lab.odds import finished
from manyfolk.prose.safe import plain
from manyfolk.prose.text import render
from manyfolk.tui import reckoning, sights
from manyfolk.tui.actions import ACTIONS, bearing
from manyfolk.tui.lines import phrases, reports
from manyfolk.tui.lines.listing import listed, option_line
from manyfolk.tui.lines.reports import REPORTS
from manyfolk.tui.play import Play
from manyfolk.tui.questions import (
    Aim,
    Menu,
    Option,
    Page,
    Prompt,
    Question,
    Title,
    Triumph,
    Turn,
    found_in,
)
from manyfolk.tui.signals import on_stop
from manyfolk.tui.sitting import Sitting

_LONGEST_LINE = 1000
_FAR = 8  # how far an aim goes that is only a direction


class _Stop(BaseException):
    """The input has ended, or the program has been told to stop."""


class Console:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.words: list[str] = []
        """Typed ahead, to answer the questions that follow."""
        self.leaving = False
        """The words are a new command, so every question still open is backed out of."""
        self.signal = 0
        self._waiting = False
        self._reported: list[list[str]] = []
        """What was last said of the hero and of the view. Neither is repeated unasked."""

    def stop(self, signal: int) -> None:
        """A signal breaks off reading or writing at once, but never a command."""
        self.signal = signal
        if self._waiting:
            self._waiting = False
            raise _Stop

    @contextmanager
    def _stoppable(self) -> Iterator[None]:
        self._waiting = True
        try:
            if self.signal:
                raise _Stop
            yield
        finally:
            self._waiting = False

    def say(self, *lines: str) -> None:
        with self._stoppable():
            for line in lines:
                print(plain(line), flush=True)

    def read(self) -> list[str]:
        with self._stoppable():
            print("> " * sys.stdin.isatty(), end="", flush=True)
            line = sys.stdin.readline()
        if not line:
            raise _Stop
        return line[:_LONGEST_LINE].lstrip("\ufeff").split()

    def _next_words(self) -> list[str]:
        words, self.words = self.words or self.read(), []
        return words

    def answer(self, question: Question) -> object:
        play = self.sitting.play
        if play:
            self.say(*map(str, play.news()))
        answer = self._ask(question, play)
        if play:
            play.next_round()
        return answer

    def _ask(self, question: Question, play: Play | None) -> object:
        match question:
            case Turn() if play:
                return self._turn(play)
            case Page(entry):
                self.say(render(entry))
            case Triumph(paragraphs):
                self.say("Victory!", *paragraphs)
            case _ if self.leaving:
                pass
            case Menu():
                return self._menu(question)
            case Prompt(title, default, complaint):
                if complaint or not self.words:
                    self.say(f"{complaint} {title} (an empty line for {default})".strip())
                return " ".join(self._next_words()) or default
            case Aim() if play:
                return self._aim(play, question)
        return None

    def _action(self, word: str) -> str | None:
        return phrases.action(word) or self.sitting.settings.actions.get(word)

    def _tidied(self, words: list[str]) -> list[str]:
        return phrases.tidied(
            words, in_shop=bool(self.sitting.play and self.sitting.play.view.shop)
        )

    def _is_command(self, words: list[str]) -> bool:
        """A whole command word leaves any menu, so that nobody is trapped in one."""
        if self.sitting.play and len(words[0]) > 1 and self._action(self._tidied(words)[0]):
            self.words, self.leaving = words, True
        return self.leaving

    def _turn(self, play: Play) -> str | Cell:
        if not self.leaving:
            self.words = []
            now = [[*reports.status(play)], [*reports.surroundings(play)]]
            self.say(*(line for part in now if part not in self._reported for line in part))
            self._reported = now
        self.leaving = False
        while True:
            word, *rest = self._tidied(self._next_words()) or ["view"]
            action, way = self._action(word), phrases.WAYS.get("".join(rest).lower())
            if action in REPORTS:
                self.say(*REPORTS[action](play))
            elif action == "run":
                if way:
                    return f"run-{bearing(way)}"
                self.say("Say which way to run, such as: run north")
            elif action == "travel" and (
                cell := phrases.stepped(play.view.hero.cell, " ".join(rest).lower())
            ):
                return cell
            elif action:
                self.words = rest
                return action
            elif word.lower() in phrases.TRADING:
                self.say("You are not in a shop. To walk to one, type travel")
            else:
                hint = did_you_mean(word, [*filter("retire".__ne__, ACTIONS), *REPORTS]) or "."
                self.say(f"There is no command '{word}'{hint} For the list, type help")

    def _menu(self, menu: Menu) -> object:
        ahead = self.words  # on the same line as their command, words are never a new one
        if not ahead:
            self.say(*listed(menu))
        while words := self._next_words():
            asking = words[0].startswith("?")
            typed = " ".join(words).removeprefix("?").split() or ["?"]
            exact = [it for it in menu.options if it.key == typed[0]]
            labelled = found_in(menu.options, " ".join(typed))
            named = [it for it in labelled if it.label.casefold() == " ".join(typed).casefold()]
            if not (exact or named or words is ahead) and self._is_command(words):
                break
            found, rest = named[:1] or exact or labelled, typed[1:] if exact and not named else []
            if not found:
                found, rest = _begun_with(menu, typed)
            if not (found or self.sitting.play) and self._action(typed[0]):
                if self._action(typed[0]) == "quit":
                    raise _Stop
                self.say("No game has begun yet.", *listed(menu))
            elif len(found) != 1:
                self.say("Which of these?" if found else f"'{' '.join(typed)}' is not on the list.")
                self.say(*map(option_line, found[:20]))
                self.say(*(listed(menu) if words is ahead and not found else ()))
            elif asking:
                self.say(render(found[0].detail()) if found[0].detail else found[0].label)
            elif found[0].barred:
                self.say(found[0].barred)
            else:
                self.words = phrases.unpadded(rest)
                return found[0].value
        return menu.options[0].value if isinstance(menu, Title) else None

    def _aim(self, play: Play, aim: Aim) -> Cell | None:
        view = play.view
        targets = sights.targets(view, looking=not aim.preview)
        numbered = {str(number): cell for number, cell in enumerate(targets, 1)}
        if not self.words:
            self.say(f"{aim.title}: give a number, a direction, or steps such as 3n 2e.")
            self.say(*(f"{n}. {reports.target(play, aim, it)}" for n, it in numbered.items()))
        while words := self._next_words():
            typed = " ".join(words).removeprefix("?").strip().casefold()
            cell = numbered.get(typed) or phrases.stepped(
                play.view.hero.cell, typed, _FAR if aim.preview else 1
            )
            if cell is None and self._is_command(words):
                break
            named = (each for each in targets if typed in sights.square(view, each).casefold())
            if (cell := cell or next(named, None)) is None:
                self.say(f"'{typed}' is not in view, nor a direction. An empty line goes back.")
            elif words[0].startswith("?"):
                self.say(reports.target(play, aim, cell))
            else:
                if not aim.preview:
                    self.say(reports.target(play, aim, cell), *self._odds(play, cell))
                return cell
        return None

    def _odds(self, play: Play, cell: Cell) -> list[str]:
        with self._stoppable():  # it works on a copy of the game
            return finished(reckoning.odds(play, cell))


def _begun_with(menu: Menu, words: list[str]) -> tuple[list[Option], list[str]]:
    """The options that the first words name, perhaps in the plural, and the words left over."""
    for count in range(len(words), 0, -1):
        if found := found_in(menu.options, " ".join(words[:count]).removesuffix("s")):
            return found, words[count:]
    return [], []


def run(sitting: Sitting) -> int:
    """Play until the input ends, and give the exit status."""
    console, dialogue = Console(sitting), sitting.run()
    with on_stop(console.stop), sitting, suppress(_Stop, StopIteration):
        question = next(dialogue)
        while True:
            question = dialogue.send(console.answer(question))
    return 128 + console.signal if console.signal else 0
