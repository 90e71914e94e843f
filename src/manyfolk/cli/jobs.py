"""Options and progress, shared by the commands that run many jobs."""

import sys
from collections.abc import Iterable, Mapping
from time import monotonic
from typing import Annotated, Any

from cyclopts import Parameter

from manyfolk.cli.options import named
from manyfolk.content.catalogue import R
from manyfolk.errors import ManyfolkError
from manyfolk.lab.jobs import Finished, Runner

Workers = Annotated[int | None, Parameter(help="How many processes. By default, one a core.")]
Cluster = Annotated[str | None, Parameter(help="The address of a Dask scheduler to run on.")]

_INTERRUPTED = 130


def runner(noun: str, workers: int | None, cluster: str | None) -> Runner:
    """On a terminal its progress is one line, rewritten; in a log, a line now and then."""
    live, shown = sys.stderr.isatty(), monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal shown
        if done == total:
            print("\r\x1b[K" * live, end="", file=sys.stderr, flush=True)
        elif monotonic() - shown > (0.2 if live else 5):
            shown = monotonic()
            line = f"{done:,} of {total:,} {noun}"
            print(f"\r{line}" if live else f"{line}\n", end="", file=sys.stderr, flush=True)

    return Runner(workers, cluster, progress)


def exit_if_interrupted(finished: Finished[Any]) -> None:
    """Call this after printing whatever was finished."""
    if finished.interrupted:
        sys.stdout.flush()
        print("\nInterrupted: only the finished jobs are counted.", file=sys.stderr)
        sys.exit(_INTERRUPTED)


def split(words: Iterable[str]) -> list[str]:
    """An option may be repeated, or hold a list with commas."""
    return [each.strip() for word in words for each in word.split(",") if each.strip()]


def several(records: Mapping[str, R], words: Iterable[str], noun: str) -> list[R]:
    """The records named. `all` is every one, and `PACK:all` every one of a pack."""
    found: list[R] = []
    for name in split(words):
        pack, _, bare = name.casefold().rpartition(":")
        if bare != "all":
            found.append(named(records, name, noun))
        elif within := [each for each in records.values() if pack in ("", each.pack)]:
            found += within
        else:
            raise ManyfolkError(f"there is no {noun} from a pack called '{pack}'")
    return list({each.id: each for each in found}.values())
