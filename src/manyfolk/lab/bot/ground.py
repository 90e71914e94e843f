"""The bot's own sketch of one floor, for the walks that the game's journeys will not make."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from manyfolk.content.places import Terrain
from manyfolk.game import commands
from manyfolk.game.floor import UNKNOWN
from manyfolk.game.grid import CELLS, DIRECTION_OF, Cell, beside, distance, square
from manyfolk.game.routes import borders_unknown, footing, search
from manyfolk.game.view import View

_NOOK_STEPS = 5
_PURSUIT = 20  # turns for which foes are feared after an escape


class Ground:
    def __init__(self, view: View) -> None:
        self.view, self.arrived = view, view.turn
        self.looted: set[Cell] = set()
        self.errands: Counter[Cell] = Counter()
        """How often the hero has set out for each pile."""
        self.taken: set[tuple[str | None, Cell]] = set()
        self.flights = 0
        """How often the hero has fled this floor by its stairs."""
        self.fled_at = -_PURSUIT
        self.shunned: set[Cell] = set()
        """The squares beside foes that are not to be fought. With any, the hero is leaving."""
        self.pursuers: list[Cell] = []
        """Where the foes were that the hero last leapt away from."""
        self.pursued_until = 0
        self.no_return_until = 0
        """Having fled here, the hero will not flee straight back."""
        self.explored = False
        self.fades = False
        """Whether the hero has been made to forget some of it."""
        self._sketch = bytearray(CELLS)
        self._kinds: list[Terrain | None] = []

    def survey(self) -> None:
        memory, self._kinds = self.view.memory
        seen, sketch = np.frombuffer(memory, np.uint8), np.frombuffer(self._sketch, np.uint8)
        np.copyto(sketch, seen, where=seen != UNKNOWN)
        self.fades |= memory != self._sketch

    def find(self, wanted: Callable[[Terrain], object]) -> list[Cell]:
        codes = [code for code, kind in enumerate(self._kinds) if kind and wanted(kind)]
        sketch = np.frombuffer(self._sketch, np.uint8)
        return sorted(cell for code in codes for cell in np.flatnonzero(sketch == code).tolist())

    def squares(self, avoiding: Iterable[Cell] = (), careful: bool = True) -> bytearray:
        squares = footing(self.view.hero.sheet, self._sketch, self._kinds, careful)
        for cell in avoiding:
            squares[cell] = False
        return squares

    def way_to_stairs(self, avoiding: Iterable[Cell]) -> list[Cell] | None:
        stairs = self.find(lambda kind: kind.stairs)
        return search(self.squares(avoiding), self.view.hero.cell, stairs.__contains__)

    def arrive_from(self, other: "Ground") -> None:
        if self.view.turn - other.fled_at < _PURSUIT:
            self.no_return_until = self.view.turn + _PURSUIT

    def flee(self, foes: list[Cell]) -> None:
        self.pursuers, self.pursued_until = foes, self.view.turn + _PURSUIT

    def take_stairs(self) -> Iterator[commands.Command]:
        underfoot = self.view.terrain(self.view.hero.cell)
        if underfoot and underfoot.stairs and self.view.turn >= self.no_return_until:
            self.flights += 1
            self.pursued_until, self.fled_at = 0, self.view.turn
            yield commands.Stairs(down=underfoot.stairs == "down")

    def way_to_nook(self, foes: list[Cell]) -> list[Cell] | None:
        """To a near square where few can come at the hero, and which the hero will reach first."""
        here, squares = self.view.hero.cell, self.squares()

        def ends(cell: Cell) -> bool:
            steps = distance(here, cell)
            narrow = sum(squares[each] for each in beside(cell)) <= 2
            return steps > _NOOK_STEPS or (narrow and all(distance(f, cell) > steps for f in foes))

        way = search(self.squares(foes), here, ends)
        return way if way is not None and len(way) <= _NOOK_STEPS else None

    def shun(self, foe: Cell) -> None:
        self.shunned.update(square(foe, 1))

    def march(self, insist: bool = True) -> Iterator[commands.Command]:
        """One step toward the way down or, failing that, the unknown, whoever is looking on."""
        here, down = self.view.hero.cell, self.find(lambda kind: kind.stairs == "down")
        if here in down:
            yield commands.Stairs()

        def maps() -> Iterator[bytearray]:
            yield self.squares(self.shunned)
            if insist:
                yield self.squares()
                yield self.squares(careful=False)

        def is_edge(cell: Cell) -> bool:
            return cell != here and borders_unknown(self._sketch, cell)

        for squares in maps():
            for is_goal in [down.__contains__] * bool(down) + [is_edge]:
                if way := search(squares, here, is_goal):
                    yield self.step(way[0])

    def step(self, to: Cell) -> commands.Move:
        return commands.Move(DIRECTION_OF[to - self.view.hero.cell])
