"""A grid for the terminal."""

from collections.abc import Sequence

from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.puzzle import Puzzle, written
from puzzles.sudoku.scan import Scan

# Indexed by the walls that meet: 1 up, 2 right, 4 down, 8 left.
JOINTS = " │─└││┌├─┘─┴┐┤┬┼"


def draw(digits: Sequence[int], geometry: Geometry, symbols: Sequence[str]) -> str:
    shown = (".", *symbols[: geometry.size])
    width = max(map(len, shown))
    return draw_cells([shown[digit].rjust(width) for digit in digits], geometry)


def draw_scan(puzzle: Puzzle, scan: Scan) -> str:
    """The givens that were read from a picture, with a question mark after each doubtful cell."""
    texts = list(written(puzzle.givens))
    for row, col in scan.doubtful:
        texts[(row - 1) * puzzle.size + col - 1] += "?"
    return draw_cells(texts, puzzle.geometry)


def draw_candidates(
    digits: Sequence[int], candidates: Sequence[int], geometry: Geometry, symbols: Sequence[str]
) -> str:
    """A pencil-mark grid."""
    symbols = symbols[: geometry.size]
    separator = "," if len(symbols[-1]) > 1 else ""
    marks = (separator.join(s for at, s in enumerate(symbols) if m >> at & 1) for m in candidates)
    return draw_cells(
        [symbols[digit - 1] if digit else mark for digit, mark in zip(digits, marks, strict=True)], geometry
    )


def draw_cells(texts: Sequence[str], geometry: Geometry) -> str:
    """A wall runs wherever two regions meet. Only rows and columns that have a wall between them are set apart."""
    side, text_at = geometry.side, dict(zip(geometry.places, texts, strict=True))
    widths = [max(len(text_at.get((row, col), "")) for row in range(side)) for col in range(side + 1)]
    walls = geometry.walls
    walled = {col for _, col in walls.left}
    lines = []
    for row in range(side + 1):
        above, inside = "", ""
        for col in range(side + 1):
            left, right = (row, col - 1) in walls.above, (row, col) in walls.above
            up, down = (row - 1, col) in walls.left, (row, col) in walls.left
            if col in walled:
                above += JOINTS[up + 2 * right + 4 * down + 8 * left] + " ─"[right]
                inside += " │"[down] + " "
            above += " ─"[right] * (widths[col] + 1)
            inside += text_at.get((row, col), "").ljust(widths[col]) + " "
        if "─" in above:
            lines.append(above)
        if row < side:
            lines.append(inside)
    return "".join(line.rstrip() + "\n" for line in lines)
