"""The screen's panel and map, told in sentences."""

from collections.abc import Iterator

from manyfolk.content.words import Stat
from manyfolk.game.grid import DIRECTIONS, HEIGHT, WIDTH, Cell, at
from manyfolk.game.site import can_cross
from manyfolk.tui import sights
from manyfolk.tui.actions import bearing
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Aim


def status(play: Play) -> Iterator[str]:
    view, hero = play.view, play.view.hero
    most = hero.sheet[Stat.MAX_MANA]
    figures = f"health {hero.hp}/{hero.max_hp}" + f", mana {hero.mana}/{most}" * bool(most)
    conditions = "".join(f" {label}." for label, _ in sights.conditions(play))
    where = f"{sights.whereabouts(view)}, turn {view.turn}"
    yield f"{where}. Level {hero.level}, {figures}, {hero.gold} gold.{conditions}"


def surroundings(play: Play) -> Iterator[str]:
    """Numbered as `look` and aiming number them."""
    view, here = play.view, play.view.hero.cell
    for number, cell in enumerate(sights.targets(view, looking=True), 1):
        yield f"{number}. {sights.square(view, cell, True)}, {sights.offset(here, cell)}."
    ways = []
    for direction in DIRECTIONS:
        terrain = view.terrain(here + direction.step)
        if terrain and (terrain.opens_to or can_cross(view.hero.sheet, terrain)):
            unusual = (
                terrain is not view.terrain(here)
                and terrain.id != view.content.floors[view.plan].ground
            )
            ways.append(bearing(direction) + f" ({terrain.name})" * unusual)
    free = ways == [bearing(each) for each in DIRECTIONS]
    yield "Open on all sides." if free else f"Ways: {', '.join(ways) or 'none that you can see'}."


def target(play: Play, aim: Aim, cell: Cell) -> str:
    view = play.view
    line = f"{sights.square(view, cell, True)}, {sights.offset(view.hero.cell, cell)}."
    if aim.preview:
        area = aim.preview(cell)
        caught = ", ".join(sights.caught(view, area)) or "nobody"
        line += f" The area is {len(area)} square{'s' * (len(area) != 1)}, and holds: {caught}."
    return line


def chart(play: Play) -> Iterator[str]:
    view, monsters = play.view, play.content.monsters
    codes, kinds = view.memory
    glyphs = [kind.glyph if (kind := kinds[code]) else " " for code in codes]
    for cell, pile in view.piles().items():
        glyphs[cell] = pile[-1].glyph
    for seen in view.monsters():
        glyphs[seen.cell] = monsters[seen.who.kind].glyph if seen.who.kind else "?"
    glyphs[view.hero.cell] = "@"
    rows = ("".join(glyphs[at(0, y) : at(WIDTH, y)]).rstrip() for y in range(HEIGHT))
    yield "\n".join(rows).strip("\n")
