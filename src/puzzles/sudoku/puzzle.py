"""A Sudoku as a value. Digits count from 1, and 0 is a blank. In a set of digits, digit `d` is bit `d - 1`."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from backtrack import InputError
from backtrack.notebook import Drawable
from backtrack.wording import printable
from puzzles.sudoku.geometry import CLASSIC, ONE_GRID, Clue, Geometry
from puzzles.sudoku.scan import Scan

STANDARD = tuple("123456789ABCDEFGHIJKLMNOP")
MOST_TITLE = 100  # characters that are shown
HEADER = "variant sudoku 1"  # It begins the typed form.
FEW = 60  # puzzles, which plain Python may solve sooner than they are compiled
TO_TEXT = bytes.maketrans(bytes(range(26)), "".join((".", *STANDARD)).encode())
TO_DIGITS = bytes.maketrans(TO_TEXT[:26], bytes(range(26)))


class Caption(NamedTuple):
    """What a setter wrote about a puzzle. Any of it may be empty."""

    title: str = ""
    author: str = ""
    rules: str = ""


NO_CAPTION = Caption()


@dataclass(frozen=True, repr=False)
class Puzzle(Drawable):
    """A grid and its givens. `parse` and `read` make one, and `str` gives it as a line."""

    geometry: Geometry
    givens: tuple[int, ...]
    """Row by row, across the whole picture."""
    marks: tuple[int, ...] | None = None
    """Each cell's set of candidates, if the puzzle came with pencil marks."""
    symbols: tuple[str, ...] = field(default=STANDARD, compare=False)
    """How its text wrote each digit."""
    line: int = field(default=1, compare=False)
    """Where it starts in its text."""
    source: str = field(default="", compare=False)
    """The name of its file, if it has one."""
    variant: tuple[Clue, ...] = ()
    """What it asks for beyond its houses."""
    not_applied: tuple[str, ...] = field(default=(), compare=False)
    """What its file had that may be a rule, and was left out. Each is a phrase, such as "its drawn cages"."""
    setters_solution: tuple[int, ...] | None = field(default=None, compare=False)
    """The solution that its file states, if any."""
    caption: Caption = field(default=NO_CAPTION, compare=False)
    """The title, the author and the rules in prose that its file states."""
    scan: Scan | None = field(default=None, compare=False)
    """If it was read from a picture, the cells that are doubtful and those that were left out."""

    @property
    def size(self) -> int:
        return self.geometry.size

    @property
    def is_classic(self) -> bool:
        """Whether it is an ordinary 9x9."""
        return self.geometry == CLASSIC and not self.variant

    @property
    def is_variant(self) -> bool:
        """Whether it has clues, or several grids. It is then written in the typed form, and graded on our own scale."""
        return bool(self.variant) or self.geometry.corners != ONE_GRID

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of a variant puzzle's rules. Any other puzzle has none."""
        names = dict.fromkeys(clue.rule for clue in self.variant)
        return (*self.geometry.features(), *names) if self.is_variant else ()

    @property
    def title(self) -> str:
        """For a page about it."""
        if self.caption.title:
            return printable(self.caption.title[:MOST_TITLE])
        return printable(f"Sudoku from {os.path.basename(self.source)}, line {self.line}") if self.source else "Sudoku"

    def __str__(self) -> str:
        return "; ".join(typed_statements(self)) if self.is_variant else written(self.givens)

    def __repr__(self) -> str:
        more = [*(self.rules or self.geometry.features()), *(["pencil marks"] if self.marks else [])]
        side = self.geometry.side
        return f"<Puzzle {', '.join([f'{side}x{side} {written(self.givens)}', *more])}>"

    def error(self, cause: str) -> InputError:
        """An error that says where the puzzle came from."""
        return InputError(cause, self.line).within(self.source) if self.source else InputError(cause)

    def candidates(self) -> np.ndarray:
        """What each cell allows by itself, before its peers are considered."""
        every = (1 << self.geometry.size) - 1
        return np.array(self.marks or [1 << digit - 1 if digit else every for digit in self.givens], np.int32)

    def clash(self) -> str | None:
        """Why the givens break the rules, or which clue is impossible, if that is so."""
        for name, house in self.geometry.houses.items():
            seen: dict[int, int] = {}
            for cell in house:
                digit = self.givens[cell]
                if digit and seen.setdefault(digit, cell) != cell:
                    one, other = self.geometry.cell_name(seen[digit]), self.geometry.cell_name(cell)
                    return f"the givens clash: {one} and {other} are both {self.symbols[digit - 1]}, in {name}"
        if not self.variant:
            return None
        from puzzles.sudoku.variants.clues import clash

        return clash(self, self.candidates().tolist())

    def clashing_cells(self, groups: Iterable[Sequence[int]] = ()) -> set[int]:
        """Those whose given stands again in a house, or in one of these other groups of cells."""
        return {
            cell
            for cells in (*self.geometry.houses.values(), *groups)
            for one, other in itertools.combinations(filter(self.givens.__getitem__, cells), 2)
            if self.givens[one] == self.givens[other]
            for cell in (one, other)
        }

    def is_solved_by(self, digits: tuple[int, ...]) -> bool:
        """Whether a full grid agrees with the givens and pencil marks, and keeps every rule."""
        fits = all(bits >> digit - 1 & 1 for bits, digit in zip(self.candidates().tolist(), digits, strict=True))
        return fits and not replace(self, givens=digits, marks=None).clash()


@dataclass(frozen=True)
class Block:
    """Many classic puzzles, a row of 81 digits each, and the lines that they came from."""

    givens: np.ndarray
    lines: np.ndarray
    source: str = ""

    def __len__(self) -> int:
        return len(self.lines)

    def puzzle(self, row: int) -> Puzzle:
        return Puzzle(CLASSIC, tuple(self.givens[row].tolist()), line=int(self.lines[row]), source=self.source)

    def parts(self, most: int) -> Iterator["Block"]:
        for at in range(0, len(self), most):
            yield Block(self.givens[at : at + most], self.lines[at : at + most], self.source)


@dataclass(frozen=True, kw_only=True, eq=False)
class Answers:
    """The answers to many classic puzzles. Each array has an entry for each puzzle, in their order."""

    solutions: np.ndarray
    """The first solution found, as a row of 81 digits; zeros where there is none."""
    counts: np.ndarray
    """How many solutions were found."""
    complete: np.ndarray
    """Whether that is all of them."""
    stopped: np.ndarray
    """Whether the search gave up at its limit on nodes or time."""
    nodes: np.ndarray


def block_size(puzzles: int, threads: int) -> int:
    """How many to search in one batch: enough to keep the lanes full, and few enough to give every thread some."""
    return min(25_000, max(16, puzzles if threads == 1 else puzzles // (2 * threads)))


def written(digits: Sequence[int], symbols: Sequence[str] = STANDARD) -> str:
    """One line, with `.` for a blank, and spaces only if some symbol needs two characters."""
    if symbols is STANDARD:
        return bytes(digits).translate(TO_TEXT).decode()
    shown = (".", *symbols)
    return (" " if len(shown[-1]) > 1 else "").join([shown[digit] for digit in digits])


def digits_in(line: str) -> tuple[int, ...]:
    """The reverse of `written`, for the standard symbols."""
    return tuple(line.encode().translate(TO_DIGITS))


def typed_statements(puzzle: Puzzle) -> list[str]:
    """Any puzzle in the typed form, from its header on. Joined by semicolons, they read back as the same puzzle."""
    size, geometry = puzzle.size, puzzle.geometry
    features = geometry.features()
    statements = [HEADER, *(["samurai"] if "samurai" in features else []), f"grid {written(puzzle.givens)}"]
    if "jigsaw" in features or "other boxes" in features:
        statements.append(f"regions {written([region + 1 for region in geometry.regions])}")
    if geometry.diagonal:
        statements.append("diagonal")
    for cell, digits in enumerate(puzzle.marks or ()):
        if not puzzle.givens[cell] and digits.bit_count() < size:
            marks = tuple(digit + 1 for digit in range(size) if digits >> digit & 1)
            statements.append(statement(Clue("marks", (cell,), marks), geometry))
    return [*statements, *(statement(clue, geometry) for clue in puzzle.variant)]


def statement(clue: Clue, geometry: Geometry) -> str:
    """Such as `cage 3 r1c1 r1c2`. Every cell is listed."""
    lists = (clue.others, clue.cells[1:]) if clue.rule == "arrow" else (clue.cells, clue.others)
    cells = " = ".join(" ".join(map(geometry.cell_name, each)) for each in lists if each)
    return " ".join([clue.rule, *map(str, clue.values), cells]).rstrip()
