"""From the text of cells to a puzzle: which symbols are digits, which are blanks, and which are pencil marks."""

import dataclasses
import functools
import itertools
import math
import operator
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from backtrack import InputError
from backtrack.support.text import check_utf8
from backtrack.wording import quoted
from puzzles.sudoku import geometry
from puzzles.sudoku.geometry import SAMURAI, Clue, Geometry
from puzzles.sudoku.puzzle import NO_CAPTION, STANDARD, Caption, Puzzle
from puzzles.sudoku.reading import ALPHABETS, ReadingOptions

BLANK_MARKS = "._-*xX?·•・∙⋅◦–—□▢◻◽▫☐⬜■⬛○◯〇"  # and 0, unless that is a digit
BLANKS = frozenset([*BLANK_MARKS, "", "-1", "None", "null", "nan", "NaN", "NA"])
NO_CANDIDATES = "∅"


class Cells(NamedTuple):
    """A puzzle's worth of cells, row by row, as the file has them."""

    texts: Sequence[str]
    line: int
    shape: Geometry | None = None  # if the format states it
    alphabet: str | None = None  # likewise
    variant: tuple[Clue, ...] = ()
    marks: tuple[int, ...] | None = None  # each cell's set of candidates, if the format has them apart from the givens
    not_applied: tuple[str, ...] = ()  # what came with it that may be a rule
    setters_solution: tuple[int, ...] | None = None
    caption: Caption = NO_CAPTION

    def leaving_out(self, phrases: Sequence[str]) -> "Cells":
        """The same cells, with more in `not_applied`."""
        return self._replace(not_applied=tuple(dict.fromkeys([*self.not_applied, *phrases]))) if phrases else self


class Unreadable(InputError):
    """One puzzle that cannot be read, and the text that stood for it."""

    def __init__(self, cause: str, line: int | None, text: str = "") -> None:
        super().__init__(cause, line)
        self.text = text


Found = Cells | Unreadable


@functools.lru_cache(maxsize=4096)
def tidy(text: str) -> str:
    """A cell as a spreadsheet may have changed it: `5.0`, `05` and `'5` are 5."""
    text = text.strip().strip("'\"").strip()
    if text.endswith("0") and is_whole_float(number := text.replace(",", ".")):
        text = number.partition(".")[0]
    return text[1] if len(text) == 2 and text[0] == "0" and text.isdigit() else text


def is_whole_float(text: str) -> bool:
    whole, point, zeros = text.partition(".")
    return bool(point) and whole.removeprefix("-").isdigit() and not zeros.strip("0")


def side_of(cells: int) -> int | None:
    """The size of the grid that has this many cells, if there is one. A samurai's grids count as one."""
    if cells == len(SAMURAI.cells):
        return SAMURAI.size
    size = math.isqrt(cells)
    return size if size**2 == cells and size in geometry.SIZES else None


def candidate_cells(text: str) -> list[str] | None:
    """The cells of a line that has a place for each candidate of each cell: 729 characters for a 9x9."""
    size = next((size for size in geometry.SIZES if len(text) % size == 0 and side_of(len(text) // size) == size), None)
    if not size:
        return None
    if any(c != STANDARD[at % size] and c not in BLANKS and c != "0" for at, c in enumerate(text)):
        return None
    places = (text[at : at + size] for at in range(0, len(text), size))
    return ["".join(c for c in cell if c in STANDARD) or NO_CANDIDATES for cell in places]


def alphabet_of(texts: Sequence[str], size: int) -> str:
    """The name of the alphabet that these cells are written in."""
    counts = Counter(text.upper() for text in texts if text not in BLANKS)
    used = counts.keys() - {"0"}
    if used and all(text.isalpha() for text in used) and (size <= 9 or "0" not in counts or counts["0"] > size):
        return "A-P"
    if size <= 9:
        return "1-9A-P"
    numeric = all(text.isdigit() for text in used)
    from_one, from_zero = ("numbers", "numbers-from-0") if numeric and used - set(STANDARD) else ("1-9A-P", "0-F")
    highest = ALPHABETS[from_one][size - 1]
    if highest in used or counts["0"] > size or (from_one == "1-9A-P" and highest in "".join(used)):
        return from_one
    if counts["0"] and (counts.total() < len(texts) or counts["0"] == max(counts.values()) == size):
        return from_zero  # something else marks the blanks, or the grid is full
    if used <= set(string.digits) and not counts["0"]:
        return from_one
    doubt = "0 may be a digit or a blank" if counts["0"] else f"with no 0 and no {highest}, either may be a digit"
    raise InputError(f"this has two readings: {doubt}; settle it with --symbols {from_one} or --symbols {from_zero}")


def to_puzzle(cells: Cells, options: ReadingOptions, region_map: Cells | None = None) -> Puzzle:
    if blanks := set(options.blank):
        cells = cells._replace(texts=["." if text in blanks else text for text in cells.texts])
    cells = _as_samurai(cells, options)
    size = cells.shape.size if cells.shape else math.isqrt(len(cells.texts))
    outline = cells.shape or geometry.boxed(size, (1, size))  # It names the cells, whatever the boxes turn out to be.
    if options.size not in (None, size):
        raise InputError(f"the grid is {size}x{size}, but --size is {options.size}")
    symbols = ALPHABETS[cells.alphabet or options.symbols or alphabet_of(cells.texts, size)][:size]
    meanings = {text: _digit_set(text, symbols) for text in set(cells.texts)}
    for cell, text in enumerate(cells.texts):
        if meanings[text] is None:
            check_utf8(text, cells.line)
            what = f"a digit of a {outline.name} ({symbols[0]} to {symbols[-1]}) or a blank"
            hint = f"; if it is a blank, use --blank {quoted(text)}" if len(text) == 1 and not text.isdigit() else ""
            raise InputError(f"{outline.cell_name(cell)} is {quoted(text)}, which is not {what}{hint}")
    sets = tuple(meanings[text] or 0 for text in cells.texts)
    givens = tuple(digits.bit_length() if digits.bit_count() == 1 else 0 for digits in sets)
    marked = any(digits.bit_count() not in (1, size) for digits in sets)
    if marked and any(text in BLANKS or text == "0" for text in cells.texts):
        _refuse_stray_marks(cells, sets, outline)
    if any(text.islower() and text not in BLANKS for text in meanings):
        symbols = tuple(symbol.lower() for symbol in symbols)
    if cells.marks:
        sets, marked = tuple(map(operator.and_, sets, cells.marks)), True
    variant = tuple(dict.fromkeys([*cells.variant, *options.clues]))
    shape = _shape(cells, options, region_map)
    return Puzzle(
        shape,
        givens,
        sets if marked else None,
        symbols,
        cells.line,
        variant=variant,
        not_applied=cells.not_applied,
        setters_solution=cells.setters_solution,
        caption=cells.caption,
    )


def _as_samurai(cells: Cells, options: ReadingOptions) -> Cells:
    """Just a samurai's own cells, if that is what they are. Any others are left as they came."""
    if cells.shape:
        return cells
    if is_samurai(cells.texts) and options.known_size != SAMURAI.side:
        cells = cells._replace(texts=without_gaps(cells.texts, SAMURAI))
    return cells._replace(shape=SAMURAI) if len(cells.texts) == len(SAMURAI.cells) else cells


def is_samurai(texts: Sequence[str]) -> bool:
    """Whether they are 21x21 cells that have only the digits 1 to 9, or many digits and none between the grids."""
    if len(texts) != SAMURAI.side**2:
        return False
    filled = [text for text in texts if text not in BLANKS and text != "0"]
    has_nine_digits = bool(filled) and set(filled) <= set(STANDARD[:9])
    return has_nine_digits or (len(filled) > SAMURAI.side and not in_gaps(texts, SAMURAI))


def in_gaps(texts: Sequence[str], shape: Geometry) -> list[geometry.Place]:
    """The places between grids that are not empty, in a square of texts. They may all hold some one filler."""
    places = itertools.product(range(shape.side), range(shape.side))
    gaps = {place: text for place, text in zip(places, texts, strict=True) if place not in shape.cell_at}
    filled = [place for place, text in gaps.items() if text not in BLANKS and text != "0"]
    return filled if len(set(gaps.values())) > 1 else []


def without_gaps(texts: Sequence[str], shape: Geometry) -> list[str]:
    """The texts of the cells, from those of the whole square picture."""
    if stray := in_gaps(texts, shape):
        name = geometry.place_name(stray[0])
        raise InputError(f"{name} is not empty, and a {shape.name} has no cell there; a 21x21 grid needs --size 21")
    return [texts[row * shape.side + col] for row, col in shape.places]


def _shape(cells: Cells, options: ReadingOptions, region_map: Cells | None) -> Geometry:
    size = cells.shape.size if cells.shape else math.isqrt(len(cells.texts))
    if region_map and cells.shape == SAMURAI:
        raise InputError("this is a samurai, which has the usual boxes, so it cannot go with --jigsaw")
    if region_map:
        return geometry.jigsaw(size, list(region_map.texts), options.diagonal)
    if not cells.shape:
        return geometry.boxed(size, options.box, options.diagonal)
    if options.box and geometry.boxed(size, options.box).box != cells.shape.with_boxes().box:
        raise InputError("it states its own boxes, and they are not those of --box")
    return dataclasses.replace(cells.shape, diagonal=True) if options.diagonal else cells.shape


def _digit_set(text: str, symbols: tuple[str, ...]) -> int | None:
    """The digits that a cell allows, or None if its text means nothing."""
    upper = text.upper()
    if upper in symbols:
        return 1 << symbols.index(upper)
    if text in BLANKS or text == "0":
        return (1 << len(symbols)) - 1
    if text == NO_CANDIDATES:
        return 0
    if len(symbols[-1]) == 1 and len(set(upper)) == len(upper) and set(upper) <= set(symbols):
        return sum(1 << symbols.index(mark) for mark in upper)
    return None


def _refuse_stray_marks(cells: Cells, sets: tuple[int, ...], outline: Geometry) -> None:
    """Among blanks and givens, a cell or two with several digits is more likely a slip than a pencil mark."""
    marked = [cell for cell, digits in enumerate(sets) if digits.bit_count() not in (1, outline.size)]
    if len(marked) <= 2:
        name, text = outline.cell_name(marked[0]), quoted(cells.texts[marked[0]])
        raise InputError(f"{name} is {text}, not one digit; if those are pencil marks, mark the other cells too")
