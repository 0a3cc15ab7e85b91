"""One slice of a shared search."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

from backtrack.dfs.roots import Roots
from backtrack.dfs.search import Found, Walk
from backtrack.dfs.subtrees import Subtrees
from backtrack.jit import Tier
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.result import Result


class Report(NamedTuple):
    result: Result
    found: list[Found]
    left: Subtrees | Roots | None
    warming_up: bool  # it ran as plain Python, which other threads would only slow down


@dataclass(frozen=True)
class Slice:
    problem: Problem
    subtrees: Subtrees
    limits: Limits
    keep: int  # how many solutions to read out; any more are only counted
    tier: Tier

    def walk(self) -> Walk:
        """A search of the subtrees, not yet begun. Raises `ValueError` if they are not this problem's."""
        walk = Walk(self.problem, self.limits, self.tier)
        walk.resume(self.subtrees)
        return walk

    def run(self) -> Report:
        walk = self.walk()
        found = [Found(walk.path(), solution) for solution in itertools.islice(walk, self.keep)]
        return Report(walk.finish(), found, walk.left(), walk.is_warming_up)
