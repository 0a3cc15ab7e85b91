"""What `explain` and `hint` return. Each value has a field for each key of the record that `--format json` prints."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from backtrack.frontend.answer import STOPPED
from backtrack.notebook import Drawable
from backtrack.wording import Listed, counted
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.results import Answer, Rated

if TYPE_CHECKING:
    from puzzles.sudoku.techniques.deduction import Position
    from puzzles.sudoku.techniques.steps import Step as Deduction


class Entry(NamedTuple):
    """A digit in a cell. All three count from 1."""

    row: int
    col: int
    digit: int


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
