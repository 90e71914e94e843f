"""Colours. Packs and tones name them, and a palette says what each name looks like."""

from functools import cache

from rich.segment import Segment
from rich.style import Style

_STANDARD = {
    # The screen's own
    "paper": "#101218", "panel": "#191c26", "chosen": "#313a55", "rule": "#3d455c",
    "accent": "#f0c674", "bright": "#ffffff", "memory": "#566080", "old": "#727b96",
    # Tones
    "plain": "#d5d8e0", "faint": "#8f97ad",
    "good": "#8fd982", "bad": "#ffa45c", "danger": "#ff5f6a",
    # The packs' colours
    "black": "#6e7486", "red": "#dc4f4f", "green": "#58a858", "brown": "#b5844e",
    "blue": "#5274f0", "magenta": "#b860c8", "cyan": "#45b5b8", "gray": "#a9aebb",
    "orange": "#ff9838", "bright_red": "#ff7468", "bright_green": "#8cf07c", "yellow": "#ffe45c",
    "bright_blue": "#7db4ff", "bright_magenta": "#f590ff", "bright_cyan": "#86f5f5",
    "white": "#f4f4f4",
}  # fmt: skip
# Good and bad lie along blue and orange, and reds and greens also differ in brightness.
_COLOUR_BLIND = _STANDARD | {
    "good": "#56b4e9", "bad": "#f0e442", "danger": "#ff7a1a",
    "red": "#d55e00", "bright_red": "#ff8440", "orange": "#e69f00", "brown": "#94784f",
    "green": "#009e8c", "bright_green": "#8ff5dc", "yellow": "#f0e442", "blue": "#2f7fd8",
    "bright_blue": "#56b4e9", "magenta": "#cc79a7", "bright_magenta": "#f7c0e0", "cyan": "#8fb8c8",
}  # fmt: skip
_PALETTES = {"standard": _STANDARD, "colour-blind": _COLOUR_BLIND}


class Ink:
    """`ink("text", "good")` is a styled segment. The colour `red/20` is 20% red on paper."""

    def __init__(self, palette: str) -> None:
        self.colours = _PALETTES[palette]
        self.style = cache(self._style)

    def __call__(
        self, text: str, colour: str = "plain", on: str = "paper", bold: bool = False
    ) -> Segment:
        return Segment(text, self.style(colour, on, bold))

    def _style(self, colour: str, on: str, bold: bool) -> Style:
        return Style(color=self._mixed(colour), bgcolor=self._mixed(on), bold=bold)

    def _mixed(self, colour: str) -> str:
        name, _, percent = colour.partition("/")
        share = int(percent or 100) / 100
        full, paper = (bytes.fromhex(self.colours[each][1:]) for each in (name, "paper"))
        mixed = (round(a * share + b * (1 - share)) for a, b in zip(full, paper, strict=True))
        return "#" + bytes(mixed).hex()
