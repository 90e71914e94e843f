"""Remembering a result by the questions that went into it."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

Q = TypeVar("Q", bound=Hashable)
T = TypeVar("T")


class _Fork(dict[Hashable, Any]):
    """A question, and for each answer met so far the next fork or else the result."""

    __slots__ = ("question",)
    question: Any


class Recall(Generic[Q, T]):
    """The results of one piece of work, which may depend on nothing but the answers that it asks.

    Asking the same few questions again is much quicker than doing the work again.
    """

    __slots__ = ("_first", "_limit", "_size")

    def __init__(self, limit: int) -> None:
        self._first: dict[Hashable, Any] = {}
        self._limit, self._size = limit, 0

    def find(self, ask: Callable[[Q], Hashable]) -> T | None:
        step = self._first.get(None)
        while type(step) is _Fork:
            step = step.get(ask(step.question))
        return step

    def learn(self, ask: Callable[[Q], Hashable], work: Callable[[Callable[[Q], Any]], T]) -> T:
        answers: dict[Q, Hashable] = {}

        def noting(question: Q) -> Hashable:
            if question not in answers:
                answers[question] = ask(question)
            return answers[question]

        result = work(noting)
        if self._size == self._limit:
            self._first, self._size = {}, 0
        self._size += 1
        branches, last = self._first, None
        for question, answer in answers.items():
            if last not in branches:
                branches[last] = fork = _Fork()
                fork.question = question
            branches, last = branches[last], answer
        branches[last] = result
        return result
