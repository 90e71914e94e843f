"""A career's figures as plain data, which `dc show` prints as it is or as text."""

from dataclasses import asdict
from typing import Any

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.evaluate import (
    Career,
    Character,
    experience_percent,
    hit_dice,
    max_level,
    schools,
    spell_limits,
)
from manyfolk.dungeoncraft.skills import LEVEL_CAP, Person, add_up
from manyfolk.dungeoncraft.values import entry_at
from manyfolk.errors import Fault, did_you_mean


def about_career(career: Career, person: Person) -> dict[str, Any]:
    """What holds at every level."""
    records = career.baseclasses
    caps = {record.name: max_level(record, person) for record in records}
    sums = {r.name: add_up(LEVEL_CAP, [r], {r.name: caps[r.name]}, person) for r in records}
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
        "notes": _readings(career) + _objections(career, person),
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
    others = [(key.CLASSES, career.cls), (key.RACES, person.race_record)]
    return [
        fault
        for kind, record in [*used, *others]
        if record
        for fault in career.design.databases[kind].errors_in(record)
    ]


def _readings(career: Career) -> list[str]:
    """How lines were read wherever the help page and Dungeon Craft itself part ways."""
    notes = []
    for record in career.baseclasses:
        for line in record.all(key.BONUS_XP):
            steps = {line.percent(n): n for n in range(len(line.by_score), 0, -1)}
            gains = ", ".join(f"{p}% from {n}" for p, n in reversed(steps.items()) if p != 100)
            if gains and line.operator == "%":
                notes.append(
                    f"BonusXP by {line.ability} is {gains}. Dungeon Craft never applies it."
                )
        if lines := record.all(key.BONUS_SPELLS):
            gains = "; ".join(
                f"{line.score} adds "
                + " and ".join(f"{count} of spell level {level}" for count, level in line.gains)
                for line in lines
            )
            notes.append(
                "BonusSpells' pairs are read as Dungeon Craft reads them, quantity then spell "
                f"level; its help page says the reverse. They add up: "
                f"{record.one(key.SPELL_BONUS_ABILITY) or 'a score of'} {gains}."
            )
        notes += [
            f"{skill.name} has a base for each level. Dungeon Craft reads only one number from a "
            "Skill line, so `manyfolk dc format` writes the rest as an adjustment."
            for skill in record.all(key.SKILL)
            if len(skill.by_level) > 1
        ]
        notes += [
            f"{school} has no MaxSpellLevelByPrime, so no limit is applied here; "
            "Dungeon Craft would let nothing be memorised."
            for school in schools(record)
            if school not in spell_limits(record)
        ]
        if not record.entries(key.EXP_LEVEL):
            notes.append(f"{record.name} has no ExpLevel lines, so could never gain a level.")
        if not record.entries(key.THAC0):
            notes.append(f"{record.name} has no THAC0, which reads as 0.")
    return notes


def _objections(career: Career, person: Person) -> list[str]:
    """Why this person could not take up the career."""
    notes = []
    if person.race and person.race not in career.races():
        hint = "" if person.race_record else did_you_mean(person.race, career.races())
        notes.append(f"{person.race} is not an allowed race{hint or '.'}")
    for ability, (least, most) in career.requirements(person.race_record).items():
        if (score := person.score(ability)) and not least <= score <= most:
            notes.append(f"{ability} {score} is outside the required {least} to {most}.")
    return notes
