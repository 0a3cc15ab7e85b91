"""Singles, and the intersections that often lead to them.

A single is a house with one blank, a digit with one place in a house, or a cell with one candidate. In an intersection,
all of a digit's places in one house also lie in a second house, so the digit can be removed from the rest of that one.
"""

from backtrack import count_bits, lowest_bit
from backtrack.jit import unsigned
from puzzles.sudoku.techniques.explainer.finding import HELPER, NONE, PLAIN, THIRD, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import DIAGONAL, INTERSECTIONS, Grid

FULL_HOUSE = (Form("{cell} is the last empty cell of {house}, which lacks only {digit}."),)
HIDDEN = (Form("{cell} is the only place left for {digit} in {house}."),)
NAKED = (Form("Every digit but {digit} is ruled out in {cell}."),)
IN_A_LINE = 3  # A hidden single in a line rates this many tenths more than one in a box.

POINTING, CLAIMING = range(2)  # whether an intersection's first house is a box or a line
_LOCKED = "In {house}, {digits} can only go in {cells:or}, which lie in {other}. "
LOCKED = (Form(_LOCKED + "So {other} gets its {digits} there, and nowhere else."),)
DIRECT = (Form(_LOCKED + "That rules out {helpers}, and leaves it only {cell} in {third}."),)


def full_house(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    for house in range(len(grid.houses)):
        if count_bits(grid.blanks[house]) == 1:
            cell = grid.cell_at(house, grid.blanks[house])
            finding.place(cell, lowest_bit(grid.candidates[cell]), 0, 0)
            finding.describe(house, NONE, 0, 0)
            return True
    return False


def hidden_single(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    for house in range(len(grid.houses)):
        for digit in range(grid.size if grid.blanks[house] else 0):
            if count_bits(grid.places[house, digit]) == 1:
                bonus = 0 if house < grid.boxes else IN_A_LINE
                finding.place(grid.cell_at(house, grid.places[house, digit]), digit, 0, bonus)
                finding.describe(house, NONE, 0, 0)
                return True
    return False


def naked_single(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    for cell in range(len(grid.candidates)):
        if count_bits(grid.candidates[cell]) == 1:
            finding.place(cell, lowest_bit(grid.candidates[cell]), 0, 0)
            return True
    return False


def locked_digits(grid: Grid, crossing: int, source: int) -> int:
    """The digits whose several places in a crossing's first house all lie in the second, which has others too."""
    house, shared, digits = unsigned(grid.crossings[crossing, 0]), grid.crossings[crossing, 1], 0
    if (house >= grid.boxes) != source or grid.is_searched(house, INTERSECTIONS + source):
        return 0
    other, beyond = unsigned(grid.crossings[crossing, 2]), ~grid.crossings[crossing, 3]
    for digit in range(grid.size if count_bits(grid.blanks[house] & shared) > 1 else 0):
        places = grid.places[house, digit]
        is_locked = (places & ~shared == 0) & (places & places - 1 != 0)
        digits |= (is_locked & (grid.places[other, digit] & beyond != 0)) << digit
    return digits


def intersection(grid: Grid, finding: Finding, scratch: object, source: int) -> bool:
    for crossing in range(len(grid.crossings)):
        digits = locked_digits(grid, crossing, source)
        house, other = grid.crossings[crossing, 0], grid.crossings[crossing, 2]
        for digit in range(grid.size if digits else 0):
            if digits >> digit & 1:
                finding.propose_places(
                    grid, other, grid.places[other, digit] & ~grid.crossings[crossing, 3], 1 << digit
                )
                if finding.commit(0, 0):
                    finding.describe(house, other, 1 << digit, 0)
                    finding.show_places(grid, house, grid.places[house, digit], PLAIN)
                    return True
    grid.mark_searched(INTERSECTIONS + source)
    return False


def direct_intersection(grid: Grid, finding: Finding, scratch: object, source: int) -> bool:
    """An intersection that leaves the digit one place in a third house, of the same kind as the first."""
    for crossing in range(len(grid.crossings)):
        digits = locked_digits(grid, crossing, source)
        house, other = grid.crossings[crossing, 0], grid.crossings[crossing, 2]
        for digit in range(grid.size if digits else 0):
            if digits >> digit & 1:
                for beside in grid.crossings:
                    third, shared = beside[0], beside[1]
                    if beside[2] != other or third == house or not grid.kinds[third] == grid.kinds[house] < DIAGONAL:
                        continue
                    places = grid.places[third, digit]
                    if places & shared and count_bits(places & ~shared) == 1:
                        finding.place(grid.cell_at(third, places & ~shared), digit, 0, 0)
                        finding.describe(house, other, 1 << digit, 0)
                        finding.facts[THIRD] = third
                        finding.show_places(grid, house, grid.places[house, digit], PLAIN)
                        finding.show_places(grid, third, places & shared, HELPER)
                        return True
    return False
