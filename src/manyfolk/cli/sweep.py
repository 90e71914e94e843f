"""`manyfolk sweep`."""

import csv
import re
import sys
from dataclasses import asdict
from typing import Annotated, Literal

from cyclopts import Parameter

from manyfolk.cli.jobs import Cluster, Workers, exit_if_interrupted, runner, several
from manyfolk.cli.matchups import Levels, hero_name, levels_from, sides
from manyfolk.cli.options import Many, Packs, Switch
from manyfolk.cli.output import Json, print_json, print_table, say, warn
from manyfolk.content import Content, load
from manyfolk.errors import ManyfolkError
from manyfolk.lab import sweeps
from manyfolk.lab.odds import Odds
from manyfolk.lab.odds.duel import MELEE
from manyfolk.lab.sweeps import Row
from manyfolk.prose.odds import brief
from manyfolk.prose.safe import plain

_Solved = list[tuple[Row, Odds]]

_CSV_FIGURES = ("win", "lose", "turns", "hp_lost", "hero_hp", "monster_hp", "method", "fights")


def sweep(
    *,
    species: Many,
    classes: Annotated[Many, Parameter(name="--class")],
    monster: Many = ("all",),
    level: Levels = ("1",),
    using: str = MELEE,
    exact: Switch = False,
    fights: int = sweeps.FIGHTS,
    seed: int = 0,
    format: Literal["table", "heat", "csv", "json"] = "table",
    workers: Workers = None,
    cluster: Cluster = None,
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Work out the odds of every hero named against every monster named.

    Args:
        species: Names with commas between, `all` or `PACK:all`.
        classes: The same, for classes. Pairs that cannot exist are passed over.
        monster: The same, for monsters. By default, all.
        using: `melee`, `launcher`, or the name of a spell or power.
        exact: Leave out the match-ups that need a sample, which take far longer.
        fights: The size of each sample.
        seed: For the heroes' hit points and attributes, and for samples.
        format: `heat` is a map of monsters against heroes.
    """
    content = load(*packs)
    folk = several(content.species, species, "species")
    builds = sweeps.heroes(folk, several(content.classes, classes, "class"), levels_from(level))
    matches = sweeps.match_ups(builds, several(content.monsters, monster, "monster"))
    finished = sweeps.sweep(
        content,
        matches,
        runner("match-ups", workers, cluster),
        using=using,
        fights=None if exact else fights,
        seed=seed,
    )
    _note_gaps(content, finished.results)
    solved = [(row, row.odds) for row in finished.results if row.odds]
    printers = {"table": _table, "heat": _heat, "csv": _csv, "json": _json}
    printers["json" if as_json else format](content, solved)
    exit_if_interrupted(finished)


def _note_gaps(content: Content, rows: list[Row]) -> None:
    refused = {row.match.hero: row.refusal for row in rows if row.refusal}
    notes = [f"{hero_name(content, h)}, level {h.level}: {why}" for h, why in refused.items()]
    if rows and all(row.refusal for row in rows):
        raise ManyfolkError("\n".join(notes))
    if left := sum(not (row.odds or row.refusal) for row in rows):
        notes.append(f"Left out: {left:,} with no exact odds.")
    warn(*notes)


def _table(content: Content, solved: _Solved) -> None:
    rows = []
    for row, odds in solved:
        who = (
            hero_name(content, row.match.hero),
            row.level,
            content.monsters[row.match.monster].name,
        )
        cost = f"{max(0, odds.hp_lost):.1f}" if odds.win > 1e-9 else "-"
        rows.append((*who, brief(odds), f"{odds.turns:.1f}", cost, odds.hero_hp))
    print_table(("Hero", "Level", "Monster", "Win", "Turns", "Hp lost", "Of"), rows)
    _explain_tilde(solved)


def _heat(content: Content, solved: _Solved) -> None:
    from manyfolk.cli.heat import print_heat_map

    cells: dict[str, dict[str, Odds]] = {}
    for row, odds in solved:
        hero = f"{hero_name(content, row.match.hero)}, level {row.level}"
        cells.setdefault(content.short(("monsters",), row.match.monster), {})[hero] = odds
    print_heat_map(cells)
    _explain_tilde(solved)


def _explain_tilde(solved: _Solved) -> None:
    if fights := max((odds.fights for _, odds in solved), default=0):
        say(f"\n~ is sampled from {fights:,} fights. The rest is exact.")


def _json(content: Content, solved: _Solved) -> None:
    print_json([{**sides(row.match), "level": row.level, **asdict(odds)} for row, odds in solved])


def _csv(content: Content, solved: _Solved) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(
        ("species", "class", "level", "monster", "name", *_CSV_FIGURES, "low", "high", "why")
    )
    for row, odds in solved:
        hero, monster = row.match
        who = hero.species, hero.cls, row.level, monster, content.monsters[monster].name
        figures = (getattr(odds, name) for name in _CSV_FIGURES)
        writer.writerow(map(_cell, (*who, *figures, *(odds.interval or ("", "")), odds.why)))


def _cell(value: object) -> object:
    """A pack's text must not become a formula, even where `;` or a tab is taken to end a cell."""
    if isinstance(value, str):
        return re.sub(r"(^|[;\t\n])(?=[\s\"]*[-=+@])", r"\1'", plain(value))
    return round(value, 9) if isinstance(value, float) else value
