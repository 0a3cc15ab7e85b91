"""Choosing between a walk and the scheduler. A small job then imports neither the scheduler nor what that needs."""

from typing import TYPE_CHECKING

from backtrack.engine.protocol import Task
from backtrack.limits import Limits
from backtrack.run.walk import Search, Walk

if TYPE_CHECKING:
    from backtrack.run.checkpoint import Checkpoint


def start(
    task: Task, limits: Limits, jobs: int = 1, checkpoint: "Checkpoint | None" = None, cluster: str | None = None
) -> Search:
    """A search that has not begun. It runs in slices only if there is anything to share or to save."""
    if checkpoint or cluster is not None or (jobs > 1 and limits.splits):
        from backtrack.run.scheduler import Scheduler

        return Scheduler(task, limits, jobs, checkpoint, cluster)
    return Walk(task, limits)
