"""Reading Sudoku in the forms that people have it. The content decides the form, never the file's name.

documents    a table of the formats that are read whole, such as XML and HTML
text         any other text, line by line: grids, data sets, and the compiled fast path for long files
notations    a table of the ways in which programs pack a puzzle into one line, such as links
json_values  puzzles in a JSON value, whether it is a document or a line
lines        a puzzle whose cells are written out on one line
words        telling cells from prose
variants     noticing rules that a plain Sudoku does not have
variant_forms  the readers of variant puzzles
symbols      cells to a puzzle
writing      a puzzle back to text
"""

import itertools
from collections.abc import Iterable, Iterator

from backtrack import InputError
from backtrack.support.text import check_utf8, whole_text
from puzzles.sudoku.formats import text
from puzzles.sudoku.formats.documents import DOCUMENTS
from puzzles.sudoku.formats.notations import links
from puzzles.sudoku.formats.symbols import Cells, Unreadable, to_puzzle
from puzzles.sudoku.puzzle import Block, Puzzle
from puzzles.sudoku.reading import ReadingOptions

Entry = Puzzle | Block | Unreadable

OPENING = 1 << 17  # the characters by which a format is recognised; more than the longest line


def read(pieces: Iterable[str], options: ReadingOptions) -> Iterator[Entry]:
    """Every puzzle in a text, or why it cannot be read, in order. Raises `InputError` for the text as a whole."""
    pieces, start = iter(pieces), ""
    while not start.strip():
        if (piece := next(pieces, None)) is None:
            raise InputError("it is empty")
        start = whole_text([start, piece]) if start else piece
    pieces, opening = itertools.chain([start], pieces), start.lstrip()[:OPENING]
    document = next((document for document in DOCUMENTS if document.recognises(opening)), None)
    found = iter(document.read(whole_text(pieces), options)) if document else text.read(pieces, options)
    entry = None
    for entry in _to_puzzles(found, options):
        yield entry
    if entry is None:
        check_utf8(opening, None)
        raise InputError("no Sudoku was found in it" + links.why_empty(opening))


def _to_puzzles(found: Iterator[Cells | Block | Unreadable], options: ReadingOptions) -> Iterator[Entry]:
    for item in found:
        if not isinstance(item, Cells):
            yield item
            continue
        needs_map = options.jigsaw and not item.shape
        region_map = next(found, None) if needs_map else None
        try:
            if needs_map and not isinstance(region_map, Cells):
                raise InputError(f"in its region map, {region_map}" if region_map else "no region map follows it")
            yield to_puzzle(item, options, region_map if isinstance(region_map, Cells) else None)
        except InputError as error:
            yield Unreadable(str(error), item.line, "".join(cell or "." for cell in item.texts))
