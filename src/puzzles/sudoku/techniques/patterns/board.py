"""A position as bit sets: of cells, of digits, and of candidates.

In a set of candidates, a digit in a cell is bit `digit * area + cell`.
"""

import contextlib
import dataclasses
import functools
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from backtrack.limits import Limits
from puzzles.sudoku.geometry import Geometry, Houses, houses_name
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.techniques.deduction import Branch, Candidate, Deduction, Link, Node, Position, StrongLink, members
from puzzles.sudoku.techniques.wording import Words, why_last


class House(NamedTuple):
    name: str
    cells: int


class Layout:
    """A geometry as sets of cells. Finders use `peers` to learn which cells see each other."""

    def __init__(self, geometry: Geometry) -> None:
        self.size, self.area, self.houses = geometry.size, len(geometry.cells), _as_sets(geometry.houses)
        self.rows, self.columns, self.boxes = map(_as_sets, (geometry.rows, geometry.columns, geometry.boxes))
        self.grids = [(_as_sets(grid.rows), _as_sets(grid.columns)) for grid in geometry.grids]
        self.crossings = [(self.houses[one], self.houses[other]) for one, other in geometry.crossings]
        self.peers = [0] * self.area
        for house in self.houses:
            for cell in members(house.cells):
                self.peers[cell] |= house.cells ^ 1 << cell

    def opening(self, puzzle: Puzzle) -> Position:
        """The candidates that the givens leave."""
        candidates = puzzle.candidates().tolist()
        for cell, digit in enumerate(puzzle.givens):
            if digit:
                candidates[cell] = 0
                for peer in members(self.peers[cell]):
                    candidates[peer] &= ~(1 << digit - 1)
        return Position(list(puzzle.givens), candidates)

    def seeing(self, cells: int) -> int:
        """The cells that see all of these."""
        seeing = -1
        for cell in members(cells):
            seeing &= self.peers[cell]
        return seeing

    def seeing_any(self, cells: int) -> int:
        return union(self.peers[cell] for cell in members(cells))

    def houses_with(self, cells: int) -> list[House]:
        return [house for house in self.houses if not cells & ~house.cells]


def _as_sets(houses: Houses) -> list[House]:
    return [House(name, sum(1 << cell for cell in cells)) for name, cells in houses.items()]


layout_of = functools.lru_cache(maxsize=16)(Layout)


class Context:
    """What stays the same throughout one solve."""

    def __init__(self, puzzle: Puzzle, limits: Limits, solution: Sequence[int]) -> None:
        self.puzzle, self.limits, self.solution = puzzle, limits, solution
        self.layout, self.words = layout_of(puzzle.geometry), Words(puzzle)
        self._seconds, self._start = 0.0, 0.0

    @contextlib.contextmanager
    def timed(self) -> Iterator[None]:
        """Count a block toward the time limit. It uses this thread's CPU time, since threads share the interpreter."""
        self._start = time.thread_time()
        yield
        self._seconds += time.thread_time() - self._start

    def check_time(self) -> None:
        """Raise `TimeoutError` past the limits. A finder that may take long calls this now and then."""
        if self.limits.interrupted or self._seconds + time.thread_time() - self._start > self.limits.most_seconds:
            raise TimeoutError

    def allows(self, cell: int, digits: int) -> bool:
        """Whether the puzzle's rules let a blank cell hold each of these digits.

        Its pencil marks count as rules only if it would have several solutions without them.
        """
        marks = self.puzzle.marks
        return not marks or not digits & ~marks[cell] or self._is_unique_without_marks

    @functools.cached_property
    def _is_unique_without_marks(self) -> bool:
        bare = dataclasses.replace(self.puzzle, marks=None)
        result = Plan("propagate").search(bare, Limits(solutions=2, nodes=2000)).finish()
        return result.complete and result.solutions == 1


class Board:
    def __init__(self, context: Context, position: Position) -> None:
        self.context, self.layout, self.words = context, context.layout, context.words
        self.digits, self.candidates = position
        self.places = [0] * self.layout.size  # for each digit, the cells that allow it
        for cell, digits in enumerate(self.candidates):
            for digit in members(digits):
                self.places[digit] |= 1 << cell
        self.blanks, self.pairs = union(self.places), self.cells_with(2)

    def cells_as_sets(self) -> list[int]:
        """Each cell's candidates, or its digit as a set of one."""
        return [1 << digit - 1 if digit else left for digit, left in zip(self.digits, self.candidates, strict=True)]

    def cells_with(self, count: int) -> int:
        """The cells that have so many candidates."""
        return sum(1 << cell for cell, digits in enumerate(self.candidates) if digits.bit_count() == count)

    def digits_in(self, cells: int) -> int:
        return union(self.candidates[cell] for cell in members(cells))

    def options(self, house: House) -> list[tuple[int, int]]:
        """Each blank cell of a house, with its digits."""
        return [(cell, self.candidates[cell]) for cell in members(house.cells & self.blanks)]

    def of_digit(self, digit: int, cells: int) -> int:
        """The candidates for a digit in these cells."""
        return (self.places[digit] & cells) << digit * self.layout.area

    def of_digits(self, digits: int, cells: int) -> int:
        return union(self.of_digit(digit, cells) for digit in members(digits))

    def in_cells(self, cells: int) -> int:
        return self.of_digits(self.digits_in(cells), cells)

    def seeing(self, digit: int, cells: int) -> int:
        """The candidates for a digit that see all of these cells, and so are false if one of them holds it."""
        return self.of_digit(digit, self.layout.seeing(cells))

    def listed(self, candidates: int) -> list[Candidate]:
        return sorted(Candidate(bit % self.layout.area, bit // self.layout.area) for bit in members(candidates))

    def conjugate_pairs(self, digit: int) -> dict[int, House]:
        """Each pair of cells that are a digit's only places in a house. The house is a line if possible."""
        found: dict[int, House] = {}
        for house in self.layout.houses:
            if (cells := self.places[digit] & house.cells).bit_count() == 2:
                found.setdefault(cells, house)
        return found

    def candidates_after(self, deduction: Deduction) -> list[int]:
        candidates = list(self.candidates)
        for cell, digit in deduction.remove:
            candidates[cell] ^= 1 << digit
        return candidates

    def leaves_a_single(self, deduction: Deduction) -> bool:
        candidates, places = self.candidates_after(deduction), list(self.places)
        for cell, digit in deduction.remove:
            places[digit] ^= 1 << cell
        return any(
            candidates[cell].bit_count() == 1
            or any((places[digit] & house.cells).bit_count() == 1 for house in self.layout.houses_with(1 << cell))
            for cell, digit in deduction.remove
        )

    def deduction(
        self,
        text: str,
        where: str,
        remove: int,
        pattern: Sequence[int],
        houses: Iterable[House] = (),
        chain: Sequence[StrongLink] = (),
        further: str = "",
    ) -> Deduction:
        """`pattern` has up to three sets of candidates: the body, the key (such as a pivot), and the helpers.

        `further` says why a chain removes more than the candidates that both of its ends rule out.
        """
        marks = {candidate: part for part, candidates in enumerate(pattern) for candidate in self.listed(candidates)}
        found = Deduction(
            reason=[text],
            nudge=f"Look {where}.",
            remove=self.listed(remove),
            parts={candidate.cell: part for candidate, part in sorted(marks.items(), key=lambda mark: mark[1])},
            marks=marks,
            houses=list(dict.fromkeys(house.name for house in houses)),
        )
        return self._with_chain(found, chain, further) if chain else found

    def _with_chain(self, found: Deduction, chain: Sequence[StrongLink], further: str) -> Deduction:
        """A chain is read from the assumption that its first node is false."""
        words, links = self.words, list[Link]()
        for strong in chain:
            start, end = strong.start.claim(False), strong.end.claim(True)
            weak = ([links[-1].claim], words.why_false(start, links[-1].claim)) if links else ()
            links += words.link(start, *weak), words.link(end, [start], self.why_true(strong))
        first, last = chain[0].start, chain[-1].end
        denied = self.listed(self.denied_by(first) & self.denied_by(last))
        direct, others = ([each for each in found.remove if (each in denied) == wanted] for wanted in (True, False))
        sentences = [f"So {words.claim(first.claim(True))}, or else {words.claim(last.claim(True))}."]
        sentences += [f"Either way, {words.outcome(direct)}."] if direct else []
        sentences += [f"{further} So {words.outcome(others)}."] if others else []
        ends = first.claim(True), last.claim(True)
        return dataclasses.replace(found, branches=[Branch(links)], conclusion=" ".join(sentences), ends=ends)

    def why_true(self, link: StrongLink) -> str:
        """Why the end of a link is true if its start is false."""
        if link.within.bit_count() < 2:
            return why_last(link.house)
        digits = "/".join(self.words.digits(self.digits_in(link.within)))
        return f"the set {self.words.cells(link.within)} can lack only one of {digits}"

    def denied_by(self, node: Node) -> int:
        """The candidates that are false if a node is true."""
        others = self.candidates[only(node.cells)] ^ 1 << node.digit if node.cells.bit_count() == 1 else 0
        return self.seeing(node.digit, node.cells) | self.of_digits(others, node.cells)


def union(sets: Iterable[int]) -> int:
    together = 0
    for bits in sets:
        together |= bits
    return together


def only(bits: int) -> int:
    """The member of a set of one."""
    return bits.bit_length() - 1


def names(houses: Sequence[House]) -> str:
    """The names of some houses of one kind, as in "rows 1, 4 and 7"."""
    return houses_name([house.name for house in houses])


def tight_sets(options: Iterable[tuple[int, int]], size: int, most: int) -> Iterator[tuple[int, int]]:
    """Each set of `size` members that have at most `most` options between them, with those options.

    `options` pairs each member with its own: a cell with its digits, or a line with a digit's places in it.
    """
    fitting = [(1 << member, own) for member, own in options if 0 < own.bit_count() <= most]

    def extended(chosen: int, together: int, start: int, missing: int) -> Iterator[tuple[int, int]]:
        for at in range(start, len(fitting) - missing + 1):
            member, own = fitting[at]
            if (own | together).bit_count() > most:
                continue
            if missing == 1:
                yield chosen | member, own | together
            else:
                yield from extended(chosen | member, own | together, at + 1, missing - 1)

    return extended(0, 0, 0, size)
