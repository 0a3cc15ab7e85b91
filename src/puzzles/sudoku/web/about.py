"""What the page shows about a puzzle beside its grid: its title, its rules, and the sketch for a list of games."""

import itertools
from collections.abc import Iterator

from backtrack.web.form import Form
from backtrack.web.jobs import Json
from puzzles.sudoku.puzzle import MOST_TITLE, Puzzle
from puzzles.sudoku.render.prose import not_applied, rules_of, setters_words
from puzzles.sudoku.web.source import EXTRA_RULES


def caption(puzzle: Puzzle, source: Form) -> Json:
    """Each of the `extraRules` is `ticked` on the page, or else `stated` by the puzzle's own text."""
    title, author, _ = puzzle.caption
    rules = {*puzzle.rules, *puzzle.geometry.features()}
    extra = (name for name in EXTRA_RULES if name.replace("_", "-") in rules)
    return {
        "title": title[:MOST_TITLE],
        "author": author[:MOST_TITLE],
        "prose": setters_words(puzzle),
        "legend": rules_of(puzzle),
        "notApplied": not_applied(puzzle),
        "extraRules": {name: "ticked" if source.flag(name) else "stated" for name in extra},
    }


def sketch(puzzle: Puzzle) -> Json:
    """SVG paths in which a cell is one unit wide, and the places of the square picture that have no cell."""
    geometry, walls = puzzle.geometry, puzzle.geometry.walls
    places = itertools.product(range(geometry.side), repeat=2)
    down, across = (f"M{col} {row}v1" for row, col in walls.left), (f"M{col} {row}h1" for row, col in walls.above)
    return {
        "walls": "".join([*down, *across]),
        "clues": "".join(dict.fromkeys(_clue_strokes(puzzle))),
        "gaps": [number for number, place in enumerate(places) if place not in geometry.cell_at],
    }


def _clue_strokes(puzzle: Puzzle) -> Iterator[str]:
    """A stroke joins each two cells of a clue that share a side, or that touch and follow each other."""
    for clue in puzzle.variant:
        places = [puzzle.geometry.places[cell] for cell in clue.cells]
        for (at, (row, col)), (later, (to_row, to_col)) in itertools.combinations(enumerate(places), 2):
            down, across = to_row - row, to_col - col
            if abs(down) + abs(across) == 1 or (later == at + 1 and abs(down) == abs(across) == 1):
                yield f"M{col}.5 {row}.5l{across} {down}"
