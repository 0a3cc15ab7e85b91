"""`minimize` on threads, on a cluster and from checkpoints."""

import json
import random
import shutil
from concurrent.futures import Future

import pytest

import backtrack
from backtrack import CheckpointError
from backtrack.run import scheduler as search
from backtrack.run.workers import Threads
from tests.assignments import BoundedAssignment, assignment, cheapest, random_prices
from tests.conftest import TESTS

PRICES = random_prices(6, seed=5)
FEE = 0


class Disorderly(Threads):
    """Workers whose slices are a few nodes long, and end in a random order."""

    def __init__(self, size):
        self._size, self._rng, self._waiting = size, random.Random(size), []

    def size(self):
        if self._waiting:
            future, work = self._waiting.pop(self._rng.randrange(len(self._waiting)))
            future.set_result(work.run())
        return self._size

    def submit(self, work):
        self._waiting.append((Future(), work))
        return self._waiting[-1][0]

    def close(self):
        pass


@pytest.fixture
def disorderly(monkeypatch):
    for name, value in {"Threads": Disorderly, "OWN_SLICE": 0, "POLL_SECONDS": 0}.items():
        monkeypatch.setattr(search, name, value)
    monkeypatch.setattr(Disorderly, "longest_slice", 0)


@pytest.mark.usefixtures("disorderly")
@pytest.mark.parametrize("seed", range(12))
def test_of_equal_solutions_the_first_wins(seed, tmp_path):
    """The search is also stopped and resumed at each improvement."""
    prices = random_prices(6, seed, highest=1) + 1
    costs, result = [None], None

    def stop_at_news(progress):
        if progress.cost != costs[-1]:
            costs.append(progress.cost)
            raise KeyboardInterrupt

    while not (result and result.complete):
        options = {"jobs": 2 + seed, "checkpoint": tmp_path / "saved", "progress": stop_at_news}
        result = backtrack.minimize(assignment(prices), **options)
    assert (result.cost, result.solution) == cheapest(prices)


def test_threads_share_the_bound():
    problem, heard = assignment(random_prices(15, 0, highest=99)), []
    alone, shared = backtrack.minimize(problem), backtrack.minimize(problem, jobs=2, progress=heard.append)
    assert (shared.cost, shared.solution, shared.complete) == (alone.cost, alone.solution, True)
    assert shared.nodes < 5 * alone.nodes
    assert len({each.cost for each in heard} - {None}) == shared.solutions


def test_a_cluster():
    distributed, problem = pytest.importorskip("distributed"), assignment(random_prices(15, 0, highest=99))
    settings = {"n_workers": 1, "threads_per_worker": 2, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(protocol="tcp://", host="127.0.0.1", **settings) as cluster:
        shared, alone = backtrack.minimize(problem, cluster=cluster.scheduler_address), backtrack.minimize(problem)
    assert (shared.cost, shared.solution, shared.complete) == (alone.cost, alone.solution, True)


def test_a_search_in_many_runs_is_the_search_in_one(tmp_path):
    problem, saved = assignment(PRICES), tmp_path / "saved"
    while not (result := backtrack.minimize(problem, max_nodes=25, checkpoint=saved)).complete:
        assert json.loads(saved.read_text())["best"]["cost"] == result.cost
    for each in result, backtrack.minimize(problem, checkpoint=saved):
        whole = backtrack.minimize(problem)
        assert (each.cost, each.solution, each.nodes) == (whole.cost, whole.solution, whole.nodes)


def test_version_2_always_resumes(tmp_path):
    saved = shutil.copy(TESTS / "fixtures" / "checkpoint-2-assignment.json", tmp_path)
    prices = [[(row + 2) ** (job + 1) % 11 for job in range(6)] for row in range(6)]
    result = backtrack.minimize(assignment(prices), checkpoint=saved, plain=True)
    assert (result.cost, result.solution) == cheapest(prices)


class WithFee(BoundedAssignment):
    def cost(self, depth):
        return self.spent[0] + FEE


def test_the_checkpoint_of_another_search_is_refused(tmp_path, monkeypatch):
    problem, options = assignment(PRICES, WithFee), {"checkpoint": tmp_path / "saved", "plain": True}
    backtrack.minimize(problem, max_nodes=30, **options)
    with pytest.raises(CheckpointError, match=r"another goal \(the least cost, not the solutions in order"):
        backtrack.count(problem, **options)
    with pytest.raises(CheckpointError, match="not the least cost below 20"):
        backtrack.minimize(problem, below=20, **options)
    monkeypatch.setitem(globals(), "FEE", 1)
    with pytest.raises(CheckpointError, match="another value of FEE"):
        backtrack.minimize(problem, **options)
    options["checkpoint"].unlink()
    backtrack.count(problem, max_nodes=30, **options)
    with pytest.raises(CheckpointError, match="another goal"):
        backtrack.minimize(problem, **options)
    monkeypatch.setitem(globals(), "FEE", 2)
    assert backtrack.count(problem, **options).solutions == 720  # a count does not look at `cost`
