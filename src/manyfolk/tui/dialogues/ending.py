"""The end of a game."""

from dataclasses import replace

from manyfolk.game import commands
from manyfolk.prose.document import Line, section
from manyfolk.tui import obituary
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Page, Triumph, Turn, confirm
from manyfolk.tui.scores import score_entry

_BEST_SCORES = 20


def retire(play: Play) -> Dialogue[None]:
    text = f"This ends the game for good. To save and leave instead: {play.how_to('quit')}"
    if (yield from confirm(f"Retire {play.view.hero.name}?", text)):
        play.do(commands.Retire())


def farewell(play: Play) -> Dialogue[None]:
    play.save()
    story = obituary.dump(play.view, None if play.by_line else play.keeper.last_words)
    if play.view.state.outcome == "won":
        yield Triumph(obituary.praise(play.view))
    elif not play.by_line:
        yield Turn()  # a last look at the map
    kept = Line(f"This is kept in {play.keeper.dump}") if play.keeper.dump else None
    yield Page(replace(story, sections=[*story.sections, *section("", kept)]))
    if not play.view.state.start.is_trial:
        yield Page(score_entry(play.keeper.home.scores()[0][:_BEST_SCORES]))
