"""A KenKen, as a model: a Latin square in which the digits of each cage make its target by its operation."""

import itertools
import math

import numpy as np

import backtrack

LAYOUT = ["aabccd", "ebbfcd", "eggfhh", "iigjjk", "lmmnjk", "llonpp"]
TARGETS = "8+ 7+ 90* 20* 6/ 5+ 120* 3/ 2- 7+ 2/ 8+ 15* 10+ 2+ 30*"


def fits(digits: tuple[int, ...], target: int, operation: str) -> bool:
    return math.prod(digits) == target if operation == "*" else max(digits) == target * min(digits)


def kenken(layout: list[str], targets: str) -> tuple[backtrack.Model, np.ndarray]:
    """`layout` has a letter for each cell's cage, and `targets` are for those letters in turn."""
    model, size, cages = backtrack.Model(), len(layout), np.array([list(row) for row in layout])
    cells = model.variables((size, size), range(1, size + 1))
    for line in *cells, *cells.T:
        model.all_different(line)
    for letter, clue in zip(np.unique(cages), targets.split(), strict=True):
        cage, target, operation = cells[cages == letter], int(clue[:-1]), clue[-1]
        if operation == "+":
            model.add(cage.sum() == target)
        elif operation == "-":
            model.add(abs(cage[0] - cage[1]) == target)
        else:  # a model has no products, so the ways to make one are listed
            every = itertools.product(range(1, size + 1), repeat=len(cage))
            model.table(cage, [digits for digits in every if fits(digits, target, operation)])
    return model, cells


if __name__ == "__main__":
    model, cells = kenken(LAYOUT, TARGETS)
    result = backtrack.count(model)
    print(result.solution[cells])
    print(f"{result.solutions} solution, in {result.nodes} nodes")
