"""The depth-first loop for a problem that can count a small subtree faster than the driver could walk it.

Such a subtree is skipped only if it has no full board and fits in the budget. So every solution, total and stopping
point is that of `drive`. The hook is not public: it repeats the rules of the problem, and `verify` does not check it.
"""

from typing import Protocol, TypeVar

import numpy as np

from backtrack.engine.dfs.driver import (
    CURRENT,
    DEAD_ENDS,
    END,
    GO_ON,
    HEADER,
    NEXT,
    NODES,
    OUT_OF_NODES,
    TOO_DEEP,
    Stack,
    drive,
)
from backtrack.engine.dfs.hooks import Hooks
from backtrack.jit.bits import unsigned, window

CANNOT_SKIP = -1
USUAL_SIZE = 1000  # of a skipped subtree, in nodes; some are a hundred times that
WORKSPACE = 1 << 16  # words that `count_below` may write to
SKIPPABLE: list[type] = []

C = TypeVar("C", bound=type)


class Skippable(Hooks, Protocol):
    def count_below(self, depth: int, moves: int, most: int, nodes: np.ndarray, space: np.ndarray, /) -> int:
        """Write the nodes at each depth under the current one, and return the dead ends among them.

        Returns CANNOT_SKIP if there is a full board, if there are over `most` nodes, or if the current node has more
        than the `moves` that are still untried.
        """


def skippable(problem_class: C) -> C:
    """Marks a class whose `count_below` is this hook."""
    SKIPPABLE.append(problem_class)
    return problem_class


def drive_skipping(problem: Skippable, stack: Stack, space: np.ndarray, budget: int, wanted: int) -> int:
    """As `drive`, which pauses at the root of each small subtree because it is told that there is none deeper.

    A subtree that cannot be skipped is entered by one node, after which `drive` meets no pause until it is back.
    """
    stride, reason, goal, entering = HEADER + stack.width, GO_ON, placed(stack) + budget, False
    skip_depth, nodes = depth_of_small_subtrees(stack), window(space, WORKSPACE, stack.max_depth)
    while reason == GO_ON:
        deepest, allowed = (stack.max_depth, 1) if entering else (skip_depth, goal - placed(stack))
        reason = drive(problem, Stack(stack.width, deepest, stack.slots, stack.tally), allowed, wanted)
        if entering:
            reason, entering = GO_ON if reason == OUT_OF_NODES else reason, False
        elif reason == TOO_DEEP:
            level = window(stack.slots, stack.tally[CURRENT], HEADER)
            dead_ends = problem.count_below(skip_depth, level[END] - level[NEXT], goal - placed(stack), nodes, space)
            reason, entering = GO_ON, dead_ends == CANNOT_SKIP
            if not entering:
                level[NEXT] = level[END]
                stack.tally[DEAD_ENDS] += dead_ends
                for depth in range(skip_depth, stack.max_depth):
                    stack.slots[unsigned(depth * stride + NODES)] += nodes[unsigned(depth)]
    return reason


def depth_of_small_subtrees(stack: Stack) -> int:
    """The deepest level whose subtrees have had the USUAL_SIZE so far, on average. If there is none, the last."""
    stride, below = HEADER + stack.width, 0
    for depth in range(stack.max_depth - 1, 0, -1):
        below += stack.slots[depth * stride + NODES]
        if below >= USUAL_SIZE * max(1, stack.slots[(depth - 1) * stride + NODES]):
            return depth
    return stack.max_depth


def placed(stack: Stack) -> int:
    total = 0
    for depth in range(stack.max_depth):
        total += stack.slots[unsigned(depth * (HEADER + stack.width) + NODES)]
    return total
