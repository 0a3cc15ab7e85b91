"""Pictures of a puzzle: tiles to cut out as PDF, and a board as SVG."""

import logging
import os
import threading
from typing import Unpack

from backtrack.draw.pdf import Document, parse_length, parse_size
from backtrack.frontend.answer import UnprintableError
from backtrack.support.files import FilePath, keep_apart, save
from puzzles.scramble.api.reader import PuzzleLike, Reading, errors_within, parse
from puzzles.scramble.api.search import solve
from puzzles.scramble.render.pdf import Sheets
from puzzles.scramble.render.pictures import Pictures
from puzzles.scramble.render.svg import board_svg
from puzzles.scramble.results import Answer


def save_tiles(
    puzzle: PuzzleLike,
    path: FilePath,
    *,
    title: str | None = None,
    paper: str = "A4",
    solutions: bool = True,
    font: FilePath | None = None,
    pictures: FilePath | None = None,
    tile_size: str | None = None,
    crop_marks: bool = False,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    **reading: Unpack[Reading],
) -> None:
    """Write a PDF of tiles to cut out, with the solution on its own page unless `solutions` is false.

    Nothing is written if that solution is not found, which raises `InputError`, or if it is interrupted. `pictures`
    is a folder with an image for each picture. The other keywords are the options of `backtrack scramble print`.
    """
    puzzle, size, board = parse(puzzle, **reading), parse_size(paper), None
    side = None if tile_size is None else parse_length(tile_size)
    images = None if pictures is None else Pictures(puzzle, pictures)
    keep_apart([puzzle.source or None, font, *(images.files if images else ())], path, kind="a PDF")
    if solutions:
        answer = solve(puzzle, diagnose=False, max_nodes=max_nodes, timeout=timeout, interrupt=interrupt)
        if not answer.solution:
            error = UnprintableError(answer.verdict())
            error.statuses = [answer.status]
            raise error
        if answer.status != "unique":
            logging.getLogger("backtrack").warning(f"Warning: {answer.verdict()}")
        board = answer._board
    if interrupt and interrupt.is_set():
        return
    with errors_within(puzzle.source):
        document = Document(size, None if font is None else os.fspath(font))
        document.describe(title or puzzle.title)
        Sheets(document, puzzle, title or puzzle.title, images, crop_marks).write(board, side)
    document.save(path)


def save_svg(puzzle: PuzzleLike | Answer, path: FilePath, **reading: Unpack[Reading]) -> None:
    """Write a puzzle's pieces as SVG, or the board of an `Answer`."""
    parsed = parse(puzzle.puzzle if isinstance(puzzle, Answer) else puzzle, **reading)
    keep_apart([parsed.source or None], path)
    save(path, board_svg(puzzle._board if isinstance(puzzle, Answer) else parsed.unsolved, parsed))
