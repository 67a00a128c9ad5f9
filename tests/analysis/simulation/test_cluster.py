"""Real schedulers and workers, each in a process of its own on 127.0.0.1."""

import socket
import subprocess
from functools import partial

import distributed
import pytest

from tests.analysis.simulation import dask_node
from tests.process import python
from tilebalance import InputError, compare, ladder, load_game, sensitivity, simulate, suggest, sweep, tune
from tilebalance.analysis.simulation import cluster
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.simulation.runner import Progress, Runner

pytestmark = pytest.mark.slow


@pytest.fixture
def start(monkeypatch):
    """Give a function that starts a scheduler, or a worker for one, and returns its process and address."""
    monkeypatch.setattr(distributed.utils, "_get_ip", dask_node.loopback)
    monkeypatch.setattr(cluster.Cluster, "chunk_seconds", 0.05)
    nodes = []

    def start(*arguments):
        nodes.append(python(dask_node.__file__, *arguments, stderr=subprocess.DEVNULL))
        return nodes[-1], nodes[-1].stdout.readline().strip()

    yield start
    for node in nodes:
        node.kill()
        node.communicate()


class KillHalfway(Progress):
    """This kills a process that the test started, once the games are nearly half done."""

    def __init__(self, victim):
        self.victim = victim
        self.killed_at = None

    def advanced(self, done):
        if done > 0.4 and self.killed_at is None:
            self.victim.kill()
            self.killed_at = done


def test_a_cluster_that_loses_a_worker_gives_the_local_figures(start):
    jobs = [Plan(games=200_000).job(load_game("knots").setup(players)) for players in (2, 4)]
    with Runner() as runner:
        local = runner.measure(jobs)
    _, address = start()
    victim, _ = start(address)
    start(address)
    progress = KillHalfway(victim)
    with Runner(scheduler=address, progress=progress) as runner:
        assert runner.measure(jobs) == local
    assert progress.killed_at < 0.9
    assert simulate("knots-solo", games=500, scheduler=address) == simulate("knots-solo", games=500)


def test_every_command_gives_the_local_figures_on_a_cluster(start):
    _, address = start()
    start(address)
    few = {"players": 2, "games": 100, "bots": "random"}
    for command in (
        partial(compare, "knots", "knots", **few),
        partial(simulate, "knots", **few | {"bots": "trained:50"}),
        partial(sweep, "knots", "hand=3,4", **few),
        partial(sensitivity, "knots", **few),
        partial(ladder, "knots", **few | {"bots": "greedy"}),
        partial(suggest, "knots", "turns<25", budget="3k", lock="size,set_aside,bonus", **few),
        partial(tune, "knots", "turns<25", budget="3k", **few),
    ):
        assert command(scheduler=address) == command()


def test_losing_the_scheduler_is_a_clear_error(start, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "_PATIENCE", 3)
    scheduler, address = start()
    start(address)
    with (
        pytest.raises(InputError, match=address),
        Runner(scheduler=address, progress=KillHalfway(scheduler)) as runner,
    ):
        runner.play([Plan(games=300_000).job(load_game("knots").setup(2))])
    assert not [record for record in caplog.records if record.exc_info]


def test_losing_the_last_worker_is_said_and_ends_the_run(start, monkeypatch):
    _, address = start()
    progress = KillHalfway(start(address)[0])
    reasons = []
    progress.waiting = reasons.append
    with (
        Runner(scheduler=address, progress=progress) as runner,
        pytest.raises(InputError, match="no workers"),
    ):
        monkeypatch.setattr(cluster, "_PATIENCE", 0.5)
        runner.play([Plan(games=300_000).job(load_game("knots").setup(2))])
    assert len(reasons) == 1 and "lost its last worker" in reasons[0]


def test_no_workers_or_one_of_another_version(start, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE", 3)
    _, address = start()
    with pytest.raises(InputError, match="has no workers"):
        simulate("knots", scheduler=address)
    _, worker = start(address, "0.0.1")
    with pytest.raises(InputError, match=f"worker at {worker} has tilebalance 0.0.1"):
        simulate("knots", scheduler=address)


def test_an_unreachable_scheduler(start, monkeypatch):
    monkeypatch.setattr(cluster, "_PATIENCE", 1)
    with socket.socket() as ours:  # bound and not listening, so nobody else can be there
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            simulate("knots", scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
