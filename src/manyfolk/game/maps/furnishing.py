"""From a layout to terrain: doors, pools, stairs and traps, all kept within a walker's reach."""

import numpy as np
import tcod.path

from manyfolk.content import Content
from manyfolk.content.places import Feature, FloorPlan, Terrain
from manyfolk.dice import Stream
from manyfolk.game.floor import Floor
from manyfolk.game.grid import HEIGHT, STEPS, WIDTH, Cell, at, distance, xy
from manyfolk.game.maps.layouts import Layout
from manyfolk.game.site import as_array
from manyfolk.game.walking import Walk

_POCKET = 8  # a cut-off part that is smaller than this is filled in, not joined
_MAX_FEATURES = 200


def is_plain_walk(terrain: Terrain) -> bool:
    """Whether anyone at all can get through it, without needing to find it first."""
    if terrain.solid:
        return terrain.opens_to is not None and terrain.disguise is None
    return terrain.passable is None


class Builder:
    def __init__(self, content: Content, plan: FloorPlan, floor: Floor, stream: Stream) -> None:
        self.content, self.plan, self.floor, self.stream = content, plan, floor, stream
        self.edge, self.wall, self.ground = map(floor.code, (plan.edge, plan.wall, plan.ground))
        self.tiles = as_array(floor.tiles)
        self.bridges: dict[int, int] = {}
        """What each feature turns into where a way must go through it."""

    def build(self, layout: Layout) -> None:
        floor, plan = self.floor, self.plan
        self.tiles[:] = np.where(layout.open, self.ground, self.wall)
        self.tiles[layout.built] = floor.code(plan.building or plan.wall)
        self.tiles[[0, -1], :] = self.tiles[:, [0, -1]] = self.edge
        as_array(floor.lit)[:] = layout.lit & (not plan.outdoors)
        for at_door, cell in enumerate(layout.doorways if plan.doors else ()):
            door = plan.doors[at_door] if plan.layout == "town" else self.stream.choice(plan.doors)
            floor.tiles[cell] = floor.code(door)
        self.roomy = layout.open if layout.roomy is None else layout.roomy
        self._place_stairs()
        for feature in plan.features:
            self._place(feature)
        self._join_up()
        for code, terrain_id in enumerate(floor.palette[:]):
            if code and (disguise := self.content.terrain[terrain_id].disguise):
                floor.code(disguise)
                floor.hidden += np.flatnonzero(self.tiles == code).tolist()

    def _bare_ground(self) -> list[Cell]:
        cells: list[Cell] = np.flatnonzero(self.roomy & (self.tiles == self.ground)).tolist()
        return cells

    def _place_stairs(self) -> None:
        floor, rules, bare = self.floor, self.content.rulebook.world, self._bare_ground()
        floor.up = self.stream.choice(bare)
        far = (self.stream.choice(bare) for _ in range(4))
        floor.down = max(far, key=lambda cell: distance(floor.up, cell))
        if floor.down == floor.up:
            floor.down = next(cell for cell in bare if cell != floor.up)
        if floor.depth == 0:
            floor.up = floor.down = min(
                bare, key=lambda c: distance(c, at(WIDTH // 2, HEIGHT // 2))
            )
        else:
            floor.tiles[floor.up] = floor.code(rules.stairs_up)
        if floor.depth < rules.depth:
            floor.tiles[floor.down] = floor.code(rules.stairs_down)

    def _place(self, feature: Feature) -> None:
        floor, stream, scope = self.floor, self.stream, {"depth": self.floor.depth}
        count = min(_MAX_FEATURES, feature.count.roll(stream, scope))
        bare = self._bare_ground() if count > 0 else []
        for _ in range(count if bare else 0):
            code = floor.code(stream.choice(feature.terrain))
            cells = self._spread(stream.choice(bare), feature.size.roll(stream, scope))
            for cell in cells:
                floor.tiles[cell] = code
            if feature.rim:
                self.bridges[code] = rim = floor.code(feature.rim)
                for cell in (cell + step for cell in cells for step in STEPS):
                    if floor.tiles[cell] == self.ground:
                        floor.tiles[cell] = rim

    def _spread(self, seed: Cell, size: int) -> list[Cell]:
        tiles, taken, fringe = self.floor.tiles, dict[Cell, None](), [seed]
        while fringe and len(taken) < size:
            cell = fringe.pop(self.stream.below(len(fringe)))
            if cell not in taken and tiles[cell] == self.ground and cell != self.floor.down:
                taken[cell] = None
                fringe += (cell + step for step in STEPS[:4])
        return list(taken)

    def _join_up(self) -> None:
        """Dig or bridge from each cut-off part to the rest, the cheapest way."""
        floor = self.floor
        kinds = [self.content.terrain[each or self.plan.edge] for each in floor.palette]
        walkable = [is_plain_walk(each) for each in kinds]
        costs = [
            1 if walk else 60 if k.permanent else 4 + 4 * k.solid
            for k, walk in zip(kinds, walkable, strict=True)
        ]
        unreached = floor.tiles.translate(bytes(walkable).ljust(256))
        walk = Walk(np.zeros((HEIGHT, WIDTH), np.int8), 1, 0)
        reached = np.zeros((HEIGHT, WIDTH), np.bool_)
        reached.flat[_flood(unreached, floor.up)] = True
        while (start := unreached.find(1)) >= 0:
            part = _flood(unreached, start)
            if len(part) < _POCKET and all(floor.tiles[cell] == self.ground for cell in part):
                self.tiles.flat[part] = self.wall
                continue
            walk.cost[1:-1, 1:-1] = np.array(costs, np.int8)[self.tiles[1:-1, 1:-1]]
            far = walk.distances(reached)
            reached.flat[part] = True
            for row, column in tcod.path.hillclimb2d(far, xy(start)[::-1], True, False).tolist():
                cell = at(column, row)
                if not walkable[floor.tiles[cell]]:
                    bridge = self.bridges.get(floor.tiles[cell], self.ground)
                    floor.tiles[cell] = bridge if walkable[bridge] else self.ground
                reached.flat[_flood(unreached, cell)] = True


def _flood(unreached: bytearray, start: Cell) -> list[Cell]:
    """The squares joined to one, which are struck off as they are found."""
    found, unreached[start] = [start], 0
    for cell in found:
        for step in STEPS:
            if unreached[cell + step]:
                unreached[cell + step] = 0
                found.append(cell + step)
    return found
