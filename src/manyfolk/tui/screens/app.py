"""The Textual application: it feeds input to the current layer, and shows the rows that changed."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from manyfolk.tui.questions import Aim, Menu, Page, Prompt, Question, Title, Triumph
from manyfolk.tui.screens.boxes import PageBox, PromptBox
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.layer import Answer, Layer
from manyfolk.tui.screens.menus import MenuBox
from manyfolk.tui.screens.rows import Frame
from manyfolk.tui.screens.title import Backdrop, TitleBox, TriumphBox
from manyfolk.tui.signals import on_stop
from manyfolk.tui.sitting import Sitting

if TYPE_CHECKING:
    from manyfolk.tui.screens.field import Field

LEAST_SIZE = (44, 14)
_LONGEST_PASTE = 100
# In seconds: how long a projection shows, and how slow work takes turns with the keyboard.
_FLASH, _SETTLE, _SLICE, _PAUSE = 0.14, 0.012, 0.002, 0.001


def _is_too_small(size: Size) -> bool:
    return size.width < LEAST_SIZE[0] or size.height < LEAST_SIZE[1]


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__()
        self.frame: Frame = []
        self._resized = resized

    def show(self, frame: Frame) -> None:
        old, self.frame = self.frame, frame
        changed = [y for y, row in enumerate(frame) if y >= len(old) or row != old[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        row = self.frame[y] if y < len(self.frame) else []
        return Strip(row).adjust_cell_length(self.size.width)

    def on_resize(self) -> None:
        self._resized()


class Manyfolk(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Canvas { width: 1fr; height: 1fr; }"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.ink = sitting, Ink(sitting.settings.palette)
        self.canvas = Canvas(self.redraw)
        self.trouble: Exception | None = None
        """What ended the sitting, to be raised once the terminal is back to normal."""
        self._field: Field | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._dialogue = sitting.run()
        self.layer = self._layer_for(next(self._dialogue))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_ready(self) -> None:
        self.sitting.warm_up()

    def _layer_for(self, question: Question) -> Layer:
        under: Layer = Backdrop(self.ink)
        if self.sitting.play:
            # These need the engine, which the first screen does not wait for.
            from manyfolk.tui.screens.cursor import Cursor
            from manyfolk.tui.screens.field import Field

            if self._field is None or self._field.play is not self.sitting.play:
                self._field = Field(self.ink, self.sitting.play)
            under = self._field
            if isinstance(question, Aim):
                return Cursor(under, question)
        match question:
            case Title():
                return TitleBox(under, question)
            case Menu():
                return MenuBox(under, question)
            case Page():
                return PageBox(under, question)
            case Triumph():
                return TriumphBox(under, question)
            case Prompt():
                return PromptBox(under, question)
        return under

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the layer: there is one widget, so nothing needs to bubble."""
        match event:
            case events.Key(key="ctrl+c"):
                self.exit()
            case events.InputEvent() | events.Paste() if _is_too_small(self.size):
                pass  # the player cannot see what it would do
            case events.Key():
                typed = event.character if event.is_printable and "+" not in event.key else None
                self._take(self.layer.press(typed if typed and typed != " " else event.key))
            case events.Paste() if isinstance(self.layer, PromptBox):
                for character in filter(str.isprintable, event.text[:_LONGEST_PASTE]):
                    self.layer.press(character)
                self.redraw()
            case events.MouseDown():
                self._take(self.layer.click(event.screen_x, event.screen_y, event.button == 1))
            case events.MouseScrollDown() | events.MouseScrollUp():
                down = isinstance(event, events.MouseScrollDown)
                self.layer.wheel(event.screen_x, 1 if down else -1)
                self._take(None)
            case events.MouseEvent():
                pass
            case _:
                await super().on_event(event)

    def _take(self, answer: Answer | None) -> None:
        if answer:
            self.advance(answer)
        self.redraw()

    def advance(self, answer: Answer) -> None:
        """Give the dialogue its answer, and go on to its next question."""
        if self.sitting.play:
            self.sitting.play.next_round()
        try:
            self.layer = self._layer_for(self._dialogue.send(answer.value))
        except StopIteration:
            self._leave()
        except Exception as error:
            self.trouble = error
            self._leave()

    def _leave(self) -> None:
        self.layer = Backdrop(self.ink)
        self.exit()

    def redraw(self) -> None:
        width, height = self.canvas.size
        if _is_too_small(self.canvas.size):
            plea = "Make the window at least {}x{}. Ctrl+C saves and quits.".format(*LEAST_SIZE)
            rows = self.layer.paragraph(plea, width, on="paper")
            self.canvas.show(rows + [self.layer.row(width)] * height)
            return
        self.canvas.show(self.layer.draw(width, height))
        if self.layer.work:
            self._later(_SETTLE, self._work)
        elif self.sitting.play and self.sitting.play.flashes:
            self._later(_FLASH, self._fade)

    def _later(self, seconds: float, job: Callable[[], None]) -> None:
        """Through the message queue, so that a job never runs ahead of a key that is waiting."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.call_later, job)

    def _fade(self) -> None:
        if self.sitting.play:
            self.sitting.play.flashes = []
        self.redraw()

    def _work(self) -> None:
        until = perf_counter() + _SLICE
        for changed in self.layer.work or ():
            if changed:
                self.redraw()
                return
            if perf_counter() > until:
                self._later(_PAUSE, self._work)
                return
        self.layer.work = None
        self.redraw()


def run(sitting: Sitting) -> int:
    """Play until the sitting ends, and give the exit status."""
    loop = asyncio.new_event_loop()
    # The loop runs a callback only between commands, which is when it is safe to stop.
    with on_stop(lambda _: loop.call_soon_threadsafe(lambda: app.exit())), sitting:
        app = Manyfolk(sitting)
        app.run(loop=loop)
    if app.trouble:
        raise app.trouble
    return app.return_code or 0
