"""Being told to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGINT", "SIGTERM")]


@contextmanager
def on_stop(react: Callable[[int], object]) -> Iterator[None]:
    """Hear of a hang-up, an interrupt or a termination, instead of dying of it.

    `react` may be called in the middle of a command, so it must only arrange to stop later.
    """
    before = [signal.signal(each, lambda number, _: react(number)) for each in _STOPS]
    try:
        yield
    finally:
        for each, handler in zip(_STOPS, before, strict=True):
            signal.signal(each, handler)
