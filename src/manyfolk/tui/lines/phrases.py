"""The words that a person types for an action or a square."""

import re
from itertools import dropwhile

from manyfolk.game.grid import Cell, Direction, inside, xy
from manyfolk.tui.actions import ACTIONS, STEPS, bearing
from manyfolk.tui.lines.reports import REPORTS

WAYS = STEPS | {direction.value: direction for direction in Direction}
_ALSO = {
    "inventory": "pack", "inv": "pack", "pickup": "get", "take": "get", "wear": "equip",
    "wield": "equip", "quaff": "drink", "zap": "use", "descend": "down", "spells": "cast",
    "character": "sheet", "history": "messages", "search": "wait", "exit": "quit",
    "stats": "sheet", "examine": "look", "shoot": "fire", "learn": "study", "sleep": "rest",
    "kill": "fight", "ascend": "up", "pick": "get", "pray": "here", "unequip": "remove",
    "commands": "help", "again": "recast", "hit": "fight",
}  # fmt: skip
TRADING = {"shop": ["here"], "buy": ["here"], "sell": ["here", "$"]}
_GOING = ("go", "walk", "move")
_FILLERS = ("at", "to", "the", "my", "up")
_TWO_WORDS = {
    "put on": "equip", "take off": "remove", "look around": "view",
    "go downstairs": "down", "go upstairs": "up",
}  # fmt: skip
# Alone, these choose for themselves. They must not pass over a thing that is named.
_WITH_AN_OBJECT = {"eat": "dine", "fight": "attack", "kill": "attack", "hit": "attack"}


def action(word: str) -> str | None:
    if word.lower() in WAYS:
        return bearing(WAYS[word.lower()]) if word != "N" else "powers"
    name = _ALSO.get(word.lower(), word.lower())
    return name if name in ACTIONS or name in REPORTS or name == "run" else None


def tidied(words: list[str], in_shop: bool) -> list[str]:
    """A command without the words that English would add to it."""
    if not words:
        return []
    word, *rest = words
    if whole := _TWO_WORDS.get(" ".join(words[:2]).lower()):
        word, rest = whole, words[2:]
    if word.lower() in _GOING:
        named = len(rest) == 1 and (rest[0].lower() in (*WAYS, "up", "down"))
        word, rest = (rest[0], []) if named else ("travel", rest)
    rest = unpadded(rest)
    if rest:
        word = _WITH_AN_OBJECT.get(word.lower(), word)
    if word.lower() in TRADING and len(rest) > 1 and rest[0].isdecimal():
        rest = [*rest[1:], rest[0]]  # the shop asks how many last
    return [*((in_shop and TRADING.get(word.lower())) or [word]), *rest]


def unpadded(words: list[str]) -> list[str]:
    return list(dropwhile(lambda each: each.lower() in _FILLERS, words))


def stepped(here: Cell, text: str, far: int = 1) -> Cell | None:
    """The square at `3n 2e` or `3 north 2 east`. A direction alone is so far that way."""
    legs = re.findall(r"([0-9]{0,3}) ?([a-z]+)", text)
    if not legs or "".join(map("".join, legs)) != text.replace(" ", ""):
        return None
    x, y = xy(here)
    for count, name in legs:
        if name not in WAYS:
            return None
        steps = int(count) if count else far
        x, y = x + WAYS[name].dx * steps, y + WAYS[name].dy * steps
    return inside(x, y)
