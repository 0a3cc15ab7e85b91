"""A puzzle as the statements of its typed form. Even a given, pencil marks or `diagonal` is a `Clue` here."""

from dataclasses import replace

from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.variants.constraints import digits_of

DIAGONAL = Clue("diagonal")


def given(cell: int, digit: int) -> Clue:
    return Clue("given", (cell,), (digit,))


def statements_of(puzzle: Puzzle) -> list[Clue]:
    found = [given(cell, digit) for cell, digit in enumerate(puzzle.givens) if digit]
    for cell, digits in enumerate(puzzle.marks or ()):
        if not puzzle.givens[cell] and digits.bit_count() < puzzle.size:
            found.append(Clue("marks", (cell,), tuple(digits_of(digits))))
    return [*found, *[DIAGONAL] * puzzle.geometry.diagonal, *dict.fromkeys(puzzle.variant)]


def without(puzzle: Puzzle, clue: Clue) -> Puzzle:
    if clue == DIAGONAL:
        return replace(puzzle, geometry=replace(puzzle.geometry, diagonal=False))
    if clue.rule in ("given", "marks"):
        return _with_digit(puzzle, clue.cells[0], 0)
    at = puzzle.variant.index(clue)
    return replace(puzzle, variant=puzzle.variant[:at] + puzzle.variant[at + 1 :])


def with_added(puzzle: Puzzle, clue: Clue) -> Puzzle:
    """For a given, or a variant's clue."""
    if clue.rule == "given":
        return _with_digit(puzzle, clue.cells[0], clue.value)
    return replace(puzzle, variant=(*puzzle.variant, clue))


def _with_digit(puzzle: Puzzle, cell: int, digit: int) -> Puzzle:
    """With 0, the cell may hold anything."""
    digits = 1 << digit - 1 if digit else (1 << puzzle.size) - 1
    marks = puzzle.marks and (*puzzle.marks[:cell], digits, *puzzle.marks[cell + 1 :])
    return replace(puzzle, givens=(*puzzle.givens[:cell], digit, *puzzle.givens[cell + 1 :]), marks=marks)
