"""The whole game line by line, for screen readers and pipes."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import dropwhile, groupby, zip_longest

from manyfolk.errors import did_you_mean
from manyfolk.game.grid import HEIGHT, WIDTH, Cell, Direction, at, xy
from manyfolk.prose.document import Line
from manyfolk.prose.safe import plain
from manyfolk.prose.text import render
from manyfolk.tui import reports, sights
from manyfolk.tui.actions import ACTIONS, STEPS, bearing
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim, Menu, Option, Page, Prompt, Question, Title, Turn, found_in
from manyfolk.tui.signals import on_stop
from manyfolk.tui.sitting import Sitting

_LONGEST_LINE, _LONGEST_LIST = 1000, 80
_FAR = 8  # how far an aim goes that is only a direction
_WAYS = STEPS | {direction.value: direction for direction in Direction}
_REPORTS = {"view": reports.surroundings, "status": reports.status, "map": reports.chart}
_ALSO = {
    "inventory": "pack", "inv": "pack", "pickup": "get", "take": "get", "wear": "equip",
    "wield": "equip", "quaff": "drink", "zap": "use", "descend": "down", "spells": "cast",
    "character": "sheet", "history": "messages", "search": "wait", "exit": "quit",
    "stats": "sheet", "examine": "look", "shoot": "fire", "learn": "study", "sleep": "rest",
    "kill": "fight", "ascend": "up", "pick": "get", "pray": "here", "unequip": "remove",
    "commands": "help",
}  # fmt: skip
_TRADING = {"shop": ["here"], "buy": ["here"], "sell": ["here", "$"]}
_GOING = ("go", "walk", "move")
_FILLERS = ("at", "to", "the", "up")  # look at, go to the, pick up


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
        if word.lower() in _WAYS:
            return bearing(_WAYS[word.lower()]) if word != "N" else "powers"
        name = _ALSO.get(word.lower(), word.lower())
        if name in ACTIONS or name in _REPORTS or name == "run":
            return name
        return self.sitting.settings.actions.get(word)

    def _tidied(self, words: list[str]) -> list[str]:
        """A command without the words that English would add to it."""
        if not words:
            return []
        word, *rest = words
        if word.lower() in _GOING:
            named = len(rest) == 1 and (rest[0].lower() in (*_WAYS, "up", "down"))
            word, rest = (rest[0], []) if named else ("travel", rest)
        rest = list(dropwhile(lambda each: each.lower() in _FILLERS, rest))
        in_shop = self.sitting.play and self.sitting.play.view.shop
        return [*((in_shop and _TRADING.get(word.lower())) or [word]), *rest]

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
            action, way = self._action(word), _WAYS.get("".join(rest).lower())
            if action in _REPORTS:
                self.say(*_REPORTS[action](play))
            elif action == "run":
                if way:
                    return f"run-{bearing(way)}"
                self.say("Say which way to run, such as: run north")
            elif action == "travel" and (cell := _stepped(play, " ".join(rest).lower())):
                return cell
            elif action:
                self.words = rest
                return action
            elif word.lower() in _TRADING:
                self.say("You are not in a shop. To walk to one, type travel")
            else:
                hint = did_you_mean(word, [*ACTIONS, *_REPORTS]) or "."
                self.say(f"There is no command '{word}'{hint} For the list, type help")

    def _menu(self, menu: Menu) -> object:
        ahead = self.words  # on the same line as their command, words are never a new one
        if not ahead:
            self.say(*_listed(menu))
        while words := self._next_words():
            asking = words[0].startswith("?")
            typed = " ".join(words).removeprefix("?").split() or ["?"]
            exact = [it for it in menu.options if it.key == typed[0]]
            labelled = found_in(menu.options, " ".join(typed))
            named = [it for it in labelled if it.label.casefold() == " ".join(typed).casefold()]
            if not (exact or named or words is ahead) and self._is_command(words):
                break
            found = named[:1] or exact or labelled
            if not (found or self.sitting.play) and self._action(typed[0]):
                if self._action(typed[0]) == "quit":
                    raise _Stop
                self.say("No game has begun yet.", *_listed(menu))
            elif len(found) != 1:
                self.say("Which of these?" if found else f"'{' '.join(typed)}' is not on the list.")
                self.say(*map(_option_line, found[:20]))
                self.say(*(_listed(menu) if words is ahead and not found else ()))
            elif asking:
                self.say(render(found[0].detail()) if found[0].detail else found[0].label)
            elif found[0].barred:
                self.say(found[0].barred)
            else:
                self.words = typed[1:] if found is exact else []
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
            cell = numbered.get(typed) or _stepped(play, typed, _FAR if aim.preview else 1)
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
        work = sights.odds(play, cell)
        with self._stoppable():  # it works on a copy of the game
            try:
                while True:
                    next(work)
            except StopIteration as done:
                return list(done.value)


def _stepped(play: Play, text: str, far: int = 1) -> Cell | None:
    """The square at `3n 2e` or `3 north 2 east`. A direction alone is so far that way."""
    legs = re.findall(r"([0-9]{0,3}) ?([a-z]+)", text)
    if not legs or "".join(map("".join, legs)) != text.replace(" ", ""):
        return None
    x, y = xy(play.view.hero.cell)
    for count, name in legs:
        if name not in _WAYS:
            return None
        steps = int(count) if count else far
        x, y = x + _WAYS[name].dx * steps, y + _WAYS[name].dy * steps
    return at(max(1, min(WIDTH - 2, x)), max(1, min(HEIGHT - 2, y)))


def _listed(menu: Menu) -> Iterator[str]:
    yield f"{Line(menu.title).sentence()} {menu.text * (not menu.again)}".strip()
    if len(menu.options) > _LONGEST_LIST:
        yield "Type a name, or part of one."
    elif not menu.again:
        for group, options in groupby(menu.options, lambda option: option.group):
            yield from [group.partition("\t")[0] + ":"] * bool(group)
            yield from map(_option_line, options)
    way_out = "takes the first" if isinstance(menu, Title) else "goes back"
    reading = ", or put ? first to read about one" * any(each.detail for each in menu.options)
    yield f"Choose{reading}. An empty line {way_out}."


def _option_line(option: Option) -> str:
    """Each figure is given its column's word, since a listener cannot look up at the heading."""
    columns = zip_longest(option.group.partition("\t")[2].split(), option.note.split("\t"))
    figures = (f"{word or ''} {it}".split() for word, it in columns if it and it.strip())
    notes = "; ".join(filter(None, (", ".join(map(" ".join, figures)), option.barred)))
    return f"  {option.key}{') ' * bool(option.key)}{option.label}" + f": {notes}" * bool(notes)


def run(sitting: Sitting) -> int:
    """Play until the input ends, and give the exit status."""
    console, dialogue = Console(sitting), sitting.run()
    with on_stop(console.stop), sitting, suppress(_Stop, StopIteration):
        question = next(dialogue)
        while True:
            question = dialogue.send(console.answer(question))
    return 128 + console.signal if console.signal else 0
