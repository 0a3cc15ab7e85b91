"""What the library returns. Each value has a field for each key of the record that `--format json` prints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from backtrack.frontend import answer
from backtrack.frontend.answer import STOPPED, Value
from backtrack.notebook import Drawable
from backtrack.wording import Listed, counted
from puzzles.sudoku.geometry import default_box
from puzzles.sudoku.levels import Rating
from puzzles.sudoku.puzzle import Puzzle, typed_statements, written

if TYPE_CHECKING:
    from puzzles.sudoku.checks.suspects import Suspect
    from puzzles.sudoku.techniques.deduction import Position
    from puzzles.sudoku.techniques.steps import Step as Deduction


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


class Entry(NamedTuple):
    """A digit in a cell. All three count from 1."""

    row: int
    col: int
    digit: int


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


@dataclass(frozen=True, kw_only=True)
class Step(Drawable):
    """One deduction. A nudge has only the technique, its rating, and a `text` that says where to look."""

    technique: str
    rating: float
    text: str
    place: tuple[Entry, ...]
    remove: tuple[Entry, ...]
    title: str = field(repr=False)
    """The technique's name as a person writes it."""
    paragraphs: tuple[str, ...] = field(repr=False)
    """`text`, in parts."""
    _puzzle: Puzzle = field(repr=False, compare=False)
    _before: "Position" = field(repr=False, compare=False)
    _deduction: "Deduction | None" = field(repr=False, compare=False)

    def record(self) -> dict[str, Any]:
        record = {"technique": self.technique, "rating": self.rating, "text": self.text}
        return record | {"place": list(map(list, self.place)), "remove": list(map(list, self.remove))}


@dataclass(frozen=True, kw_only=True, repr=False)
class Steps(Answer):
    """Some or all of a solve by logic. There are no steps unless the puzzle has exactly one solution."""

    steps: tuple[Step, ...]
    stuck: bool
    """Whether none of the chosen techniques could go on."""
    candidates: tuple[tuple[int, ...], ...] | None = None
    """If it is stuck, the digits that are left for each cell."""
    next_technique: str | None = None
    """If it is stuck, the easiest technique that would go on."""
    _last: "Position | None" = field(default=None, repr=False, compare=False)  # None if no solve was begun
    _techniques: tuple[str, ...] | None = field(default=None, repr=False, compare=False)  # if some were chosen

    def record(self) -> dict[str, Any]:
        record = super().record() | {"steps": [step.record() for step in self.steps], "stuck": self.stuck}
        return record | {"next_technique": self.next_technique} if self.candidates else record

    def ending(self) -> str:
        """How the solve ended, in a sentence."""
        steps = counted(len(self.steps), "step")
        if self.stopped:
            return f"{STOPPED[self.stopped]}, after {steps}."
        if not self.stuck:
            return f"Solved in {steps}."
        way_on = f" It would go on with {self.next_technique}." if self.next_technique else ""
        if self._techniques == ():
            return f"Stuck, with no techniques: these are the opening candidates.{way_on}"
        return f"Stuck after {steps}: none of the chosen techniques applies to these candidates.{way_on}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation(Rated, Steps):
    """What `explain` found. It has no rating if only some techniques were chosen."""

    def ending(self) -> str:
        return f"{super().ending()} {self._sentences()}" if self._rating else super().ending()

    def _has_other_steps(self) -> bool:
        """Whether its rating comes from steps of the Explainer's that are not these."""
        hardest = max(self.steps, key=lambda step: step.rating, default=None)
        is_rated = self._rating and not self._rating.variant and not self.stuck
        return bool(is_rated and hardest and (hardest.rating, hardest.technique) != (self.rating, self.hardest))


@dataclass(frozen=True, kw_only=True, repr=False)
class Hint(Steps):
    """What `hint` found: the user's mistakes, or else the next steps. Its `solution` is always None."""

    wrong: tuple[Entry, ...] = ()
    """The user's entries that are not those of the solution."""
    wrong_marks: tuple[tuple[int, int], ...] = ()
    """The row and column of each cell whose pencil marks leave out the right digit."""
    _grid: Puzzle = field(repr=False, compare=False)  # the puzzle with the user's entries

    def record(self) -> dict[str, Any]:
        mistakes = {"wrong": list(map(list, self.wrong)), "wrong_marks": list(map(list, self.wrong_marks))}
        return super().record() | mistakes

    def _mistakes(self) -> list[str]:
        """In words: a line for the entries, and one for the pencil marks."""
        lines = []
        if wrong := Listed(f"{self._grid.symbols[digit - 1]} in r{row}c{col}" for row, col, digit in self.wrong):
            lines.append(f"Wrong: {wrong}. Erase {'them' if wrong[1:] else 'it'}, and ask again.")
        if cells := Listed(f"r{row}c{col}" for row, col in self.wrong_marks):
            lines.append(f"The pencil marks of {cells} leave out the right digit.")
        return lines
