"""The programs whose JSON is read, from a file or from a link. To add one, add a row here and a case to `editor_of`."""

from typing import Any

from backtrack import InputError
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.formats.variant_forms import coach, editor_of, fpuzzles, parts, sudokumaker, sudokupad
from puzzles.sudoku.reading import ReadingOptions

READERS = {
    "f-puzzles": fpuzzles.read,
    "SudokuMaker": sudokumaker.read,
    "SudokuPad": sudokupad.read,
    "sudoku.coach": coach.read,
}


def read(value: Any, line: int, options: ReadingOptions) -> Cells:
    with parts.on_line(line):
        if not (editor := editor_of(value)):
            raise InputError(parts.DAMAGED)
        return READERS[editor](value, line, options)
