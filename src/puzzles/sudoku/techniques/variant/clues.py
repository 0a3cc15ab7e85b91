"""A puzzle's constraints, for the whole of a solve."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from backtrack.model.network import SET_SIZE
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.deduction import members
from puzzles.sudoku.techniques.patterns.board import House, layout_of, only
from puzzles.sudoku.techniques.variant.equations import ClueSum, Equation, clue_sums, equations
from puzzles.sudoku.techniques.variant.marks import Marks
from puzzles.sudoku.variants.clues import constraints_by_clue, name_of
from puzzles.sudoku.variants.constraints import Constraint, DigitSets, Sum, never_repeats, union
from puzzles.sudoku.variants.meanings import as_digit_sets
from puzzles.sudoku.variants.narrowing import Narrower


class Part(NamedTuple):
    """One of a clue's constraints."""

    clue: Clue
    narrower: Narrower


class Cage(NamedTuple):
    """Cells that all differ, and that hold one of a few sets of digits. An equation can make a hidden one."""

    source: Clue | Equation
    narrower: Narrower


class Clues:
    def __init__(self, puzzle: Puzzle) -> None:
        self.geometry, self.size, self.layout = puzzle.geometry, puzzle.size, layout_of(puzzle.geometry)
        self._constraints = constraints_by_clue(puzzle)
        self.peers = list(self.layout.peers)  # with the cells that a clue keeps from having the same digit
        for each in filter(never_repeats, itertools.chain.from_iterable(self._constraints.values())):
            cells = union(1 << cell for cell in each.cells)
            for cell in each.cells:
                self.peers[cell] |= cells ^ 1 << cell
        self.parts = [Part(clue, self._narrower(each)) for clue, own in self._constraints.items() for each in own]
        self.parts_of_rule = defaultdict(list)
        for part in self.parts:
            self.parts_of_rule[part.clue.rule].append(part)
        self.houses = [*self.layout.houses, *self._extra_houses()]
        self.cages = [Cage(*part) for part in self.parts if _has_few_sets(part.narrower.constraint)]
        self._seeing = {0: -1}
        self._equations: dict[int, list[Equation]] = {}
        self._simplified: dict[object, Narrower] = {}

    def _narrower(self, constraint: Constraint) -> Narrower:
        return Narrower(constraint, self.size, self.peers)

    def _extra_houses(self) -> Iterator[House]:
        """Groups that hold every digit, such as a diagonal."""
        for clue, narrower in self.parts:
            if narrower.is_house:
                name, first = name_of(clue, self.geometry), self.geometry.cell_name(narrower.cells[0])
                yield House(name if clue.cells else f"the group of {name} that has {first}", narrower.cell_set)

    @functools.cached_property
    def sums(self) -> list[ClueSum]:
        return [each for clue, own in self._constraints.items() for each in clue_sums(clue, own)]

    def equations(self, most_houses: int) -> list[Equation]:
        most_houses = min(most_houses, len(self.houses))
        if most_houses not in self._equations:
            self._equations[most_houses] = equations(self.sums, self.geometry, most_houses)
        return self._equations[most_houses]

    def seeing(self, cells: int) -> int:
        """The cells that cannot have the same digit as any of these."""
        if cells not in self._seeing:
            lowest = cells & -cells
            self._seeing[cells] = self.peers[only(lowest)] & self.seeing(cells ^ lowest)
        return self._seeing[cells]

    def simplified(self, narrower: Narrower, marks: Marks) -> Narrower:
        """The constraint with its filled cells taken into account, where the model then finds more."""
        constraint = narrower.constraint
        if isinstance(constraint, Sum):
            return self.sum_of_blanks(constraint, marks) if narrower.cell_set & marks.blanks else narrower
        if isinstance(constraint, DigitSets) and not _has_few_sets(constraint):
            placed, anywhere = marks.placed_in(narrower.cell_set), union(marks.sets[cell] for cell in narrower.cells)
            fitting = tuple(digits for digits in constraint.sets if not placed & ~digits | digits & ~anywhere)
            return self._narrower(DigitSets(constraint.cells, fitting))
        return narrower

    def sum_of_blanks(self, whole: Sum | Equation, marks: Marks) -> Narrower:
        """What is left of a sum without its filled cells. It must have a blank one."""
        cells = whole.cells if isinstance(whole, Sum) else members(whole.plus | whole.minus)
        filled = [0 if marks.blanks >> cell & 1 else marks.sets[cell] for cell in cells]
        key = (whole if isinstance(whole, Sum) else whole[:2], *filled)
        if key not in self._simplified:
            each = whole if isinstance(whole, Sum) else whole.as_sum()
            known = sum([weight * digit.bit_length() for weight, digit in zip(each.weights, filled, strict=True)])
            terms = [term for term, digit in zip(each.terms(), filled, strict=True) if not digit]
            self._simplified[key] = self._narrower(Sum.of(terms, each.total - known))
        return self._simplified[key]

    def as_cage(self, each: Constraint) -> Narrower | None:
        """A sum as sets of digits, if its cells all differ."""
        if not isinstance(each, Sum) or set(each.weights) not in ({1}, {-1}):
            return None
        key = each, DigitSets
        if key not in self._simplified:
            if not all(self.peers[one] >> other & 1 for one, other in itertools.combinations(each.cells, 2)):
                return None
            sets = as_digit_sets(each.cells, each.total * each.weights[0], self.size)
            if not (sets and _has_few_sets(sets)):
                return None
            self._simplified[key] = self._narrower(sets)
        return self._simplified[key]


clues_of = functools.lru_cache(maxsize=2)(Clues)


def _has_few_sets(constraint: Constraint) -> bool:
    return isinstance(constraint, DigitSets) and len(constraint.sets) <= SET_SIZE
