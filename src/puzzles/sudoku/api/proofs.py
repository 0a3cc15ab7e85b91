"""Proving and rating the puzzles that are to be printed."""

import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from backtrack import InputError
from backtrack.frontend.answer import UnprintableError, status_of
from backtrack.frontend.settings import Settings
from backtrack.limits import Limits
from backtrack.support.files import FilePath, keep_apart
from backtrack.wording import counted, printable
from puzzles.sudoku.api.reader import PuzzleLike, entries, parse_within, singly
from puzzles.sudoku.api.search import search
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.render.book.values import Entry
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.techniques.ratings import minutes_of_puzzle, rating_of_puzzle

MOST_PUZZLES = 10_000
MOST_FAULTS = 10
REFUSALS = {
    "multiple": "it has more than one solution (a diagonal puzzle needs --diagonal)",
    "unsolvable": "it has no solution",
    "stopped": "the search was stopped before it proved the solution unique",
}


class Proofs:
    """Proves, rates and perhaps times the puzzles of a book, and keeps the first faults that it finds."""

    def __init__(self, settings: Settings, progress: Callable[[str], object] | None, timed: bool = False) -> None:
        self.settings, self.report = settings, progress or (lambda _: None)
        self._faults: list[tuple[str, str]] = []  # A status and a message.
        self._count, self._timed = 0, timed

    def entries(self, puzzles: Iterable[PuzzleLike], output: FilePath, reading: Mapping[str, Any]) -> list[Entry]:
        """Those that can be printed. None of their files may be the `output`."""
        found = map(self.entry, itertools.takewhile(lambda _: self._goes_on(), self._read(puzzles, output, reading)))
        return [entry for entry in found if entry]

    def entry(self, puzzle: Puzzle | InputError, name: str = "") -> Entry | None:
        """None if it has a fault, or was interrupted. `name` is for a puzzle that does not know its file."""
        if not self._goes_on():
            return None
        self._count += 1
        self.report(counted(self._count, "puzzle"))
        if self._count > MOST_PUZZLES:
            self.refuse("invalid", f"a book has at most {MOST_PUZZLES:,} puzzles")
        elif isinstance(puzzle, InputError):
            self.refuse("invalid", str(puzzle))
        else:
            return self._proved(puzzle, printable(name) or f"puzzle {self._count}")
        return None

    def refuse(self, status: str, message: str) -> None:
        self._faults.append((status, message))

    def check(self) -> None:
        """Raise `UnprintableError` if there is a fault so far, unless it was interrupted."""
        if self._faults and not self.settings.limits.interrupted:
            error = UnprintableError("\n".join(message for _, message in self._faults))
            error.statuses = [status for status, _ in self._faults]
            raise error

    def passed(self) -> bool:
        """False if it was interrupted. Raises `InputError` if there is a fault, or no puzzle."""
        if self.settings.limits.interrupted:
            return False
        self.check()
        if not self._count:
            raise InputError("there are no puzzles to print")
        return True

    def _read(self, puzzles: Iterable[PuzzleLike], output: FilePath, reading: Any) -> Iterator[Puzzle | InputError]:
        for each in listed(puzzles):
            if not isinstance(each, os.PathLike):
                yield parse_within(self.settings, each, reading)
                continue
            keep_apart([each], output)
            for entry in entries(Sources([os.fspath(each)], ReadingOptions(**reading)), self.settings):
                yield from singly(entry)

    def _goes_on(self) -> bool:
        return len(self._faults) < MOST_FAULTS and self._count <= MOST_PUZZLES and not self.settings.limits.interrupted

    def _proved(self, puzzle: Puzzle, name: str) -> Entry | None:
        result, _ = search(puzzle, Plan(), self.settings)
        if (status := status_of(result)) != "unique":
            message = str(puzzle.error(puzzle.clash() or REFUSALS[status]))
            self.refuse(
                "invalid" if status == "multiple" else status, message if puzzle.source else f"{name}: {message}"
            )
            return None
        rating = rating_of_puzzle(puzzle, Limits(interrupt=self.settings.interrupt))
        minutes = minutes_of_puzzle(puzzle, result.solution, rating) if self._timed else None
        return Entry(puzzle, result.solution, rating.level, minutes) if rating else None


def title_of(file: FilePath) -> str:
    """For the chapter that a file makes."""
    stem = os.path.splitext(os.path.basename(file))[0].replace("_", " ")
    return stem[:1].upper() + stem[1:]


def listed(puzzles: Iterable[PuzzleLike]) -> Iterable[PuzzleLike]:
    return [puzzles] if isinstance(puzzles, str | os.PathLike | Puzzle) else puzzles
