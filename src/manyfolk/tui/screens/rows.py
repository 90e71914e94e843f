"""A screen is rows of styled text. These cut and join them by cells, since glyphs may be wide."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from manyfolk.prose.safe import plain

Row = list[Segment]
Frame = list[Row]

width_of = Segment.get_line_length


def clipped(text: str, width: int) -> str:
    text = plain(text).replace("\n", " ").replace("\t", " ")
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def pasted(under: Frame, rows: Iterable[Row], x: int, y: int) -> Frame:
    frame = under[:]
    for at, row in zip(range(y, len(frame)), rows, strict=False):
        left, _, right = Segment.divide(frame[at], (x, x + width_of(row), width_of(frame[at])))
        frame[at] = [*left, *row, *right]
    return frame
