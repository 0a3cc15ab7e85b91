"""A puzzle as text: in the typed form, statement by statement, or as a plain line."""

import textwrap
from collections.abc import Sequence

from backtrack.wording import printable
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.puzzle import HEADER, STANDARD, Puzzle, typed_statements, written

COMMENT_WIDTH = 100


def typed_text(puzzle: Puzzle, rules: str, solution: Sequence[int] | None) -> str:
    """A statement on each line, and each row of a grid too. What is only for people is in comments."""
    credits = {"title": puzzle.caption.title, "author": puzzle.caption.author}
    lines = [HEADER, *(f"# {name}: {printable(text)}" for name, text in credits.items() if text)]
    lines += (f"# {printable(line)}" for line in textwrap.wrap(" ".join(rules.split()), COMMENT_WIDTH))
    for each in typed_statements(puzzle)[1:]:
        word, _, rest = each.partition(" ")
        if word == "grid" and not any(puzzle.givens):
            lines.append(f"size {puzzle.size}")
        elif word in ("grid", "regions"):
            lines += (f"{word} {row}" for row in _in_rows(rest, puzzle.geometry))
        else:
            lines.append(each)
    return "\n".join([*lines, f"# solution: {written(solution)}"] if solution else lines)


def _in_rows(symbols: str, geometry: Geometry) -> list[str]:
    """With spaces between grids."""
    symbol_at, lines = dict(zip(geometry.places, symbols, strict=True)), range(geometry.side)
    return ["".join(symbol_at.get((row, col), " ") for col in lines).rstrip() for row in lines]


def plain_line(puzzle: Puzzle, solution: Sequence[int] | None) -> str:
    """The givens, or with pencil marks a place for each candidate. The solution and the title follow it."""
    digits = range(puzzle.size)
    marks = "".join(STANDARD[at] if cell >> at & 1 else "." for cell in puzzle.marks or () for at in digits)
    credit = printable(" by ".join(filter(None, [puzzle.caption.title, puzzle.caption.author])))
    fields = marks or written(puzzle.givens), written(solution or ()), credit and f"# {credit}"
    return " ".join(filter(None, fields))
