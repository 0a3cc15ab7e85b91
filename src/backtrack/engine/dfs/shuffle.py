"""Trying each level's moves in a random order."""

import operator
from typing import Any, NamedTuple

import numpy as np

from backtrack.engine.dfs.fields import working_copy
from backtrack.engine.dfs.hooks import Wrapper
from backtrack.problem import Problem
from backtrack.support.rng import LOW_32, new_rng


def hashed(key: int, value: int) -> int:
    """32 bits that change entirely with either argument. No product passes 63 bits, so Python gives the same."""
    key = (key + 0x3C6EF372 ^ value ^ value >> 32) & LOW_32
    key = (key ^ key >> 16) * 0x45D9F3B & LOW_32
    key = (key ^ key >> 16) * 0x45D9F3B & LOW_32
    return key ^ key >> 16


class ShuffledFields(NamedTuple):
    problem: Any
    keys: np.ndarray  # for each depth, a hash of the seed and of the path to it


class Shuffled(ShuffledFields, Wrapper):
    """The order of a level depends on the seed and the path alone, so a checkpoint can resume it."""

    __slots__ = ()

    def moves(self, depth: int, out: np.ndarray) -> int:
        listed, key = self.problem.moves(depth, out), hashed(self.keys[depth], depth)
        for last in range(1, min(listed, len(out))):
            other = hashed(key, last) * (last + 1) >> 32
            out[last], out[other] = out[other], out[last]
        return listed

    def place(self, depth: int, move: int) -> None:
        self.keys[depth + 1] = hashed(self.keys[depth] + 1, move)
        self.problem.place(depth, move)


def shuffled(problem: Problem, seed: int, run: int = 0) -> Shuffled:
    levels = int(working_copy(problem).max_depth()) + 1  # making the copy refuses what is not a problem
    return Shuffled(problem, np.full(levels, new_rng("order", operator.index(seed), run)[0]))
