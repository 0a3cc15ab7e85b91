"""What a user says about puzzles, beside their text."""

import math
import re
import string
from dataclasses import dataclass
from typing import Annotated

from backtrack import InputError
from backtrack.support.options import Option, flag, number, table_of
from backtrack.wording import quoted
from puzzles.sudoku.geometry import SIZES, Clue
from puzzles.sudoku.puzzle import STANDARD

ALPHABETS = {
    "1-9A-P": STANDARD,
    "0-F": tuple(string.digits + string.ascii_uppercase),
    "A-P": tuple(string.ascii_uppercase),
    "numbers": tuple(map(str, range(1, 26))),
    "numbers-from-0": tuple(map(str, range(25))),
}


def parse_box(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d\d?) ?[xX×] ?(\d\d?)", text)
    if not sides or int(sides[1]) * int(sides[2]) not in SIZES:
        shape = f"a height and a width, such as 2x3, for {SIZES[0]} to {SIZES[-1]} cells"
        raise InputError(f"a box is {shape}, not {quoted(text)}")
    return int(sides[1]), int(sides[2])


@dataclass(frozen=True)
class ReadingOptions:
    """What the user has said about the puzzles, which their text may not show."""

    box: Annotated[
        tuple[int, int] | None, Option("The shape of a box, if not the usual one.", metavar="HxW", parse=parse_box)
    ] = None
    diagonal: Annotated[bool, flag("Both diagonals hold every digit too.")] = False
    jigsaw: Annotated[bool, flag("Each puzzle is followed by its region map.")] = False
    size: Annotated[int | None, number("The grid's side, if in doubt.", SIZES[0], SIZES[-1])] = None
    symbols: Annotated[str | None, Option("The digits' symbols, if in doubt.", choices=ALPHABETS)] = None
    blank: Annotated[str, Option("More symbols that mean an empty cell.", metavar="CHARS", high=20)] = ""
    anti_knight: Annotated[bool, flag("Cells a knight's move apart differ.")] = False
    anti_king: Annotated[bool, flag("Cells a king's move apart differ.")] = False
    nonconsecutive: Annotated[bool, flag("Neighbours are not consecutive digits.")] = False
    ignore_unread: Annotated[bool, flag("Answer even if a rule was left out.")] = False

    def __post_init__(self) -> None:
        if self.box is not None:
            object.__setattr__(self, "box", tuple(self.box))
            if len(self.box) != 2 or min(self.box) < 1 or math.prod(self.box) not in SIZES:
                raise InputError(f"a box is a height and a width, such as (2, 3), for {SIZES[0]} to {SIZES[-1]} cells")
            if self.jigsaw:
                raise InputError("--box cannot go with --jigsaw, whose map gives the regions")
        if self.size is not None and self.size not in SIZES:
            raise InputError(f"the size is from {SIZES[0]} to {SIZES[-1]}, not {quoted(self.size)}")
        if self.symbols is not None and self.symbols not in ALPHABETS:
            raise InputError(f"the symbols are one of {', '.join(ALPHABETS)}, not {quoted(self.symbols)}")

    @property
    def known_size(self) -> int | None:
        return self.size or (math.prod(self.box) if self.box else None)

    @property
    def clues(self) -> list[Clue]:
        """The variant rules that every puzzle is given."""
        asked = {"anti-knight": self.anti_knight, "anti-king": self.anti_king, "nonconsecutive": self.nonconsecutive}
        return [Clue(name) for name in asked if asked[name]]

    @property
    def classic(self) -> bool:
        """Whether 81 digits and dots are an ordinary puzzle."""
        plain = not (self.diagonal or self.jigsaw or self.clues) and self.symbols in (None, "1-9A-P", "numbers")
        plain = plain and not set(self.blank) & set("123456789")
        return plain and self.box in (None, (3, 3)) and self.size in (None, 9)


READING = table_of(ReadingOptions)
