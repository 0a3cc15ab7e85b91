"""One search shared out in slices: between threads, the workers of a cluster, or the runs that resume a checkpoint.

A worker gets some subtrees, searches them for a short while, and hands back its counts and the subtrees that are
left. It keeps nothing, so a slice that is lost is simply run again, and the state of the whole is always a list of
subtrees and some totals.

    choice      whether a search is shared at all
    slices      one slice
    search      which worker gets which subtrees, and putting the results in order
    minimum     the same for a minimisation, whose slices share a bound
    workers     threads and Dask, behind `concurrent.futures.Executor`
    checkpoint  the state on disk
    identity    telling whether a checkpoint is of this search
"""

from typing import TYPE_CHECKING

from backtrack.lazy import exporter

if TYPE_CHECKING:
    from backtrack.parallel.checkpoint import Checkpoint
    from backtrack.parallel.choice import is_shared, start
    from backtrack.parallel.identity import Identity, digest
    from backtrack.parallel.search import SharedSearch
else:
    __getattr__ = exporter(
        __name__,
        {
            "checkpoint": "Checkpoint",
            "identity": "Identity digest",
            "search": "SharedSearch",
            "choice": "is_shared start",
        },
    )

__all__ = ["Checkpoint", "Identity", "SharedSearch", "digest", "is_shared", "start"]
