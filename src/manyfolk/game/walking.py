"""How far each square is to walk. tcod's `dijkstra2d` is no use: it leaks on every call."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.path import Pathfinder, SimpleGraph

FAR = np.iinfo(np.int32).max
"""The distance of a square that cannot be reached."""


class Walk:
    """`cost` is that of entering each square, or 0 to bar it. It may be changed between walks."""

    def __init__(self, cost: NDArray[Any], straight: int, diagonal: int) -> None:
        self.cost = cost
        self._finder = Pathfinder(SimpleGraph(cost=cost, cardinal=straight, diagonal=diagonal))

    def distances(self, starts: tuple[int, int] | NDArray[np.bool_]) -> NDArray[np.int32]:
        """From a row and column, or a mask of many. The next walk writes over the result."""
        finder = self._finder
        finder.distance[...] = FAR  # `clear` also forgets the routes, which takes ten times as long
        finder.distance[starts] = 0
        finder.rebuild_frontier()
        finder.resolve()
        return finder.distance
