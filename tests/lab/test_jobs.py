"""The same jobs give the same rows wherever they run."""

import pytest
from distributed import LocalCluster

from manyfolk import Build
from manyfolk.lab.bot import Trip
from manyfolk.lab.jobs import Runner
from manyfolk.lab.sweeps import Match, sweep
from manyfolk.lab.trials import play_all


def everything(content, runner):
    foes = ("puffer", "soldier ant", "sewer rat")
    matches = [
        Match(Build("human", "warrior", level), foe) for level in range(1, 8) for foe in foes
    ]
    trips = [Trip(Build("human", "warrior"), seed, 1, 30) for seed in (1, 2)]
    return sweep(content, matches, runner, fights=3), play_all(content, trips, runner)


def test_one_process_a_pool_and_a_cluster_agree(modded):
    alone = everything(modded, Runner(1))
    assert all(row.odds for row in alone[0].results) and len(alone[0].results) == 21
    assert everything(modded, Runner(2)) == alone
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **options) as cluster:
        assert everything(modded, Runner(cluster=cluster.scheduler_address)) == alone


def square(content, number):
    return number**2


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interruption_keeps_what_was_finished(content, workers):
    def progress(done, total):
        if done == 3:
            raise KeyboardInterrupt

    results, interrupted = Runner(workers, progress=progress).run(square, content, range(10))
    assert interrupted and len(results) == 3
    assert results == sorted(results) and set(results) <= {n**2 for n in range(10)}
