"""Making a new puzzle, or a blank pieces file."""

import functools
import logging
import threading
from collections.abc import Callable

from backtrack import InputError, jit
from backtrack.frontend.quota import Attempts, Quota
from backtrack.frontend.settings import some_seed
from backtrack.limits import Limits
from backtrack.support.threads import in_order, thread_count
from puzzles.scramble.formats import pieces_file
from puzzles.scramble.generator import Shape, attempt, practical_pictures
from puzzles.scramble.puzzle import MOST_PIECES
from puzzles.scramble.results import Generated

FEW_PIECES = 50  # Plain Python makes puzzles with so many pieces in all sooner than the search is compiled.


def generate(
    *,
    rows: int = 3,
    cols: int | None = None,
    pictures: int | None = None,
    turns: bool = True,
    hardest_of: int = 1,
    seed: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    jobs: int | None = 1,
    progress: Callable[[Attempts], object] | None = None,
) -> Generated | None:
    """Make a puzzle that has exactly one solution. The keywords are the options of `backtrack scramble generate`.

    At the timeout or an interrupt it returns the hardest so far, or None if none has been made.
    """
    if hardest_of < 1:
        raise ValueError("hardest_of must be at least 1")
    rows, cols = _board_size(rows, cols)
    enough = practical_pictures(rows, cols, turns)
    shape = Shape(rows, cols, enough if pictures is None else pictures, turns)
    shape.check()
    if shape.pictures < enough and not shape.is_practical():
        warning = f"Warning: with so few pictures this may never end; --pictures {enough} is quick."
        logging.getLogger("backtrack").warning(warning)
    is_small = hardest_of * rows * cols <= FEW_PIECES and shape.pictures >= enough and timeout is None
    quota, hardest = Quota(hardest_of, Limits(seconds=timeout, interrupt=interrupt), progress), None

    def keep(made: Generated | None) -> None:
        nonlocal hardest
        if not quota.stop.is_set():
            if made and (hardest is None or made.nodes > hardest.nodes):
                hardest = made
            quota.add(1 if made else 0, 1)

    work = functools.partial(attempt, shape, some_seed(seed), Limits(2, interrupt=quota.stop))
    with quota, jit.compile_now(not is_small):
        in_order(work, quota.numbers(), keep, 1 if is_small else thread_count(jobs), quota.stop)
    return hardest


def template(*, rows: int = 3, cols: int | None = None, turns: bool = True) -> str:
    """The text of a pieces file to fill in."""
    return pieces_file.template(*_board_size(rows, cols), turns)


def _board_size(rows: int, cols: int | None) -> tuple[int, int]:
    cols = rows if cols is None else cols
    if min(rows, cols) < 1:
        raise InputError("a board has at least one row and one column")
    if rows * cols > MOST_PIECES:
        raise InputError(f"A board has at most {MOST_PIECES:,} pieces")
    return rows, cols
