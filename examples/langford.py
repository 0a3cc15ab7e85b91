"""Langford pairs: two each of 1 to n in a row, with k numbers between the two k's.

The largest number goes in first. A move is the position of its left copy: every position is offered, `check` refuses
those that are taken, and `accept` counts one of each row and its reverse.
"""

from typing import NamedTuple

import numpy as np

import backtrack
from backtrack import FULL


class Langford(NamedTuple):
    n: int
    row: np.ndarray  # 0 where it is empty

    def max_depth(self) -> int:
        return self.n

    def max_moves(self) -> int:
        return 2 * self.n

    def gap(self, depth: int) -> int:
        """How far apart the two copies of this depth's number are."""
        return self.n - depth + 1

    def moves(self, depth: int, out: np.ndarray) -> int:
        if depth == self.n:
            return FULL
        positions = len(self.row) - self.gap(depth)
        for left in range(positions):
            out[left] = left
        return positions

    def check(self, depth: int, left: int) -> bool:
        return self.row[left] == 0 and self.row[left + self.gap(depth)] == 0

    def place(self, depth: int, left: int) -> None:
        self.row[left] = self.row[left + self.gap(depth)] = self.n - depth

    def undo(self, depth: int, left: int) -> None:
        self.row[left] = self.row[left + self.gap(depth)] = 0

    def accept(self, depth: int) -> bool:
        return self.row[0] < self.row[-1]

    def solution(self, path: tuple[int, ...]) -> list[int]:
        return self.row.tolist()


def langford(n: int) -> Langford:
    return Langford(n, np.zeros(2 * n, np.int8))


if __name__ == "__main__":
    for row in backtrack.solutions(langford(7), limit=3):
        print(*row)
    print(backtrack.count(langford(8)).solutions, "rows for n = 8")
