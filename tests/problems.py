"""Small problems whose trees are known."""

from typing import NamedTuple

import numpy as np

from backtrack import FULL, Scratch, count_bits, lowest_bit


class Tree(NamedTuple):
    """Every word of `height` letters from an alphabet of `width`, except those that repeat `banned` at once."""

    width: int
    height: int
    banned: int
    word: np.ndarray

    def max_depth(self):
        return self.height

    def max_moves(self):
        return self.width

    def moves(self, depth, out):
        if depth == self.height:
            return FULL
        for letter in range(self.width):
            out[letter] = letter
        return self.width

    def check(self, depth, letter):
        return not (depth and self.word[depth - 1] == letter == self.banned)

    def place(self, depth, letter):
        self.word[depth] = letter

    def undo(self, depth, letter):
        self.word[depth] = -1


def tree(width, height, banned=-1, kind=Tree):
    return kind(width, height, banned, np.full(height, -1))


class Queens(NamedTuple):
    """A move is the bit of a column. Row `r` of `attacks` has the columns that are attacked from three sides."""

    n: int
    attacks: Scratch[np.ndarray]

    def max_depth(self):
        return self.n

    def max_moves(self):
        return max(self.n, 4)

    def moves(self, row, out):
        if row == self.n:
            return FULL
        free = ~(self.attacks[row, 0] | self.attacks[row, 1] | self.attacks[row, 2]) & ((1 << self.n) - 1)
        if not free:
            return 0
        listed = count_bits(free)
        for i in range(4):  # few rows have more, and a loop of fixed length is never mispredicted
            out[i] = free & -free
            free &= free - 1
        i = 4
        while free:
            out[i] = free & -free
            free &= free - 1
            i += 1
        return listed

    def check(self, row, bit):
        return True

    def place(self, row, bit):
        above, left, right = self.attacks[row, 0], self.attacks[row, 1], self.attacks[row, 2]
        self.attacks[row + 1, 0] = above | bit
        self.attacks[row + 1, 1] = (left | bit) << 1
        self.attacks[row + 1, 2] = (right | bit) >> 1

    def undo(self, row, bit):
        pass

    def solution(self, path):
        return [lowest_bit(bit) for bit in path]


def queens(n):
    return Queens(n, np.zeros((n + 1, 3), np.int64))
