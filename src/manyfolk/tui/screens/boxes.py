"""A page to read and a line to type, each in a box over what came before."""

from textual.strip import Strip

from manyfolk.tui.questions import Page, Prompt
from manyfolk.tui.screens.layer import Answer, Frame, Layer, TextLine, entry_lines, pasted, progress

_WIDEST_PAGE = 96
_LONGEST_ANSWER = 60
SCROLLS = {"up": -1, "k": -1, "8": -1, "down": 1, "j": 1, "2": 1}


class Box(Layer):
    def __init__(self, under: Layer) -> None:
        super().__init__(under.ink)
        self.under = under
        self._behind: tuple[tuple[int, int], Frame] = ((0, 0), [])
        self.x = self.y = 0

    def over(self, box: Frame, width: int, height: int) -> Frame:
        if self._behind[0] != (width, height):
            self._behind = (width, height), self.under.draw(width, height)
        self.x, self.y = (width - box[0].cell_length) // 2, max(0, height - len(box)) // 3
        return pasted(self._behind[1], box, self.x, self.y)

    def blank(self, width: int) -> Strip:
        return self.row(width, on="panel")


class PageBox(Box):
    def __init__(self, under: Layer, page: Page) -> None:
        super().__init__(under)
        self.page, self.top, self.shown = page, 10**9 * page.from_end, 1
        self.lines: list[TextLine] = []
        self.width = 0

    def draw(self, width: int, height: int) -> Frame:
        inner = min(width - 4, _WIDEST_PAGE)
        if self.width != inner:
            self.width, self.lines = inner, entry_lines(self.page.entry, inner) or [("body", "")]
        self.shown = height - 2
        self.top = max(0, min(self.top, len(self.lines) - self.shown))
        more = progress(self.top, self.shown, len(self.lines))
        hints = [("esc", "close"), *filter(None, [self.page.onward])]
        hints += [("↑↓ space", "scroll")] * bool(more)
        rows = self.entry_rows(self.page.entry, self.lines[self.top :][: self.shown], inner)
        return self.over(self.boxed("", rows, hints, more), width, height)

    def press(self, key: str) -> Answer | None:
        if self.page.onward and key == self.page.onward[0]:
            return Answer(True)
        at_end = self.top + self.shown >= len(self.lines)
        if key in ("escape", "enter", "q") or (key == "space" and at_end):
            return Answer(None)
        page, whole = self.shown - 1, len(self.lines)
        leaps = {"space": page, "pagedown": page, "pageup": -page, "end": whole, "home": -whole}
        self.top += (SCROLLS | leaps).get(key, 0)
        return None

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        return Answer(None)

    def wheel(self, x: int, rows: int) -> None:
        self.top += 3 * rows


class PromptBox(Box):
    def __init__(self, under: Layer, prompt: Prompt) -> None:
        super().__init__(under)
        self.prompt, self.typed = prompt, ""

    def draw(self, width: int, height: int) -> Frame:
        ink, prompt, inner = self.ink, self.prompt, min(width - 4, 50)
        line = ink(self.typed[-inner + 2 :], "bright", "chosen"), ink("▏", "accent", "chosen")
        offer = ink("" if self.typed else prompt.default, "faint", "chosen")
        rows = [self.blank(inner), self.row(inner, *line, offer, on="chosen")]
        rows += self.paragraph(prompt.complaint, inner, "bad") or [self.blank(inner)]
        box = self.boxed(prompt.title, rows, [("enter", "accept"), ("esc", "back")])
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
