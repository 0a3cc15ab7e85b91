"""A nonogram, as a model: each row and column spells a word that its clue allows."""

import numpy as np

import backtrack

ROWS = [[1], [2], [1, 3], [2, 4], [3, 5], [1], [10], [2, 2, 2], [8], [6]]
COLUMNS = [[1, 1], [2, 3], [3, 4], [1, 2], [10], [4, 4], [3, 1, 2], [2, 4], [1, 3], [1]]


def add_line(model: backtrack.Model, line: np.ndarray, blocks: list[int]) -> None:
    """A state is a position in the shortest way to draw the line, with a gap at each end. A gap may repeat."""
    pattern = [0]
    for length in blocks:
        pattern += [1] * length + [0]
    transitions = {(at, cell): at + 1 for at, cell in enumerate(pattern[1:])}
    transitions |= {(at, 0): at for at, cell in enumerate(pattern) if cell == 0}
    model.regular(line, transitions, start=0, accept={len(pattern) - 2, len(pattern) - 1})


def nonogram(rows: list[list[int]], columns: list[list[int]]) -> tuple[backtrack.Model, np.ndarray]:
    model = backtrack.Model()
    cells = model.variables((len(rows), len(columns)), (0, 1))
    for line, blocks in zip([*cells, *cells.T], [*rows, *columns], strict=True):
        add_line(model, line, blocks)
    return model, cells


if __name__ == "__main__":
    model, cells = nonogram(ROWS, COLUMNS)
    result = backtrack.count(model)
    for row in result.solution[cells]:
        print("".join("##" if cell else " ." for cell in row))
    print(f"{result.solutions} solution")
