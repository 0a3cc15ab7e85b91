"""The shapes of a grid."""

import pytest

from puzzles import sudoku
from puzzles.sudoku.render.figure import Figure
from tests.conftest import DATA


@pytest.mark.parametrize("name", ["example", "jigsaw", "16x16"])
def test_walls_part_the_regions_and_nothing_else(name):
    puzzle = next(iter(sudoku.read(DATA / "sudoku" / f"{name}.txt", jigsaw=name == "jigsaw")))
    size, regions = puzzle.size, puzzle.geometry.regions
    walls = [shape.points for shape in Figure(puzzle).frame() if shape.role == "wall"]

    def is_walled(x, y):
        return any(x1 <= x <= x2 and y1 <= y <= y2 for (x1, y1), (x2, y2) in walls)

    for cell, region in enumerate(regions):
        row, col = divmod(cell, size)
        assert is_walled(col + 1, row + 0.5) == (col == size - 1 or regions[cell + 1] != region)
        assert is_walled(col + 0.5, row) == (row == 0 or regions[cell - size] != region)


@pytest.mark.parametrize(("size", "symbols"), [(4, None), (6, None), (9, None), (16, "numbers"), (25, None)])
def test_pencil_marks_stay_in_their_cell_and_apart(size, symbols):
    figure = Figure(sudoku.parse(" ".join("." * size**2), symbols=symbols))
    boxes = [figure.mark(size + 1, digit).extent() for digit in range(size)]
    assert all(1 < at < 2 for box in boxes for corner in box for at in corner)
    for number, ((left, top), _) in enumerate(boxes):
        assert all(right < left or bottom < top for _, (right, bottom) in boxes[:number])
