"""A puzzle as text: in the typed form, statement by statement, or as a plain line."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from backtrack.wording import printable
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.puzzle import HEADER, STANDARD, Puzzle, statement, typed_statements, written

COMMENT_WIDTH = 100


def without_each(puzzle: Puzzle) -> Iterator[tuple[str, Puzzle]]:
    """Each given and each clue as a statement, such as `given 5 r1c1`, with the puzzle that lacks just that one."""
    geometry, size, givens, marks = puzzle.geometry, puzzle.size, puzzle.givens, puzzle.marks
    for cell, digit in enumerate(givens):
        if digit:
            fewer = (*givens[:cell], 0, *givens[cell + 1 :])
            freed = marks and (*marks[:cell], (1 << size) - 1, *marks[cell + 1 :])
            yield statement(Clue("given", (cell,), (digit,)), geometry), replace(puzzle, givens=fewer, marks=freed)
    for at, clue in enumerate(puzzle.variant):
        yield statement(clue, geometry), replace(puzzle, variant=puzzle.variant[:at] + puzzle.variant[at + 1 :])


def typed_text(puzzle: Puzzle, rules: str, solution: Sequence[int] | None) -> str:
    """A statement on each line, and each row of a grid too. What is only for people is in comments."""
    credits = {"title": puzzle.caption.title, "author": puzzle.caption.author}
    lines = [HEADER, *(f"# {name}: {printable(text)}" for name, text in credits.items() if text)]
    lines += (f"# {printable(line)}" for line in textwrap.wrap(rules, COMMENT_WIDTH))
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
