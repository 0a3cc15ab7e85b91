"""What the readers of variant puzzles have in common."""

import contextlib
import dataclasses
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.formats.symbols import Cells, Unreadable, is_samurai
from puzzles.sudoku.geometry import Clue, Geometry, Place, boxed, cell_name, default_box, jigsaw, place_name
from puzzles.sudoku.puzzle import STANDARD, Caption
from puzzles.sudoku.unread import a_rule
from puzzles.sudoku.variants.clues import MOST_CLUES, checked
from puzzles.sudoku.variants.rules import BOTH_DIAGONALS

DAMAGED = "the link is damaged or cut short, or holds no Sudoku; copy the whole link again"
NEED_REGIONS = ("region-sum", "disjoint-groups", "box-indexer")


@contextlib.contextmanager
def on_line(line: int) -> Iterator[None]:
    """Makes a fault that of one puzzle, so that the rest of its file is still read."""
    try:
        yield
    except InputError as error:
        raise Unreadable(str(error), error.line or line) from None


def place_named(name: object, what: str) -> tuple[int, int]:
    """The row and the column, from 0, of a name such as `r1c2`. They may be off the grid."""
    if not (match := re.fullmatch(r"(?ai)r(-?\d{1,4})c(-?\d{1,4})", str(name).strip())):
        raise InputError(f"{what} has {quoted(name)}, which is not a cell such as r1c2")
    return int(match[1]) - 1, int(match[2]) - 1


def cells_named(names: Iterable[object], geometry: Geometry, what: str) -> tuple[int, ...]:
    places = [place_named(name, what) for name in names]
    for place in places:
        if place not in geometry.cell_at:
            raise InputError(f"{what} has the cell {place_name(place)}, which is off the {geometry.name}")
    return tuple(geometry.cell_at[place] for place in places)


def looking_in(place: Place, step: Place, size: int) -> tuple[int, ...]:
    """The cells that a clue outside the grid looks along."""
    return usual_shape(size).ray((place[0] + step[0], place[1] + step[1]), step)


def name_before(cells: Sequence[int], size: int) -> str:
    """The name in f-puzzles of the place outside the grid from which a clue looks along these cells."""
    (row, col), (down, across) = divmod(cells[0], size), heading(cells, size)
    return f"R{row - down + 1}C{col - across + 1}"


def heading(cells: Sequence[int], size: int) -> tuple[int, int]:
    """The step from each cell of a row, a column or a diagonal to the next. A corner alone is a diagonal too."""
    row, col = divmod(cells[0], size)
    if len(cells) == 1:
        return (-1 if row else 1), (1 if col else -1)
    return cells[1] // size - row, cells[1] % size - col


def has_boxes(size: int) -> bool:
    """A grid whose size is a prime has only rows and columns."""
    return default_box(size)[0] > 1


def usual_shape(size: int) -> Geometry:
    return boxed(size, default_box(size))


def text_of(value: object) -> str:
    """A value of JSON as text. Some programs write 5 as `5.0`."""
    return str(value).strip().removesuffix(".0")


def caption_of(title: object, author: object, rules: object) -> Caption:
    """From values of JSON. Rules may come as a list of paragraphs."""

    def as_text(value: object) -> str:
        if isinstance(value, list):
            return "\n".join(map(as_text, value))
        text = str(value).strip() if isinstance(value, str | int) else ""
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # A link has an emoji in two halves.

    return Caption(" ".join(as_text(title).split()), " ".join(as_text(author).split()), as_text(rules))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 9


def puzzle_of(
    givens: Sequence[int],
    regions: Sequence[int | None],
    stated: Sequence[Clue | str],
    line: int,
    marks: Sequence[int] = (),
) -> Cells:
    """A puzzle from an editor's JSON. `stated` has its clues, and a phrase for each thing that was left out."""
    size = math.isqrt(len(givens))
    for cell, digit in enumerate(givens):
        if not 0 <= digit <= size:
            raise InputError(f"{cell_name(cell, size)} has {digit}, which is not a digit of a {size}x{size} grid")
    if len(regions) != len(givens):
        raise InputError(f"the region map has {len(regions)} cells, and its puzzle has {len(givens)}")
    shape, groups = _shape(regions, size)
    texts, clues = [(".", *STANDARD)[digit] for digit in givens], [each for each in stated if isinstance(each, Clue)]
    if is_samurai(texts):
        raise InputError("this is a samurai, which cannot be read from a link; type it as 21 rows")
    found = variant_cells(texts, line, shape, clues + groups, marks, has_regions=None not in regions)
    return found.leaving_out([each for each in stated if isinstance(each, str)])


def _shape(regions: Sequence[int | None], size: int) -> tuple[Geometry, list[Clue]]:
    """If some cells are in no region, only rows and columns are houses, and each region is a clue."""
    if None not in regions:
        return jigsaw(size, [str(region + 1) for region in regions if region is not None]).with_boxes(), []
    groups = defaultdict(list)
    for cell, region in enumerate(regions):
        if region is not None:
            groups[region].append(cell)
    return boxed(size, (1, size)), [Clue("extra-region", tuple(cells)) for cells in groups.values()]


def variant_cells(
    texts: Sequence[str],
    line: int,
    shape: Geometry,
    clues: Iterable[Clue],
    marks: Sequence[int] = (),
    has_regions: bool = True,
) -> Cells:
    """A puzzle in the standard symbols. Both diagonals together become houses, as under `--diagonal`.

    Unless it `has_regions`, its shape has the rows in their place, and the rules that speak of regions are left out.
    """
    variant = list(dict.fromkeys(checked(clue, shape) for clue in clues))
    if len(variant) > MOST_CLUES:
        raise InputError(f"it has more than the limit of {MOST_CLUES:,} clues")
    if set(BOTH_DIAGONALS) <= set(variant):
        shape, variant = dataclasses.replace(shape, diagonal=True), [c for c in variant if c not in BOTH_DIAGONALS]
    idle = [] if has_regions else [name for name in NEED_REGIONS if any(clue.rule == name for clue in variant)]
    marked = any(digits.bit_count() < shape.size for digits in marks)
    return Cells(
        texts,
        line,
        shape,
        alphabet="1-9A-P",
        variant=tuple(clue for clue in variant if clue.rule not in idle),
        marks=tuple(marks) if marked else None,
        not_applied=tuple(a_rule(f"{quoted(name)} on cells that have no regions") for name in idle),
    )
