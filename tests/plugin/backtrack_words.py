"""A tiny plugin: the words of a and b that never have two b's in a row."""

from typing import NamedTuple

import click
import numpy as np

from backtrack import FULL, Scratch
from backtrack.cli import search_command


class Words(NamedTuple):
    first: int
    letters: Scratch[np.ndarray]

    def max_depth(self):
        return len(self.letters)

    def max_moves(self):
        return 2

    def moves(self, depth, out):
        out[0], out[1] = self.first, 1 - self.first
        return FULL if depth == len(self.letters) else 2

    def check(self, depth, letter):
        return not (letter and depth and self.letters[depth - 1])

    def place(self, depth, letter):
        self.letters[depth] = letter

    def undo(self, depth, letter):
        pass

    def solution(self, path):
        return "".join("ab"[letter] for letter in path)


@search_command
@click.argument("length", type=int)
def words(length):
    """List words without bb."""
    return {"ascending": Words(0, np.zeros(length, int)), "descending": Words(1, np.zeros(length, int))}
