"""Many games by the bot, and what they add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median

from manyfolk.content import Content
from manyfolk.content.folk import Class, Species
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.game import replays
from manyfolk.lab.bot import Report, Trip, play
from manyfolk.lab.jobs import Finished, Runner, check_count
from manyfolk.rules.birth import Build, admits


def builds(
    content: Content, species: Sequence[Species], classes: Sequence[Class], seeds: range, level: int
) -> list[tuple[Build, int]]:
    """Each legal pair with each seed. Where a list is empty, the seed draws one that fits."""
    check_count(max(1, len(species)) * max(1, len(classes)) * (seeds.stop - seeds.start))
    found = []
    for folk in [[each] for each in species] or [list(content.species.values())]:
        for callings in [[each] for each in classes] or [list(content.classes.values())]:
            if pairs := sorted((s.id, c.id) for s in folk for c in callings if admits(s, c)):
                found += [(Build(*Stream(s, "pair").choice(pairs), level), s) for s in seeds]
    if not found:
        raise ManyfolkError("none of those classes admits any of those species")
    return found


def play_all(
    content: Content, trips: Sequence[Trip], runner: Runner, record: Path | None = None
) -> Finished[Report]:
    """`record` is a folder for a replay of each game."""
    seeds = [trip.seed for trip in trips]
    task = partial(_lives, stride=max(seeds) - min(seeds) + 1, record=record and record.resolve())
    if record:
        record.mkdir(parents=True, exist_ok=True)
    results, interrupted = runner.run(task, content, trips)
    return Finished([report for reports in results for report in reports], interrupted)


def _lives(content: Content, trip: Trip, stride: int, record: Path | None) -> list[Report]:
    """One game; but random moves go on to a new hero, and an unused seed, until all are made."""
    reports = []
    while True:
        report, game = play(content, trip)
        reports.append(report)
        if record:
            name = f"{report.species}-{report.cls}-{report.seed}.replay".replace(":", ".")
            replays.write(record / name, game)
        if trip.policy != "random" or not 0 < report.steps < trip.steps:
            return reports
        trip = replace(trip, seed=trip.seed + stride, steps=trip.steps - report.steps)


@dataclass(frozen=True)
class Summary:
    games: int
    outcomes: Counter[str]
    median_depth: float
    deepest: int
    median_level: float
    causes: Counter[str]
    deaths_by_depth: Counter[int]

    @staticmethod
    def of(reports: Sequence[Report]) -> "Summary":
        deaths = [each for each in reports if each.outcome == "died"]
        return Summary(
            len(reports),
            Counter(each.outcome for each in reports),
            median(each.deepest for each in reports),
            max(each.deepest for each in reports),
            median(each.level for each in reports),
            Counter(each.cause for each in deaths),
            Counter(each.depth for each in deaths),
        )
