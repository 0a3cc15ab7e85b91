"""What a run of the generator is to make."""

import functools
from dataclasses import dataclass

import numpy as np

from backtrack import InputError
from puzzles.sudoku.generator.choices import SYMMETRIES
from puzzles.sudoku.generator.needs import Need
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import HIGHEST_UNCLASSIC, LEVELS, NO_CEILING
from puzzles.sudoku.techniques.table import STEP_TABLE, TABLE, Rows

FEWEST_CLUES = {4: 4, 6: 8, 9: 17}  # proved by exhaustive search, for the usual boxes and no diagonals
LONGEST = 60  # minutes, which is twice the longest time seen in 500 extreme puzzles


@dataclass(frozen=True)
class Request:
    geometry: Geometry
    symmetry: str = "none"
    clues: tuple[int, int] | None = None  # the fewest and the most
    pattern: tuple[bool, ...] | None = None  # the cells that hold the givens
    ratings: tuple[int, int] | None = None  # the lowest and the highest, in tenths
    needs: tuple[Need, ...] = ()
    table: Rows = STEP_TABLE  # the rows that have to solve a puzzle, if a need is for a step that `explain` shows
    minutes: tuple[int, int] | None = None  # the shortest and the longest time, in tenths

    @property
    def is_beyond_the_scale(self) -> bool:
        """Whether it needs a pattern on a grid where the Explainer has only singles, intersections and subsets."""
        return self.geometry != CLASSIC and not all(need.forms for need in self.needs)

    @functools.cached_property
    def orbits(self) -> np.ndarray:
        """The cells that the symmetry makes all givens or all blanks: four for each set, with repeats."""
        images = [np.arange(self.geometry.size**2).reshape(self.geometry.size, -1)]
        for _ in range(3):
            images.append(SYMMETRIES[self.symmetry](images[-1]))
        return np.unique(np.sort(np.stack(images, axis=-1).reshape(-1, 4)), axis=0)

    @functools.cached_property
    def orbit_sizes(self) -> np.ndarray:
        return 1 + np.count_nonzero(np.diff(self.orbits), axis=1)

    def check(self) -> None:
        """Raise `InputError` if no puzzle can meet it."""
        size = self.geometry.size
        fewest = size - 1 if self.geometry.diagonal else FEWEST_CLUES.get(size, size - 1)
        low, high = self.clues or (0, size**2)
        if self.pattern:
            self._check_pattern(self.pattern, low, high)
            low = high = sum(self.pattern)
        if high < fewest:
            raise InputError(f"no {size}x{size} puzzle with fewer than {fewest} clues has just one solution")
        if low >= size**2:
            raise InputError(f"a {size}x{size} puzzle has at most {size**2 - 1} clues")
        sums = functools.reduce(lambda made, orbit: made | made << orbit, self.orbit_sizes.tolist(), 1)
        possible = [count for count in range(fewest, size**2) if sums >> count & 1]
        if not any(low <= count <= high for count in possible):
            nearest = sorted(sorted(possible, key=lambda count: abs(count - low))[:2])
            wanted = low if low == high else f"{low} to {high}"
            raise InputError(f"{self.symmetry} symmetry cannot make {wanted} clues; try {nearest[0]} or {nearest[1]}")
        if self.minutes and self.geometry != CLASSIC:
            raise InputError("only classic 9x9 puzzles have an expected time")
        if self.minutes and (self.minutes[0] > 10 * LONGEST or self.minutes[1] < 1):
            raise InputError(f"expected times run from 0.1 minutes to about {LONGEST // 2}")
        if self.ratings:
            self._check_ratings(*self.ratings, blanks=size**2 - low)

    def _check_pattern(self, pattern: tuple[bool, ...], low: int, high: int) -> None:
        grid = np.array(pattern).reshape(self.geometry.size, -1)
        if not low <= grid.sum() <= high:
            raise InputError(f"the pattern has {grid.sum()} clues, which --clues does not allow")
        if (SYMMETRIES[self.symmetry](grid) != grid).any():
            raise InputError(f"the pattern does not have {self.symmetry} symmetry")
        regions = np.reshape(self.geometry.regions, grid.shape)
        for word, lines, boxes in ("rows", grid, regions[:, 0]), ("columns", grid.T, regions[0]):
            empty = boxes[~lines.any(axis=1)].tolist()
            if len(set(empty)) < len(empty) and not self.geometry.diagonal:
                raise InputError(f"the pattern has two empty {word} in the same boxes, which could always be swapped")

    def _check_ratings(self, low: int, high: int, blanks: int) -> None:
        rows = [row for row in TABLE if row.applies_to(self.geometry)]
        if self.geometry != CLASSIC and low > LEVELS[HIGHEST_UNCLASSIC][1] and not self.needs:
            raise InputError(f"only classic 9x9 puzzles have levels above {HIGHEST_UNCLASSIC}")
        if self.geometry.size == 4 and low > LEVELS["easy"][1]:  # found by rating all of them
            raise InputError("every 4x4 puzzle is easy")
        if blanks < 4 and low > TABLE[0].rating:
            raise InputError("with so few blanks, each is the last of a house, which rates 1.0")
        if self.is_beyond_the_scale and high < NO_CEILING:
            raise InputError("on this grid a puzzle that needs that technique is hard, and has no exact rating")
        if (lowest := max((need.band[0] for need in self.needs), default=0)) > high:
            cause = f"a puzzle that needs that technique rates {lowest / 10} or more"
            raise InputError(f"{cause}, above the {high / 10} that is asked for")
        if low > high:
            raise InputError("--level and --rating have no rating in common")
        if not any(low <= row.rating + bonus <= high for row in rows for bonus in row.bonuses):
            raise InputError(f"no technique rates from {low / 10} to {high / 10}")
