"""A chart, and drawing it as SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import ceil, floor, log10

WIDTH, HEIGHT = 520, 230
LEFT, RIGHT, TOP, BOTTOM = 48, 16, 12, 42


@dataclass(frozen=True)
class Chart:
    title: str
    across: str
    """What the horizontal axis counts."""
    series: dict[str, Sequence[tuple[float, float]]]
    bars: bool = False
    note: str = ""

    @cached_property
    def x_ticks(self) -> list[float]:
        most = max((x for line in self.series.values() for x, _ in line), default=1)
        return _ticks(most + 1 if self.bars else most)

    @cached_property
    def y_ticks(self) -> list[float]:
        return _ticks(max((y for line in self.series.values() for _, y in line), default=1))

    def x(self, value: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * value / self.x_ticks[-1], 1)

    def y(self, value: float) -> float:
        return round(HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * value / self.y_ticks[-1], 1)


def figure(chart: Chart) -> str:
    title = escape(chart.title)
    keys = (
        f'<span class="key series{at}">{escape(name)}</span>'
        for at, name in enumerate(chart.series, 1)
    )
    return "\n".join((
        f"<figure><h2>{title}</h2>",
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{title}">',
        *_axes(chart),
        *_series(chart),
        "</svg>",
        f"<figcaption>{' '.join(keys)} <br>{escape(chart.note)}</figcaption></figure>",
    ))  # fmt: skip


def _axes(chart: Chart) -> Iterator[str]:
    left, bottom = chart.x(0), chart.y(0)
    for tick in chart.y_ticks:
        yield f'<path class="rule" d="M{left} {chart.y(tick)}H{WIDTH - RIGHT}"/>'
        yield _label(left - 8, chart.y(tick) + 4, "end", f"{tick:.0f}")
    for tick in chart.x_ticks:
        yield _label(chart.x(tick), bottom + 18, "middle", f"{tick:.0f}")
    yield _label((WIDTH + LEFT) // 2, HEIGHT - 4, "middle", chart.across)


def _label(x: float, y: float, anchor: str, text: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _series(chart: Chart) -> Iterator[str]:
    bottom, bar_width = chart.y(0), round((chart.x(1) - chart.x(0)) * 0.8, 1)
    for at, line in enumerate(chart.series.values(), 1):
        if chart.bars:
            bars = "".join(f"M{chart.x(x)} {bottom}V{chart.y(y)}" for x, y in line)
            yield f'<path class="series1 bars" stroke-width="{bar_width}" d="{bars}"/>'
        else:
            corners = "".join(f"{chart.x(x)},{chart.y(y)} " for x, y in line)
            yield f'<polyline class="series{at}" points="{corners}"/>'


def _ticks(most: float) -> list[float]:
    """Round numbers from 0 to at least the most."""
    most = max(1, most)
    unit = 10.0 ** floor(log10(max(1, most / 5)))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each * 5 >= most)
    return [step * at for at in range(ceil(most / step) + 1)]
