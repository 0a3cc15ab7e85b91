"""A player's own entries and pencil marks, beside the puzzle as it was set."""

import dataclasses
from collections.abc import Mapping, Sequence

from backtrack.wording import quoted
from puzzles.sudoku.puzzle import Puzzle


def as_set_and_as_filled(
    puzzle: Puzzle, original: Puzzle | None, entries: Mapping[tuple[int, int], int | str]
) -> tuple[Puzzle, Puzzle]:
    """The puzzle as it was set, and the grid that the player has now. Rows and columns count from 1."""
    original = original or puzzle
    if original.geometry != puzzle.geometry:
        raise puzzle.error("the puzzle in --givens has another size or shape")
    if original.variant and puzzle.variant and set(original.variant) != set(puzzle.variant):
        raise puzzle.error("the puzzle in --givens has other rules")
    variant = original.variant or puzzle.variant  # a player's own grid need not repeat them
    original, puzzle = (dataclasses.replace(each, variant=variant) for each in (original, puzzle))
    filled = puzzle
    if _givens_in(puzzle).items() < _givens_in(original).items() and not puzzle.marks:  # named the other way round
        original, filled = puzzle, original
    grid = _with_digits(filled, dict(_cell_and_digit(puzzle, *cell, digit) for cell, digit in entries.items()))
    for cell, digit in _givens_in(original).items():
        if grid.givens[cell] not in (0, digit):
            name, mine = grid.geometry.cell_name(cell), grid.symbols[grid.givens[cell] - 1]
            raise puzzle.error(f"{name} is given as {grid.symbols[digit - 1]}, so it cannot be {mine}")
    if original.marks:  # the puzzle may have only one solution because of them
        grid = dataclasses.replace(grid, marks=tuple((grid.candidates() & original.candidates()).tolist()))
    return original, _with_digits(grid, _givens_in(original))


def mistakes(grid: Puzzle, solution: Sequence[int]) -> tuple[list[int], list[int]]:
    """The cells that hold a wrong digit, and those whose pencil marks leave out the right one."""
    lacking = [cell for cell, bits in enumerate(grid.candidates()) if not bits >> solution[cell] - 1 & 1]
    return [cell for cell in lacking if grid.givens[cell]], [cell for cell in lacking if not grid.givens[cell]]


def _cell_and_digit(puzzle: Puzzle, row: int, col: int, digit: int | str) -> tuple[int, int]:
    """A digit is a number from 1, or one of the puzzle's own symbols."""
    size, symbols = puzzle.size, [symbol.upper() for symbol in puzzle.symbols[: puzzle.size]]
    if isinstance(digit, str):
        number = symbols.index(digit.upper()) + 1 if digit.upper() in symbols else 0
    else:
        number = int(digit)
    cell = puzzle.geometry.cell_at.get((row - 1, col - 1))
    if cell is None or not 0 < number <= size:
        raise puzzle.error(f"--set r{row}c{col}={quoted(digit)} does not fit a {puzzle.geometry.name}")
    return cell, number


def _givens_in(puzzle: Puzzle) -> dict[int, int]:
    return {cell: digit for cell, digit in enumerate(puzzle.givens) if digit}


def _with_digits(puzzle: Puzzle, added: dict[int, int]) -> Puzzle:
    digits = tuple(added.get(cell, digit) for cell, digit in enumerate(puzzle.givens))
    marks = puzzle.marks and tuple(1 << d - 1 if d else bits for d, bits in zip(digits, puzzle.marks, strict=True))
    return dataclasses.replace(puzzle, givens=digits, marks=marks)
