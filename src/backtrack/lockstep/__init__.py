"""Many searches at once, one in each vector lane.

problem     the hooks
driver      the rounds of inference and branching
batch       many searches
walk        one search, over all the lanes of one thread
shared      one search in slices, for threads, clusters and checkpoints
choice      which of those two to use
"""

from backtrack.jit.vector import (
    Vector,
    count_each,
    equal_lanes,
    excess,
    if_equal,
    in_lanes,
    lane_count,
    load,
    minimum,
    narrow,
    opaque,
    splat,
    store,
    widen,
)
from backtrack.lockstep.batch import Batch
from backtrack.lockstep.choice import start
from backtrack.lockstep.driver import AT_LIMIT, ENDING, EXHAUSTED, NODES
from backtrack.lockstep.problem import spot

__all__ = [
    "AT_LIMIT",
    "ENDING",
    "EXHAUSTED",
    "NODES",
    "Batch",
    "Vector",
    "count_each",
    "equal_lanes",
    "excess",
    "if_equal",
    "in_lanes",
    "lane_count",
    "load",
    "minimum",
    "narrow",
    "opaque",
    "splat",
    "spot",
    "start",
    "store",
    "widen",
]
