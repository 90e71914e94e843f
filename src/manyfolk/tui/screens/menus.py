"""A menu, with the description of the option under the cursor beside it."""

from collections.abc import Iterator
from functools import cached_property

from rich.cells import cell_len
from textual.strip import Strip

from manyfolk.tui.questions import Menu, Option, Page, found_in
from manyfolk.tui.screens.boxes import Box, PageBox, edited
from manyfolk.tui.screens.layer import Answer, Frame, Hints, Layer, clipped, entry_lines, progress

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
        self.detail: Frame = []
        self.detail_top = 0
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
            head.append(self.row(inner, self.ink(*words, "panel"), on="panel"))
        head += [self.blank(inner)] * bool(menu.text and not split)
        foot = self.paragraph(option.barred or "", inner, "bad")[:2] if option else []
        room = min(height, _TALLEST) - 2 - len(head) - len(foot)
        body = self.listed(left, room if split else min(room, max(1, len(self.lines))))
        self.list_top, more = len(head), progress(self.top, self.shown, len(self.lines))
        hints: Hints = [("enter", "choose"), ("esc", "back")]
        hints = [*hints, *[("?", "read in full")] * bool(option and option.detail)]
        if split:
            body = self._beside(body, inner - left - 3)
            hints = [*hints, *[("pgup pgdn", "scroll")] * (len(self.detail) > len(body))]
        return self.over(self.boxed(menu.title, head + body + foot, hints, more), width, height)

    def listed(self, width: int, height: int) -> Frame:
        self.list_width, self.shown = width, max(1, height)
        line = self.lines.index(self.at) if self.options else 0
        self.top = max(min(self.top, line - 1), line + 2 - self.shown)
        self.top = max(0, min(self.top, line, len(self.lines) - self.shown))
        rows = [self._line(each, width) for each in self.lines[self.top : self.top + self.shown]]
        return rows + [self.blank(width)] * (self.shown - len(rows))

    def _line(self, line: str | int, width: int) -> Strip:
        ink = self.ink
        if isinstance(line, str):
            heading, _, columns = line.partition("\t")
            heading = clipped(heading, width).ljust(width - len(columns) - 1)
            return self.row(
                width, ink(heading, "accent", "panel"), ink(columns, "faint", "panel"), on="panel"
            )
        option, chosen = self.options[line], line == self.at
        on = "chosen" if chosen else "panel"
        tone = (
            "memory" if option.barred and not chosen else "faint" if option.barred else option.tone
        )
        lead = [
            ink(
                " " if self.searched else f" {option.key:1} ",
                "memory" if option.barred else "accent",
                on,
            )
        ]
        lead += [ink(f"{option.glyph} ", option.colour, on)] * bool(option.glyph)
        note = f" {clipped(option.note, width * 3 // 4)} " if option.note else ""
        label = ink(
            clipped(option.label, width - len(note) - 1 - 2 * (len(lead) - self.searched)),
            tone,
            on,
            chosen,
        )
        return Strip.join([
            self.row(width - cell_len(note), *lead, label, on=on), Strip([ink(note, "faint", on)])
        ])  # fmt: skip

    def _beside(self, rows: Frame, width: int) -> Frame:
        if self._described != (id(self.option), width):
            self._described, self.work = (id(self.option), width), self._describe(width)
        self.detail_top = max(0, min(self.detail_top, len(self.detail) - len(rows)))
        detail = [each for each in self.detail[self.detail_top :] if each.cell_length == width]
        detail += [self.blank(width)] * len(rows)
        rule = Strip([self.ink(" │ ", "rule", "panel")])
        return [Strip.join([row, rule, more]) for row, more in zip(rows, detail, strict=False)]

    def _describe(self, width: int) -> Iterator[bool | None]:
        """The cursor moves at once, and the description follows it."""
        detail = self.option.detail if self.option else None
        entry = detail() if detail else None
        yield None
        self.detail, self.detail_top = [], 0
        if entry:
            self.detail = self.entry_rows(entry, entry_lines(entry, width), width)
        yield True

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
        steps = {"up": -1, "8": -1, "k": -1, "down": 1, "2": 1, "j": 1, "tab": 1}
        if self.searched and (typed := edited(self.typed, key)) != self.typed:
            self.typed, self.at, self.options = typed, 0, found_in(self.menu.options, typed)
            self.lines = self._lines()
        elif key in steps:
            self.at = (self.at + steps[key]) % max(1, last + 1)
        elif key in pages and self.detail:
            self.detail_top += pages[key] * (self.shown - 1)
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
        else:
            self.detail_top += 3 * rows
