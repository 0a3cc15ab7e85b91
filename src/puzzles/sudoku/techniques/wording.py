"""Cells, digits and chains in words, and in Eureka notation."""

from collections.abc import Iterable, Sequence

from backtrack.wording import Listed
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.deduction import Candidate, Claim, Deduction, Link, StrongLink, members


class Words:
    """Names things as one puzzle writes them. Sets of cells and of digits are bit sets."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.geometry, self.cell, self._symbols = puzzle.geometry, puzzle.geometry.cell_name, puzzle.symbols

    def digit(self, digit: int) -> str:
        return self._symbols[digit]

    def digits(self, digits: int) -> Listed:
        return Listed(map(self.digit, members(digits)))

    def cells(self, cells: int) -> Listed:
        return Listed(map(self.cell, members(cells)))

    def candidate(self, candidate: Candidate) -> str:
        return f"{self.digit(candidate.digit)} in {self.cell(candidate.cell)}"

    def claim(self, claim: Claim) -> str:
        cells, digit = Listed(map(self.cell, claim.cells)), self.digit(claim.digit)
        if claim.true:
            return f"{cells:or} is {digit}"
        return f"{cells} {'are' if cells[1:] else 'is'} not {digit}"

    def outcome(self, remove: Sequence[Candidate], place: Sequence[Candidate] = ()) -> str:
        """Such as "r8c7 is not 4, and r1c1 and r1c2 are not 5 or 6"."""
        if place:
            return self.claim(place[0].claim(True))
        denials = [self.denial(cells, digits) for cells, digits in by_cells(remove)]
        return ", and ".join(filter(None, [", ".join(denials[:-1]), *denials[-1:]]))

    def denial(self, cells: int, digits: int) -> str:
        return f"{self.cells(cells)} {'are' if cells & cells - 1 else 'is'} not {self.digits(digits):or}"

    def link(self, claim: Claim, causes: Iterable[Claim] = (), why: str = "") -> Link:
        """One link of a chain or a trial. With no causes, it is an assumption."""
        return Link(claim, tuple(causes), f"{self.claim(claim)} ({why})" if why else self.claim(claim))

    def why_false(self, claim: Claim, cause: Claim) -> str:
        """A true claim rules out the other digits of its cell, and its digit in the cells that see it."""
        if claim.digit != cause.digit:
            return f"it is {self.digit(cause.digit)}"
        return f"{'they see' if claim.cells[1:] else 'sees'} {Listed(map(self.cell, cause.cells))}"

    def one_of(self, digit: int, cells: int) -> str:
        """The conclusion of most patterns."""
        everything = {1: "it", 2: "both"}.get(cells.bit_count(), "them all")
        return f"So {self.cells(cells):or} is {self.digit(digit)}, and no cell that sees {everything} can be."

    def action(self, deduction: Deduction) -> str:
        if deduction.place:
            return f"Place {self.candidate(deduction.place[0])}."
        losses = (f"{self.digits(digits)} from {self.cells(cells)}" for cells, digits in by_cells(deduction.remove))
        return f"Remove {'; '.join(losses)}."

    def eureka(self, chain: Sequence[StrongLink], remove: Sequence[Candidate], place: Sequence[Candidate] = ()) -> str:
        """For example `(5)r1c1=(5)r1c4 - (5=3)r6c4 => r6c1<>5`, where `=` is a strong link and `-` a weak one."""
        results = [f"{self.cell(cell)}={self.digit(digit)}" for cell, digit in place]
        results += [f"{self._short(cells)}<>{','.join(self.digits(digits))}" for cells, digits in by_cells(remove)]
        return f"Eureka: {' - '.join(map(self._strong, chain))} => {', '.join(results)}."

    def _strong(self, link: StrongLink) -> str:
        start, end = self.digit(link.start.digit), self.digit(link.end.digit)
        if link.within:
            return f"({start}={end}){self._short(link.within)}"
        return f"({start}){self._short(link.start.cells)}=({end}){self._short(link.end.cells)}"

    def _short(self, cells: int) -> str:
        """On grids up to 9x9, cells of one line are written together, as in `r1c23`."""
        places = [self.geometry.places[cell] for cell in members(cells)]
        rows = dict.fromkeys(str(row + 1) for row, _ in places)
        columns = dict.fromkeys(str(col + 1) for _, col in places)
        if self.geometry.side <= 9 and 1 in (len(rows), len(columns)):
            return f"r{''.join(rows)}c{''.join(columns)}"
        return ",".join(self.cells(cells))


def why_last(house: str) -> str:
    """Why a candidate must be true: it is the last one for its digit in a house or, with no house, in its cell."""
    return f"last place in {house}" if house else "last candidate"


def by_cells(candidates: Sequence[Candidate]) -> Iterable[tuple[int, int]]:
    """Group the digits that are listed for the same cells. Returns pairs of a set of cells and a set of digits."""
    digits_at: dict[int, int] = {}
    for digit in sorted({digit for _, digit in candidates}):
        cells = sum(1 << each.cell for each in candidates if each.digit == digit)
        digits_at[cells] = digits_at.get(cells, 0) | 1 << digit
    return digits_at.items()
