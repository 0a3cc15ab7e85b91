"""Puzzles that are written whole on one line, with anything around them."""

import functools
import re
from collections.abc import Sequence

from puzzles.sudoku.formats import variants, words
from puzzles.sudoku.formats.symbols import (
    BLANK_MARKS,
    BLANKS,
    Cells,
    Unreadable,
    candidate_cells,
    side_of,
    tidy,
)
from puzzles.sudoku.geometry import SAMURAI, SIZES
from puzzles.sudoku.puzzle import STANDARD
from puzzles.sudoku.reading import ReadingOptions

SHORTEST = 16
LONGEST_ROW = SIZES[-1]
PUZZLE_NAMES = ("puzzle", "givens", "quiz", "question", "problem", "mission", "clues", "board", "grid", "sudoku")
ROUNDED = r"(?<![\w.])\d([.,]\d+)?[eE]\+?0?([3-9]\d|[1-6]\d\d)\b"
UUID_PARTS = [8, 4, 4, 4, 12]  # as long as a 6x6 puzzle
PADDING = 48  # zeros
LOST_DIGITS = "a spreadsheet has rounded the puzzle to a number; format the column as text, and enter it again"


def puzzle_names(names: Sequence[str]) -> list[int]:
    """Which of these keys or headings mean a puzzle, the likeliest first."""
    ranks = [_rank(name) for name in names]
    return sorted((at for at, rank in enumerate(ranks) if rank >= 0), key=ranks.__getitem__)


@functools.lru_cache(maxsize=1024)
def _rank(name: str) -> int:
    plain = name.strip().lower().removesuffix("string").removesuffix("text").rstrip(" _")
    plain = plain.removesuffix("zes").removesuffix("s")
    return next((rank for rank, wanted in enumerate(PUZZLE_NAMES) if plain == wanted.removesuffix("s")), -1)


def has_blanks(run: str) -> bool:
    return any(mark in run for mark in BLANK_MARKS) or run.count("0") > (0 if len(run) < 100 else len(run) ** 0.5)


def is_grid(run: str) -> bool:
    """Whether it has the length and the symbols of some grid."""
    size = side_of(len(run))
    if size is None or size > 9:
        return bool(size or candidate_cells(run))
    used = set(run.upper()) - BLANKS - {"0"}
    return used <= set(STANDARD[:size]) or used <= set("ABCDEFGHI"[:size])


def is_id(run: str) -> bool:
    """Whether it looks like a hash, a UUID or a time stamp rather than a damaged puzzle."""
    if "." in run:
        return len(run) <= LONGEST_ROW
    return len(run) <= LONGEST_ROW or (len(run) <= 128 and len(set(run.lower()) & set("abcdef")) > 1)


def long_runs(parts: list[str]) -> list[str]:
    runs = [run for run in parts if len(run) >= SHORTEST and run.strip("-_*–—") and not words.is_prose([run])]
    return [run for run in runs if "." in run or list(map(len, run.split("-"))) != UUID_PARTS]


def is_padded(run: str) -> bool:
    """Whether it is a number that has kept its first 17 digits at most, and has zeros for the rest.

    A lone digit or a full first row, with blanks after it, is more likely typed on purpose.
    """
    if not run.endswith("0" * PADDING) or not run.isdigit():
        return False
    kept = run.strip("0")
    return len(kept) <= 17 and len(set(kept)) > 1 and sorted(kept) != list(STANDARD[:9])


def rules_beside(text: str, options: ReadingOptions) -> tuple[str, ...]:
    """What goes in `not_applied` if the words around a puzzle on its line name a variant."""
    parts = [part for part in words.tokens(text) if len(part) < SHORTEST or words.is_word(part)]
    return (
        variants.rules_named(" ".join(parts).lstrip("#% "), options, "note") if any(map(words.is_word, parts)) else ()
    )


def cells_of(run: str, line: int) -> Cells:
    if is_padded(run):
        raise Unreadable(f"it ends in so many zeros that {LOST_DIGITS}; if it is right, use dots", line, run)
    if cells := candidate_cells(run):
        return Cells(cells, line)
    if side_of(len(run)):
        return Cells(run, line)
    raise Unreadable(wrong_count(len(run)), line, run)


def wrong_count(cells: int) -> str:
    if cells > LONGEST_ROW**2 + LONGEST_ROW and cells not in range(700, 760):
        return f"it has {cells:,} cells, and the largest grid is {LONGEST_ROW}x{LONGEST_ROW}"
    sizes = {size**2: f"a {size}x{size} puzzle" for size in (4, 6, 9, 12, 16, 25)} | {729: "a line of candidates"}
    if abs(cells - len(SAMURAI.cells)) < 2 * SAMURAI.side:
        sizes[len(SAMURAI.cells)] = "a samurai"
    nearest = min(sizes, key=lambda count: abs(count - cells))
    return f"it has {cells} cells, and {sizes[nearest]} has {nearest}"


def in_field(field: str, line: int) -> Cells:
    """The puzzle that is all of a field: a run of cells, or a list of them."""
    if re.fullmatch(ROUNDED, field):
        raise Unreadable(LOST_DIGITS, line, field)
    parts = words.tokens(field)
    spread = side_of(len(parts)) and (len(parts) > LONGEST_ROW or not side_of(len("".join(parts))))
    return Cells([tidy(part) for part in parts], line) if spread else cells_of("".join(parts), line)


def puzzles_in(text: str, line: int, options: ReadingOptions) -> list[Cells]:
    """The puzzles that a line has as unbroken runs of cells. Several short ones are the rows of a large grid."""
    parts = words.tokens(text)
    rounded = "+" in text and re.search(ROUNDED, text)
    if rounded and not any(is_grid(run) and has_blanks(run) for run in long_runs(parts)):
        raise Unreadable(LOST_DIGITS, line, rounded[0])
    is_a_list = any(bracket + quote in text.replace(" ", "") for bracket in "[(" for quote in "'\"")
    found = in_runs(parts, line, options, listed=is_a_list)
    return [] if len(found) > 3 and len(found[0].texts) <= LONGEST_ROW else found


def in_runs(parts: list[str], line: int, options: ReadingOptions, listed: bool) -> list[Cells]:
    """The puzzle among the unbroken runs of cells on a line, with its region map; or all of a `listed` line's."""
    runs = long_runs(parts)
    if max(map(len, runs), default=0) <= LONGEST_ROW:  # it is a row of a large grid, unless it has an id or a map
        is_small = len(parts) > 1 and any(len(run) == SHORTEST and is_grid(run) for run in runs[:1])
        if not (is_small or (options.jigsaw and len(runs) > 1)):
            return []
    longest = max(map(len, filter(is_grid, runs)), default=0)
    grids = [run for run in runs if len(run) == longest and is_grid(run)]
    unsolved = [run for run in grids if has_blanks(run)]
    if unsolved and not options.jigsaw:  # a solution that has been rounded does no harm
        unsolved = [run for run in unsolved if run == unsolved[0] or not is_padded(run)]
    damaged = [run for run in runs if not is_grid(run) and not is_id(run)]
    if options.jigsaw:
        return [cells_of(run, line) for run in [run for run in runs if run in grids + damaged or side_of(len(run))][:2]]
    if damaged and not (unsolved and longest >= len(damaged[0])):
        return [cells_of(damaged[0], line)]
    if listed:
        return [cells_of(run, line) for run in grids]
    if len(unsolved) > 1 and not is_padded(unsolved[0]):
        return [cells_of(_starting_grid(unsolved, line), line)]
    return [cells_of(run, line) for run in (unsolved or grids or [r for r in runs if side_of(len(r))])[:1]]


def _starting_grid(unsolved: list[str], line: int) -> str:
    """Of a puzzle and the stages of solving it, the puzzle."""
    blank = frozenset(BLANK_MARKS + "0")
    for run in unsolved:
        if all(mine in blank or mine == theirs for other in unsolved for mine, theirs in zip(run, other, strict=True)):
            return run
    hint = "use --jigsaw if the second is a region map, or else head the one to solve 'puzzle'"
    raise Unreadable(f"there are two puzzles on this line; {hint}", line, unsolved[0])
