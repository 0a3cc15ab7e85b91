"""An answer in words, with its boards drawn for the terminal."""

import io
from collections.abc import Iterable

from backtrack.wording import Listed, printable, quoted
from puzzles.scramble.puzzle import ARROWS, FACING, Puzzle, Spot
from puzzles.scramble.results import Answer, Correction, Rows, board_of

LEGEND = "Each arrow shows which way that piece's top edge now faces.\n"
IF_NO_FIT = "If two of your pieces do not fit like this, check how those two edges were typed.\n"
MOST_LABELS = 4  # That are named for one edge.


def line(rows: Rows) -> str:
    return "/".join(",".join(f"{placed.piece}:{placed.turns}" for placed in row if placed) for row in rows)


def drawing(rows: Rows, puzzle: Puzzle) -> str:
    """A board that a person can lay the pieces out from."""
    from rich import box  # rich is slow to import, and many runs draw nothing.
    from rich.cells import cell_len
    from rich.console import Console, Group
    from rich.table import Table
    from rich.text import Text

    def piece(spot: Spot | None) -> Group:
        if spot is None:
            return Group("", "", Text("(empty)", justify="center"), "", "")
        top, right, bottom, left = map(printable, puzzle.edges(spot))
        return Group(
            Text(top, justify="center"),
            Text(left, justify="left"),
            Text(f"#{spot.piece + 1} {ARROWS[spot.turns]} {FACING[spot.turns]}", justify="center"),
            Text(right, justify="right"),
            Text(bottom, justify="center"),
        )

    longest = max(cell_len(printable(label)) for labels in puzzle.pieces for label in labels)
    width = max(longest + 5, 13)
    table = Table(box=box.SQUARE, show_header=False, show_lines=True)
    for _ in range(puzzle.cols):
        table.add_column(width=width)
    for row in rows:
        table.add_row(*map(piece, board_of((row,))))
    page = io.StringIO()
    Console(file=page, width=(width + 3) * puzzle.cols + 1, color_system=None, legacy_windows=False).print(table)
    return page.getvalue()


def rules_of(puzzle: Puzzle) -> str:
    parts = [puzzle.matching.description]
    if puzzle.frame is not None:
        parts.append(f"{quoted(puzzle.frame)} faces outward")
    if not puzzle.turns:
        parts.append("pieces are not turned")
    return "; ".join(parts)


def rules(answer: Answer) -> str:
    """How the puzzle was understood."""
    order = f"Edges were read in the order {', '.join(answer.sides)}.\n" if answer.sides else ""
    return f"{order}Matching rule: {answer.match} ({rules_of(answer.puzzle)}).\n"


def advice(answer: Answer) -> str:
    """What was found out about a puzzle with no solution."""
    if answer.corrections is None:
        return ""
    text = _partial_board(answer.partial, answer) if answer.partial else ""
    if answer.slips:
        text += "\nAny one of these slips would explain it:\n" + "".join(f"  {slip.text}\n" for slip in answer.slips)
    if likely := answer.likely:
        text += f"\nCheck these edges. Any one of these changes makes the puzzle solvable:\n{_corrections(likely)}"
    if others := [each for each in answer.corrections if each not in likely]:
        text += f"\nThese changes are less likely, but would also make it solvable:\n{_corrections(others)}"
    if not answer.corrections_complete:
        return text + "\nThe search for corrections ended before it had tried them all.\n"
    return text if answer.corrections else text + "\nNo change to a single edge makes it solvable.\n"


def _partial_board(rows: Rows, answer: Answer) -> str:
    count, used = len(answer.puzzle.pieces), {placed.piece for row in rows for placed in row if placed}
    left = ", ".join(f"#{piece}" for piece in range(1, count + 1) if piece not in used)
    which = "The fullest partial board" if answer.partial_is_fullest else "The fullest partial board found"
    return f"\n{which} has {len(used)} of {count} pieces, and leaves {left}:\n{drawing(rows, answer.puzzle)}{LEGEND}"


def _corrections(corrections: Iterable[Correction]) -> str:
    """A line for each edge. No edge is left out, since any of them may be the one that is wrong."""
    edges: dict[str, list[str]] = {}
    for each in corrections:
        label = quoted(each.to, 60) + (" (the other half)" if each.swapped else "")
        edges.setdefault(f"piece {each.piece}, {each.side}: {quoted(each.from_, 60)}", []).append(label)
    return "".join(f"  {edge} to {_first_few(labels):or}\n" for edge, labels in edges.items())


def _first_few(labels: list[str]) -> Listed:
    more = len(labels) - MOST_LABELS
    return Listed([*labels[:MOST_LABELS], f"{more} others"] if more > 1 else labels)
