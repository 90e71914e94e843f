"""What `manyfolk dc show` and `dc import` report, as text."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from manyfolk.cli.output import print_table, say
from manyfolk.dungeoncraft.scales import ALIGNMENTS, SPELL_LEVELS
from manyfolk.dungeoncraft.wording import some_of
from manyfolk.prose.text import columns

_WIDTH = 100
_LABEL = 13

Column = list[Any]
"""A heading, and the cells below it."""


def print_design(names: Mapping[str, Any]) -> None:
    kinds = ("baseclasses", "races")
    _print_facts({kind.capitalize(): ", ".join(names[kind]) or "none" for kind in kinds})
    if classes := names["classes"]:
        say()
        print_table(["Class", "Baseclasses"], [(c, ", ".join(of)) for c, of in classes.items()])


def print_notes(notes: Mapping[str, list[str]], ending: str) -> None:
    say("Approximated or dropped:")
    for what, names in notes.items():
        _print_wrapped(f"- {what}: {some_of(names)}", indent=2)
    say()
    _print_wrapped(ending)


def print_report(report: Mapping[str, Any]) -> None:
    _print_career(report)
    if "progression" in report:
        _print_progression(report["progression"])
    else:
        _print_character(report)
    for note in report["notes"]:
        say()
        _print_wrapped(note)


def _print_wrapped(text: str, indent: int = 0) -> None:
    say(
        textwrap.fill(
            text,
            _WIDTH,
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
    )


def _each(values: Iterable[object]) -> str:
    return "/".join(map(str, values))


def _slots(slots: Iterable[int]) -> str:
    """Without the zeros at the end."""
    return re.sub(r"(^| )0( 0)*$", "", " ".join(map(str, slots))) or "-"


def _print_facts(facts: Mapping[str, object]) -> None:
    for label, fact in facts.items():
        _print_wrapped(f"{label:<{_LABEL}}{fact}", indent=_LABEL)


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
            "Earns": _each(f"{n}%" for n in report["experience_percent"].values())
            + " of each award of experience",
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
        best = ", ".join(better)
        _print_wrapped(f"Dungeon Craft gives a multi-class its worst saves. The best: {best}")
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
    table = [
        ["Level", *(_each(row["levels"].values()) for row in rows)],
        ["Experience", *(_each(row["experience"].values()) for row in rows)],
        ["THAC0", *(row["thac0"] for row in rows)],
        ["Hit dice", *(_each(row["hit_dice"].values()) for row in rows)],
    ]
    # Five saves fit beside the rest only without the words that they share.
    table += [
        [name.removeprefix("Save Vs "), *(row["skills"].get(name, "") for row in rows)]
        for name in skills
        if name not in steady
    ]
    table += [
        [school, *(_slots(row["spell_slots"][school]) for row in rows)]
        for school in rows[0]["spell_slots"]
    ]
    say("\n\n".join("\n".join(_lines(part)) for part in _fitted(table)))
    if steady:
        say()
        _print_facts({"All levels": ", ".join(f"{s} {rows[0]['skills'][s]}" for s in steady)})


def _lines(table: list[Column]) -> list[str]:
    headings, *rows = zip(*table, strict=True)
    return columns(headings, rows)


def _fitted(table: list[Column]) -> list[list[Column]]:
    """As many tables as it takes to fit the width, each led by the first column."""
    first, second, *others = table
    parts = [[first, second]]
    for column in others:
        if max(map(len, _lines([*parts[-1], column]))) > _WIDTH:
            parts.append([first])
        parts[-1].append(column)
    return parts
