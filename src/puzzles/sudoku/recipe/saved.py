"""The puzzles that were generated for a recipe, in a JSON file beside it.

The file has a set of puzzles for each request that a chapter has ever made. Sets and puzzles are only ever added, so
no edit of the recipe loses one, and undoing an edit brings the same puzzles back.
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

from backtrack import InputError
from backtrack.support.files import save
from backtrack.support.text import read_pieces, whole_text
from puzzles.sudoku.recipe.reader import ChapterPlan

VERSION = 1
ENDING = ".puzzles.json"  # In place of the recipe's own.
ADVICE = "restore it from a copy, or move it away to have new puzzles made"


class PuzzleSet(TypedDict):
    chapter: str  # The title that it was made for.
    request: dict[str, Any]
    puzzles: list[str]


class Saved:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = self._read()
        try:
            self._data: dict[str, Any] = {"version": VERSION, "sets": []} if self._text is None else _parsed(self._text)
        except InputError as error:
            raise error.within(os.fspath(self.path)) from None

    @property
    def lines(self) -> list[str]:
        """Every puzzle, whether or not a chapter uses it now."""
        return [line for each in self._data["sets"] for line in each["puzzles"]]

    def sets_for(self, plans: Sequence[ChapterPlan]) -> list[PuzzleSet]:
        """A set for each of these chapters, which is new and empty if none was made for its request.

        Titles matter only among chapters that make the same request, each of which has a set of its own.
        """
        free: list[PuzzleSet] = list(self._data["sets"])
        found: dict[int, PuzzleSet] = {}
        for by_title in True, False:
            for at, plan in enumerate(plans):
                fitting = [each for each in free if each["request"] == plan.keywords]
                fitting = [each for each in fitting if each["chapter"] == plan.title or not by_title]
                if fitting and at not in found:
                    found[at] = free.pop(free.index(fitting[0]))
        for at, plan in enumerate(plans):
            if at not in found:
                found[at] = PuzzleSet(chapter=plan.title, request=plan.keywords, puzzles=[])
                self._data["sets"].append(found[at])
        return [found[at] for at in range(len(plans))]

    def write(self) -> None:
        if self._read() != self._text:
            raise InputError("another program has just changed it; print again").within(os.fspath(self.path))
        filled = [each for each in self._data["sets"] if each["puzzles"]]
        text = json.dumps(self._data | {"sets": filled}, indent=2, ensure_ascii=False) + "\n"
        try:
            save(self.path, text)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}").within(os.fspath(self.path)) from None
        self._text = text

    def _read(self) -> str | None:
        try:
            return whole_text(read_pieces(os.fspath(self.path))) if os.path.lexists(self.path) else None
        except InputError as error:
            raise error.within(os.fspath(self.path)) from None


def _parsed(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"these saved puzzles are damaged ({error}); {ADVICE}") from None
    match data:
        case {"version": int(version)} if version != VERSION:
            raise InputError(f"its version is {version}, and this release reads version {VERSION}")
        case {"version": int(), "sets": list(sets)} if all(map(_is_a_set, sets)):
            return data
    raise InputError(f"this is not a whole file of a book's saved puzzles; {ADVICE}")


def _is_a_set(value: object) -> bool:
    match value:
        case {"chapter": str(), "request": dict(), "puzzles": list(puzzles)}:
            return all(isinstance(puzzle, str) for puzzle in puzzles)
    return False
