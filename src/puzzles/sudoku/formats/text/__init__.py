"""Text that is read line by line, in flat memory.

reader    decides what each line is
datasets  tables with a puzzle in each row, under a header
rows      one line as a row of a grid
spaces    grids whose blanks are spaces
grids     rows to grids
sheets    where a grid lies among empty rows and columns
scanner   the compiled fast path for long files
"""

from collections.abc import Generator, Iterable, Iterator

import numpy as np

from backtrack import jit
from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.formats.text import scanner
from puzzles.sudoku.formats.text.reader import TextReader
from puzzles.sudoku.puzzle import Block
from puzzles.sudoku.rules import Rules

WORTH_SCANNING = 4096  # characters; less than this is read sooner than the scanner is loaded
WORTH_COMPILING = 1 << 16


def read(pieces: Iterable[str], rules: Rules) -> Iterator[Cells | Block | Unreadable]:
    reader, line = TextReader(rules), 1
    for piece in pieces:
        if rules.classic and len(piece) >= WORTH_SCANNING:
            line = yield from _scan(piece.encode(errors="surrogateescape"), line, reader)
            continue
        for text in piece.split("\n")[:-1]:
            yield from reader.feed(line, text)
            line += 1
    yield from reader.finish()


def _scan(data: bytes, line: int, reader: TextReader) -> Generator[Cells | Block | Unreadable, None, int]:
    """Read whole lines, by the scanner once the text reader has seen that puzzles come a line each."""
    text, at = np.frombuffer(data, np.uint8), 0
    givens, lines = np.empty((len(data) // 82, 81), np.uint8), np.empty(len(data) // 82, np.int64)
    while at < len(data):
        if reader.can_hand_over(line):
            header = reader.header
            delimiter, column = (header.delimiter, header.columns[0]) if header else (",", scanner.ANYWHERE)
            with jit.compile_now(len(data) >= WORTH_COMPILING):
                at, line, rows = jit.run(scanner.scan, text, at, line, ord(delimiter), column, givens, lines)
            if rows:
                yield Block(givens[:rows], lines[:rows])
                reader.last_puzzle_line, givens, lines = int(lines[rows - 1]), givens[rows:], lines[rows:]
        if at < len(data):
            end = data.index(b"\n", at)
            yield from reader.feed(line, data[at:end].decode(errors="surrogateescape"))
            at, line = end + 1, line + 1
    return line
