"""What the lines of one baseclass come to."""

from dataclasses import replace

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.scales import LEVELS, SPELL_LEVELS, WORST_THAC0, entry_at
from manyfolk.dungeoncraft.skills import LEVEL_CAP, Person, SkillSum, add_up
from manyfolk.dungeoncraft.values import HitDice, ScoreTable

NO_SLOTS = (0,) * len(SPELL_LEVELS)


def _last_level(baseclass: Record) -> int:
    # A baseclass that is still being written, with no table yet, may be looked at at any level.
    return len(baseclass.entries(key.EXP_LEVEL)) or len(LEVELS)


def level_cap(baseclass: Record, person: Person) -> SkillSum | None:
    return add_up(LEVEL_CAP, [baseclass], {baseclass.name: _last_level(baseclass)}, person)


def max_level(baseclass: Record, person: Person) -> int:
    """The end of the experience table or the racial cap, whichever comes first."""
    last, cap = _last_level(baseclass), level_cap(baseclass, person)
    return max(1, min(last, cap.total)) if cap else last


def experience_percent(baseclass: Record, person: Person) -> int:
    """The share of an award that BonusXP gives: the lowest of its lines."""
    percents = [
        100 if (score := person.scores.get(line.ability)) is None else line.percent(score)
        for line in baseclass.all(key.BONUS_XP)
        if line.operator == "%"
    ]
    return min(percents, default=100)


def thac0(baseclass: Record, level: int) -> int:
    return min(WORST_THAC0, entry_at(baseclass.one(key.THAC0) or (0,), level))


def base_slots(baseclass: Record, school: str) -> dict[int, tuple[int, ...]]:
    """By level. A level that has no row has no slots."""
    return {row.level: row.slots for row in baseclass.all(key.SPELL_ROW) if row.school == school}


def hit_dice(baseclass: Record, level: int) -> HitDice:
    rows = (entry.value for entry in baseclass.entries(key.HIT_DICE) if entry.value.level == level)
    return next(rows, None) or HitDice(level)


def spell_limits(baseclass: Record) -> dict[str, ScoreTable]:
    """Each school's highest spell level by score. The later of its two keys names the ability."""
    entries = [*baseclass.entries(key.MAX_SPELL_LEVEL), *baseclass.entries(key.MAX_SPELLS)]
    ability = {e.value.owner: e.value.ability for e in sorted(entries, key=lambda e: e.line)}
    limits = baseclass.all(key.MAX_SPELL_LEVEL)
    return {limit.owner: replace(limit, ability=ability[limit.owner]) for limit in limits}


def bonus_spells(baseclass: Record, score: int) -> list[int]:
    """The extra slots of each spell level that a score earns. Every line up to it counts."""
    lines = [line for line in baseclass.all(key.BONUS_SPELLS) if line.score <= score]
    gains = [gain for line in lines for gain in line.gains]
    return [sum(count for count, level in gains if level == n) for n in SPELL_LEVELS]


def schools(baseclass: Record) -> list[str]:
    return list(dict.fromkeys(row.school for row in baseclass.all(key.SPELL_ROW)))
