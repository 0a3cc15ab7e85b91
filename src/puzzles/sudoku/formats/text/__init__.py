"""Text that is read line by line, in flat memory.

reader    decides what each line is
datasets  tables with a puzzle in each row, under a header
rows      one line as a row of a grid
spaces    grids whose blanks are spaces
samurai   rows that leave out the gaps between a samurai's grids
grids     rows to tables, and each table to its puzzles or a refusal
readings  the ways in which a table can be read
sheets    where grids can lie among empty rows and columns
notes     titles that name a variant, and the report of the lines that were not used
scanner   the compiled fast path for long files
"""

import bisect
import string
from collections.abc import Generator, Iterable, Iterator

import numpy as np

from backtrack import jit
from puzzles.sudoku import unread
from puzzles.sudoku.formats import variants
from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.formats.text import scanner
from puzzles.sudoku.formats.text.reader import TextReader
from puzzles.sudoku.puzzle import Block
from puzzles.sudoku.reading import ReadingOptions

WORTH_SCANNING = 4096  # characters; less than this is read sooner than the scanner is loaded
WORTH_COMPILING = 1 << 16
LOWER_CASE = 0x20  # the bit that makes a letter so
MANY_NOTES = 200  # different ones in a piece, which are then mostly ids


def read(pieces: Iterable[str], options: ReadingOptions) -> Iterator[Cells | Block | Unreadable]:
    reader, line = TextReader(options), 1
    for piece in pieces:
        if options.classic and len(piece) >= WORTH_SCANNING:
            line = yield from _scan(piece.encode(errors="surrogateescape"), line, reader)
        else:
            for text in piece.split("\n")[:-1]:
                yield from reader.feed(line, text)
                line += 1
        yield from reader.pause()
    yield from reader.finish(report=True)


def _scan(data: bytes, line: int, reader: TextReader) -> Generator[Cells | Block | Unreadable, None, int]:
    """Read whole lines, by the scanner once the text reader has seen that puzzles come a line each."""
    text, at = np.frombuffer(data, np.uint8), 0
    stops = [*_lines_that_name_a_variant(data, reader.options), len(data)]
    givens, lines = np.empty((len(data) // 82, 81), np.uint8), np.empty(len(data) // 82, np.int64)
    while at < len(data):
        if reader.can_hand_over(line):
            header = reader.header
            delimiter, column = (header.delimiter, header.columns[0]) if header else (",", scanner.ANYWHERE)
            part = text[: stops[bisect.bisect_left(stops, at)]]
            with jit.compile_now(len(data) >= WORTH_COMPILING):
                at, line, rows = jit.run(scanner.scan, part, at, line, ord(delimiter), column, givens, lines)
            if rows:
                yield from reader.pause()
                yield Block(givens[:rows], lines[:rows])
                reader.last_puzzle_line, givens, lines = int(lines[rows - 1]), givens[rows:], lines[rows:]
        if at < len(data):
            end = data.index(b"\n", at)
            yield from reader.feed(line, data[at:end].decode(errors="surrogateescape"))
            at, line = end + 1, line + 1
    return line


def _lines_that_name_a_variant(data: bytes, options: ReadingOptions) -> list[int]:
    """Where they start. The scanner passes over words, so it must leave these lines to the text reader."""
    text = np.frombuffer(data, np.uint8)
    if text.max() < ord("A") or (text | LOWER_CASE).max() <= ord("f"):  # it has only numbers, or hexadecimal ones
        return []
    notes = data.translate(None, b"0123456789.").decode("latin-1").split("\n")
    suspects = set(notes)
    if len(suspects) > MANY_NOTES:
        listed = list(suspects)
        joined = "\n".join(listed).lower().replace(" ", "").replace("-", "").replace("'", "")
        letters = {letter for letter in string.ascii_lowercase if letter in joined}
        names = unread.VARIANTS | unread.ALSO_WORDS | unread.SUDOKU
        present = [name for name in names if len(name) > 3 and letters.issuperset(name) and name in joined]
        pairs = zip(listed, joined.split("\n"), strict=True) if present else ()
        suspects = {note for note, plain in pairs if any(map(plain.__contains__, present))}
    if not (named := {note for note in suspects if variants.rules_named(note, options)}):
        return []
    starts = [0, *(np.flatnonzero(text == scanner.NEWLINE) + 1).tolist()]
    return [start for start, note in zip(starts, notes, strict=True) if note in named]
