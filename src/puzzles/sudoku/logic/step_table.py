"""The step table has moved to `table`. Delete this file once nothing imports it."""

from puzzles.sudoku.logic.table import STEP_TABLE, Pattern, Rows

__all__ = ["STEP_TABLE", "Pattern", "Rows"]
