"""The `line` and `json` formats for a whole block of puzzles. They match those for one, and are far faster."""

from collections.abc import Container

import numpy as np

from backtrack import jit
from backtrack.jit import lookup_table, unsigned, window
from puzzles.sudoku.puzzle import TO_TEXT, Answers, Block

STATUSES = ("unique", "solved", "multiple", "unsolvable", "stopped")
UNIQUE, SOLVED, MULTIPLE, UNSOLVABLE, STOPPED = range(5)
WORDS = lookup_table(np.array([list(f" {status}".encode().ljust(12, b"\0")) for status in STATUSES], np.uint8))
DOT, ZERO, SPACE, NEWLINE = b".0 \n"
LONGEST_LINE = 81 + 12 + 21


def statuses_of(answers: Answers) -> np.ndarray:
    """Each puzzle's place in STATUSES."""
    statuses = (~answers.complete).astype(np.uint8)
    statuses[answers.counts > 1] = MULTIPLE
    statuses[answers.counts == 0] = UNSOLVABLE
    statuses[answers.stopped] = STOPPED
    return statuses


def records(
    block: Block, answers: Answers, statuses: np.ndarray, clashes: dict[int, str], handed_over: Container[int]
) -> str:
    puzzles = block.givens.tobytes().translate(TO_TEXT).decode()
    solutions = answers.solutions.tobytes().translate(TO_TEXT).decode()
    columns = (column.tolist() for column in (statuses, answers.counts, answers.complete, answers.nodes, block.lines))
    texts = []
    for row, (status, count, complete, nodes, line) in enumerate(zip(*columns, strict=False)):
        solution = f'"{solutions[81 * row : 81 * row + 81]}"' if count else "null"
        error = f', "error": "{clashes[row]}"' if row in clashes else ""
        order = "propagate" if row in handed_over else "lockstep"
        texts.append(
            f'{{"status": "{STATUSES[status]}", "solution": {solution}, "solutions": {count}, '
            f'"complete": {"true" if complete else "false"}, "nodes": {nodes}, "order": "{order}", '
            f'"puzzle": "{puzzles[81 * row : 81 * row + 81]}", "line": {line}{error}}}\n'
        )
    return "".join(texts)


def lines(block: Block, answers: Answers, statuses: np.ndarray, count: bool) -> memoryview:
    out = np.empty(len(statuses) * LONGEST_LINE, np.uint8)
    return out.data[: jit.run(fill_lines, block.givens, answers.solutions, statuses, answers.counts, count, out)]


def fill_lines(
    givens: np.ndarray, solutions: np.ndarray, statuses: np.ndarray, counts: np.ndarray, count: bool, out: np.ndarray
) -> int:
    at = 0
    for row in range(len(solutions)):
        cells = window(out, at, 81)
        if counts[row]:
            digits = solutions[row]
            for cell in range(81):
                cells[cell] = ZERO + digits[cell]
        else:
            for cell in range(81):
                cells[cell] = ZERO + givens[row, cell] if givens[row, cell] else DOT
        at += 81
        if statuses[row] > SOLVED:
            for letter in WORDS[statuses[row]]:
                out[unsigned(at)] = letter
                at += letter != 0
        if count:
            at = put_number(counts[row], out, at)
        out[unsigned(at)] = NEWLINE
        at += 1
    return at


def put_number(number: int, out: np.ndarray, at: int) -> int:
    out[at], power = SPACE, 1
    while power <= number // 10:
        power *= 10
    while power:
        at += 1
        out[at], power = ZERO + number // power % 10, power // 10
    return at + 1
