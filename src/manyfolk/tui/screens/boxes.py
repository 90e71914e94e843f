"""A page to read and a line to type, each in a box over what came before."""

from manyfolk.tui.questions import Page, Prompt
from manyfolk.tui.screens.entries import Scroll
from manyfolk.tui.screens.layer import Answer, Hints, Layer
from manyfolk.tui.screens.rows import Frame, Row, clipped, pasted, width_of

_WIDEST_PAGE = 96
_LONGEST_ANSWER = 60
_END = 10**9  # further than any page goes
NUDGES = {"up": -1, "k": -1, "8": -1, "down": 1, "j": 1, "2": 1}


class Box(Layer):
    def __init__(self, under: Layer) -> None:
        super().__init__(under.ink)
        self.under = under
        self._behind: tuple[tuple[int, int], Frame] = ((0, 0), [])
        self.x = self.y = 0

    def boxed(self, title: str, rows: Frame, inner: int, hints: Hints, corner: str = "") -> Frame:
        """A border and a margin add 4 to the `inner` width."""
        ink = self.ink

        def edge(left: str, words: Row, corner: str, right: str) -> Row:
            rule = "─" * (inner + 1 - width_of(words) - len(corner))
            tail = ink(rule, "rule", "panel"), ink(corner, "faint", "panel")
            return [ink(f"{left}─", "rule", "panel"), *words, *tail, ink(right, "rule", "panel")]

        heading = [ink(f" {clipped(title, inner - 2)} ", "accent", "panel", True)] * bool(title)
        left, right = ink("│ ", "rule", "panel"), ink(" │", "rule", "panel")
        return [
            edge("╭", heading, "", "╮"),
            *([left, *self.row(inner, *row, on="panel"), right] for row in rows),
            edge("╰", self.hints(hints, inner + 1 - len(corner)), corner, "╯"),
        ]

    def over(self, box: Frame, width: int, height: int) -> Frame:
        self.x, self.y = (width - width_of(box[0])) // 2, max(0, height - len(box)) // 3
        if (width_of(box[0]), len(box)) == (width, height):
            return box
        if self._behind[0] != (width, height):
            self._behind = (width, height), self.under.draw(width, height)
        return pasted(self._behind[1], box, self.x, self.y)


class PageBox(Box):
    def __init__(self, under: Layer, page: Page) -> None:
        super().__init__(under)
        self.page, self.shown = page, 1
        self.scroll = Scroll(self.ink, page.entry, _WIDEST_PAGE, _END * page.from_end)

    def draw(self, width: int, height: int) -> Frame:
        inner, self.shown = min(width - 4, _WIDEST_PAGE), height - 2
        if self.scroll.width != inner:
            self.scroll = Scroll(self.ink, self.page.entry, inner, self.scroll.top)
        rows = self.scroll.rows(self.shown)
        more = progress(self.scroll.top > 0, self.scroll.more)
        hints = [("esc", "close"), *filter(None, [self.page.onward])]
        hints += [("↑↓ space", "scroll")] * bool(more)
        return self.over(self.boxed("", rows, inner, hints, more), width, height)

    def press(self, key: str) -> Answer | None:
        if self.page.onward and key == self.page.onward[0]:
            return Answer(True)
        if key in ("escape", "enter", "q") or (key == "space" and not self.scroll.more):
            return Answer(None)
        page = self.shown - 1
        leaps = {"space": page, "pagedown": page, "pageup": -page, "end": _END, "home": -_END}
        self.scroll.top += (NUDGES | leaps).get(key, 0)
        return None

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        return Answer(None)

    def wheel(self, x: int, rows: int) -> None:
        self.scroll.top += 3 * rows


class PromptBox(Box):
    def __init__(self, under: Layer, prompt: Prompt) -> None:
        super().__init__(under)
        self.prompt, self.typed = prompt, ""

    def draw(self, width: int, height: int) -> Frame:
        ink, prompt, inner = self.ink, self.prompt, min(width - 4, 50)
        line = ink(self.typed[-inner + 2 :], "bright", "chosen"), ink("▏", "accent", "chosen")
        offer = ink("" if self.typed else prompt.default, "faint", "chosen")
        rows = [[], self.row(inner, *line, offer, on="chosen")]
        rows += self.paragraph(prompt.complaint, inner, "bad") or [[]]
        box = self.boxed(prompt.title, rows, inner, [("enter", "accept"), ("esc", "back")])
        return self.over(box, width, height)

    def press(self, key: str) -> Answer | None:
        if key in ("enter", "escape"):
            return Answer(self.typed.strip() or self.prompt.default if key == "enter" else None)
        self.typed = edited(self.typed, key)
        return None


def edited(text: str, key: str) -> str:
    if key == "backspace":
        return text[:-1]
    return (text + (" " if key == "space" else key * (len(key) == 1)))[:_LONGEST_ANSWER]


def progress(above: bool, below: bool) -> str:
    return f" {'↑' * above}{'↓' * below} more " * (above or below)
