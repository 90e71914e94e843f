"""Clocks and printing, shared by the benchmarks. Times are CPU time, and the best of several."""

import os
import subprocess
import sys
from collections.abc import Callable
from time import process_time
from typing import NamedTuple

# Idle threads of numpy's BLAS would count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def best(work: Callable[[], object], runs: int = 3, at_least: float = 0.5) -> float:
    times: list[float] = []
    while len(times) < runs or sum(times) < at_least:
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times)


def python(*arguments: object, runs: int = 3) -> Cost:
    """The cost of a new process. Its peak memory is never less than that of this one."""
    costs = []
    for _ in range(runs):
        words = [sys.executable, *map(str, arguments)]
        nowhere = subprocess.DEVNULL
        with subprocess.Popen(words, stdin=nowhere, stdout=nowhere, stderr=nowhere) as child:
            _, status, used = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"This failed: {' '.join(words)[:200]}")
        megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        costs.append(Cost(used.ru_utime + used.ru_stime, megabytes))
    return min(costs)


def manyfolk(*arguments: object, runs: int = 3) -> Cost:
    return python("-m", "manyfolk", *arguments, runs=runs)


def report(what: str, ratio: float, *, least: float = 0, most: float = 0, note: str = "") -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
    short = "SHORT" if ratio < least or 0 < most < ratio else ""
    print(f"  {what:<36}{ratio:>10,.2f}  {target:<14}{short:<7}{note}", flush=True)
