"""How long things take. Time is in ticks, and holds no chance."""

from manyfolk.content.words import Stat
from manyfolk.rules.sheet import Sheet

TURN = 7200
"""Ticks. It divides evenly by the common speeds."""
_NORMAL_PACE = 1200


def ticks(sheet: Sheet, tenths: int = 10) -> int:
    """The time that so many tenths of an action take at this creature's speed."""
    return _scaled(sheet, 10 * tenths)


def step_ticks(sheet: Sheet) -> int:
    return ticks(sheet, sheet[Stat.MOVEMENT_DELAY])


def attack_ticks(sheet: Sheet) -> int:
    """The time of one attack, for a sheet that faces it."""
    return _scaled(sheet, sheet[Stat.ATTACK_TIME])


def regained(rate: int, turn: int) -> int:
    """The points that come back as this turn begins, at so many in a hundred turns."""
    return rate * turn // 100 - rate * (turn - 1) // 100 if rate > 0 else 0


def _scaled(sheet: Sheet, hundredths: int) -> int:
    # Even a creature with no speed must come round again, in case something gives it some.
    pace = max(0, sheet[Stat.PACE]) or _NORMAL_PACE
    return max(1, hundredths * TURN * _NORMAL_PACE // (100 * pace))
