"""One floor of the dungeon, as it is saved."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from manyfolk.game.grid import CELLS, Cell
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item


def _read_layer(text: object) -> bytearray:
    layer = bytearray.fromhex(str(text))
    if len(layer) != CELLS:
        raise ValueError("a map of the wrong size")
    return layer


Layer = Annotated[bytearray, PlainValidator(_read_layer), PlainSerializer(bytearray.hex)]
UNKNOWN = 0


def _blank() -> bytearray:
    return bytearray(CELLS)


@dataclass(slots=True, eq=False)
class Floor:
    depth: int
    plan: str
    alignment: int | None = None
    palette: list[str] = field(default_factory=lambda: [""])
    """The terrain that each number in `tiles` and `known` stands for. 0 is `UNKNOWN`."""
    tiles: Layer = field(default_factory=_blank)
    known: Layer = field(default_factory=_blank)
    """What the hero remembers."""
    lit: Layer = field(default_factory=_blank)
    hidden: list[Cell] = field(default_factory=list)
    """Squares that still wear their disguise."""
    up: Cell = 0
    """Where a hero from above arrives."""
    down: Cell = 0
    monsters: list[Creature] = field(default_factory=list)
    items: dict[Cell, list[Item]] = field(default_factory=dict)
    aged_until: int = 0
    """The turn up to which its items have aged."""
    daylight: bool = False

    def code(self, terrain: str) -> int:
        if terrain not in self.palette:
            self.palette.append(terrain)
        return self.palette.index(terrain)

    def terrain_id(self, cell: Cell) -> str:
        return self.palette[self.tiles[cell]]
