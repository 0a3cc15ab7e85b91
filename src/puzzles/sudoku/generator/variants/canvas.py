"""The cells that a symmetry maps onto each other, and the cells that lie next to each other."""

import functools
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from puzzles.sudoku.generator.choices import SYMMETRIES
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.variants.meanings import SIDES

Cells: TypeAlias = tuple[int, ...]


class Canvas:
    """The cells of a geometry, whatever its regions, under one symmetry."""

    def __init__(self, geometry: Geometry, symmetry: str) -> None:
        self.geometry, self.cells = geometry, geometry.cells
        picture = np.full((geometry.side, geometry.side), -1)
        picture[tuple(zip(*geometry.places, strict=True))] = self.cells
        pictures = [picture]
        for _ in range(3):
            pictures.append(SYMMETRIES[symmetry](pictures[-1]))
        self.maps = list(dict.fromkeys(tuple(each[picture >= 0].tolist()) for each in pictures))
        self.pairs = geometry.apart(SIDES)
        self.beside: list[list[int]] = [[] for _ in self.cells]  # for each cell, those that share a side with it
        for one, other in self.pairs:
            self.beside[one].append(other)
            self.beside[other].append(one)

    def images(self, cells: Iterable[int]) -> list[Cells]:
        """These cells, and then what each turn or reflection makes of them."""
        cells = tuple(cells)
        return [tuple([each[cell] for cell in cells]) for each in self.maps]

    @functools.cached_property
    def orbits(self) -> list[Cells]:
        """The sets of cells that are all givens or all blanks."""
        return sorted({tuple(sorted({each[cell] for each in self.maps})) for cell in self.cells})


canvas_of = functools.lru_cache(maxsize=8)(Canvas)
