"""Tables that read without trouble but are unlikely to say what their designer meant."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.baseclass import schools, spell_limits
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.scales import LEVELS, SPELL_LEVELS
from manyfolk.dungeoncraft.wording import MENDABLE, quoted

Warnings = Iterator[tuple[int, str]]


def table_faults(record: Record, kind: key.Kind) -> Warnings:
    """The line and message of each warning."""
    for line, name, table, axis in _tables(record):
        if (place := _odd_place(table, by_score=axis == "score")) is not None:
            run = ", ".join(map(str, table[max(0, place - 1) : place + 2]))
            yield line, f"{name} falls or spikes at {axis} {place + 1}, where it runs {run}"
    if kind is key.BASECLASSES:
        yield from _experience(record)
        yield from _fighting(record)
        yield from _spells(record)
        yield from _bonus_spells(record)


def _tables(record: Record) -> Iterator[tuple[int, str, Sequence[int], str]]:
    for thac0 in record.entries(key.THAC0):
        yield thac0.line, key.THAC0.name, thac0.value, "level"
    for skill in record.entries(key.SKILL):
        yield skill.line, skill.value.name, skill.value.by_level, "level"
    for entry in record.adjustments():
        axis = "score" if entry.value.basis == "ability" else "level"
        yield entry.line, entry.value.skill, entry.value.table, axis
    for bonus in record.entries(key.BONUS_XP):
        yield bonus.line, key.BONUS_XP.name, bonus.value.by_score, "score"
    for keyword in key.MAX_SPELL_LEVEL, key.MAX_SPELLS, key.LEVEL_BONUS, key.OLD_LEVEL_BONUS:
        for limit in record.entries(keyword):
            yield limit.line, keyword.name, limit.value.by_score, "score"


def _odd_place(table: Sequence[int], *, by_score: bool = False) -> int | None:
    """The index of the first entry that goes against a table's direction, or leaps at its end."""
    # Designers leave 0 for the scores that nobody can have, even before a penalty.
    start = next((place for place, n in enumerate(table) if n), 0) if by_score else 0
    steps = [(place, b - a) for place, (a, b) in enumerate(pairwise(table), 1) if place > start]
    steps = [(place, step) for place, step in steps if step]
    direction = sum(1 if step > 0 else -1 for _, step in steps) or table[-1] - table[start] or 1
    for place, step in steps:
        if step * direction < 0:
            # The entry before is the odd one if the table is in order without it.
            spike = place - 2 < start or (table[place] - table[place - 2]) * direction >= 0
            return place - 1 if spike else place
    if len(steps) > 4 and abs(steps[-1][1]) > 8 * max(abs(step) for _, step in steps[:-1]):
        last = steps[-1][0]
        return None if table[last] == 99 else last  # 99 is how designers write "no limit"
    return None


def _experience(record: Record) -> Warnings:
    entries = record.entries(key.EXP_LEVEL)
    if not entries:
        yield record.name_line, "the baseclass has no ExpLevel lines, so it can never gain a level"
        return
    if entries[0].value:
        yield entries[0].line, f"the first ExpLevel is for level 1, yet asks for {entries[0].value}"
    if len(entries) > len(LEVELS):
        yield entries[len(LEVELS)].line, f"ExpLevel goes on past level {len(LEVELS)}"
    rising = True
    for level, (below, entry) in enumerate(pairwise(entries), 2):
        if entry.value <= below.value:
            rising = False
            yield (
                entry.line,
                f"ExpLevel does not rise at level {level}: {below.value}, {entry.value}",
            )
    if rising and (place := _odd_place(record.all(key.EXP_LEVEL))):
        below, entry = entries[place - 1 : place + 1]
        yield entry.line, f"ExpLevel spikes at level {place + 1}: {below.value}, {entry.value}"


def _fighting(record: Record) -> Warnings:
    line = record.name_line
    if not record.entries(key.ALLOWED_RACE):
        yield line, "the baseclass has no Allowed Race line, so it admits no race by itself"
    if not (thac0 := record.entries(key.THAC0)):
        yield line, "the baseclass has no THAC0, which reads as a superb 0 at every level"
    elif list(thac0[0].value) == sorted(thac0[0].value) and len(set(thac0[0].value)) > 1:
        yield thac0[0].line, "THAC0 rises with level, but lower is better"
    rows = {entry.value.level: entry for entry in record.entries(key.HIT_DICE)}
    reached = LEVELS[: len(record.entries(key.EXP_LEVEL))]
    if not rows:
        yield line, "the baseclass has no HitDice, so it gains no hit points"
    elif missing := [level for level in reached if level not in rows]:
        yield line, f"HitDice is missing for {_levels(missing)}, where no hit points are gained"
    for level, entry in rows.items():
        if level - 1 in rows and level + 1 in rows:
            below, own, above = (rows[level + step].value.formula() for step in (-1, 0, 1))
            if below == above != own:
                yield entry.line, f"HitDice runs {below}, {own}, {above} around level {level}"


def _spells(record: Record) -> Warnings:
    limits = spell_limits(record)
    last = min(len(record.entries(key.EXP_LEVEL)), len(LEVELS))
    for school in schools(record):
        entries = [entry for entry in record.entries(key.SPELL_ROW) if entry.value.school == school]
        rows = {entry.value.level: entry for entry in entries}
        line, name = entries[0].line, quoted(school)
        if school not in limits:
            yield line, f"with no MaxSpellLevelByPrime for {name}, Dungeon Craft allows no spell"
        if missing := [level for level in range(min(rows), last + 1) if level not in rows]:
            yield line, f"{name} has no slots at {_levels(missing)}; a row is not inherited"
        for earlier, entry in pairwise(entries):
            if entry.value.level < earlier.value.level:
                yield (
                    entry.line,
                    f"a row of slots wipes out higher rows written before it{MENDABLE}",
                )
        for level, entry in rows.items():
            below = rows.get(level - 1, entry).value.slots
            for spell_level, old, new in zip(SPELL_LEVELS, below, entry.value.slots, strict=True):
                if new < old:
                    fall = f"fall from {old} to {new} at level {level}"
                    yield entry.line, f"{name} slots of spell level {spell_level} {fall}"
                    break
    for limit in record.entries(key.MAX_SPELL_LEVEL):
        school, ability = limit.value.owner, limits[limit.value.owner].ability
        if school not in schools(record):
            yield limit.line, f"no Base Spell Levels line gives slots in {quoted(school)}"
        if ability != limit.value.ability:
            yield limit.line, f"a later MaxNumSpellsByPrime changes this ability to {ability}"


def _bonus_spells(record: Record) -> Warnings:
    entries = record.entries(key.BONUS_SPELLS)
    if entries and not record.one(key.SPELL_BONUS_ABILITY):
        yield entries[0].line, "BonusSpells do nothing without a SpellBonusAbility"
    # Read backward, one spell of each of several levels is ever more spells of level 1.
    gains = [gain for entry in entries for gain in entry.value.gains]
    if all(level == 1 for _, level in gains):
        for entry in entries:
            if any(count > 1 for count, _ in entry.value.gains):
                message = "Dungeon Craft reads a pair of BonusSpells as quantity, then spell level"
                yield entry.line, f"{message}; are these the other way, as its help page has them?"


def _levels(levels: list[int]) -> str:
    if len(levels) > 2 and levels[-1] - levels[0] == len(levels) - 1:
        return f"levels {levels[0]} to {levels[-1]}"
    return f"level{'s' if levels[1:] else ''} {', '.join(map(str, levels))}"
