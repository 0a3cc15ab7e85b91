"""These have moved. Delete this file once nothing imports it."""

from puzzles.sudoku.logic.ratings import minutes_of, minutes_of_puzzle
from puzzles.sudoku.logic.solver import efforts

__all__ = ["efforts", "minutes_of", "minutes_of_puzzle"]
