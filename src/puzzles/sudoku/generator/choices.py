"""What a user can ask of the generator."""

import re
from collections.abc import Callable

import numpy as np

from backtrack import InputError
from backtrack.support.options import Option, Table
from backtrack.wording import quoted
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import LEVELS, level_of
from puzzles.sudoku.reading import READING

SIZES = 4, 6, 8, 9, 12, 16
SYMMETRIES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "none": np.asarray,
    "rotate180": np.flip,
    "rotate90": np.rot90,
    "mirror": np.fliplr,
    "diagonal": np.transpose,
}
KINDS = "killer", "jigsaw", "thermometer", "arrow", "kropki", "xv", "sandwich", "anti-knight", "samurai"
VARIANT_SYMMETRY = "rotate180"  # unless another is asked for
NEWSPAPER = "newspaper"
# The 9x9 ranges run from a usual easy puzzle, with about 38 givens, down to what the hardest levels allow. The other
# sizes fill a like share of their cells, except that a large grid needs more. Each range suits every symmetry.
CLUES = {  # For each size, the fewest and the most at each of its levels, from easy upward.
    4: ((6, 8),),
    6: ((16, 19), (10, 14), (9, 13)),
    8: ((28, 32), (24, 27), (21, 24)),
    9: ((36, 40), (30, 34), (27, 31), (25, 29), (24, 28)),
    12: ((66, 74), (58, 64), (52, 58)),
    16: ((124, 136), (108, 118), (100, 108)),
}
MEDIAN_TIMES = {1: 80, 11: 60, 20: 45, 25: 40, 32: 36, 43: 32, 70: 28}  # Tenths of a minute, and at how many clues.


def _range_option(summary: str, number: str, example: str, *words: str) -> Option:
    """It takes `LOW-HIGH`, one number for both, or one of the words. `number` is a regular expression."""

    def parse(text: str) -> tuple[float, float] | str:
        if text.lower() in words:
            return text
        match = re.fullmatch(rf"\s*({number})\s*(?:(?:[-–]|\.\.)\s*({number})\s*)?", text)
        if not match or float(match[1]) > float(match[2] or match[1]):
            raise InputError(f"{quoted(text)} is not a number or a rising range, such as {example}")
        return float(match[1]), float(match[2] or match[1])

    return Option(summary, metavar="|".join(["LOW-HIGH", *words]), parse=parse)


REQUEST: Table = {
    "variant": Option("Make this kind of variant; repeat it for a mix.", choices=KINDS, any_case=True, repeats=True),
    "clues": _range_option(
        "So many givens, or the level's usual; by default, none to spare.", r"\d{1,3}", "24-28 or newspaper", NEWSPAPER
    ),
    "level": Option(choices=LEVELS, any_case=True),
    "rating": _range_option("On the Sudoku Explainer scale.", r"\d{1,2}(?:\.\d0?)?", "2.6-4.0"),
    "minutes": _range_option("The time that a practised person is expected to take.", r"\d{1,3}(?:\.\d0?)?", "5-10"),
    "needs": Option("It takes this; without a level or rating, nothing harder.", repeats=True, metavar="TECHNIQUE"),
    "symmetry": Option("Of the givens and shapes; by default none, or rotate180 for a variant.", choices=SYMMETRIES),
    "pattern": Option("A grid with x for each given and . for each blank.", metavar="FILE"),
    "size": Option("The grid's side; by default 9.", int, choices=SIZES),
    "diagonal": READING["diagonal"],
}


def usual_clues(geometry: Geometry, ratings: tuple[int, int] | None) -> tuple[int, int]:
    """The fewest and the most, over all the levels that these ratings fall in."""
    if not ratings:
        raise InputError("the newspaper's number of clues depends on the level; give a level, rating or technique")
    ranges, levels = CLUES[geometry.size], (level_of(end, geometry == CLASSIC) for end in ratings)
    easiest, hardest = (min(list(LEVELS).index(level), len(ranges) - 1) for level in levels)
    return ranges[hardest][0], ranges[easiest][1]


def clues_for_time(longest: int) -> tuple[int, int] | None:
    """Counts at which many puzzles take up to so many tenths of a minute. None if many minimal ones do."""
    if longest > max(MEDIAN_TIMES):
        return None
    median = round(np.interp(longest, list(MEDIAN_TIMES), list(MEDIAN_TIMES.values())))
    return median - 2, median + 4
