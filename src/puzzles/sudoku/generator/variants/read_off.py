"""The clues that follow from a solution, with nothing to choose."""

from collections.abc import Iterator, Sequence

from puzzles.sudoku.generator.variants.canvas import Canvas
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.variants.meanings import in_ratio


def dots(digits: Sequence[int], canvas: Canvas) -> Iterator[Clue]:
    """A 1 beside a 2 may have either dot. It gets the black one in every other pair."""
    for number, pair in enumerate(canvas.pairs):
        one, other = digits[pair[0]], digits[pair[1]]
        is_white = abs(one - other) == 1
        if in_ratio(one, other, 2) and (number % 2 or not is_white):
            yield Clue("ratio", pair, (2,))
        elif is_white:
            yield Clue("difference", pair, (1,))


def xs_and_vs(digits: Sequence[int], canvas: Canvas) -> Iterator[Clue]:
    for pair in canvas.pairs:
        if (total := digits[pair[0]] + digits[pair[1]]) in (5, 10):
            yield Clue("xv", pair, (total,))


def sandwiches(digits: Sequence[int], canvas: Canvas) -> Iterator[Clue]:
    for cells in (canvas.geometry.rows | canvas.geometry.columns).values():
        line = [digits[cell] for cell in cells]
        start, end = sorted([line.index(1), line.index(len(line))])
        yield Clue("sandwich", cells, (sum(line[start + 1 : end]),))


READ_OFF = {"kropki": dots, "xv": xs_and_vs, "sandwich": sandwiches}
