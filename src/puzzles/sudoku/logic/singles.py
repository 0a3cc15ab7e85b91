"""Singles: a house with one blank, a digit with one place, and a cell with one candidate."""

from backtrack import count_bits, lowest_bit
from puzzles.sudoku.logic.finding import NONE, Finding, Form
from puzzles.sudoku.logic.grid import Grid

FULL_HOUSE = Form("Full House", "{cell} is the last empty cell of {house}, which lacks only {digit}.")
HIDDEN_SINGLE = Form("Hidden Single", "{cell} is the only place left for {digit} in {house}.")
NAKED_SINGLE = Form("Naked Single", "Every digit but {digit} is ruled out in {cell}.")
IN_A_LINE = 3  # tenths harder than in a box


def full_house(grid: Grid, finding: Finding, room: object, size: int) -> bool:
    for house in range(len(grid.houses)):
        if count_bits(grid.blanks[house]) == 1:
            cell = grid.cell_at(house, grid.blanks[house])
            finding.place(cell, lowest_bit(grid.candidates[cell]), 0, 0)
            finding.tell(house, NONE, 0, 0)
            return True
    return False


def hidden_single(grid: Grid, finding: Finding, room: object, size: int) -> bool:
    for house in range(len(grid.houses)):
        for digit in range(grid.size if grid.blanks[house] else 0):
            if count_bits(grid.places[house, digit]) == 1:
                bonus = 0 if house < grid.size else IN_A_LINE
                finding.place(grid.cell_at(house, grid.places[house, digit]), digit, 0, bonus)
                finding.tell(house, NONE, 0, 0)
                return True
    return False


def naked_single(grid: Grid, finding: Finding, room: object, size: int) -> bool:
    for cell in range(len(grid.candidates)):
        if count_bits(grid.candidates[cell]) == 1:
            finding.place(cell, lowest_bit(grid.candidates[cell]), 0, 0)
            return True
    return False
