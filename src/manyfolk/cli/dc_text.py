"""The report of `manyfolk dc show`, as text."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from manyfolk.cli.output import print_table, say
from manyfolk.dungeoncraft.values import ALIGNMENTS, SPELL_LEVELS


def print_report(report: Mapping[str, Any]) -> None:
    _print_career(report)
    if "progression" in report:
        _print_progression(report["progression"])
    else:
        _print_character(report)
    for note in report["notes"]:
        say("\n" + textwrap.fill(note, 100))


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
                cell(row["levels"]),
                cell(row["experience"]),
                row["thac0"],
                cell(row["hit_dice"]),
                *(row["skills"].get(name, "") for name in skills),
                *(_slots(row["spell_slots"][school]) for school in schools),
            ]
            for row in rows
        ],
    )
    if steady:
        say()
        _print_facts({"All levels": ", ".join(f"{s} {rows[0]['skills'][s]}" for s in steady)})
