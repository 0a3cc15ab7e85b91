"""The depth-first loop that serves every problem, compiled or plain."""

from typing import NamedTuple

import numpy as np

from backtrack.engine.dfs.hooks import Hooks
from backtrack.jit.bits import unsigned, window
from backtrack.problem import FULL
from backtrack.support.threads import cache_aligned

# Why `drive` returned.
GO_ON, EXHAUSTED, OUT_OF_NODES, AT_SOLUTION, TOO_MANY_MOVES, TOO_DEEP = range(6)
# The slots of a level's header: where its untried moves begin and end, where the nearest fork above it begins, how
# many nodes it has placed, and its depth.
NEXT, END, FORK, NODES, DEPTH, HEADER = range(6)
NO_FORK = -1
# The slots of `Stack.tally`. CURRENT is the index at which the current level begins, or UNSTARTED.
CURRENT, SOLUTIONS, FULL_BOARDS, DEAD_ENDS = range(4)
UNSTARTED = -1
SPARE_SLOTS = 1024  # a hook that writes too many moves overflows into these, so that it is reported and does not crash


class Stack(NamedTuple):
    """All that a paused search remembers, beside the problem itself.

    `slots` holds the levels one after another: a header, then room for `width` moves. One flat array leaves the
    processor's registers to the hooks. A fork is a level that still has moves to try. The driver backs up straight to
    the nearest one, because testing each finished level on the way would cost a mispredicted branch, and such
    branches are most of a search's time.
    """

    width: int
    max_depth: int
    slots: np.ndarray
    tally: np.ndarray

    def levels(self) -> np.ndarray:
        return self.slots[: (self.max_depth + 1) * (HEADER + self.width)].reshape(self.max_depth + 1, -1)

    def depth(self) -> int:
        return int(self.tally[CURRENT]) // (HEADER + self.width)

    def path(self) -> tuple[int, ...]:
        return tuple(self.slots[self.levels()[: self.depth(), NEXT] - 1].tolist())

    def nodes_by_depth(self) -> list[int]:
        return self.levels()[:, NODES].tolist()


def new_stack(max_depth: int, max_moves: int) -> Stack:
    slots = np.zeros((max_depth + 1) * (HEADER + max_moves) + SPARE_SLOTS, np.int64)
    stack = Stack(max_moves, max_depth, slots, cache_aligned(np.array([UNSTARTED, 0, 0, 0], np.int64)))
    stack.levels()[:, DEPTH] = np.arange(max_depth + 1)
    return stack


def rewound(stack: Stack) -> Stack:
    """The stack, ready for a new search. Only its count of nodes goes on."""
    stack.tally.fill(0)
    stack.tally[CURRENT] = UNSTARTED
    return stack


def drive(problem: Hooks, stack: Stack, budget: int, wanted: int) -> int:
    """Search on, for at most `budget` nodes and until `wanted` solutions have been counted in all.

    Invariant: the current level begins at index `base`, and each level above it has one move placed: the one just
    before its NEXT. What is left to search is the current level's moves from `at` to `end`, then the untried moves of
    `fork`, then those of that level's fork, and so on.

    Each turn goes to a node and lists its moves. The root shares that call of `moves`, since a second one would be
    compiled again.
    """
    slots, tally, stride = stack.slots, stack.tally, HEADER + stack.width
    base, dead_ends, reason = tally[CURRENT], tally[DEAD_ENDS], GO_ON
    untouched = False  # the board is not full, and no move has been placed at this level yet
    at, end, fork, depth = (0, 0, NO_FORK, 0) if base == UNSTARTED else read_level(slots, base)
    while reason == GO_ON:
        if at != end or fork != NO_FORK:
            if at == end:
                dead_ends, untouched = dead_ends + untouched, False
                base, deepest = fork, depth
                at, end, fork, depth = read_level(slots, base)
                for level in range(deepest - 1, depth - 1, -1):
                    problem.undo(unsigned(level), slots[unsigned(slots[unsigned(level * stride + NEXT)] - 1)])
            depth, move = unsigned(depth), slots[unsigned(at)]
            if not problem.check(depth, move):
                at += 1
                continue
            if budget == 0 or depth == stack.max_depth:
                reason = OUT_OF_NODES if budget == 0 else TOO_DEEP
                break
            write_level(slots, base, at + 1, end, fork)
            slots[unsigned(base + NODES)] += 1
            fork = base if at + 1 < end else fork
            problem.place(depth, move)
            base, depth, budget = base + stride, depth + 1, budget - 1
        elif base == UNSTARTED:
            base = 0
        else:
            dead_ends, reason = dead_ends + untouched, EXHAUSTED
            break
        at, untouched = base + HEADER, True
        listed = problem.moves(unsigned(depth), window(slots, at, stack.width))
        end = at + listed
        if not 0 <= listed <= stack.width:
            end, untouched, reason = at, False, end_of_path(problem, depth, listed, tally, wanted)
    write_level(slots, base, at, end, fork)
    tally[CURRENT], tally[DEAD_ENDS] = base, dead_ends
    return reason


def read_level(slots: np.ndarray, base: int) -> tuple[int, int, int, int]:
    header = window(slots, base, HEADER)
    return header[NEXT], header[END], header[FORK], header[DEPTH]


def write_level(slots: np.ndarray, base: int, at: int, end: int, fork: int) -> None:
    header = window(slots, base, HEADER)
    header[NEXT], header[END], header[FORK] = at, end, fork


def end_of_path(problem: Hooks, depth: int, listed: int, tally: np.ndarray, wanted: int) -> int:
    """Deal with a level whose `moves` returned FULL or an impossible count. Returns GO_ON, or why the search stops."""
    if listed != FULL:
        return TOO_MANY_MOVES
    tally[FULL_BOARDS] += 1
    if not problem.accept(depth):
        return GO_ON
    tally[SOLUTIONS] += 1
    return AT_SOLUTION if tally[SOLUTIONS] >= wanted else GO_ON
