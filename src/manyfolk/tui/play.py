"""A game in progress, with what the player has been told of it."""

from collections import deque
from dataclasses import dataclass
from itertools import filterfalse, groupby

from manyfolk.content import Content
from manyfolk.errors import ManyfolkError
from manyfolk.game import events as ev
from manyfolk.game.commands import Command
from manyfolk.game.view import View
from manyfolk.prose.document import Line, Point, Points
from manyfolk.prose.news import news
from manyfolk.prose.safe import plain
from manyfolk.tui.keeper import Keeper
from manyfolk.tui.settings import Settings

HISTORY = 500
_LAST_ROUNDS = 3  # that the story of a game ends with


@dataclass
class Message:
    text: str
    tone: str
    round: int
    passing: bool = False
    """A refusal or a hint. The next news takes its place, so that they never bury the story."""
    times: int = 1

    def __str__(self) -> str:
        return f"{self.text} (x{self.times})" if self.times > 1 else self.text


class Play:
    def __init__(self, keeper: Keeper, settings: Settings, by_line: bool) -> None:
        self.keeper, self.settings, self.by_line = keeper, settings, by_line
        self.messages: deque[Message] = deque(maxlen=HISTORY)
        self.round = 0
        """Counts the questions answered. Messages of the latest round are the news."""
        self.flashes: list[ev.Projected] = []
        self.last_power = self.last_attack = ""
        self.explained: set[str] = set()
        """The states, actions and kinds of monster that the player has been told about."""
        self.warned: set[str] = set()
        """Of the perils that the hero is now in."""

    @property
    def view(self) -> View:
        return self.keeper.game.view

    @property
    def content(self) -> Content:
        return self.view.content

    def how_to(self, action: str) -> str:
        """What to press or type."""
        return action if self.by_line else next(iter(self.settings.keys[action]), "(no key)")

    def next_round(self) -> None:
        self.round += 1
        self.flashes = []

    def news(self) -> list[Message]:
        return [each for each in self.messages if each.round == self.round]

    def history(self, most: int) -> Points:
        """A point for each of the last rounds."""
        rounds = groupby(self.messages, lambda message: message.round)
        return Points([Point(Line(" ".join(map(str, said)))) for _, said in rounds][-most:])

    def hint(self, text: str) -> None:
        self.say(text, "faint", passing=True)

    def tip(self, action: str, purpose: str) -> None:
        """Point out a key, the first time that it would be of use."""
        if action not in self.explained and not self.view.state.outcome:
            self.explained.add(action)
            self.hint(f"{purpose}: {self.how_to(action)}")

    def say(self, text: str, tone: str = "plain", passing: bool = False) -> None:
        while self.messages and self.messages[-1].passing and self.messages[-1].round < self.round:
            self.messages.pop()
        text, last = plain(text), self.messages[-1] if self.messages else None
        if last and last.text == text and (last.round == self.round or not self.by_line):
            last.times, last.round = last.times + 1, self.round
        elif text:
            self.messages.append(Message(text, tone, self.round, passing))

    def tell(self, events: list[ev.Event]) -> None:
        refused = all(isinstance(each, ev.Refused) for each in events)
        for text, tone in news(self.content, filterfalse(self._is_left_behind, events)):
            self.say(text, tone, refused)
        self._explain({each.label for each in events if isinstance(each, ev.Became)})
        self.flashes += [each for each in events if isinstance(each, ev.Projected)]

    def _is_left_behind(self, event: ev.Event) -> bool:
        """What was underfoot part of the way through a walk is not "here" at its end."""
        here = self.view.hero.cell
        match event:
            case ev.TerrainEvent("entered", _, cell):
                return cell != here
            case ev.ItemEvent("seen", item):
                return item not in self.view.items_at(here)
        return False

    def _explain(self, labels: set[str]) -> None:
        """The first time that a bad state sets in, say what it means."""
        for _, trait in self.view.hero.sheet.body.held if labels else ():
            if trait.label in labels - self.explained and trait.tone in ("bad", "danger"):
                self.explained.add(trait.label)
                self.say(trait.text)

    def do(self, command: Command) -> list[ev.Event]:
        points = self.view.hero.raises
        events = self.keeper.perform(command)
        self.tell(events)
        if self.view.hero.raises > points:
            self.say(f"You may raise an attribute ({self.how_to('raise')}).", "good")
        if any(isinstance(each, ev.LevelChanged) or self._is_new_book(each) for each in events):
            self.suggest_study()
        if any(isinstance(each, ev.Arrived | ev.GameOver) for each in events):
            self.save()
        return events

    def _is_new_book(self, event: ev.Event) -> bool:
        match event:
            case ev.ItemEvent("picked_up" | "bought", ev.ItemLook(kind=str(kind))):
                return bool(self.content.items[kind].spells)
        return False

    def suggest_study(self) -> None:
        if self.view.can_study:
            self.say(f"You may learn a spell ({self.how_to('study')}).", "good")

    def save(self) -> bool:
        if self.view.state.outcome:
            self.keeper.last_words = self.history(_LAST_ROUNDS)
        try:
            self.keeper.save()
        except ManyfolkError as error:
            self.say(str(error), "danger")
            return False
        return True
