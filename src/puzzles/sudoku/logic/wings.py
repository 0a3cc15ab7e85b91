"""Wings: whatever a pivot holds, it or one of two cells that it sees must hold a certain digit."""

from backtrack import count_bits
from puzzles.sudoku.logic.cell_sets import common, has_any, peers_of, pop, strike_cells, with_candidates
from puzzles.sudoku.logic.finding import KEY, NONE, PLAIN, Finding, Form
from puzzles.sudoku.logic.grid import Grid

XY_WING = Form(
    "XY-Wing",
    "{keys} is {digits:or}. Either way one of {cells} is left with only {extra}, so no cell that sees both can hold "
    "it.",
)
XYZ_WING = Form(
    "XYZ-Wing",
    "{keys} is {digits:or}. Unless it is {extra}, one of {cells} is left with only {extra}, so no cell that sees all "
    "three can hold it.",
)


def wing(grid: Grid, finding: Finding, room: object, size: int) -> bool:
    """The pivot has `size` candidates."""
    pairs = with_candidates(grid, 2, 2)
    for pivot in range(81):
        held, wings = grid.candidates[pivot], common(pairs, peers_of(pivot))
        while count_bits(held) == size and has_any(wings):
            one, wings = pop(wings)
            others = wings
            while has_any(others):
                other, others = pop(others)
                a, b = grid.candidates[one], grid.candidates[other]
                if count_bits(a & b) == 1 and held == (a ^ b if size == 2 else a | b):
                    seeing = common(peers_of(one), peers_of(other))
                    strike_cells(grid, finding, seeing if size == 2 else common(seeing, peers_of(pivot)), a & b)
                    if finding.settle(0, 0):
                        finding.tell(NONE, NONE, held, a & b)
                        finding.show(pivot, KEY)
                        finding.show(one, PLAIN)
                        finding.show(other, PLAIN)
                        return True
    return False
