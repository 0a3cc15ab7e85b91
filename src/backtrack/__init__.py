"""A generic depth-first search: describe a problem with a few plain methods, and it runs as machine code."""

from backtrack.lazy import exporter

TYPE_CHECKING = False  # importing `typing` would delay the command's guard against an early Ctrl-C

if TYPE_CHECKING:
    from backtrack.analysis.bounds import verify
    from backtrack.analysis.comparison import Comparison, compare
    from backtrack.analysis.estimator import Estimate, estimate
    from backtrack.analysis.recorder import replay
    from backtrack.analysis.tracer import trace
    from backtrack.api import count, first, minimize, solutions
    from backtrack.cover import exact_cover
    from backtrack.errors import CheckpointError, ClusterError, InputError, ProblemError
    from backtrack.jit.bits import count_bits, lowest_bit
    from backtrack.problem import FULL, Constant, Problem, Saved, Scratch
    from backtrack.progress import Progress
    from backtrack.result import Minimum, Result
    from backtrack.run.walk import Search
else:
    __getattr__ = exporter(
        __name__,
        {
            "analysis.comparison": "Comparison compare",
            "analysis.estimator": "Estimate estimate",
            "analysis.recorder": "replay",
            "analysis.tracer": "trace",
            "analysis.bounds": "verify",
            "api": "count first minimize solutions",
            "cover": "exact_cover",
            "run.walk": "Search",
            "errors": "CheckpointError ClusterError InputError ProblemError",
            "jit.bits": "count_bits lowest_bit",
            "problem": "FULL Constant Problem Saved Scratch",
            "progress": "Progress",
            "result": "Minimum Result",
        },
    )

__all__ = [
    "FULL",
    "CheckpointError",
    "ClusterError",
    "Comparison",
    "Constant",
    "Estimate",
    "InputError",
    "Minimum",
    "Problem",
    "ProblemError",
    "Progress",
    "Result",
    "Saved",
    "Scratch",
    "Search",
    "compare",
    "count",
    "count_bits",
    "estimate",
    "exact_cover",
    "first",
    "lowest_bit",
    "minimize",
    "replay",
    "solutions",
    "trace",
    "verify",
]
