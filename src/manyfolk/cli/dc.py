"""`manyfolk dc`: evaluate, tidy and convert Dungeon Craft's text databases."""

import re
import shlex
import sys
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

from manyfolk.cli.output import Json, print_json, print_table, say
from manyfolk.dungeoncraft.design import read_design, read_file
from manyfolk.dungeoncraft.evaluate import Career
from manyfolk.dungeoncraft.report import about_career, about_character, lost_lines
from manyfolk.dungeoncraft.values import ALIGNMENTS, SPELL_LEVELS
from manyfolk.dungeoncraft.writer import encoded, format_database
from manyfolk.errors import ManyfolkError
from manyfolk.files import write_atomically
from manyfolk.prose.safe import plain

app = App(name="dc", help="Evaluate, tidy and import Dungeon Craft's text databases.")

Many = Annotated[tuple[str, ...], Parameter(negative="", show_default=False)]


@app.command
def show(
    file: Path,
    name: str,
    /,
    *,
    level: str | None = None,
    experience: str | None = None,
    race: str | None = None,
    score: Many = (),
    json: Json = False,
) -> None:
    """Evaluate a baseclass or a class at one level, or print its whole progression.

    Args:
        file: A database or a folder of them. The databases beside a file are read too.
        name: A baseclass or a class.
        level: A level, or one for each baseclass, as in 4/3.
        experience: Experience earned, which a class shares among its baseclasses.
        race: The character's race.
        score: An ability score, as in Dexterity=17. An ability left out adjusts nothing.
    """
    if level is not None and experience is not None:
        raise ManyfolkError("give --level or --experience, not both")
    career = Career.find(read_design(file), name)
    person = career.person(race, dict(map(_score, score)))
    _warn(lost_lines(career, person))
    report = about_career(career, person)
    count = len(career.baseclasses)
    if experience is not None:
        report |= about_character(career.at_experience(_whole(experience, "--experience"), person))
    elif level is not None:
        levels = _levels(level, count)
        report |= about_character(career.at_levels(levels, person))
        if levels != list(report["levels"].values()):
            report["notes"].append(f"Level {level} is past the highest that can be reached.")
    else:
        every = range(1, report["max_level"] + 1)
        rows = [about_character(career.at_levels([n] * count, person)) for n in every]
        report |= rows[0] | {"progression": rows}

    if json:
        print_json(report)
        return
    _print_career(report)
    if "progression" in report:
        _print_progression(report["progression"])
    else:
        _print_character(report)
    for note in report["notes"]:
        say("\n" + textwrap.fill(note, 100))


@app.command(name="format")
def format_(
    file: Path,
    /,
    *,
    in_place: Annotated[bool, Parameter(alias="-i", negative="")] = False,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
) -> None:
    """Print a database tidied so that Dungeon Craft accepts it. Comments and unknown lines stay.

    Args:
        file: A database.
        in_place: Replace the file instead of printing.
        output: Write this file instead of printing.
    """
    if in_place and output:
        raise ManyfolkError("give --in-place or --output, not both")
    database, _ = read_file(file)
    if not database.records:
        raise ManyfolkError(f"{file} holds no named record, so there is nothing to format")
    text = format_database(database)
    if target := file if in_place else output:
        write_atomically(target, encoded(text))
    else:
        say(text.removesuffix("\n"))


@app.command(name="import")
def import_(
    path: Path,
    folder: Path,
    /,
    *,
    realm: Many = (),
    overwrite: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Convert a design's baseclasses to a pack, and list what was approximated or dropped.

    Args:
        path: A baseclass database or a folder of databases. Those beside a file are read too.
        folder: Where to write the pack. Its name becomes the pack's id.
        realm: The realm that a spell school casts from, as SCHOOL=REALM.
        overwrite: Replace the files of an earlier import in that folder.
    """
    from manyfolk.dungeoncraft.importer import import_design

    done = import_design(path, folder, dict(map(_school, realm)), overwrite=overwrite)
    _warn(done.lost_lines)
    say("Approximated or dropped:")
    for what, names in done.notes.items():
        say(textwrap.fill(f"- {what}: {', '.join(names)}", 100, subsequent_indent="  "))
    say(f"\nWrote {', '.join(done.classes)} to {folder}. To play:")
    play = ["--pack", str(folder), "--species", done.species, "--class", done.classes[0]]
    say(f"  manyfolk play {shlex.join(play)}")


def _school(text: str) -> tuple[str, str]:
    school, equals, realm = text.rpartition("=")
    if not equals:
        raise ManyfolkError(f"--realm takes the form SCHOOL=REALM, not '{text}'")
    return school.strip(), realm.strip()


def _warn(messages: Iterable[object]) -> None:
    for message in messages:
        print(plain(str(message)), file=sys.stderr)


def _whole(text: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", text.strip()):
        raise ManyfolkError(f"{what} takes a whole number, not '{text}'")
    return int(text.replace(",", ""))


def _score(text: str) -> tuple[str, int]:
    ability, equals, score = text.partition("=")
    if not equals:
        raise ManyfolkError(f"--score takes the form Dexterity=17, not '{text}'")
    return ability.strip(), _whole(score, f"--score {ability}")


def _levels(text: str, count: int) -> list[int]:
    levels = [_whole(part, "--level") for part in text.split("/")]
    if 0 in levels:
        raise ManyfolkError("levels start at 1")
    if len(levels) not in (1, count):
        raise ManyfolkError(f"--level takes one level, or one for each of {count} baseclass(es)")
    return levels * (count // len(levels))


def _each(values: Iterable[object]) -> str:
    return "/".join(map(str, values))


def _slots(slots: Iterable[int]) -> str:
    return re.sub(r"(^| )0( 0)*$", "", " ".join(map(str, slots))) or "-"


def _print_facts(facts: Mapping[str, object]) -> None:
    for label, fact in facts.items():
        say(
            textwrap.fill(
                f"{label:<13}{fact}", 100, subsequent_indent=" " * 13, break_on_hyphens=False
            )
        )


def _print_career(report: Mapping[str, Any]) -> None:
    who = [report["race"], *(f"{name} {score}" for name, score in report["scores"].items())]
    made_of = [] if report["baseclasses"] == [report["name"]] else [_each(report["baseclasses"])]
    say(", ".join(filter(None, [report["name"], *made_of, *who])))
    caps = report["max_levels_by_race"]
    alignments = report["allowed_alignments"]
    sums = "".join(f"; {name} cap {total}" for name, total in report["level_cap_sums"].items())
    _print_facts(
        {
            "Requires": ", ".join(
                f"{a} {lo}-{hi}" for a, (lo, hi) in report["requirements"].items()
            ),
            "Races": ", ".join(f"{race} (to {_each(caps[race])})" for race in caps) or "none",
            "Alignments": "any" if len(alignments) == len(ALIGNMENTS) else ", ".join(alignments),
            "Top level": _each(report["max_levels"].values()) + sums,
            "Awards": _each(f"{n}%" for n in report["experience_percent"].values()),
        }
    )
    say()


def _print_character(report: Mapping[str, Any]) -> None:
    _print_facts(
        {
            "Level": f"{_each(report['levels'].values())}, from "
            f"{_each(f'{n:,}' for n in report['experience'].values())} experience",
            "THAC0": report["thac0"],
            "Hit points": "{min} to {max}".format(**report["hit_points"])
            + f"; this level adds {_each(report['hit_dice'].values())}",
        }
    )
    if skills := report["skills"]:
        say()
        rows = [(name, value, report["skill_sums"][name]) for name, value in skills.items()]
        print_table(["Skill", "Value", "Base and adjustments"], rows)
    if better := [f"{s} {n}" for s, n in report["best_saves"].items() if n != skills.get(s)]:
        say("Dungeon Craft gives a multi-class its worst saves. The best: " + ", ".join(better))
    if spells := report["spell_sums"]:
        say()
        print_table(
            ["School", "Slots", "Base", "Bonus", "Prime limit"],
            [
                [
                    school,
                    *map(_slots, (report["spell_slots"][school], of["base"], of["bonus"])),
                    of["highest"] if of["highest"] < SPELL_LEVELS[-1] else "",
                ]
                for school, of in spells.items()
            ],
        )


def _print_progression(rows: list[dict[str, Any]]) -> None:
    skills = list(dict.fromkeys(name for row in rows for name in row["skills"]))
    steady = [name for name in skills if len({row["skills"].get(name) for row in rows}) == 1]
    skills = [name for name in skills if name not in steady]
    schools = list(rows[0]["spell_slots"])
    # Five saves fit beside the rest only without the words that they share.
    headings = [name.removeprefix("Save Vs ") for name in skills]

    def cell(values: Mapping[str, object]) -> object:
        return _each(values.values()) if len(values) > 1 else next(iter(values.values()))

    print_table(
        ["Level", "Experience", "THAC0", "Hit dice", *headings, *schools],
        [
            [
                *(
                    cell(row["levels"]),
                    cell(row["experience"]),
                    row["thac0"],
                    cell(row["hit_dice"]),
                ),
                *(row["skills"].get(name, "") for name in skills),
                *(_slots(row["spell_slots"][school]) for school in schools),
            ]
            for row in rows
        ],
    )
    if steady:
        say()
        _print_facts({"All levels": ", ".join(f"{s} {rows[0]['skills'][s]}" for s in steady)})
