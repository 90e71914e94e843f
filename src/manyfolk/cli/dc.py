"""`manyfolk dc`: evaluate, tidy and convert Dungeon Craft's text databases."""

import io
import re
import shlex
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from manyfolk.cli.dc_text import print_design, print_notes, print_report
from manyfolk.cli.options import Many, Packs, Switch
from manyfolk.cli.output import Json, print_json, say, warn
from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.character import Character
from manyfolk.dungeoncraft.design import read_design, read_file
from manyfolk.dungeoncraft.keywords import RACES
from manyfolk.dungeoncraft.reader import read_database
from manyfolk.dungeoncraft.report import about_career, about_character, about_design, lost_lines
from manyfolk.dungeoncraft.wording import grouped, some_of
from manyfolk.dungeoncraft.writer import encoded, format_database
from manyfolk.errors import ManyfolkError
from manyfolk.files import write_atomically

app = App(name="dc", help="Evaluate, tidy and import Dungeon Craft's text databases.")


@app.command
def show(
    file: Path,
    name: str | None = None,
    /,
    *,
    level: str | None = None,
    experience: str | None = None,
    race: str | None = None,
    score: Many = (),
    as_json: Json = False,
) -> None:
    """Evaluate a baseclass or a class at one level, or print its whole progression.

    Args:
        file: A database or a folder of them. The databases beside a file are read too.
        name: A baseclass or a class. Without one, they are listed.
        level: A level, or one for each baseclass, as in 4/3.
        experience: Experience earned, which a class shares among its baseclasses.
        race: The character's race.
        score: An ability score, as in Dexterity=17. An ability left out adjusts nothing.
    """
    if level is not None and experience is not None:
        raise ManyfolkError("give --level or --experience, not both")
    design = read_design(file)
    if name is None:
        if level or experience or race or score:
            raise ManyfolkError("name the baseclass or the class to evaluate")
        (print_json if as_json else print_design)(about_design(design))
        return
    career = Career.find(design, name)
    person = career.person(race, dict(map(_score, score)))
    warn(*grouped(lost_lines(career, person)))
    report = about_career(career, person)
    count = len(career.baseclasses)
    if experience is not None:
        points = _whole(experience, "--experience")
        report |= about_character(Character.at_experience(career, person, points))
    elif level is not None:
        levels = _levels(level, count)
        report |= about_character(Character.at_levels(career, person, levels))
        if levels != list(report["levels"].values()):
            report["notes"].append(f"Level {level} is past the highest that can be reached.")
    else:
        every = range(1, report["max_level"] + 1)
        rows = [about_character(Character.at_levels(career, person, [n] * count)) for n in every]
        report |= rows[0] | {"progression": rows}

    (print_json if as_json else print_report)(report)


@app.command(name="format")
def format_(
    file: Path,
    /,
    *,
    in_place: Annotated[Switch, Parameter(alias="-i")] = False,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    as_json: Json = False,
) -> None:
    """Print a database tidied so that Dungeon Craft accepts it. Comments and unknown lines stay.

    Args:
        file: A database.
        in_place: Replace the file instead of printing.
        output: Write this file instead of printing.
    """
    if in_place and output:
        raise ManyfolkError("give --in-place or --output, not both")
    if file.is_dir():
        raise ManyfolkError(f"{file} is a folder; name one database in it")
    database, design = read_file(file)
    if not database.records:
        raise ManyfolkError(f"{file} holds no named record, so there is nothing to format")
    text, target = format_database(database), file if in_place else output
    changed = encoded(text) != file.read_bytes()
    if target and (changed or output):
        write_atomically(target, encoded(text))
    tidy = read_database(text, database.kind, str(target or file), design.records(RACES))
    errors = [fault for fault in tidy.faults if fault.severity == "error"]
    if as_json:
        print_json({"text": text, "changed": changed, "errors": [*map(asdict, errors)]})
    elif target:
        say(f"Wrote {target}." if changed or output else f"{target} is tidy already.")
        if errors:
            warn("These errors need a designer's hand:", *grouped(errors))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # the locale's might drop letters
        say(text.removesuffix("\n"))


@app.command(name="import")
def import_(
    path: Path,
    folder: Path,
    /,
    *,
    realm: Many = (),
    overwrite: Switch = False,
    pack: Packs = (),
    as_json: Json = False,
) -> None:
    """Convert a design's baseclasses to a pack, and list what was approximated or dropped.

    Args:
        path: A baseclass database or a folder of databases. Those beside a file are read too.
        folder: Where to write the pack. Its name becomes the pack's id.
        realm: The realm that a spell school casts from, as SCHOOL=REALM.
        overwrite: Replace the files of an earlier import in that folder.
    """
    from manyfolk.dungeoncraft.convert import import_design

    done = import_design(path, folder, dict(map(_school, realm)), pack, overwrite=overwrite)
    if done.errors:
        warn("These lines have errors, and count as they do in `dc show`:", *grouped(done.errors))
    if as_json:
        print_json({"folder": str(folder.resolve()), **asdict(done)})
        return
    print_notes(done.notes, f"Wrote {some_of(done.classes)} to {folder}. To play:")
    packs = (word for each in (*pack, folder) for word in ("--pack", str(each)))
    play = [*packs, "--species", done.species, "--class", done.classes[0]]
    say(f"  manyfolk play {shlex.join(play)}")


def _school(text: str) -> tuple[str, str]:
    school, equals, realm = text.rpartition("=")
    if not equals:
        raise ManyfolkError(f"--realm takes the form SCHOOL=REALM, not '{text}'")
    return school.strip(), realm.strip()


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
