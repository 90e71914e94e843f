"""What a dialogue can ask. The answer to any question that the player backs out of is None."""

import re
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from manyfolk.game.grid import Cell
from manyfolk.prose.document import Entry, Line, Section

T = TypeVar("T")


@dataclass
class Option:
    label: str
    value: Any
    key: str = ""
    note: str = ""
    """A few words or figures beside the label. Tabs part its columns."""
    tone: str = "plain"
    group: str = ""
    """The heading that it stands under and, after a tab, a word for each of the note's columns."""
    detail: Callable[[], Entry] | None = None
    barred: str | None = None
    """Why it cannot be chosen."""
    glyph: str = ""
    colour: str = "gray"


@dataclass
class Menu:
    """The answer is an option's value. A menu with no keys is searched by typing."""

    title: str
    options: Sequence[Option]
    text: str = ""
    at: int = 0
    """The option that is offered first."""
    again: bool = False
    """The player has just seen this menu, and chosen from it."""
    unasked: bool = False
    """It may open under a key that is held down, so a letter only moves the cursor."""
    doing: str = "choose"
    """What choosing an option does."""


@dataclass
class Title(Menu):
    """The first screen."""


@dataclass
class Page:
    """Something to read. The answer is True if the player takes the way onward."""

    entry: Entry
    onward: tuple[str, str] | None = None
    """A key, and what it leads to."""
    from_end: bool = False


@dataclass
class Triumph:
    """The game is won. There is nothing to answer."""

    paragraphs: Sequence[str]


@dataclass
class Prompt:
    """The answer is a line of text."""

    title: str
    default: str = ""
    complaint: str = ""


@dataclass
class Aim:
    """The answer is a square. Without a `preview` of the area, the player is only looking."""

    title: str
    preview: Callable[[Cell], set[Cell]] | None = None
    start: Cell | None = None
    """By default, the nearest foe."""
    remark: Callable[[Cell], tuple[str, str]] = lambda cell: ("", "plain")
    """What would come of aiming there, with its tone."""


@dataclass
class Turn:
    """The answer is the name of an action, or a square to go to."""


Question = Menu | Page | Triumph | Prompt | Aim | Turn
Dialogue = Generator[Question, Any, T]
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


def lettered(options: Iterable[Option]) -> list[Option]:
    """Give a letter to each option that has no key, while letters last."""
    listed = list(options)
    taken = {option.key for option in listed}
    free = (letter for letter in LETTERS if letter not in taken)
    for option in listed:
        option.key = option.key or next(free, "")
    return listed


def confirm(title: str, text: str = "", yes: str = "y") -> Dialogue[bool]:
    options = [Option("Yes", True, yes), Option("No", False, "n")]
    return bool((yield Menu(title, options, text, at=1)))


def led_by(entry: Entry, first: Sequence[Section]) -> Entry:
    """An entry with what matters most just now straight after its opening words."""
    rest = [each for each in entry.sections if each not in first]
    opening = int(any(isinstance(each.blocks[0], Line) for each in rest[:1]))
    return replace(entry, sections=[*rest[:opening], *first, *rest[opening:]])


def titled(entry: Entry, words: str) -> list[Section]:
    return [each for each in entry.sections if each.title.startswith(words)]


def place_of(options: Sequence[Option], value: object, otherwise: int = 0) -> int:
    return next((at for at, each in enumerate(options) if each.value == value), otherwise)


def found_in(options: Sequence[Option], typed: str) -> list[Option]:
    """Those whose labels hold the words typed: exact ones first, then those that begin so."""
    wanted = _folded(typed)
    held = [(label, each) for each in options if wanted in (label := _folded(each.label))]
    held.sort(key=lambda it: (it[0] != wanted, not it[0].startswith(wanted)))
    return [option for _, option in held]


def _folded(text: str) -> str:
    return " ".join(re.sub("[-():]", " ", text.casefold()).split())
