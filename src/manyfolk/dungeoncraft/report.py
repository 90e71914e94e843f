"""A career's figures as plain data, which `dc show` prints as it is or as text."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.baseclass import (
    experience_percent,
    hit_dice,
    level_cap,
    max_level,
    schools,
    spell_limits,
)
from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.character import Character
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.scales import SCORES, WORST_THAC0, entry_at
from manyfolk.dungeoncraft.skills import Person
from manyfolk.dungeoncraft.values import BonusExperience, BonusSpells
from manyfolk.errors import Fault, did_you_mean


def about_design(design: Design) -> dict[str, Any]:
    """The names that can be asked about."""
    classes = design.records(key.CLASSES)
    return {
        "baseclasses": list(design.records(key.BASECLASSES)),
        "classes": {name: record.all(key.MEMBER) for name, record in classes.items()},
        "races": list(design.records(key.RACES)),
    }


def about_career(career: Career, person: Person) -> dict[str, Any]:
    """What holds at every level."""
    records = career.baseclasses
    caps = {record.name: max_level(record, person) for record in records}
    sums = {r.name: level_cap(r, person) for r in records}
    by_race = {race: career.person(race, person.scores) for race in career.races()}
    return {
        "name": career.name,
        "baseclasses": [record.name for record in records],
        "race": person.race,
        "scores": dict(person.scores),
        "requirements": career.requirements(person.race_record),
        "allowed_races": career.races(),
        "allowed_alignments": career.alignments(),
        "max_level": max(caps.values()),
        "max_levels": caps,
        "level_cap_sums": {name: str(total) for name, total in sums.items() if total},
        "max_levels_by_race": {
            race: [max_level(record, each) for record in records] for race, each in by_race.items()
        },
        "experience_percent": {r.name: experience_percent(r, person) for r in records},
        "notes": [*_objections(career, person), *_readings(career)],
    }


def about_character(character: Character) -> dict[str, Any]:
    """What holds at one level."""
    records, levels = character.career.baseclasses, character.levels
    tables = {record.name: tuple(record.all(key.EXP_LEVEL)) or (0,) for record in records}
    casting = character.casting()
    least, most = character.hit_points()
    return {
        "level": max(levels.values()),
        "levels": dict(levels),
        "experience": {name: entry_at(table, levels[name]) for name, table in tables.items()},
        "thac0": character.thac0,
        "hit_dice": {
            r.name: hit_dice(r, levels[r.name]).formula(character.hit_point_bonus(r))
            for r in records
        },
        "hit_points": {"min": least, "max": most},
        "skills": {name: total.total for name, total in character.skills.items()},
        "skill_sums": {name: str(total) for name, total in character.skills.items()},
        "best_saves": character.best_saves(),
        "spell_slots": {school: each.slots for school, each in casting.items()},
        "spell_sums": {school: asdict(each) for school, each in casting.items()},
    }


def lost_lines(career: Career, person: Person) -> list[Fault]:
    """The errors in the records behind these figures."""
    used = [(key.BASECLASSES, record) for record in career.baseclasses]
    others = [(key.CLASSES, career.class_record), (key.RACES, person.race_record)]
    return [
        fault
        for kind, record in [*used, *others]
        if record
        for fault in career.design.databases[kind].errors_in(record)
    ]


def _readings(career: Career) -> Iterator[str]:
    """How lines were read wherever the help page and Dungeon Craft itself part ways."""
    lines = [line for record in career.baseclasses for line in record.all(key.BONUS_XP)]
    if bonuses := "; ".join(dict.fromkeys(filter(None, map(_bonus_experience, lines)))):
        yield f"BonusXP {bonuses}. Dungeon Craft never applies it."
    for record in career.baseclasses:
        if spells := record.all(key.BONUS_SPELLS):
            yield _bonus_spells(spells)
        yield from _oddities(record)


def _bonus_experience(line: BonusExperience) -> str:
    runs = groupby(SCORES, line.percent)
    steps = ", ".join(f"{percent}% from {next(run)}" for percent, run in runs if percent != 100)
    return f"by {line.ability} is {steps}" if steps and line.operator == "%" else ""


def _bonus_spells(lines: list[BonusSpells]) -> str:
    # A line whose pairs read the same either way would be no example.
    example = next((line for line in lines if any(a != b for a, b in line.gains)), lines[0])
    gains = " and ".join(f"{count} of spell level {level}" for count, level in example.gains)
    return (
        "BonusSpells' pairs are read as Dungeon Craft reads them, quantity then spell level; its "
        f"help page says the reverse. So '{example}' adds {gains} from a score of "
        f"{example.score}, on top of the lines for lower scores."
    )


def _oddities(record: Record) -> Iterator[str]:
    for skill in record.all(key.SKILL):
        if len(skill.by_level) > 1:
            yield (
                f"{skill.name} has a base for each level. Dungeon Craft reads only one number "
                "from a Skill line, so `manyfolk dc format` writes the rest as an adjustment."
            )
    for school in schools(record):
        if school not in spell_limits(record):
            yield (
                f"{school} has no MaxSpellLevelByPrime, so no limit is applied here; "
                "Dungeon Craft would let nothing be memorised."
            )
    if not record.entries(key.EXP_LEVEL):
        yield f"{record.name} has no ExpLevel lines, so could never gain a level."
    if not (thac0 := record.one(key.THAC0)):
        yield f"{record.name} has no THAC0, which reads as 0."
    elif max(thac0) > WORST_THAC0:
        yield f"A THAC0 of {max(thac0)} counts as {WORST_THAC0}, the worst in Dungeon Craft."


def _objections(career: Career, person: Person) -> list[str]:
    """Why this person could not take up the career."""
    notes = []
    if person.race and person.race not in career.races():
        hint = "" if person.race_record else did_you_mean(person.race, career.races())
        notes.append(f"{person.race} is not an allowed race{hint or '.'}")
    for ability, (least, most) in career.requirements(person.race_record).items():
        if (score := person.scores.get(ability)) and not least <= score <= most:
            notes.append(f"{ability} {score} is outside the required {least} to {most}.")
    return notes
