"""N-Queens: a queen in each row, and no two on one column or diagonal. A move is a column.

Each row has its own copy of the state, so `undo` has nothing to do.
"""

from typing import NamedTuple

import numpy as np

import backtrack
from backtrack import FULL, Scratch, lowest_bit


class Queens(NamedTuple):
    n: int
    attacked: Scratch[np.ndarray]  # for each row, its columns under attack from above, from the left and from the right

    def max_depth(self) -> int:
        return self.n

    def max_moves(self) -> int:
        return self.n

    def moves(self, row: int, out: np.ndarray) -> int:
        if row == self.n:
            return FULL
        above, left, right = self.attacked[row, 0], self.attacked[row, 1], self.attacked[row, 2]
        safe, listed = ~(above | left | right) & (1 << self.n) - 1, 0
        while safe:
            out[listed] = lowest_bit(safe)
            safe, listed = safe & safe - 1, listed + 1
        return listed

    def check(self, row: int, column: int) -> bool:
        return True  # only safe columns are listed

    def place(self, row: int, column: int) -> None:
        queen = 1 << column
        self.attacked[row + 1, 0] = self.attacked[row, 0] | queen
        self.attacked[row + 1, 1] = (self.attacked[row, 1] | queen) << 1
        self.attacked[row + 1, 2] = (self.attacked[row, 2] | queen) >> 1

    def undo(self, row: int, column: int) -> None:
        pass

    def describe(self, row: int, column: int) -> str:
        return f"queen in row {row + 1}, column {column + 1}"


def queens(n: int) -> Queens:
    return Queens(n, np.zeros((n + 1, 3), np.int64))


if __name__ == "__main__":
    result = backtrack.count(queens(13))
    print(f"{result.solutions:,} solutions in {result.nodes:,} nodes. The first has columns {result.solution}.")
