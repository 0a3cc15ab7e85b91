"""What is left of a search, as plain moves that can be saved or sent to a worker; and resuming from them."""

import itertools
import operator
from dataclasses import dataclass

import numpy as np

from backtrack.engine.dfs.driver import CURRENT, END, FORK, HEADER, NEXT, NO_FORK, UNSTARTED, Stack
from backtrack.engine.dfs.hooks import Hooks
from backtrack.jit.bits import window
from backtrack.problem import FULL


@dataclass(frozen=True)
class Subtrees:
    """Neighbouring subtrees: those under `untried[d]` once `path[:d]` is placed, to be searched from the deepest up.

    With the path (2, 0) and untried moves ((3,), (), (5, 6)), they are the subtrees at 2-0-5, 2-0-6 and 3, in that
    order. The nodes of `path` are not among them. With no levels at all, it is the whole tree.
    """

    path: tuple[int, ...] = ()
    untried: tuple[tuple[int, ...], ...] = ()
    widths: tuple[int, ...] = ()  # how many moves each level had, for judging sizes

    def __len__(self) -> int:
        return sum(map(len, self.untried)) if self.untried else 1

    def shares(self) -> list[float]:
        """For each level, the part of the whole tree under one of its moves, if siblings were all alike."""
        return list(itertools.accumulate((1 / width for width in self.widths), operator.mul))

    def share(self) -> float:
        return sum(map(operator.mul, map(len, self.untried), self.shares())) if self.untried else 1.0

    def last_share(self) -> float:
        return next(share for moves, share in zip(self.untried, self.shares(), strict=True) if moves)

    def cut(self, count: int) -> "tuple[Subtrees | None, Subtrees | None]":
        """Split these into the first `count` subtrees and the rest. A side that has none is None."""
        before, after = [], []
        for moves in reversed(self.untried):
            before.append(moves[:count])
            after.append(moves[count:])
            count = max(0, count - len(moves))
        return trimmed(self.path, before[::-1], self.widths), trimmed(self.path, after[::-1], self.widths)


def trimmed(path: tuple[int, ...], untried: list[tuple[int, ...]], widths: tuple[int, ...]) -> Subtrees | None:
    while untried and not untried[-1]:
        untried.pop()
    return Subtrees(path[: len(untried) - 1], tuple(untried), widths[: len(untried)]) if untried else None


def leaf(path: tuple[int, ...]) -> Subtrees:
    """The subtree under the last move of a path. Its widths are huge, so that it counts for nothing in progress."""
    return Subtrees(path[:-1], ((),) * (len(path) - 1) + (path[-1:],), (1 << 30,) * len(path)) if path else Subtrees()


def left_on(stack: Stack) -> Subtrees | None:
    if stack.tally[CURRENT] == UNSTARTED:
        return Subtrees()
    ranges, stride = stack.levels()[: stack.depth() + 1, (NEXT, END)].tolist(), HEADER + stack.width
    untried = [tuple(stack.slots[at:end].tolist()) for at, end in ranges]
    widths = tuple(end - depth * stride - HEADER for depth, (_, end) in enumerate(ranges))
    return trimmed(stack.path(), untried, widths)


def descend(problem: Hooks, stack: Stack, path: np.ndarray) -> bool:
    """Call the hooks as a search would on its way down a path. False if the path is not one of this problem."""
    for depth in range(len(path) + 1):
        if problem.moves(depth, window(stack.slots, HEADER, stack.width)) == FULL:
            return False
        if depth < len(path):
            if not problem.check(depth, path[depth]):
                return False
            problem.place(depth, path[depth])
    return True


def put_on(stack: Stack, subtrees: Subtrees) -> bool:
    """Set up a stack to search just these subtrees, after `descend` has placed their path. False if they do not fit."""
    fork, slots, base = NO_FORK, stack.slots, 0
    for depth, (moves, width) in enumerate(zip(subtrees.untried, subtrees.widths, strict=True)):
        base, listed = depth * (HEADER + stack.width), subtrees.path[depth : depth + 1] + moves
        if len(listed) > stack.width:
            return False
        end = base + HEADER + max(len(listed), min(width, stack.width))
        slots[end - len(listed) : end] = listed
        slots[base + NEXT], slots[base + END], slots[base + FORK] = end - len(moves), end, fork
        fork = base if moves else fork
    stack.tally[CURRENT] = base
    return True
