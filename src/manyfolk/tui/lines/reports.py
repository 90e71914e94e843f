"""The screen's panel and map, told in sentences."""

from collections.abc import Iterator

from manyfolk.content.words import Stat
from manyfolk.game.grid import DIRECTIONS, HEIGHT, WIDTH, Cell, at
from manyfolk.game.view import View
from manyfolk.prose.document import all_of, capital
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
    view = play.view
    for number, cell in enumerate(sights.targets(view, looking=True), 1):
        yield f"{number}. {_placed(view, cell)}"
    yield _ways(view)


def _placed(view: View, cell: Cell) -> str:
    return f"{sights.square(view, cell)}, {sights.offset(view.hero.cell, cell)}."


def _ways(view: View) -> str:
    """The ways that are open or, where that is shorter, those that are not."""
    here, ground = view.hero.cell, view.content.floors[view.plan].ground
    ways, shut = {}, []
    for direction in DIRECTIONS:
        terrain = view.terrain(here + direction.step)
        if terrain and view.can_enter(here + direction.step):
            unusual = terrain is not view.terrain(here) and terrain.id != ground
            ways[bearing(direction)] = terrain.name * unusual
        else:
            shut.append(bearing(direction))
    if len(shut) >= len(ways):
        listed = ", ".join(way + f" ({name})" * bool(name) for way, name in ways.items())
        return f"Ways: {listed or 'none that you can see'}."
    notes = "".join(f" {capital(way)}: {name}." for way, name in ways.items() if name)
    return f"Open on all sides{' but ' * bool(shut)}{all_of(shut)}.{notes}"


def target(play: Play, aim: Aim, cell: Cell) -> str:
    view = play.view
    line = _placed(view, cell)
    if aim.preview:
        line += f" In the area: {', '.join(sights.caught(view, aim.preview(cell))) or 'nobody'}."
        line = " ".join(filter(None, (line, aim.remark(cell)[0])))
    return line


def chart(play: Play) -> Iterator[str]:
    view, monsters = play.view, play.content.monsters
    codes, kinds = view.memory
    glyphs = [kind.glyph if (kind := kinds[code]) else " " for code in codes]
    for cell, pile in view.piles().items():
        glyphs[cell] = pile[-1].glyph
    for seen in view.monsters():
        glyphs[seen.cell] = sights.monster_glyph(monsters[seen.who.kind]) if seen.who.kind else "?"
    glyphs[view.hero.cell] = "@"
    rows = ("".join(glyphs[at(0, y) : at(WIDTH, y)]).rstrip() for y in range(HEIGHT))
    yield "\n".join(rows).strip("\n")


REPORTS = {"view": surroundings, "status": status, "map": chart}
