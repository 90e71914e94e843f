"""`manyfolk pack diff`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from manyfolk.cli.jobs import Cluster, Workers, exit_if_interrupted, runner, several
from manyfolk.cli.matchups import Levels, hero_name, levels_from, sides
from manyfolk.cli.options import Many, Packs
from manyfolk.cli.output import Json, print_json, print_table, say
from manyfolk.content import Content, load
from manyfolk.errors import ManyfolkError
from manyfolk.lab import sweeps
from manyfolk.lab.diff import Change, affected, compare, usual_pairs
from manyfolk.lab.odds import Odds
from manyfolk.prose.odds import brief


def diff(
    folder: Path,
    /,
    *,
    species: Many = (),
    classes: Annotated[Many, Parameter(name="--class")] = (),
    monster: Many = (),
    level: Levels = ("1,10,30",),
    fights: int | None = None,
    top: int = 20,
    seed: int = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Compare the odds of melee with and without a pack, biggest changes first.

    Args:
        folder: The pack.
        species: As for `sweep`. With no species, class or monster, it takes what the pack touches.
        classes: As for `sweep`.
        monster: As for `sweep`.
        fights: Sample every match-up that has no exact odds, with this many fights.
        top: How many rows to print.
        seed: For the heroes' hit points and attributes, and for samples.
        packs: A pack to load on both sides, such as one that this pack requires.
    """
    if top < 1:
        raise ManyfolkError("--top is at least 1")
    before, after, levels = load(*packs), load(*packs, folder), levels_from(level)
    if species or classes or monster:
        usual_folk, usual_callings = zip(*usual_pairs(before), strict=True)
        folk = several(after.species, species or usual_folk[:1], "species")
        callings = several(after.classes, classes or usual_callings[:1], "class")
        foes = several(after.monsters, monster or ["all"], "monster")
        matches = sweeps.match_ups(sweeps.heroes(folk, callings, levels), foes)
    else:
        matches = affected(before, after, levels)
    finished = compare(before, after, matches, runner("match-ups", workers, cluster), fights, seed)
    compared = [each for each in finished.results if each]
    changed = [each for each in compared if any(each.size)]
    # Of what is new, the closest fights say the most.
    new = [each for each in compared if not (each.before and each.after)]
    new.sort(key=lambda each: abs(each.after.win - 0.5) if each.after else 0)
    if as_json:
        print_json([_for_script(each) for each in changed + new])
    else:
        say(f"Of {len(compared):,} match-ups, {len(changed):,} changed and {len(new):,} are new.")
        _print(after, changed[:top])
        _print(after, new[:top])
        if left := len(finished.results) - len(compared):
            say(f"\nLeft out: {left:,} with no exact odds. `--fights 100` samples them too.")
    exit_if_interrupted(finished)


def _for_script(change: Change) -> dict[str, object]:
    old, new = change.before, change.after
    figures = {"before": old and asdict(old), "after": new and asdict(new)}
    return {**sides(change.match), "change": old and new and new.win - old.win, **figures}


def _print(content: Content, changes: list[Change]) -> None:
    def cost(odds: Odds | None) -> str:
        return f"{max(0, odds.hp_lost) / odds.hero_hp:.1%}" if odds and odds.win > 1e-9 else "-"

    rows = []
    for change in changes:
        (hero, monster), old, new = change.match, change.before, change.after
        who = hero_name(content, hero), hero.level, content.monsters[monster].name
        wins = (brief(each) if each else "-" for each in (old, new))
        by = f"{100 * (new.win - old.win):+.1f}" if old and new else "-"
        rows.append((*who, *wins, by, cost(old), cost(new)))
    if rows:
        say()
        headings = "Win before", "After", "Change", "Hp lost before", "After"
        print_table(("Hero", "Level", "Monster", *headings), rows)
