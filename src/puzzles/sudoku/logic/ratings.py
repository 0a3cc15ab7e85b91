"""A puzzle's rating: that of its hardest step, or a bound if the techniques do not finish it."""

from typing import Any, NamedTuple

from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import level_of
from puzzles.sudoku.logic.solver import ENDING, HARDEST, HARDEST_FORM, RATING, SOLVED, STUCK
from puzzles.sudoku.logic.table import ANY_GRID, BEYOND, TABLE, slug

UNRATED = {"rating": None, "level": None, "hardest": None}


class Rating(NamedTuple):
    tenths: int
    exact: bool  # or else the puzzle is at least this hard
    hardest: str | None  # the title of the first step that rates as high
    classic: bool

    @property
    def level(self) -> str:
        return level_of(self.tenths, self.classic)

    @property
    def number(self) -> str:
        return f"{'' if self.exact else 'at least '}{self.tenths / 10}"

    def record(self) -> dict[str, Any]:
        number = {"rating": self.tenths / 10} if self.exact else {"rating": None, "at_least": self.tenths / 10}
        return number | {"level": self.level, "hardest": self.hardest and slug(self.hardest)}

    def words(self) -> str:
        return " ".join([self.number, self.level, *([slug(self.hardest)] if self.hardest else [])])

    def sentence(self) -> str:
        if not self.exact:
            level = self.level if self.classic else f"{self.level} or harder"
            return f"Rating {self.number}, {level}: beyond the techniques{'' if self.classic else ' for this grid'}."
        return f"Rating {self.number}, {self.level}." + f" Hardest technique: {self.hardest}." * bool(self.hardest)


def beyond(geometry: Geometry) -> Rating:
    """The bound is the rating of the first technique that the geometry lacks."""
    classic = geometry == CLASSIC
    return Rating(
        BEYOND if classic else min(row.rating for row in TABLE if row.scope != ANY_GRID), False, None, classic
    )


def rating_of(outcome: list[int], geometry: Geometry) -> Rating | None:
    """From a row of `Work.outcomes`; None if that solve was cut short."""
    if outcome[ENDING] != SOLVED:
        return beyond(geometry) if outcome[ENDING] == STUCK else None
    hardest = TABLE[outcome[HARDEST]].forms[outcome[HARDEST_FORM]].name if outcome[RATING] else None
    return Rating(outcome[RATING], True, hardest, geometry is CLASSIC or geometry == CLASSIC)
