"""The public ways to search a problem."""

import math
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from backtrack.analysis.precheck import checked, is_model
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.protocol import Ceiling, Task
from backtrack.errors import with_short_traceback
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.progress import Progress, Reporter
from backtrack.result import Minimum, Result
from backtrack.run.start import start
from backtrack.run.walk import Search
from backtrack.support.files import FilePath
from backtrack.support.threads import thread_count

if TYPE_CHECKING:
    from backtrack.model.expressions import Expression
    from backtrack.model.model import Model


@with_short_traceback
def solutions(
    problem: "Problem | Model",
    *,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
    jobs: int | None = 1,
    checkpoint: FilePath | None = None,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Search:
    """Iterate lazily over the solutions, in depth-first order. The problem itself is never changed.

    The search ends after `limit` solutions. It gives up when it needs more than `max_nodes` nodes or `timeout`
    seconds of searching, or once `interrupt` is set. With `plain`, the hooks run as ordinary Python, where
    breakpoints work. With `unchecked`, they are compiled without index checks, and new code is not verified first.

    Without `limit` and `max_nodes`, the tree is split between `jobs` threads (None for one on each core), or between
    the workers of the Dask scheduler at `cluster`; the results are those of one thread. `checkpoint` names a file
    that the search is saved to, and resumed from if it exists. `progress` is called a few times a second.
    """
    limits = _limits(limit, max_nodes, timeout, interrupt, progress)
    with checked(problem, plain, unchecked):
        return start_task(task_for(problem), limits, jobs, checkpoint, cluster)


@with_short_traceback
def count(
    problem: "Problem | Model",
    *,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
    jobs: int | None = 1,
    checkpoint: FilePath | None = None,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Count the solutions, and keep the first. The options are those of `solutions`."""
    limits = _limits(limit, max_nodes, timeout, interrupt, progress)
    with checked(problem, plain, unchecked):
        return start_task(task_for(problem), limits, jobs, checkpoint, cluster).finish()


@with_short_traceback
def first(
    problem: "Problem | Model",
    *,
    seed: int | None = None,
    restarts: bool = False,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
    checkpoint: FilePath | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Result:
    """Search as far as the first solution.

    With a `seed`, each level's moves are tried in a random order, which is the same for the same seed. With `restarts`,
    the search begins again in a new order whenever it has spent a growing budget of nodes; the seed is then 0 by
    default, and there can be no checkpoint. The other options are those of `solutions`.
    """
    limits = _limits(1, max_nodes, timeout, interrupt, progress)
    with checked(problem, plain, unchecked):
        return start_task(task_for(problem, None, seed, restarts), limits, 1, checkpoint, None).finish()


@with_short_traceback
def minimize(
    problem: "Problem | Model",
    below: float | None = None,
    *,
    cost: "Expression | None" = None,
    seed: int | None = None,
    restarts: bool = False,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
    jobs: int | None = 1,
    checkpoint: FilePath | None = None,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Minimum:
    """Find the solution whose `cost` is least, by branch and bound; of several, the first in depth-first order.

    A model is given the expression to minimise as `cost`. `seed` and `restarts` are as for `first`.
    Only solutions that cost less than `below` count. The search ends after `limit` improvements, and `progress` hears
    of each one. If it gives up, or at Ctrl-C, the result has the best so far and is not `complete`. The other options
    are those of `solutions`.
    """
    limits = _limits(limit, max_nodes, timeout, interrupt, progress)
    with checked(problem, plain, unchecked, minimize=True):
        task = task_for(problem, _ceiling(below), seed, restarts, cost)
        return cast(Minimum, start_task(task, limits, jobs, checkpoint, cluster).finish())


def task_for(
    given: Any, ceiling: Ceiling | None = None, seed: int | None = None, restarts: bool = False, cost: Any = None
) -> Task:
    """The search of a model always restarts."""
    if not is_model(given):
        if cost is not None:
            raise TypeError("cost= is for a model; a problem has a method cost(self, depth)")
        return ProblemTask(given, ceiling, seed, restarts)
    if ceiling and cost is None:
        raise TypeError("to minimise a model, give the expression, as in minimize(model, cost=x + y)")
    return given._task(cost, ceiling, seed)


def start_task(
    task: Task, limits: Limits, jobs: int | None, path: FilePath | None, cluster: str | None, **facts: Any
) -> Search:
    """`path` is that of a checkpoint, which also stores the `facts`."""
    threads, restarts = thread_count(jobs), isinstance(task, ProblemTask) and task.restarts
    if restarts and (path is not None or cluster is not None):
        raise ValueError("restarts cannot go with a checkpoint or a cluster, since each throws the search so far away")
    if path is None:
        return start(task, limits, 1 if restarts else threads, None, cluster)
    from backtrack.run.checkpoint import Checkpoint
    from backtrack.run.fingerprint import identity_of

    return start(task, limits, threads, Checkpoint(path, identity_of(task, **facts)), cluster)


def _ceiling(below: float | None) -> Ceiling:
    if below is None:
        return Ceiling()
    if math.isnan(below):
        raise ValueError("below must be a number")
    return Ceiling(int(below) if below % 1 == 0 else float(below))


def _limits(
    limit: int | None,
    max_nodes: int | None,
    timeout: float | None,
    interrupt: threading.Event | None,
    progress: Callable[[Progress], object] | None,
) -> Limits:
    return Limits(limit, max_nodes, timeout, interrupt, Reporter(progress) if progress else None)
