"""The two screens with a banner: the first, and the last of a game that is won."""

from textwrap import wrap

from manyfolk.prose.safe import plain
from manyfolk.tui.questions import Triumph
from manyfolk.tui.screens.boxes import Box
from manyfolk.tui.screens.layer import ONWARD, Answer, Layer
from manyfolk.tui.screens.menus import MenuBox
from manyfolk.tui.screens.rows import Frame, pasted, width_of

_NAME = (
    "█▄ ▄█  ▄▀▀▄  █▄  █  █   █  █▀▀▀  ▄▀▀▄  █     █ ▄▀",
    "█ ▀ █  █▄▄█  █ ▀▄█   ▀▄▀   █▄▄   █  █  █     █▀▄ ",
    "█   █  █  █  █   █    █    █     ▀▄▄▀  █▄▄▄  █  █",
)
_VICTORY = (
    "█   █ ▀█▀ ▄▀▀▀ ▀▀█▀▀ ▄▀▀▄ █▀▀▄ █   █",
    "█   █  █  █      █   █  █ █▄▄▀  ▀▄▀ ",
    " ▀▄▀  ▄█▄ ▀▄▄▄   █   ▀▄▄▀ █  █   █  ",
)
_SHADES = ("accent", "orange", "red")
_CROWD = ("yellow", "bright_green", "cyan", "white", "orange", "bright_magenta", "bright_blue")
_BANNER = 9


class Backdrop(Layer):
    """What lies behind the first screen, and behind a character in the making."""

    def draw(self, width: int, height: int) -> Frame:
        return [self.row(width)] * height

    def press(self, key: str) -> Answer | None:
        return None


class TitleBox(MenuBox):
    def over(self, box: Frame, width: int, height: int) -> Frame:
        ink, blank = self.ink, self.row(width)
        lines = [[ink(text, shade)] for text, shade in zip(_NAME, _SHADES, strict=True)]
        lines += [[], [ink(" @ ", colour, bold=True) for colour in _CROWD], []]
        lines += [[ink("A roguelike that tells you the odds", "faint")], []]
        if height < len(box) + _BANNER or width < len(_NAME[0]):
            lines = []
        frame = [blank] * ((height - len(lines) - len(box)) * 2 // 5)
        for line in lines:
            margin = (width - width_of(line)) // 2
            frame.append(self.row(width, ink(" " * margin), *line))
        self.x, self.y = (width - width_of(box[0])) // 2, len(frame)
        return pasted(frame + [blank] * (height - len(frame)), box, self.x, self.y)


class TriumphBox(Box):
    def __init__(self, under: Layer, triumph: Triumph) -> None:
        super().__init__(under)
        self.paragraphs = [*map(plain, triumph.paragraphs)]

    def draw(self, width: int, height: int) -> Frame:
        inner = min(width - 4, 52)
        lines = [("", "plain"), *zip(_VICTORY, _SHADES, strict=True), ("", "plain")]
        for paragraph in self.paragraphs:
            lines += [(line, "bright") for line in (*wrap(paragraph, inner - 2), "")]
        rows = [[self.ink(text.center(inner), colour, "panel")] for text, colour in lines]
        return self.over(self.boxed("", rows, inner, [("enter", "read the story")]), width, height)

    def press(self, key: str) -> Answer | None:
        return Answer(None) if key in ONWARD else None
