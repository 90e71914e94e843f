"""The comma-separated fields of one value, read as Dungeon Craft reads them."""

import re
from collections import deque
from dataclasses import dataclass
from typing import Literal

from manyfolk.dungeoncraft.wording import MENDABLE, quoted

Severity = Literal["error", "warning"]

_NUMBER = re.compile(r"-?[0-9]{1,18}")
_NUMBER_LIST = re.compile(r"-?[0-9]{1,18}(?:, *-?[0-9]{1,18})*")


class BadValueError(Exception):
    """The value cannot be read, so its line counts for nothing."""


@dataclass(frozen=True)
class Remark:
    """Something wrong with a value that can be read all the same."""

    message: str
    severity: Severity = "warning"
    ambiguous: bool = False
    """Only the designer knows what was meant, so the formatter leaves the line alone."""


def number(text: str, bounds: range, what: str = "the number") -> int:
    if not _NUMBER.fullmatch(text):
        hint = "; a comment needs a line of its own" if "//" in text else ""
        raise BadValueError(f"{quoted(text)} is not a whole number in plain digits{hint}")
    if int(text) not in bounds:
        raise BadValueError(f"{what} {text} is outside {bounds[0]} to {bounds[-1]}")
    return int(text)


class Fields:
    """A value whose fields are taken from the left, one kind at a time."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.remarks: list[Remark] = []
        self._left = deque(text.rstrip(", \t").split(","))

    def __len__(self) -> int:
        return len(self._left)

    def warn(self, message: str) -> None:
        self.remarks.append(Remark(message))

    def misread(self, message: str) -> None:
        self.remarks.append(Remark(message, "error", ambiguous=True))

    def word(self) -> str:
        """The next field as text, which may be empty."""
        field = self._left.popleft() if self._left else ""
        if field.strip() not in (field, ""):
            self.warn(f"Dungeon Craft takes a space beside a comma as part of a name{MENDABLE}")
        return field.strip()

    def name(self, what: str) -> str:
        if not (field := self.word()):
            raise BadValueError(f"the {what} is missing")
        return field

    def ability(self) -> str:
        if _NUMBER.fullmatch(field := self.name("ability")):
            raise self.misplaced(field, "ability")
        return field

    def misplaced(self, field: str, what: str) -> BadValueError:
        hint = "are there full stops for commas?" if "." in self.text else "is a field missing?"
        return BadValueError(f"{quoted(field)} stands where the {what} should; {hint}")

    def number(self, bounds: range, what: str) -> int:
        if not self._left:
            raise BadValueError(f"{what} is missing")
        return number(self._digits(self._left.popleft()), bounds, what)

    def numbers(self, bounds: range) -> list[int]:
        """Every field that is left. An empty one repeats the number before it."""
        fields, self._left = self._left, deque()
        if _NUMBER_LIST.fullmatch(",".join(fields)):  # nearly every list, so worth a short cut
            numbers = list(map(int, fields))
            if min(numbers) in bounds and max(numbers) in bounds:
                return numbers
        numbers = []
        for field in fields:
            if field.strip():
                numbers.append(number(self._digits(field), bounds))
            else:
                self.warn("an empty field repeats the number before it")
                numbers.append(numbers[-1] if numbers else 0)
        return numbers

    def table(self, length: int, bounds: range) -> tuple[int, ...]:
        return self.fit(self.numbers(bounds), length)

    def fit(self, numbers: list[int], length: int) -> tuple[int, ...]:
        """Exactly `length` numbers: a short list repeats its last, and a long one is cut."""
        if not numbers:
            self.misread("the line has no number, which reads as 0")
            numbers = [0]
        elif len(numbers) != length:
            fate = "the last is repeated" if len(numbers) < length else "the rest are ignored"
            self.warn(f"the list's length is {len(numbers)}, not {length}; {fate}")
        return (*numbers[:length], *[numbers[-1]] * (length - len(numbers)))

    def _digits(self, field: str) -> str:
        if field.strip() != field.lstrip(" "):
            message = (
                f"a tab, or a space after a number, spoils the list in Dungeon Craft{MENDABLE}"
            )
            self.remarks.append(Remark(message, "error"))
        return field.strip()
