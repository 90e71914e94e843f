"""What the user got wrong, as opposed to what we did."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal


class ManyfolkError(Exception):
    """Bad input. The message is complete and fit to show as it stands."""


@dataclass(frozen=True, order=True)
class Fault:
    """One thing wrong at one line of a user's file."""

    file: str
    line: int
    message: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        label = "warning: " if self.severity == "warning" else ""
        return f"{self.file}:{self.line}: {label}{self.message}"


class FaultsError(ManyfolkError):
    """Every fault that one run found."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """The tail of a message that offers the nearest valid name, if any is near."""
    by_lower = {each.lower(): each for each in names}
    nearest = get_close_matches(name.lower(), by_lower, n=1)
    return f"; did you mean '{by_lower[nearest[0]]}'?" if nearest else ""
