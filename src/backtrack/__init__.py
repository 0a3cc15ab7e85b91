"""A generic depth-first search: describe a problem with a few plain methods, and it runs as machine code."""

from backtrack.bits import count_bits, lowest_bit
from backtrack.problem import FULL, Constant, Problem, ProblemError, Scratch
from backtrack.result import Result
from backtrack.search import Search, count, first, solutions

__all__ = [
    "FULL",
    "Constant",
    "Problem",
    "ProblemError",
    "Result",
    "Scratch",
    "Search",
    "count",
    "count_bits",
    "first",
    "lowest_bit",
    "solutions",
]
