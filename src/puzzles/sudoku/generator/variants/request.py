"""What a run of the generator of variants is to make."""

from dataclasses import dataclass, replace

from backtrack import InputError
from puzzles.sudoku.geometry import SAMURAI, Geometry, boxed
from puzzles.sudoku.levels import HIGHEST_UNCLASSIC, LEVELS

SHAPES = {"jigsaw", "samurai"}  # These kinds have houses of their own, and add no clue.


@dataclass(frozen=True)
class VariantRequest:
    kinds: tuple[str, ...]
    level: str | None
    symmetry: str
    size: int
    diagonal: bool = False
    clues: tuple[int, int] | None = None  # the fewest and the most givens

    @property
    def geometry(self) -> Geometry:
        """A jigsaw starts from these boxes."""
        return replace(SAMURAI if "samurai" in self.kinds else boxed(self.size), diagonal=self.diagonal)

    def check(self) -> None:
        """Raise `InputError` if no puzzle can meet it."""
        if "samurai" in self.kinds and self.size != 9:
            raise InputError("a samurai is five 9x9 grids, so it takes no other size")
        for kind in ("jigsaw", "sandwich"):
            if {"samurai", kind} <= {*self.kinds}:
                raise InputError(f"a samurai cannot also be a {kind}")
        if self.kinds == ("jigsaw",) and self.level and LEVELS[self.level] > LEVELS[HIGHEST_UNCLASSIC]:
            raise InputError(f"a jigsaw with no other rule has no level above {HIGHEST_UNCLASSIC}")
        if self.size == 4 and self.level not in (None, "easy"):
            raise InputError("a 4x4 variant can only be asked to be easy")
        if self.size == 4 and self.symmetry == "rotate90" and {"jigsaw", "thermometer", "arrow"} & {*self.kinds}:
            raise InputError("a 4x4 has no room for regions or lines with rotate90 symmetry")
        if self.size <= 8 and self.diagonal and "anti-knight" in self.kinds:
            raise InputError(f"no {self.geometry.name} keeps both the diagonal and the anti-knight rule")
        if self.clues and "killer" in self.kinds:
            raise InputError("a killer has no givens, so it takes no number of clues")
        if self.clues and self.clues[0] >= len(self.geometry.cells):
            raise InputError(f"a {self.geometry.name} has at most {len(self.geometry.cells) - 1} clues")
