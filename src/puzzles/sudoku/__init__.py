"""Sudoku."""

from puzzles.sudoku.many import solve_many
from puzzles.sudoku.puzzle import Answers

__all__ = ["Answers", "solve_many"]
