"""A menu, with the description of the option under the cursor beside it."""

from functools import cached_property
from itertools import zip_longest

from rich.cells import cell_len

from manyfolk.tui.questions import Menu, Option, Page, found_in
from manyfolk.tui.screens.boxes import NUDGES, Box, PageBox, edited, progress
from manyfolk.tui.screens.entries import Scroll
from manyfolk.tui.screens.layer import Answer, Layer, Work
from manyfolk.tui.screens.rows import Frame, Row, clipped, width_of

_WIDEST, _TALLEST = 108, 32
_LEAST_DETAIL = 33


class MenuBox(Box):
    def __init__(self, under: Layer, menu: Menu) -> None:
        super().__init__(under)
        self.menu, self.options, self.at = menu, list(menu.options), menu.at
        self.searched = not any(each.key for each in menu.options)
        self.typed, self.top, self.shown = "", 0, 1
        self.lines = self._lines()
        self.list_top, self.list_width = 0, 0
        """Where the list was last drawn within the box."""
        self.detail: Scroll | None = None
        self.reading: PageBox | None = None
        """The description at full width, over the menu."""
        self._described: tuple[int, int] | None = None

    @property
    def option(self) -> Option | None:
        return self.options[self.at] if self.options else None

    def _lines(self) -> list[str | int]:
        """Headings, and the places of options."""
        lines: list[str | int] = []
        group = ""
        for at, option in enumerate(self.options):
            if option.group != group and not self.typed:
                lines += [""] * bool(lines) + [group := option.group]
            lines.append(at)
        return lines

    @cached_property
    def natural_width(self) -> int:
        widths = (len(it.label) + len(it.note) + 2 * bool(it.glyph) for it in self.menu.options)
        return max(18, max(widths, default=0) + 6)

    @cached_property
    def has_details(self) -> bool:
        return any(each.detail for each in self.menu.options)

    def draw(self, width: int, height: int) -> Frame:
        if self.reading:
            return self.reading.draw(width, height)
        menu, option = self.menu, self.option
        split = self.has_details and width >= 64
        wanted = max(self.natural_width, cell_len(menu.title) + 4, min(len(menu.text), 54), 34)
        inner = min(width - 4, _WIDEST if split else wanted)
        left = min(self.natural_width, inner - _LEAST_DETAIL - 3, 56) if split else inner
        head = self.paragraph(menu.text, inner, "plain" if not split else "faint")[: height // 2]
        if self.searched:
            words = (self.typed + "▏", "bright") if self.typed else ("Type to search", "faint")
            head.append([self.ink(*words, "panel")])
        head += [[]] * bool(menu.text and not split)
        foot = self.paragraph(option.barred or "", inner, "bad")[:2] if option else []
        room = min(height, _TALLEST) - 2 - len(head) - len(foot)
        body = self._listed(left, room if split else min(room, max(1, len(self.lines))))
        self.list_top = len(head)
        more = progress(self.top > 0, self.top + self.shown < len(self.lines))
        hints = [("enter", menu.doing), ("esc", "back")]
        hints += [("?", "read in full")] * bool(option and option.detail)
        if split:
            body = self._beside(body, inner - left - 3)
            scrolls = self.detail and (self.detail.top or self.detail.more)
            hints += [("pgup pgdn", "scroll")] * bool(scrolls)
        box = self.boxed(menu.title, head + body + foot, inner, hints, more)
        return self.over(box, width, height)

    def _listed(self, width: int, height: int) -> Frame:
        self.list_width, self.shown = width, max(1, height)
        line = self.lines.index(self.at) if self.options else 0
        self.top = max(min(self.top, line - 1), line + 2 - self.shown)
        self.top = max(0, min(self.top, line, len(self.lines) - self.shown))
        rows = [
            self._heading(each, width) if isinstance(each, str) else self._choice(each, width)
            for each in self.lines[self.top : self.top + self.shown]
        ]
        return rows + [self.row(width, on="panel")] * (self.shown - len(rows))

    def _heading(self, group: str, width: int) -> Row:
        heading, _, columns = group.partition("\t")
        heading = clipped(heading, width).ljust(width - len(columns) - 1)
        words = self.ink(heading, "accent", "panel"), self.ink(columns, "faint", "panel")
        return self.row(width, *words, on="panel")

    def _choice(self, at: int, width: int) -> Row:
        ink, option, chosen = self.ink, self.options[at], at == self.at
        on, dim = ("chosen", "faint") if chosen else ("panel", "memory")
        key = " " if self.searched else f" {option.key:1} "
        lead = [ink(key, "memory" if option.barred else "accent", on)]
        lead += [ink(f"{option.glyph} ", option.colour, on)] * bool(option.glyph)
        spare = max(width * 3 // 4, width - width_of(lead) - cell_len(option.label) - 2)
        note = f" {clipped(option.note, spare)} " if option.note else ""
        room = width - cell_len(note)
        label = clipped(option.label, room - width_of(lead))
        lead.append(ink(label, dim if option.barred else option.tone, on, chosen))
        return [*self.row(room, *lead, on=on), ink(note, "faint", on)]

    def _beside(self, rows: Frame, width: int) -> Frame:
        if self._described != (id(self.option), width):
            self._described, self.work = (id(self.option), width), self._describe(width)
        detail = self.detail.rows(len(rows)) if self.detail else []
        rule = self.ink(" │ ", "rule", "panel")
        return [[*row, rule, *more] for row, more in zip_longest(rows, detail, fillvalue=())]

    def _describe(self, width: int) -> Work:
        """The cursor moves at once, and the description follows it."""
        entry = self.option.detail() if self.option and self.option.detail else None
        yield None
        self.detail = Scroll(self.ink, entry, width) if entry else None

    def press(self, key: str) -> Answer | None:
        if self.reading:
            self.reading = None if self.reading.press(key) else self.reading
        elif key == "?" and self.option and self.option.detail:
            self.reading = PageBox(self.under, Page(self.option.detail()))
        else:
            return self._press_in_list(key)
        return None

    def _press_in_list(self, key: str) -> Answer | None:
        keyed = next((at for at, it in enumerate(self.options) if it.key == key), None)
        if keyed is not None and self.menu.unasked and key.isalpha():
            self.at = keyed
            return None
        if keyed is not None or key == "enter":
            return self._choose(self.at if keyed is None else keyed)
        if key == "escape":
            return Answer(None)
        last, pages = len(self.options) - 1, {"pageup": -1, "pagedown": 1}
        steps = NUDGES | {"tab": 1}
        if self.searched and (typed := edited(self.typed, key)) != self.typed:
            self.typed, self.at, self.options = typed, 0, found_in(self.menu.options, typed)
            self.lines = self._lines()
        elif key in steps:
            self.at = (self.at + steps[key]) % max(1, last + 1)
        elif key in pages and self.detail:
            self.detail.top += pages[key] * (self.shown - 1)
        else:
            page = self.shown
            leaps = {"home": -last, "end": last, "left": -page, "right": page}
            self.at = max(0, min(last, self.at + leaps.get(key, page * pages.get(key, 0))))
        return None

    def _choose(self, at: int) -> Answer | None:
        self.at = at
        return Answer(self.option.value) if self.option and not self.option.barred else None

    def click(self, x: int, y: int, main: bool) -> Answer | None:
        """Where there is something to read, one click shows it and a second chooses."""
        if self.reading:
            self.reading = None
            return None
        row = y - self.y - 1 - self.list_top
        if not main:
            return Answer(None)
        if 0 <= row < min(self.shown, len(self.lines) - self.top) and self._on_list(x):
            at = self.lines[self.top + row]
            if isinstance(at, int):
                if at == self.at or not self.has_details:
                    return self._choose(at)
                self.at = at
        return None

    def _on_list(self, x: int) -> bool:
        return 0 <= x - self.x - 2 < self.list_width

    def wheel(self, x: int, rows: int) -> None:
        if self.reading:
            self.reading.wheel(x, rows)
        elif self._on_list(x):
            self.at = max(0, min(len(self.options) - 1, self.at + rows))
        elif self.detail:
            self.detail.top += 3 * rows
