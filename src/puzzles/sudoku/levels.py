"""Ratings, and the levels of difficulty that they fall into."""

import functools
from typing import Any, NamedTuple

NO_CEILING = 1000
LEVELS = {"easy": (0, 15), "medium": (16, 23), "hard": (24, 44), "expert": (45, 73), "extreme": (74, NO_CEILING)}
"""The ratings of each, in tenths."""

VARIANT_LEVELS = {"easy": 25, "medium": 31, "hard": 44, "expert": 62, "extreme": NO_CEILING}
"""The highest rating of a step at each level of a variant. This is our own scale."""

HIGHEST_UNCLASSIC = "hard"  # Other grids have too few techniques to tell the levels above it apart.


@functools.cache
def level_of(tenths: int, classic: bool) -> str:
    level = next(name for name, (_, highest) in LEVELS.items() if tenths <= highest)
    return level if classic else min(level, HIGHEST_UNCLASSIC, key=LEVELS.__getitem__)


@functools.lru_cache(maxsize=1024)
def slug(title: str) -> str:
    """A title as a name on the command line: `X-Wing` is `x-wing`."""
    return "-".join(title.lower().replace("_", " ").replace("-", " ").split())


class Rating(NamedTuple):
    tenths: int
    exact: bool  # or else the puzzle is at least this hard
    hardest: str | None  # the title of the first step that rates as high
    classic: bool
    variant: bool = False  # It is on our own scale, which has levels but shows no number.

    @property
    def level(self) -> str:
        if self.variant:
            return next(name for name, highest in VARIANT_LEVELS.items() if self.tenths <= highest)
        return level_of(self.tenths, self.classic)

    @property
    def number(self) -> str:
        return f"{'' if self.exact else 'at least '}{self.tenths / 10}"

    def record(self) -> dict[str, Any]:
        number = {"rating": self.tenths / 10} if self.exact else {"rating": None, "at_least": self.tenths / 10}
        return ({"rating": None} if self.variant else number) | {
            "level": self.level,
            "hardest": self.hardest and slug(self.hardest),
        }

    def words(self) -> str:
        return " ".join(filter(None, ["" if self.variant else self.number, self.level, slug(self.hardest or "")]))

    def sentence(self) -> str:
        if not self.exact:
            level = self.level if self.classic else f"{self.level} or harder"
            return f"Rating {self.number}, {level}: beyond the scale{'' if self.classic else ' for this grid'}."
        hardest = f" Hardest technique: {self.hardest}." if self.hardest else ""
        if self.variant:
            return f"Level {self.level}, on our own scale for variants.{hardest}"
        return f"Rating {self.number}, {self.level}.{hardest}"
