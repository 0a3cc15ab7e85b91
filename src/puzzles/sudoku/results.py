"""What `solve`, `rate` and `generate` return. Each value has a field for each key of its `--format json` record."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from backtrack.frontend import answer
from backtrack.frontend.answer import Value
from backtrack.notebook import Drawable
from backtrack.wording import counted
from puzzles.sudoku.geometry import default_box
from puzzles.sudoku.levels import Rating
from puzzles.sudoku.puzzle import Puzzle, typed_statements, written

if TYPE_CHECKING:
    from puzzles.sudoku.checks.suspects import Suspect


def rule_fields(puzzle: Puzzle) -> dict[str, Any]:
    """What a record needs beside `puzzle` to read back under the same rules."""
    shape, names, regions = puzzle.geometry, puzzle.rules, None
    if not puzzle.is_variant:
        names = tuple(shape.features())
        if default_box(shape.size)[0] == 1 and set(names) <= {"diagonal"}:  # This size has no usual boxes.
            names = ("other boxes", *names)
        if set(names) - {"diagonal"}:
            regions = written([region + 1 for region in shape.regions])
    return {"rules": names or None, "regions": regions, "not_applied": puzzle.not_applied or None}


def _those_set(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items() if value}


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(answer.Answer, Drawable):
    """What `solve` found."""

    solution: str | None
    """The first solution found, as a line in the symbols `1-9A-P`."""
    puzzle: Puzzle
    line: int = field(compare=False, repr=False)
    error: str | None = None
    """Why the givens break the rules, if they do."""
    rules: tuple[str, ...] | None = None
    """The rules that were applied, unless it is an ordinary Sudoku."""
    regions: str | None = None
    """Each cell's region, if the regions are not the usual boxes. A variant has them in its `puzzle`."""
    not_applied: tuple[str, ...] | None = None
    """What its file had that may be a rule, and was left out."""
    candidates: tuple[tuple[int, ...], ...] | None = None
    """If they were asked for, the digits that each cell has in some solution."""
    redundant: tuple[str, ...] | None = None
    """If they were asked for, the givens and clues that could each go with the puzzle still unique, as statements."""
    suspects: tuple[str, ...] | None = None
    """If they were asked for, those that may be the reason why there is no solution, with the likeliest first."""
    _suspects: "Sequence[Suspect]" = field(default=(), repr=False, compare=False)

    @property
    def doubtful(self) -> tuple[tuple[int, int], ...] | None:
        """If the puzzle was read from a picture, the row and column of each cell to check against it."""
        return self.puzzle.scan.doubtful if self.puzzle.scan else None

    def record(self) -> dict[str, Any]:
        record = super().record() | {"puzzle": str(self.puzzle), "line": self.line}
        record |= scan.record() if (scan := self.puzzle.scan) else {}
        candidates = self.candidates and list(map(list, self.candidates))
        record |= _those_set({"error": self.error, **rule_fields(self.puzzle), "candidates": candidates})
        return record | {name: list(found) for name, found in self._checks().items()}

    def _checks(self) -> dict[str, tuple[str, ...]]:
        """What was found by each check that was asked for."""
        found = {"redundant": self.redundant, "suspects": self.suspects}
        return {name: statements for name, statements in found.items() if statements is not None}


@dataclass(frozen=True, kw_only=True, repr=False)
class Difficulty(Value):
    """A rating on the Sudoku Explainer scale, or None in every field. A variant has only `level` and `hardest`."""

    rating: float | None = None
    at_least: float | None = None
    """In place of `rating`, for a puzzle that is beyond the scale's techniques."""
    level: str | None = None
    hardest: str | None = None
    """The technique of the hardest step."""
    _rating: Rating | None = field(default=None, repr=False, compare=False)

    @staticmethod
    def _fields_for(rating: Rating | None) -> dict[str, Any]:
        return rating.record() | {"_rating": rating} if rating else {}

    def _rating_record(self) -> dict[str, Any]:
        return self._rating.record() if self._rating else {"rating": None, "level": None, "hardest": None}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rated(Difficulty, Answer):
    """What `rate` found. Only a puzzle whose status is `unique` has a rating."""

    minutes: float | None = None
    """The time that a practised person is expected to take, or None where there is no basis for it."""

    def record(self) -> dict[str, Any]:
        return super().record() | self._rating_record() | {"minutes": self.minutes}

    def _sentences(self) -> str | None:
        """The rating and the time. Hardly anyone was timed on an extreme puzzle, so there the time is only a floor."""
        if not (self._rating and self.minutes):
            return self._rating.sentence() if self._rating else None
        time = counted(max(1, round(self.minutes)), "minute")
        about = "at least" if self.level == "extreme" else "about"
        return f"{self._rating.sentence()} A practised person takes {about} {time}."


@dataclass(frozen=True, kw_only=True, repr=False)
class Generated(Difficulty, Drawable):
    """A new puzzle. It has a level if it is a variant, or if a level, a rating, a time or a technique was asked for."""

    puzzle: Puzzle
    solution: str
    clues: int
    """How many givens it has."""
    minutes: float | None = None
    """Its expected time, if a time was asked for."""

    @property
    def is_typed(self) -> bool:
        """Whether it needs the typed form. A plain line would lose a jigsaw's regions."""
        return self.puzzle.is_variant or self.puzzle.geometry.box is None

    @property
    def text(self) -> str:
        """The puzzle on one line."""
        return "; ".join(typed_statements(self.puzzle)) if self.is_typed else str(self.puzzle)

    def record(self) -> dict[str, Any]:
        record = {"puzzle": self.text, "solution": self.solution, "clues": self.clues}
        record |= _those_set(rule_fields(self.puzzle) | {"regions": None})
        record |= self._rating_record() if self._rating else {}
        return record | {"minutes": self.minutes} if self.minutes else record

    def caption(self) -> str:
        time = f", for about {self.minutes} minutes" if self.minutes else ""
        count = counted(self.clues, "given" if self.puzzle.variant else "clue") if self.clues else "no givens"
        return f"A puzzle of {count}{time}. {self._rating.sentence() if self._rating else ''}".rstrip()
