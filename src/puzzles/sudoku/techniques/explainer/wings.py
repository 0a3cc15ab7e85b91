"""Wings, and aligned exclusion, which is a more general form of the same argument.

In a wing, a certain digit must be in the pivot or in one of two cells that the pivot sees. In an aligned exclusion,
two or three cells cannot take a combination of digits that would leave a common peer with no candidate.
"""

from backtrack import count_bits
from puzzles.sudoku.techniques.explainer.cell_sets import (
    HOUSE_SETS,
    Cells,
    common,
    either,
    has_any,
    less,
    nothing,
    only,
    peers_of,
    pop,
    propose_cells,
    seeing_several,
    sees,
    show_cells,
    with_candidates,
)
from puzzles.sudoku.techniques.explainer.finding import HELPER, KEY, NONE, PLAIN, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import Grid

_EITHER_WING = "one of {cells} is left with only {extra}, so no cell that sees"
XY_WING = (Form("{keys} is {digits:or}. Either way " + _EITHER_WING + " both can hold it."),)
XYZ_WING = (Form("{keys} is {digits:or}. Unless it is {extra}, " + _EITHER_WING + " all three can hold it."),)
EXCLUDED = (
    Form(
        "{cells} all see {helpers}. Every way to fill them that uses {removed:or} repeats a digit in a house, or "
        "leaves one of those cells with no candidate."
    ),
)
NO_DIGIT = 1 << 9  # A pair is treated as a triplet whose third cell has only this candidate.


def wing(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    """The pivot has `size` candidates."""
    pairs, pivots = with_candidates(grid, 2, 2), with_candidates(grid, size, size)
    while has_any(pivots):
        pivot, pivots = pop(pivots)
        held, wings = grid.candidates[pivot], sharing(grid, common(pairs, peers_of(pivot)), pivot, size - 1)
        while has_any(wings):
            one, wings = pop(wings)
            others = wings
            while has_any(others):
                other, others = pop(others)
                a, b = grid.candidates[one], grid.candidates[other]
                if count_bits(a & b) == 1 and held == (a ^ b if size == 2 else a | b):
                    seeing = common(peers_of(one), peers_of(other))
                    propose_cells(grid, finding, seeing if size == 2 else common(seeing, peers_of(pivot)), a & b)
                    if finding.commit(0, 0):
                        finding.describe(NONE, NONE, held, a & b)
                        finding.show(pivot, KEY)
                        finding.show(one, PLAIN)
                        finding.show(other, PLAIN)
                        return True
    return False


def sharing(grid: Grid, cells: Cells, pivot: int, count: int) -> Cells:
    """Those of the cells that have so many candidates in common with the pivot."""
    kept = nothing()
    while has_any(cells):
        cell, cells = pop(cells)
        fits, (low, high) = count_bits(grid.candidates[cell] & grid.candidates[pivot]) == count, only(cell)
        kept = either(kept, (low * fits, high * fits))
    return kept


def aligned_exclusion(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    """The cells must have at least two small peers in common, which have no more than `size` candidates."""
    small, blanks = with_candidates(grid, 2, size), with_candidates(grid, 2, 9)
    seconds, fewest = blanks, 3 if size == 2 and not finding.has_gaps else 2  # with two peers, a pair is a wing
    while has_any(seconds):
        second, seconds = pop(seconds)
        near = common(small, peers_of(second))
        firsts = less(common(blanks, seeing_several(near, fewest)), either(seconds, only(second)))
        while has_any(firsts):
            first, firsts = pop(firsts)
            shared, thirds = common(near, peers_of(first)), only(first)  # a pair takes one turn of the next loop
            if size == 3:
                thirds = common(either(near, common(small, peers_of(first))), seeing_several(shared, 2))
                thirds = less(thirds, either(only(first), only(second)))
            if count_bits(HOUSE_SETS[first] & HOUSE_SETS[second]) == 1 and not finding.has_gaps:
                thirds = less(thirds, either(shared, only(first)))  # Within one house, a subset would have covered it.
            while has_any(thirds):
                third, thirds = pop(thirds)
                peers = common(shared, peers_of(third))
                if exclude(grid, finding, first, second, third if size == 3 else NONE, peers):
                    return True
    return False


def last_digits(grid: Grid, peers: Cells, taken: int) -> int:
    """The digits that would empty a peer once `taken` is gone. That is all digits if `taken` alone empties one."""
    barred = 0
    while has_any(peers):
        peer, peers = pop(peers)
        left = grid.candidates[peer] & ~taken
        barred |= left * (left & left - 1 == 0) | -(left == 0)
    return barred


def exclude(grid: Grid, finding: Finding, first: int, second: int, third: int, peers: Cells) -> bool:
    """Remove each candidate that appears in no valid way of filling the cells."""
    thirds = NO_DIGIT if third == NONE else grid.candidates[third]
    unused_first, unused_second, unused_third = grid.candidates[first], grid.candidates[second], thirds
    apart = -sees(first, second), -(third != NONE and sees(first, third)), -(third != NONE and sees(second, third))
    ones = grid.candidates[first]
    while ones:
        one, ones = ones & -ones, ones & ones - 1
        others = grid.candidates[second] & ~(one & apart[0])
        while others:
            other, others = others & -others, others & others - 1
            if one & unused_first or other & unused_second or unused_third:
                fitting = thirds & ~(one & apart[1] | other & apart[2] | last_digits(grid, peers, one | other))
                if fitting:
                    unused_first, unused_second = unused_first & ~one, unused_second & ~other
                    unused_third &= ~fitting
    if not unused_first | unused_second | unused_third:
        return False
    for cell, unused in ((first, unused_first), (second, unused_second), (third, unused_third)):
        if cell != NONE:
            finding.propose(grid, cell, unused)
    finding.commit(0, 0)
    show_cells(finding, peers, HELPER)
    for cell in (first, second, third):
        if cell != NONE:
            finding.show(cell, PLAIN)
    return True
