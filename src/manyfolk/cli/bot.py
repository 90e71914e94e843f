"""`manyfolk bot`."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from manyfolk.cli.jobs import Cluster, Workers, exit_if_interrupted, runner, several
from manyfolk.cli.options import Many, Packs
from manyfolk.cli.output import Json, print_json, print_table, say
from manyfolk.content import Content, load
from manyfolk.errors import ManyfolkError
from manyfolk.lab.bot import MAX_STEPS, Policy, Report, Trip
from manyfolk.lab.trials import Summary, builds, play_all

_LISTED = 20  # games; more are only summed up
_COMMONEST = 10


def bot(
    *,
    species: Many = (),
    classes: Annotated[Many, Parameter(name="--class")] = (),
    seed: int = 1,
    games: int = 1,
    policy: Policy = "play",
    depth: int = 0,
    level: int = 1,
    steps: int = MAX_STEPS,
    record: Path | None = None,
    workers: Workers = None,
    cluster: Cluster = None,
    packs: Packs = (),
    json: Json = False,
) -> None:
    """Let the bot play, and sum up how far it got and what killed it.

    Parameters
    ----------
    species: Names with commas between, `all` or `PACK:all`. By default each seed draws one.
    classes: The same, for classes.
    seed: Of the first game. The next games count up from it.
    games: How many for each pair of species and class.
    policy: `play` tries to win. `random` steps at random, and starts again when the hero dies.
    depth: The floor to start on.
    level: The hero's level at the start.
    steps: The most commands in a game; for `random`, the total over its restarts.
    record: A folder in which to keep a replay of each game.
    """
    if games < 1 or steps < 1:
        raise ManyfolkError("--games and --steps are at least 1")
    content = load(*packs)
    folk = several(content.species, species, "species")
    callings = several(content.classes, classes, "class")
    heroes = builds(content, folk, callings, range(seed, seed + games), level)
    trips = [Trip(build, each, depth, steps, policy) for build, each in heroes]
    finished = play_all(content, trips, runner("games", workers, cluster), record)
    if json:
        print_json([_for_script(each) for each in finished.results])
    elif finished.results:
        _print_games(content, finished.results)
        if len(finished.results) > 1:
            _print_summary(content, finished.results, by_species=len(folk) > 1)
    exit_if_interrupted(finished)


def _for_script(report: Report) -> dict[str, Any]:
    return {"class" if key == "cls" else key: value for key, value in asdict(report).items()}


def _names(content: Content, report: Report) -> tuple[str, str]:
    return content.short(("species",), report.species), content.short(("classes",), report.cls)


def _print_games(content: Content, reports: list[Report]) -> None:
    """Of many games, only those in which the bot was stuck, since they call for a look."""
    if listed := [each for each in reports if len(reports) <= _LISTED or each.outcome == "stuck"]:
        print_table(
            ("Seed", "Species", "Class", "Outcome", "Floor", "Level", "Steps", "Cause"),
            (
                (r.seed, *_names(content, r), r.outcome, r.depth, r.level, r.steps, r.cause)
                for r in listed
            ),
        )
        say()


def _print_summary(content: Content, reports: list[Report], by_species: bool) -> None:
    groups: dict[str, list[Report]] = {}
    for report in reports:
        groups.setdefault(" ".join(_names(content, report)[not by_species :]), []).append(report)
    whole = Summary.of(reports)
    summaries = [(name, Summary.of(group)) for name, group in groups.items()]
    print_table(
        ("Hero", "Games", "Won", "Died", "Stuck", "Median floor", "Deepest", "Median level"),
        (_summary_row(*each) for each in summaries + [("All", whole)] * (len(groups) > 1)),
    )
    _print_deaths("Cause of death", whole.causes)
    _print_deaths("Floor", whole.deaths_by_depth)


def _summary_row(name: str, of: Summary) -> tuple[object, ...]:
    ends = f"{of.outcomes['won'] / of.games:.0%}", of.outcomes["died"], of.outcomes["stuck"]
    return name, of.games, *ends, f"{of.median_depth:g}", of.deepest, f"{of.median_level:g}"


def _print_deaths(heading: str, deaths: Counter[Any]) -> None:
    if deaths:
        say()
        commonest = deaths.most_common(_COMMONEST)
        rows = ((what, count, f"{count / deaths.total():.0%}") for what, count in commonest)
        print_table((heading, "Deaths", "Share"), rows)
