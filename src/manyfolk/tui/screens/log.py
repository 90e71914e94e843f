"""The latest messages, under the map."""

from collections.abc import Iterable
from itertools import groupby, islice
from operator import itemgetter

from rich.cells import cell_len

from manyfolk.tui.play import Message, Play
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.rows import Frame


def latest(ink: Ink, play: Play, width: int, height: int) -> Frame:
    """Each round's messages run on as one paragraph, and the older ones are dim."""
    rows: Frame = []
    newest_first = groupby(reversed(play.messages), lambda message: message.round)
    for when, said in islice(newest_first, height):
        rows[:0] = _flowed(ink, reversed([*said]), width, when == play.round)
        if when == play.round and len(rows) > height:
            more = f"({len(rows) - height + 1} lines before these: {play.how_to('messages')})"
            return [[ink(more, "accent")], *rows[1 - height :]]
        if len(rows) >= height:
            break
    return rows[-height:]


def _flowed(ink: Ink, messages: Iterable[Message], width: int, fresh: bool) -> Frame:
    lines: list[list[tuple[str, str]]] = [[]]
    used = 0
    for message in messages:
        for word in str(message).split():
            if used and used + cell_len(word) > width:
                lines.append([])
                used = 0
            lines[-1].append((message.tone if fresh else "old", f"{word} "))
            used += cell_len(word) + 1
    return [
        [ink("".join(word for _, word in run), tone) for tone, run in groupby(line, itemgetter(0))]
        for line in lines
    ]
