"""Running many jobs: on every core, or on a Dask cluster, with the same results either way."""

import gc
import os
import signal
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from manyfolk.content import Content
from manyfolk.errors import ManyfolkError

J = TypeVar("J")
R = TypeVar("R")
Task = Callable[[Content, J], R]
_Batch = tuple[int, Sequence[Any]]  # the place of its first job, and the jobs or their results
_Batches = Generator[_Batch, None, None]

MAX_JOBS = 1_000_000
MAX_WORKERS = 256
_CONNECT_SECONDS = 10


class Finished(NamedTuple, Generic[R]):
    results: list[R]
    """In the order of the jobs. After an interruption, only those that were done."""
    interrupted: bool


@dataclass(frozen=True)
class Runner:
    workers: int | None = None
    """Processes on this machine; by default, one for each core."""
    cluster: str | None = None
    """The address of a Dask scheduler, to be used instead."""
    progress: Callable[[int, int], None] = lambda done, total: None

    def run(
        self, task: Task[J, R], content: Content, jobs: Sequence[J], batch: int = 1
    ) -> Finished[R]:
        """`task` is a module's function, or a partial of one. Quick jobs want a larger `batch`."""
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise ManyfolkError(f"the number of workers is from 1 to {MAX_WORKERS}")
        batches = [(at, jobs[at : at + batch]) for at in range(0, len(jobs), batch)]
        done: dict[int, R] = {}
        try:
            with closing(self._spread(task, content, batches)) as finishing:
                for at, results in finishing:
                    done.update(enumerate(results, at))
                    self.progress(len(done), len(jobs))
        except KeyboardInterrupt:
            self.progress(len(jobs), len(jobs))  # there is no more to wait for
        return Finished([done[at] for at in sorted(done)], len(done) < len(jobs))

    def _spread(self, task: Task[J, R], content: Content, batches: list[_Batch]) -> _Batches:
        if self.cluster:
            return _on_cluster(task, content, batches, self.cluster)
        workers = min(self.workers or os.cpu_count() or 1, len(batches))
        if workers > 1:
            return _on_cores(task, content, batches, workers)
        return (_work(task, content, each) for each in batches)


def check_count(jobs: int) -> None:
    """Call this before listing the jobs."""
    if not 1 <= jobs <= MAX_JOBS:
        raise ManyfolkError(f"that makes {jobs:,} jobs; one run takes from 1 to {MAX_JOBS:,}")


def _work(task: Task[J, R], content: Content, batch: _Batch) -> _Batch:
    at, jobs = batch
    results = []
    for job in jobs:
        try:
            results.append(task(content, job))
        except Exception as error:
            error.add_note(f"The job was {job}")
            raise
    return at, results


def portable(content: Content) -> Content:
    """Without what it remembers, which holds closures and so cannot be sent."""
    return Content.model_construct(**{key: getattr(content, key) for key in Content.model_fields})


# --- This machine ---

_worker: Callable[[_Batch], _Batch]  # set once in each worker process


def _start_worker(task: Task[J, R], content: Content) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    gc.freeze()  # the records are kept for good, so there is no use in sweeping them
    _worker = partial(_work, task, content)


def _work_here(batch: _Batch) -> _Batch:
    return _worker(batch)


def _on_cores(task: Task[J, R], content: Content, batches: list[_Batch], workers: int) -> _Batches:
    from multiprocessing import Pool

    with Pool(workers, _start_worker, (task, portable(content))) as pool:
        yield from pool.imap_unordered(_work_here, batches)


# --- A cluster ---

_one_at_a_time = Lock()


def _work_there(work: Callable[[_Batch], _Batch], batch: _Batch) -> _Batch:
    with _one_at_a_time:  # a worker's threads share the content, and what it remembers
        return work(batch)


def _on_cluster(task: Task[J, R], content: Content, batches: list[_Batch], at: str) -> _Batches:
    try:
        import distributed
    except ImportError:
        raise ManyfolkError("a cluster needs an extra: pip install '.[cluster]'") from None
    dask: Any = distributed  # it is only partly typed
    try:
        client = dask.Client(at, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ManyfolkError(f"there is no Dask scheduler at '{at}': {error}") from None
    with client:
        # The records travel with the jobs, so a worker needs no copy of anyone's packs.
        sent = client.scatter(
            [partial(_work, task, portable(content))], broadcast=True, hash=False
        )[0]
        futures = [client.submit(_work_there, sent, each, pure=False) for each in batches]
        for _, result in dask.as_completed(futures, loop=client.loop, with_results=True):
            yield result
