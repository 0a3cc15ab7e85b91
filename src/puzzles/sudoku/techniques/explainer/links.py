"""The candidates of a classic grid as a graph, which all chains follow.

A group is the candidates of a cell, or the places of a digit in a house. Exactly one member of a group is true.
Two members of a group are rivals, which is a weak link. If the group has no other member they are also partners,
which is a strong link.

The candidates are numbered again for each step. A node is a candidate that is on (true) or off (false). Its number is
twice the candidate's, plus 1 if it is on.
"""

from typing import NamedTuple

import numpy as np

from backtrack import lowest_bit
from backtrack.jit import lookup_table, unsigned
from puzzles.sudoku.techniques.explainer.cell_sets import Cells, only
from puzzles.sudoku.techniques.explainer.grid import BOX, COLUMN, ROW, Grid

CANDIDATES, GROUPS = 729, 81 + 27 * 9
IN_CELL, IN_BOX, IN_ROW, IN_COLUMN = range(4)  # the types of group, in the order in which links are followed
OFF, ON = range(2)
# A group's tally is MEMBER times its size, plus the sum of its members' numbers. So when one member is left, the low
# bits say which.
MEMBER = 1 << 16


def _groups() -> np.ndarray:
    cell, digit = np.divmod(np.arange(CANDIDATES), 9)
    houses = 9 * BOX + cell // 27 * 3 + cell % 9 // 3, 9 * ROW + cell // 9, 9 * COLUMN + cell % 9
    return np.column_stack([cell, *(81 + 9 * house + digit for house in houses)]).astype(np.int16)


GROUPS_OF = lookup_table(_groups())  # for `9 * cell + digit`
# A proof of n nodes adds a tenth to the rating for each of 4, 6, 8, 12, 16, 24... that is less than n - 2.
_STEPS = [base << doublings for doublings in range(9) for base in (4, 6)]
LENGTH_BONUS = lookup_table(np.searchsorted(_STEPS, np.arange(2048) - 2).astype(np.int8))


def length_bonus(nodes: int) -> int:
    return int(LENGTH_BONUS[unsigned(min(nodes, len(LENGTH_BONUS) - 1))])


class Graph(NamedTuple):
    names: np.ndarray  # each candidate as `9 * cell + digit`
    numbers: np.ndarray  # the inverse of `names`
    groups: np.ndarray  # [candidate, group_type]
    members: np.ndarray
    tallies: np.ndarray
    rivals: np.ndarray  # each candidate's rivals, in the order of their groups' types
    rival_ends: np.ndarray  # [candidate, 0] is how many are in its own cell, and [candidate, 1] how many in all
    holders: np.ndarray  # each digit's set of cells

    def build(self, grid: Grid) -> int:
        """Returns how many candidates there are."""
        count = 0
        self.tallies.fill(0)
        self.holders.fill(0)
        for cell in range(81):
            digits = grid.candidates[cell]
            while digits:
                self.add(count, cell, lowest_bit(digits))
                count, digits = count + 1, digits & digits - 1
        return count

    def add(self, candidate: int, cell: int, digit: int) -> None:
        self.names[candidate], self.numbers[9 * cell + digit] = 9 * cell + digit, candidate
        self.holders[digit, 0] |= only(cell)[0]
        self.holders[digit, 1] |= only(cell)[1]
        for group_type in range(4):
            group = self.groups[candidate, group_type] = unsigned(GROUPS_OF[9 * cell + digit, group_type])
            self.members[group, self.size_of(group)] = candidate
            self.tallies[group] += MEMBER + candidate

    def list_rivals(self, candidate: int) -> None:
        listed, box = 0, self.groups[candidate, IN_BOX]
        for group_type in range(4):
            group = self.group(candidate, group_type)
            for slot in range(self.size_of(group)):
                rival = self.rivals[candidate, unsigned(listed)] = unsigned(self.members[group, slot])
                listed += rival != candidate if group_type <= IN_BOX else self.groups[rival, IN_BOX] != box
            self.rival_ends[candidate, min(group_type, 1)] = listed

    def group(self, candidate: int, group_type: int) -> int:
        return unsigned(self.groups[unsigned(candidate), group_type])

    def size_of(self, group: int) -> int:
        return unsigned(self.tallies[group] // MEMBER)

    def partner(self, candidate: int, group_type: int) -> int:
        """The other member of that group, or a negative number if it does not have two."""
        left = self.tallies[self.group(candidate, group_type)] - 2 * MEMBER - candidate
        return left if left < MEMBER else -1

    def cell(self, candidate: int) -> int:
        return self.group(candidate, IN_CELL)

    def digit(self, candidate: int) -> int:
        return self.names[unsigned(candidate)] - 9 * self.cell(candidate)

    def named(self, node: int) -> int:
        """A node as a finding has it, with its candidate's name in place of the number."""
        return 2 * self.names[unsigned(node >> 1)] + (node & 1)

    def cells_with(self, digit: int) -> Cells:
        return self.holders[digit, 0], self.holders[digit, 1]


def new_graph() -> Graph:
    return Graph(
        names=np.zeros(CANDIDATES, np.int16),
        numbers=np.zeros(CANDIDATES, np.int16),
        groups=np.zeros((CANDIDATES, 4), np.int16),
        members=np.zeros((GROUPS, 9), np.int16),
        tallies=np.zeros(GROUPS, np.int32),
        rivals=np.zeros((CANDIDATES, 32), np.int16),
        rival_ends=np.zeros((CANDIDATES, 2), np.int16),
        holders=np.zeros((9, 2), np.int64),
    )
