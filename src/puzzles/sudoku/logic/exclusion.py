"""Aligned exclusion: two or three cells cannot take digits that would leave a common peer with none."""

from puzzles.sudoku.logic.cell_sets import (
    Cells,
    common,
    either,
    has_any,
    less,
    number_of,
    only,
    peers_of,
    pop,
    sees,
    show_cells,
    with_candidates,
)
from puzzles.sudoku.logic.finding import HELPER, NONE, PLAIN, Finding
from puzzles.sudoku.logic.grid import Grid

EXCLUDED = (
    "{cells} all see {helpers}. Every way to fill them that uses {removed:or} repeats a digit in a house, or leaves "
    "one of those cells with no candidate."
)
NO_DIGIT = 1 << 9  # the one candidate of a pair's missing third cell


def aligned_exclusion(grid: Grid, finding: Finding, room: object, size: int) -> bool:
    small, blanks = with_candidates(grid, 2, size), with_candidates(grid, 2, 9)
    seconds = blanks
    while has_any(seconds):
        second, seconds = pop(seconds)
        near, firsts = common(small, peers_of(second)), less(blanks, either(seconds, only(second)))
        while has_any(firsts):
            first, firsts = pop(firsts)
            shared = common(near, peers_of(first))
            if number_of(shared) < 2:
                continue
            thirds = less(either(near, common(small, peers_of(first))), either(only(first), only(second)))
            while has_any(thirds):
                third, thirds = pop(thirds) if size == 3 else (NONE, less(thirds, thirds))
                peers = shared if third == NONE else common(shared, peers_of(third))
                if number_of(peers) > 1 and exclude(grid, finding, first, second, third, peers):
                    return True
    return False


def last_digits(grid: Grid, peers: Cells, taken: int) -> int:
    """What a third cell must not hold once these digits are taken: all digits, if a peer is empty already."""
    barred = 0
    while has_any(peers):
        peer, peers = pop(peers)
        left = grid.candidates[peer] & ~taken
        barred |= -1 if left == 0 else 0 if left & left - 1 else left
    return barred


def exclude(grid: Grid, finding: Finding, first: int, second: int, third: int, peers: Cells) -> bool:
    """Strike the candidates that are in no way to fill the cells."""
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
            finding.strike(grid, cell, unused)
    finding.settle(0, 0)
    show_cells(finding, peers, HELPER)
    for cell in (first, second, third):
        if cell != NONE:
            finding.show(cell, PLAIN)
    return True
