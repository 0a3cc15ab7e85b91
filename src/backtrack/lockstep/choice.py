"""Choosing between a shared lockstep search and a walk. A walk does not import what sharing needs."""

from collections.abc import Callable

from backtrack import parallel
from backtrack.dfs.search import Search
from backtrack.jit import Tier
from backtrack.limits import Limits
from backtrack.lockstep.problem import LockstepProblem
from backtrack.lockstep.walk import LockstepWalk


def start(
    new_problem: Callable[[], LockstepProblem],
    patience: int,
    limits: Limits,
    jobs: int,
    checkpoint: "parallel.Checkpoint | None",
    cluster: str | None,
    tier: Tier,
) -> Search:
    """As `parallel.start`. `new_problem` goes to the workers of a cluster, so it must survive pickling."""
    if not parallel.is_shared(limits, jobs, checkpoint, cluster):
        return LockstepWalk(new_problem(), limits, tier, patience)
    from backtrack.lockstep.shared import SharedLockstep

    return SharedLockstep(patience, new_problem, limits, jobs, checkpoint, cluster, tier)
