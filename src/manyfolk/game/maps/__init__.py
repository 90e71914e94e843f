"""Making floors: a layout, then its features, then whatever it takes to join it all up."""

from manyfolk.content import Content
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.game.floor import Floor
from manyfolk.game.maps import layouts
from manyfolk.game.maps.furnishing import Builder

_LAYOUTS = {
    "rooms": layouts.rooms,
    "caves": layouts.caves,
    "maze": layouts.maze,
    "town": layouts.town,
}


def make_floor(content: Content, depth: int, stream: Stream) -> Floor:
    """Its terrain only. Anyone who can walk can reach all of its open ground."""
    plans = [p for _, p in sorted(content.floors.items()) if p.depths[0] <= depth <= p.depths[1]]
    plan = stream.weighted(plans, [each.frequency for each in plans])
    if plan is None:
        raise ManyfolkError(f"no pack has a plan for floor {depth}")
    scope = {"depth": depth}
    layout = _LAYOUTS[plan.layout](stream, plan.lit.roll(stream, scope), len(plan.doors))
    alignment = plan.alignment.roll(stream, scope) if plan.alignment else None
    floor = Floor(depth, plan.id, alignment if alignment in (-1, 0, 1) else None)
    Builder(content, plan, floor, stream).build(layout)
    return floor
