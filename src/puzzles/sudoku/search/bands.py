"""Classic Sudoku for the lockstep driver: inference and branching on bands, in all lanes at once.

Word `cell` of a lane holds that cell's candidates as nine bits. A triad is the three cells that a line shares with
a box. A band is three parallel lines, across or down, so nine triads. In a band a digit takes one triad of each
line and of each box; each of the six ways to do that is a layout. A `Line` is a digit set for each of its triads.

    the top band    row 1: triad 0 | triad 1 | triad 2      one layout of a digit:  x . .
                    row 2: triad 3 | triad 4 | triad 5                              . . x
                    row 3: triad 6 | triad 7 | triad 8                              . x .

In the functions below, `may` is the digits that a triad may hold and `must` those that it has to. `beside` and
`beyond` are the band's other two lines. `first` is the word of a first cell, and `step` the distance to the next.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from backtrack import lowest_bit
from backtrack.engine.dfs.fields import read_only
from backtrack.engine.lockstep.problem import spot
from backtrack.jit import lookup_table, unsigned, window
from backtrack.jit.vector import (
    MOST_LANES,
    Vector,
    count_each,
    equal_lanes,
    excess,
    if_equal,
    in_lanes,
    in_two,
    lane_count,
    load,
    load_words,
    minimum,
    narrow,
    opaque,
    past_two,
    splat,
    store,
    store_words,
    widen,
)
from backtrack.support.threads import cache_aligned
from puzzles.sudoku.search.band_count import ALL, BandCounter, band_counter, lowest

Line: TypeAlias = tuple[Vector, Vector, Vector]

NO_SCORE = 0xFFFF
# A move is "this digit is in this triad": the digit's bit, and above it the triad's number in TRIADS.
TRIAD_SHIFT = 9
LAST = 80  # cell
COUNTED_STEP = 81  # the word after the cells: the `step` of the bands that a count leaves to `BandCounter`


def triad_table() -> np.ndarray:
    """For band, line and box: the triad's three cells, and then the other six of its line."""
    grid = np.arange(81).reshape(9, 9)
    bands = np.concatenate([grid, grid.T]).reshape(6, 3, 9)
    lines = [np.roll(line, -3 * box) for band in bands for line in band[:2] for box in range(2)]
    return np.array(lines, np.uint16)


TRIADS = lookup_table(triad_table())


def part(row: np.ndarray, cell: int) -> np.ndarray:
    return window(row, cell, lane_count())


class Bands(NamedTuple):
    givens: np.ndarray  # a row of 81 digits for each puzzle
    marks: np.ndarray  # what each blank cell allows, in all of them
    solutions: np.ndarray
    triads: np.ndarray  # room for a vector for each of the 27 triads of one direction
    counter: BandCounter

    def words(self) -> int:
        return COUNTED_STEP + 1

    def max_forks(self) -> int:
        return 6 * 2 * 9  # a move settles one digit in one of a band's first two lines

    def max_depth(self) -> int:
        return 2 * self.max_forks()

    def start(self, job: int, lane: np.ndarray) -> None:
        """Vectors cover all cells but the last, and may overlap to do so."""
        for at in range(0, LAST, lane_count()):
            cell = min(at, LAST - lane_count())
            digits = widen(part(self.givens[job], cell)) & splat(15)
            blank, given = load(part(self.marks, cell), 0), splat(1) << digits >> splat(1)
            store_words(lane, cell, if_equal(digits, splat(0), blank, given))
        digit = self.givens[job, LAST] & 15
        lane[spot(LAST)] = 1 << digit >> 1 | self.marks[LAST] * (digit == 0)
        lane[spot(COUNTED_STEP)] = self.counter.best_step(lane)

    def keep(self, job: int, lane: np.ndarray) -> None:
        for at in range(0, LAST, lane_count()):
            cell = min(at, LAST - lane_count())
            bits = load_words(lane, cell)
            narrow(part(self.solutions[job], cell), count_each(bits + bits - splat(1)))
        self.solutions[job, LAST] = lowest_bit(lane[spot(LAST)]) + 1

    def solutions_of(self, state: np.ndarray) -> int:
        return self.counter.product(state, int(state[COUNTED_STEP]))

    def allows(self, states: np.ndarray) -> bool:
        return not (states[:, :81] & ~self.marks).any() and set(states[:, COUNTED_STEP].tolist()) <= {1, 9}

    def propagate(self, board: np.ndarray, moves: np.ndarray, counting: int) -> tuple[int, int, int]:
        """Narrow the bands across, and then those down. A lane branches once the latter lose no digit from a triad."""
        narrow_direction(board, self.triads, 9, 1)
        changed = narrow_direction(board, self.triads, 1, 9)
        failed, solved, can_branch = survey(board, moves, counting)
        return failed, solved, can_branch & equal_lanes(changed, splat(0))

    def fork(self, lane: np.ndarray, other: np.ndarray, move: int) -> None:
        cells = TRIADS[unsigned(move >> TRIAD_SHIFT)]
        for i in range(3):
            other[cells[i]] = lane[unsigned(spot(cells[i]))] & ~move
        for i in range(3, 9):
            lane[unsigned(spot(cells[i]))] &= ~move


def bands(givens: np.ndarray, marks: np.ndarray, limit: int) -> Bands:
    """For searches that end at `limit` solutions."""
    triads = cache_aligned(np.zeros(27 * MOST_LANES, np.uint16))
    return Bands(read_only(givens), marks.astype(np.uint16), np.empty_like(givens), triads, band_counter(limit))


def if_single(digits: Vector) -> Vector:
    """The set itself if it has just one digit, or else the empty set.

    `digits ^ below` has the lowest bit and all under it. That exceeds `below` only if there is no higher bit.
    """
    below = digits - splat(1)
    return excess(digits ^ below, below)


def read_triad(board: np.ndarray, first: int, step: int) -> Line:
    return load(board, first), load(board, first + step), load(board, first + 2 * step)


def triad_digits(board: np.ndarray, first: int, step: int) -> tuple[Vector, Vector]:
    """The digits that it may hold, and those of its solved cells."""
    a, b, c = read_triad(board, first, step)
    return a | b | c, if_single(a) | if_single(b) | if_single(c)


def read_line(board: np.ndarray, first: int, step: int) -> tuple[Line, Line]:
    """The same for the three triads of a line."""
    a, b = triad_digits(board, first, step), triad_digits(board, first + 3 * step, step)
    c = triad_digits(board, first + 6 * step, step)
    return (a[0], b[0], c[0]), (a[1], b[1], c[1])


def without_taken(may: Line, must: Line) -> Line:
    """A digit that a triad must hold leaves the rest of its line, and so by `with_layout` the rest of its box."""
    return may[0] & ~(must[1] | must[2]), may[1] & ~(must[0] | must[2]), may[2] & ~(must[0] | must[1])


def with_layout(may: Line, beside: Line, beyond: Line) -> Line:
    """A digit stays in a triad only if the other two lines can take it in the other two boxes."""
    return (
        may[0] & ((beside[1] & beyond[2]) | (beside[2] & beyond[1])),
        may[1] & ((beside[0] & beyond[2]) | (beside[2] & beyond[0])),
        may[2] & ((beside[0] & beyond[1]) | (beside[1] & beyond[0])),
    )


def narrow_triad(board: np.ndarray, first: int, step: int, may: Vector, elsewhere: Vector) -> Vector:
    """Write what the band allows back to the cells, with hidden singles and triples. Returns what the triad lost.

    Only the bands that run down look for hidden singles. One in a row shows there too, as a single in its box.
    """
    cells = read_triad(board, first, step)
    must = may & ~elsewhere
    keep = if_equal(past_two(must), splat(0), may, must)
    singles = must & ~in_two(*cells) if step > 1 else splat(0)
    for i in range(3):
        store(board, first + i * step, cells[i] & if_equal(cells[i] & singles, splat(0), keep, singles))
    return (cells[0] | cells[1] | cells[2]) ^ keep


def narrow_line(board: np.ndarray, first: int, step: int, may: Line) -> Vector:
    return (
        narrow_triad(board, first, step, may[0], may[1] | may[2])
        | narrow_triad(board, first + 3 * step, step, may[1], may[0] | may[2])
        | narrow_triad(board, first + 6 * step, step, may[2], may[0] | may[1])
    )


def list_triads(board: np.ndarray, first: int, gap: int, step: int, out: np.ndarray) -> None:
    """Write what each triad of a band may hold, after singles and locked candidates. Its lines are `gap` apart."""
    a = without_taken(*read_line(board, first, step))
    b = without_taken(*read_line(board, first + gap, step))
    c = without_taken(*read_line(board, first + 2 * gap, step))
    a = with_layout(a, b, c)
    b = with_layout(b, a, c)
    for triad, may in enumerate((*a, *b, *with_layout(c, a, b))):
        store(out, triad, may)


def narrow_direction(board: np.ndarray, triads: np.ndarray, gap: int, step: int) -> Vector:
    """Narrow three parallel bands, and return what their triads lost.

    The cells are written in a loop of their own, so that the processor can start on a band before the last is done.
    """
    for band in range(opaque(3)):
        list_triads(board, 3 * gap * band, gap, step, window(triads, 9 * band * lane_count(), 9 * lane_count()))
    lost = splat(0)
    for line in range(opaque(9)):
        lost |= narrow_line(board, line * gap, step, read_triad(triads, 3 * line, 1))
    return lost


def survey_band(board: np.ndarray, first: int, gap: int, step: int) -> tuple[Vector, Vector, Vector, Vector]:
    """The digits that have a layout, those still in two triads of a line, a move, and a score: the lower the better.

    The move takes a digit with just two layouts if there is one, so that either branch settles it in the band. The
    score is 1 for each such digit, and 2 for each that has more, which shows as a line that has it in every triad.
    """
    a, b = read_line(board, first, step)[0], read_line(board, first + gap, step)[0]
    c = read_line(board, first + 2 * gap, step)[0]
    open_in_first = in_two(*a)
    undecided = open_in_first | in_two(*b)
    many = (a[0] & a[1] & a[2]) | (b[0] & b[1] & b[2]) | (c[0] & c[1] & c[2])
    digits = if_equal(undecided & ~many, splat(0), undecided, undecided & ~many)
    digit = lowest(digits)
    line = if_equal(digit & open_in_first, splat(0), splat(2 << TRIAD_SHIFT), splat(0))
    in_first_box = (open_in_first & a[0]) | (~open_in_first & b[0])
    move = if_equal(digit & in_first_box, splat(0), splat(1 << TRIAD_SHIFT), splat(0)) | line | digit
    score = if_equal(undecided, splat(0), splat(NO_SCORE), count_each(undecided) + count_each(many))
    fits = with_layout(a, b, c)
    return fits[0] | fits[1] | fits[2], undecided | in_two(*c), move, score


def survey_direction(board: np.ndarray, first_move: int, gap: int, step: int) -> tuple[Vector, Vector, Vector, Vector]:
    """As `survey_band`, for three parallel bands and the best of their moves."""
    covered, unsettled, best_move, best = splat(ALL), splat(0), splat(0), splat(NO_SCORE)
    for band in range(opaque(3)):
        has_layout, still_open, move, score = survey_band(board, 3 * gap * band, gap, step)
        covered, unsettled, lower = covered & has_layout, unsettled | still_open, minimum(best, score)
        best_move, best = if_equal(lower, best, best_move, move | splat(first_move + 4 * band << TRIAD_SHIFT)), lower
    return covered, unsettled, best_move, best


def survey(board: np.ndarray, moves: np.ndarray, counting: int) -> tuple[int, int, int]:
    """Choose each lane's move, in its open band with the lowest score.

    Returns the sets of lanes that have failed, that are solved, and that can branch.
    When no cell is empty and every digit has one triad in each line and box, each cell has one digit: a solution.
    A lane that is counting ignores the bands of one direction, which `solutions_of` counts once the others are settled.
    """
    covered, open_across, move_across, across = survey_direction(board, 0, 9, 1)
    also_covered, open_down, move_down, down = survey_direction(board, len(TRIADS) // 2, 1, 9)
    counts_down = equal_lanes(load(board, COUNTED_STEP), splat(9))
    across = in_lanes(counting & ~counts_down, splat(NO_SCORE), across)
    down = in_lanes(counting & counts_down, splat(NO_SCORE), down)
    best = minimum(across, down)
    store(moves, 0, if_equal(best, across, move_across, move_down))
    settled_across = equal_lanes(open_across, splat(0)) | counting & ~counts_down
    settled_down = equal_lanes(open_down, splat(0)) | counting & counts_down
    least = splat(ALL)
    for cell in range(0, opaque(81), 3):
        a, b, c = read_triad(board, cell, 1)
        least = minimum(least, minimum(a, minimum(b, c)))
    failed = equal_lanes(least, splat(0)) | ~equal_lanes(covered & also_covered, splat(ALL))
    return failed, settled_across & settled_down & ~failed, ~equal_lanes(best, splat(NO_SCORE)) & ~failed
