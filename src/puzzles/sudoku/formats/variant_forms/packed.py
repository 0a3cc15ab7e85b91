"""Variants that are packed into a line: an editor's JSON as links carry it, and JSudoku's Killer Sudoku."""

import contextlib
import heapq
from collections import defaultdict
from typing import Any

from backtrack import InputError
from backtrack.support.json_text import JsonSyntaxError, parse_json
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.formats.variant_forms import coach, editor_of, editors, lz_string, parts, sudokupad
from puzzles.sudoku.geometry import SIZES, Clue, boxed
from puzzles.sudoku.reading import ReadingOptions

MOST_UNPACKED = 1_000_000  # characters; a 25x25 puzzle with every pencil mark has a tenth of that
MOST_TRIED = 500_000  # characters of a damaged link, in all attempts to mend it
REPAIR_COST = 8  # characters by which an attempt must come further for each slash that it puts back
SUSPECTS = 12  # the slashes before a fault that may have caused it


def read_lz_string(packed: str, line: int, options: ReadingOptions) -> Cells:
    with parts.on_line(line):
        return editors.read(_unpacked(packed, line), line, options)


def read_coach(packed: str, line: int, options: ReadingOptions) -> Cells:
    with parts.on_line(line):
        return editors.read(parse_json(coach.unpack(packed, MOST_UNPACKED).replace("\n", " "), line), line, options)


def _unpacked(packed: str, line: int) -> Any:
    """The JSON in a link's data. Servers and paths turn `//` into `/`, so where it breaks off, slashes are put back.

    A wrong attempt soon breaks off too, so the one that has come furthest is the next to be built on.
    """
    attempts, tried = [(0, packed, 0)], 0  # Each has its rank, its data, and the place of its last repair.
    while attempts and tried < MOST_TRIED:
        _, data, mended = heapq.heappop(attempts)
        tried += len(data)
        text, end = lz_string.unpack(data, MOST_UNPACKED)
        if text is not None:
            with contextlib.suppress(JsonSyntaxError):
                if editor_of(members := parse_json(sudokupad.as_json(text).replace("\n", " "), line)):
                    return members
        for at in [at for at in range(mended, end) if data[at] == "/"][-SUSPECTS:]:
            rank = REPAIR_COST * (len(data) - len(packed)) - end
            heapq.heappush(attempts, (rank, f"{data[:at]}/{data[at:]}", at + 1))
    raise InputError(parts.DAMAGED)


def read_killer(text: str, line: int) -> Cells:
    """A line such as `3x3::k:3587:3587:...`, where a `d` after the box's shape makes the diagonals houses.

    Each cell's number is its cage's sum times 256, plus a number that tells that cage from the others.
    """
    with parts.on_line(line):
        box, diagonal, _, *codes = "".join(text.split()).rstrip(":").split(":")
        height, width = sorted(map(int, box.split("x")))
        if (size := height * width) not in SIZES:
            raise InputError(f"the size is from {SIZES[0]} to {SIZES[-1]}, not {size}")
        if len(codes) != size**2 or not all(map(parts.is_number, codes)):
            raise InputError(f"a {box} killer has a number for each of {size**2} cells; this has {len(codes)} fields")
        cages = defaultdict(list)
        for cell, code in enumerate(map(int, codes)):
            cages[code].append(cell)
        clues = [
            Clue("cage", tuple(cells), (code // 256,) if code >= 256 else ())
            for code, cells in cages.items()
            if code >= 256 or (code and 1 < len(cells) <= size)  # the other cells are in no cage
        ]
        return parts.variant_cells(["."] * size**2, line, boxed(size, (height, width), bool(diagonal)), clues)
