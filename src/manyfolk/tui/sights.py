"""What the hero sees and feels, in the words that both interfaces use."""

from functools import partial

from manyfolk.content.monsters import Monster
from manyfolk.content.places import Terrain
from manyfolk.content.traits import Status
from manyfolk.content.words import Flag
from manyfolk.game.events import ItemLook
from manyfolk.game.grid import Cell, distance, xy
from manyfolk.game.view import Sighting, View
from manyfolk.prose.document import capital
from manyfolk.prose.grammar import item_name
from manyfolk.rules.scopes import Live
from manyfolk.tui.play import Play

FIGURES = (
    {"AC": "ac", "Arm": "armour", "Sh": "shield"},
    {"Def": "defence", "Acc": "accuracy", "Spd": "speed"},
)
"""The stats beside the map, row by row, under their short names."""
_FOR_A_BLANK = "8"
_WOUNDS = ("dying", "badly hurt", "hurt", "scratched")


def whereabouts(view: View) -> str:
    if view.depth:
        return f"Floor {view.depth}"
    return f"{capital(view.content.floors[view.plan].name)}, {'day' if view.is_day else 'night'}"


def offset(here: Cell, there: Cell) -> str:
    (x, y), (to_x, to_y) = xy(here), xy(there)
    legs = ((to_y - y, "south", "north"), (to_x - x, "east", "west"))
    return " ".join(f"{abs(n)} {more if n > 0 else less}" for n, more, less in legs if n) or "here"


def is_clear_headed(view: View) -> bool:
    return Flag.HALLUCINATING not in view.hero.sheet.flags


def is_in_peril(view: View) -> bool:
    return view.hero.hp * 3 < view.hero.max_hp


def perils(view: View) -> dict[str, str]:
    """Each reason to think before fighting on, with the words for it."""
    hero, statuses = view.hero, view.content.statuses
    dangers = (it for it in map(statuses.__getitem__, hero.statuses) if it.tone == "danger")
    found = {
        it.id: f"{capital(it.name)}{_countdown(view, it)}! {it.text}"
        for it in dangers
        if not it.hidden and (it.expires or it.id != hero.hold)  # a mere grip is best fought
    }
    if is_in_peril(view):
        found["wounds"] = f"You are down to {hero.hp} of {hero.max_hp} hit points."
    return found


def hero_tile(view: View) -> tuple[str, str]:
    """A glyph and a colour, which a shape or another status may change."""
    statuses = [view.content.statuses[each] for each in reversed(view.hero.statuses)]
    glyph = next((each.glyph for each in statuses if each.glyph), "@")
    return glyph, next((each.colour for each in statuses if each.colour), "bright")


def monster_at(view: View, cell: Cell) -> Sighting | None:
    return next((each for each in view.monsters() if each.cell == cell), None)


def monster_name(view: View, seen: Sighting) -> str:
    return view.content.monsters[seen.who.kind].name if seen.who.kind else "something"


def monster_glyph(kind: Monster) -> str:
    """A bestiary may print a blank, which would not show on the map."""
    return kind.glyph.strip() or _FOR_A_BLANK


def monster_state(view: View, seen: Sighting) -> list[str]:
    if not seen.who.kind:
        return ["unseen"]
    if not is_clear_headed(view):
        return []
    it, statuses = seen.creature, view.content.statuses
    words = ["ally"] * it.ally + ["peaceful"] * it.peaceful + ["asleep"] * it.asleep
    if it.probed:
        words.append(f"{it.hp}/{it.max_hp} hp")
    elif it.hp < it.max_hp:
        words.append(_WOUNDS[max(0, it.hp) * len(_WOUNDS) // it.max_hp])
    words += [statuses[each].name for each in it.statuses if not statuses[each].hidden]
    return words + ["sensed"] * (not seen.in_sight)


def monster_line(view: View, seen: Sighting) -> str:
    state = ", ".join(monster_state(view, seen))
    return monster_name(view, seen) + f" ({state})" * bool(state)


def is_landmark(terrain: Terrain) -> bool:
    return bool(terrain.stairs or terrain.shop or terrain.uses)


def landmarks(view: View) -> dict[Cell, Terrain]:
    """The known stairs, shops and places of use."""
    codes, kinds = view.memory
    notable = {at: it for at, it in enumerate(kinds) if it and is_landmark(it)}
    return {cell: notable[code] for cell, code in enumerate(codes) if code in notable}


def is_gear(view: View, item: ItemLook) -> bool:
    """An unknown item may be tried on if things that look like it are worn."""
    return any(kind.slot for kind in view.could_be(item))


def lying_about(view: View) -> list[tuple[Cell, ItemLook]]:
    """The item that stands for each known pile: its gear if it has any, or else its top."""
    return [
        (cell, max(reversed(pile), key=partial(is_gear, view)))
        for cell, pile in view.piles().items()
    ]


def targets(view: View, looking: bool) -> list[Cell]:
    """Foes, nearest first; for someone only looking, then all else in view that is of note."""
    cells, here = [each.cell for each in view.foes()], view.hero.cell
    if looking:
        things = view.visible.intersection((*view.piles(), *landmarks(view)))
        cells += [each.cell for each in view.monsters()]
        cells += sorted(things, key=lambda cell: (distance(here, cell), cell))
    return list(dict.fromkeys(cells))


def square(view: View, cell: Cell) -> str:
    """What is known to be on a square. Plain ground under something goes unsaid."""
    seen, terrain, pile = monster_at(view, cell), view.terrain(cell), view.items_at(cell)
    parts = [monster_line(view, seen)] if seen else []
    parts += [item_name(view.content, item) for item in pile[:-4:-1]]
    parts += [f"{len(pile) - 3} more"] * (len(pile) > 3)
    if terrain and is_landmark(terrain):
        parts.append(terrain.name)
    elif terrain and not parts:
        parts.append("you" if cell == view.hero.cell else terrain.name)
    return capital("; ".join(parts) or "unexplored")


def caught(view: View, area: set[Cell]) -> list[str]:
    """Never the hero, whom their own projections pass by."""
    return [monster_name(view, each) for each in view.monsters() if each.cell in area]


def _countdown(view: View, status: Status) -> str:
    """The turns until it comes to something, if that is how it ends."""
    left = view.hero.statuses[status.id]
    by_turns = status.expires and left > 0 and status.fades.value(Live(view.hero)) <= 1
    return f" ({left})" if by_turns else ""


def conditions(play: Play) -> list[tuple[str, str]]:
    """The hero's labels and statuses, each with its tone."""
    hero, statuses = play.view.hero, play.content.statuses
    found = dict(hero.sheet.body.labels)
    shown = (statuses[each] for each in hero.statuses if not statuses[each].hidden)
    found |= {capital(status.name) + _countdown(play.view, status): status.tone for status in shown}
    if hero.raises:
        found[f"Attribute point ({play.how_to('raise')})"] = "good"
    return sorted(found.items(), key=lambda each: ("danger", "bad", "good", "plain").index(each[1]))
