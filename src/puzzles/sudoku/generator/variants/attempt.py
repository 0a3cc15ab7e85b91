"""From an empty grid to a variant of the level that was asked for."""

import dataclasses
import functools
import itertools
import math
import random
import threading
from collections.abc import Container
from typing import NamedTuple

from backtrack.limits import Limits
from puzzles.sudoku.generator.variants.cages import Cages
from puzzles.sudoku.generator.variants.canvas import Cells, canvas_of
from puzzles.sudoku.generator.variants.judges import judge_for
from puzzles.sudoku.generator.variants.lines import STYLES, new_lines
from puzzles.sudoku.generator.variants.read_off import READ_OFF
from puzzles.sudoku.generator.variants.regions import new_regions
from puzzles.sudoku.generator.variants.request import SHAPES, VariantRequest
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.levels import Rating
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.variants.rules import RULES

USUAL_CEILING = "medium"  # if no level is asked for
FILL_NODES = 6  # for each cell; past that, other shapes are quicker to fill
RECUTS = 30  # of a killer's cages, before the attempt is given up
GIVEN_SHARES = {"easy": 0.4, "medium": 0.3}  # of the cells, which keep their givens even if they are not needed
FEWER_GIVENS = {"anti-knight": 0.6, "xv": 0.5, "thermometer": 0.4, "arrow": 0.4, "sandwich": 0.4, "kropki": 0}


class Made(NamedTuple):
    puzzle: Puzzle
    solution: tuple[int, ...]
    rating: Rating


class Attempt:
    """What it makes depends on the request, the seed and its number, and on nothing else."""

    def __init__(self, request: VariantRequest, seed: int, number: int, stop: threading.Event) -> None:
        self.request, self.kinds, self.stop = request, request.kinds, stop
        self.rng = random.Random(f"{request.kinds} {request.level} {seed} {number}")
        self.canvas = canvas_of(request.geometry, request.symmetry)
        self.judge = judge_for(self.kinds, request.level or USUAL_CEILING, Limits(interrupt=stop))
        # The kinds of clue share the room. Cages take most of it.
        self.share = 1 / max(1, len({*self.kinds} - SHAPES - {"anti-knight"}) + ("killer" in self.kinds))

    def make(self) -> Made | None:
        """None if it fails, or if the run is stopped."""
        try:
            full = self.solved_shapes()
            puzzle = full and (self.caged if "killer" in self.kinds else self.carved)(self.with_read_off(full))
            if full and puzzle and (rating := self.judge.rating(puzzle)) and not self.is_too_easy(puzzle):
                return Made(puzzle, full.givens, rating)
        except TimeoutError:
            pass
        return None

    def is_too_easy(self, puzzle: Puzzle) -> bool:
        rating = self.judge.rating(puzzle)
        return bool(rating and self.request.level not in (None, rating.level))

    def solved_shapes(self) -> Puzzle | None:
        """Regions, lines and rules for the whole grid, with a solution of theirs as the givens."""
        boxes = self.request.geometry
        rules = [Clue("anti-knight")] if "anti-knight" in self.kinds else []
        if "jigsaw" not in self.kinds:
            return self.with_lines(boxes, rules)
        if not rules and not (boxes.diagonal and boxes.size <= 6):
            geometry = new_regions(self.canvas, self.rng)
            return self.with_lines(geometry, rules) if geometry else None
        full = self.with_lines(boxes, rules)  # Hardly any regions that are drawn first would have a solution.
        geometry = new_regions(self.canvas, self.rng, full.givens) if full else None
        return dataclasses.replace(full, geometry=geometry) if full and geometry else None

    def with_lines(self, geometry: Geometry, rules: list[Clue]) -> Puzzle | None:
        """While no solution is found, the last line is left out, down to three quarters of them."""
        kinds = [kind for kind in self.kinds if kind in STYLES]
        lines = new_lines(kinds, min(1, self.share * len(kinds)), self.canvas, self.rng)
        for count in range(len(lines), max(len(kinds), math.ceil(0.75 * len(lines))) - 1, -1):
            variant = (*rules, *sorted(itertools.chain(*lines[:count])))
            if full := self.solved(Puzzle(geometry, (0,) * len(geometry.cells), variant=variant)):
                return full
        return None

    def solved(self, blank: Puzzle) -> Puzzle | None:
        limits = Limits(1, FILL_NODES * len(blank.givens), interrupt=self.stop)
        is_roomy = not (blank.variant or blank.geometry.features()) and blank.size <= 9
        order = "fewest-candidates" if is_roomy else "propagate"  # The first is far quicker as plain Python.
        solution = Plan(order, "random", self.rng.getrandbits(60)).search(blank, limits).finish().solution
        return solution and dataclasses.replace(blank, givens=solution)

    def with_read_off(self, full: Puzzle) -> Puzzle:
        """Add the dots, XV and sandwich sums. A mix has only some of the dots and XV, and one to a side."""
        clues: dict[Cells, Clue] = {}
        for kind in (kind for kind in READ_OFF if kind in self.kinds):
            found = [clue for clue in READ_OFF[kind](full.givens, self.canvas) if clue.cells not in clues]
            if kind != "sandwich":
                on_lines = {frozenset(pair) for clue in full.variant for pair in itertools.pairwise(clue.cells)}
                found = [clue for clue in found if frozenset(clue.cells) not in on_lines]
                found = self.rng.sample(found, math.ceil(self.share * len(found)))
            clues |= {clue.cells: clue for clue in sorted(found)}
        return dataclasses.replace(full, variant=(*full.variant, *clues.values()))

    def caged(self, full: Puzzle) -> Puzzle | None:
        """Cut the cages anew where the steps get stuck, or anywhere while the puzzle is too easy."""
        cages = Cages(full, self.judge.level, self.canvas, self.rng)
        for _ in range(0 if cages.has_lone_cell() else RECUTS):
            puzzle = Puzzle(full.geometry, (0,) * len(full.givens), variant=(*cages.clues(), *full.variant))
            if open_cells := cages.swappable() or self.judge.open_cells(puzzle):
                cages = cages.easier(open_cells)
            elif self.is_too_easy(puzzle):
                cages = cages.harder()
            else:
                return puzzle
        return None

    def carved(self, full: Puzzle) -> Puzzle | None:
        """Take out givens. While the puzzle is still too easy, take out more than usual, and then dots, XV and sums."""
        low, high = self.request.clues or (0, len(full.givens) - 1)
        fewest = self.rng.randint(low, high) if self.request.clues else self.usual_givens()
        puzzle, untried = self.with_fewer_givens(full, fewest)
        if _count(puzzle) > high:
            return None
        clues = [clue for clue in puzzle.variant if RULES[clue.rule].form in ("pair", "row")]
        removals = [functools.partial(_without_givens, cells=orbit) for orbit in untried]
        removals += [functools.partial(_without_clue, clue=clue) for clue in self.rng.sample(clues, len(clues))]
        for remove in removals:
            if not self.is_too_easy(puzzle):
                break
            fewer = remove(puzzle)
            if _count(fewer) >= low and fewer.rules == puzzle.rules and self.judge.solves(fewer):
                puzzle = fewer
        return puzzle

    def usual_givens(self) -> int:
        """With none to spare, an easy puzzle feels much harder than one in a newspaper."""
        share = GIVEN_SHARES.get(self.judge.level, 0) * math.prod(FEWER_GIVENS.get(kind, 1) for kind in self.kinds)
        return round(share * len(self.canvas.cells))

    def with_fewer_givens(self, puzzle: Puzzle, fewest: int) -> tuple[Puzzle, list[Cells]]:
        """Also returns the orbits that were not tried, because too few givens would be left.

        Givens on lines go first, since they are hard to read. At first most can go, so many are tried at once.
        """
        on_lines = {cell for clue in puzzle.variant if clue.rule in STYLES for cell in clue.cells}
        orbits = sorted(self.canvas.orbits, key=lambda orbit: (on_lines.isdisjoint(orbit), self.rng.random()))
        at_once, untried = len(orbits) // 3, []
        while orbits:
            fewer = _without_givens(puzzle, {cell for orbit in orbits[:at_once] for cell in orbit})
            if _count(fewer) >= fewest and self.judge.solves(fewer):
                puzzle, orbits = fewer, orbits[at_once:]
            elif at_once > 1:
                at_once //= 2
            else:
                untried += orbits[:1] if _count(fewer) < fewest else []
                del orbits[0]
        return puzzle, untried


def _count(puzzle: Puzzle) -> int:
    return len(puzzle.givens) - puzzle.givens.count(0)


def _without_givens(puzzle: Puzzle, cells: Container[int]) -> Puzzle:
    givens = tuple([0 if cell in cells else digit for cell, digit in enumerate(puzzle.givens)])
    return dataclasses.replace(puzzle, givens=givens)


def _without_clue(puzzle: Puzzle, clue: Clue) -> Puzzle:
    return dataclasses.replace(puzzle, variant=tuple(each for each in puzzle.variant if each != clue))
