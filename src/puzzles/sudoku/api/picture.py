"""A puzzle from a picture. OpenCV is imported only once there is a picture to read."""

from typing import TYPE_CHECKING

from backtrack import InputError
from backtrack.errors import MissingExtraError
from backtrack.frontend.answer import status_of
from backtrack.support.extras import need
from puzzles.sudoku.api.search import proof
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions

if TYPE_CHECKING:
    from puzzles.sudoku.photo.reader import Reading

MOST_NODES, MOST_SECONDS = 20_000, 10.0  # for the proof of one reading


def read_picture(data: bytes, options: ReadingOptions) -> "Reading":
    try:
        for module in ("cv2", "pillow_heif", "threadpoolctl"):
            need(module, "photo", "reading a picture")
    except MissingExtraError as error:  # The other files of a run can still be read.
        raise InputError(str(error)) from None
    from puzzles.sudoku.photo import reader

    return reader.read(data, options, _solutions)


def _solutions(puzzle: Puzzle) -> int:
    return {"unsolvable": 0, "unique": 1}.get(status_of(proof(puzzle, MOST_NODES, MOST_SECONDS, None)), 2)
