"""A generic depth-first search: describe a problem with a few plain methods, and it runs as machine code."""

from backtrack.api import count, first, solutions
from backtrack.bits import count_bits, lowest_bit
from backtrack.pointing import ProblemError
from backtrack.problem import FULL, Constant, Problem, Scratch
from backtrack.progress import Progress
from backtrack.result import Result
from backtrack.search import Search
from backtrack.sharing.checkpoint import CheckpointError
from backtrack.sharing.crew import ClusterError
from backtrack.study.comparison import Comparison, compare
from backtrack.study.estimator import Estimate, estimate
from backtrack.study.replaying import replay
from backtrack.study.tracing import trace
from backtrack.study.verifier import verify

__all__ = [
    "FULL",
    "CheckpointError",
    "ClusterError",
    "Comparison",
    "Constant",
    "Estimate",
    "Problem",
    "ProblemError",
    "Progress",
    "Result",
    "Scratch",
    "Search",
    "compare",
    "count",
    "count_bits",
    "estimate",
    "first",
    "lowest_bit",
    "replay",
    "solutions",
    "trace",
    "verify",
]
