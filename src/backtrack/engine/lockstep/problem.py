"""The contract between a lockstep problem and its driver, and what is left of such a search."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from backtrack.jit.vector import CHUNK, lane_count

# The columns of a row of `Roots`. UNCOUNTED is 1 if the root is not yet among the nodes that were counted.
ROOT_DEPTH, UNCOUNTED, STATE = range(3)


class LockstepProblem(Protocol):
    """A `NamedTuple` that describes many searches, called jobs, with these methods."""

    def words(self) -> int:
        """How many 16-bit words the state of one lane has."""

    def max_forks(self) -> int:
        """The most moves that can be in force at once."""

    def max_depth(self) -> int:
        """The most nodes on a path."""

    def start(self, job: int, lane: np.ndarray, /) -> None:
        """Write the state that search number `job` begins in. Word `w` of a lane is `lane[spot(w)]`."""

    def propagate(self, board: np.ndarray, moves: np.ndarray, counting: int, /) -> tuple[int, int, int]:
        """Infer in all lanes, and write a move for each lane to `moves`.

        Returns three sets of lanes: those that have failed, those that are solved, and those that should make their
        move. A lane in none of them gets another round of inference. A lane in the set `counting` may be called
        solved as soon as `solutions_of` can count it.
        """

    def solutions_of(self, state: np.ndarray, /) -> int:
        """How many solutions such a lane has, given its words in order."""

    def allows(self, states: np.ndarray, /) -> bool:
        """Whether a search of the first job could reach each row, as read from a file. It is not compiled."""

    def fork(self, lane: np.ndarray, other: np.ndarray, move: int, /) -> None:
        """Make the move in one lane, and rule it out in `other`.

        `other` is a copy of the lane's words, in order. The lane goes on from there when it backs up.
        """

    def keep(self, job: int, lane: np.ndarray, /) -> None:
        """Read the job's first solution out of a solved lane."""


def spot(word: int) -> int:
    """Where a word is in the `lane` that a hook gets.

    A lane's words lie in chunks of 8, between those of the other lanes. With 16 lanes, word 9 is at 128 + 1.
    """
    return (word & -CHUNK) * lane_count() + (word & CHUNK - 1)


@dataclass(frozen=True)
class Roots:
    """Subtrees, deepest first, each as the state at its root. With no rows, it is the whole tree."""

    rows: tuple[tuple[int, ...], ...] = ()

    def __len__(self) -> int:
        return len(self.rows) or 1

    def share(self) -> float:
        """The part of the whole tree that they are, if every fork halved it."""
        return sum(0.5 ** row[ROOT_DEPTH] for row in self.rows) if self.rows else 1.0

    def last_share(self) -> float:
        return 0.5 ** self.rows[-1][ROOT_DEPTH]

    def cut(self, count: int) -> "tuple[Roots, Roots]":
        """Split these into the first `count` subtrees and the rest. Each side must have one."""
        return Roots(self.rows[:count]), Roots(self.rows[count:])
