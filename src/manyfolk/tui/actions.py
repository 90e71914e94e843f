"""Everything that a player can ask for on a turn: its word, its usual keys and its help."""

from typing import NamedTuple

from manyfolk.game.grid import Direction


class Action(NamedTuple):
    keys: str
    help: str


# A direction's letter key, the key that runs that way, and its names on the keypad.
_COMPASS = {
    Direction.NORTH: ("k", "K", "8", "up"),
    Direction.SOUTH: ("j", "J", "2", "down"),
    Direction.WEST: ("h", "H", "4", "left"),
    Direction.EAST: ("l", "L", "6", "right"),
    Direction.NORTH_WEST: ("y", "Y", "7", "home"),
    Direction.NORTH_EAST: ("u", "U", "9", "pageup"),
    Direction.SOUTH_WEST: ("b", "B", "1", "end"),
    Direction.SOUTH_EAST: ("n", "M", "3", "pagedown"),
}


def bearing(direction: Direction) -> str:
    return direction.name.lower().replace("_", "")


STEPS = {bearing(direction): direction for direction in _COMPASS}
RUNS = {f"run-{name}": direction for name, direction in STEPS.items()}

GROUPS: dict[str, dict[str, Action]] = {
    "Getting about": {
        "explore": Action("o", "explore until something happens"),
        "fight": Action("tab", "attack or approach the nearest foe"),
        "rest": Action("R", "rest until healed"),
        "wait": Action(". 5 s", "wait a turn, searching"),
        "down": Action(">", "go to the stairs down, or take them"),
        "up": Action("<", "go to the stairs up, or take them"),
        "travel": Action("_ G", "travel to a shop, a staircase or an item"),
        "look": Action("x ;", "look at something, and see the odds of a fight"),
        "here": Action("enter p", "use what is here: stairs, a shop, an altar, an item"),
        "close": Action("c", "close a door"),
        "attack": Action("A", "attack a square, even if it seems empty"),
    },
    "Items": {
        "pack": Action("i", "open your pack"),
        "get": Action("g ,", "pick up"),
        "drop": Action("d", "drop"),
        "equip": Action("w", "wear or wield"),
        "remove": Action("T", "take off"),
        "eat": Action("e", "have a sensible meal, butchering if need be"),
        "dine": Action("E", "choose what to eat"),
        "drink": Action("q", "drink"),
        "read": Action("r", "read"),
        "use": Action("a v", "use any item"),
        "throw": Action("t", "throw"),
        "fire": Action("f", "shoot, or throw a missile"),
        "known": Action("\\", "list the kinds of item you have recognised"),
    },
    "Magic and growth": {
        "cast": Action("m z", "cast a spell or use a power"),
        "recast": Action("F", "cast your last attack again, at the nearest foe"),
        "powers": Action("N", "the menu of spells, opened on powers"),
        "study": Action("S", "learn a spell from a book"),
        "sheet": Action("@ C", "show your character sheet"),
        "explain": Action("%", "show where each number comes from"),
        "skills": Action("P", "see skills, and choose which to practise"),
        "raise": Action("+", "place an attribute point"),
    },
    "The game": {
        "help": Action("?", "show this help"),
        "lookup": Action("/", "look up any monster, item, spell or rule"),
        "messages": Action("V ctrl+p", "show earlier messages"),
        "save": Action("ctrl+s", "save and go on"),
        "quit": Action("Q ctrl+q", "save and quit"),
        "retire": Action("ctrl+r", "end this character's game for good"),
    },
}

ACTIONS: dict[str, Action] = {
    **{name: action for group in GROUPS.values() for name, action in group.items()},
    **{
        name: Action(f"{arrow} {letter} {digit}", "step or attack")
        for name, (letter, _, digit, arrow) in zip(STEPS, _COMPASS.values(), strict=True)
    },
    **{
        name: Action(f"shift+{arrow} {letter}", "run")
        for name, (_, letter, _, arrow) in zip(RUNS, _COMPASS.values(), strict=True)
    },
}
