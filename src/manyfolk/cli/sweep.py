"""`manyfolk sweep`."""

import csv
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated, Literal

from cyclopts import Parameter

from manyfolk.cli.jobs import Cluster, Workers, exit_if_interrupted, runner, several, split
from manyfolk.cli.options import Many, Packs
from manyfolk.cli.output import Json, print_json, print_table, say
from manyfolk.content import Content, load
from manyfolk.errors import ManyfolkError
from manyfolk.lab import sweeps
from manyfolk.lab.odds import Odds
from manyfolk.lab.odds.duel import MELEE
from manyfolk.lab.sweeps import Match, Row
from manyfolk.prose.odds import brief
from manyfolk.prose.safe import plain
from manyfolk.rules.birth import MAX_LEVEL, Build

Levels = Annotated[Many, Parameter(help="The hero's levels, such as `1,10,30` or `5-8`.")]
_Solved = list[tuple[Row, Odds]]

_LEVELS = re.compile(r"([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?")
_CSV_FIGURES = ("win", "lose", "turns", "hp_lost", "hero_hp", "monster_hp", "method", "fights")


def sweep(
    *,
    species: Many,
    classes: Annotated[Many, Parameter(name="--class")],
    monster: Many = ("all",),
    level: Levels = ("1",),
    using: str = MELEE,
    exact: Annotated[bool, Parameter(negative="")] = False,
    fights: int = sweeps.FIGHTS,
    seed: int = 0,
    format: Literal["table", "heat", "csv", "json"] = "table",
    workers: Workers = None,
    cluster: Cluster = None,
    packs: Packs = (),
    json: Json = False,
) -> None:
    """Work out the odds of every hero named against every monster named.

    Parameters
    ----------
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
    printers["json" if json else format](content, solved)
    exit_if_interrupted(finished)


def levels_from(words: Iterable[str]) -> list[int]:
    levels: list[int] = []
    for word in split(words) or [""]:
        found = _LEVELS.fullmatch(word)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high <= MAX_LEVEL:
            raise ManyfolkError(
                f"'{word}' is not a level from 1 to {MAX_LEVEL}, or a range like 5-8"
            )
        levels += range(low, high + 1)
    return list(dict.fromkeys(levels))


def hero_name(content: Content, hero: Build) -> str:
    return f"{content.short(('species',), hero.species)} {content.short(('classes',), hero.cls)}"


def sides(match: Match) -> dict[str, object]:
    hero = match.hero
    return {
        "species": hero.species,
        "class": hero.cls,
        "level": hero.level,
        "monster": match.monster,
    }


def _note_gaps(content: Content, rows: list[Row]) -> None:
    refused = {row.match.hero: row.refusal for row in rows if row.refusal}
    notes = [f"{hero_name(content, h)}, level {h.level}: {why}" for h, why in refused.items()]
    if rows and all(row.refusal for row in rows):
        raise ManyfolkError("\n".join(notes))
    if left := sum(not (row.odds or row.refusal) for row in rows):
        notes.append(f"Left out: {left:,} with no exact odds.")
    for note in notes:
        print(plain(note), file=sys.stderr)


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
