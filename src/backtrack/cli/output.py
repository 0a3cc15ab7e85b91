"""What the command prints about a search, for any frontend, and its exit status."""

import contextlib
import json
import logging
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from backtrack.cli.progress import cleared
from backtrack.frontend.answer import NO_SEARCH, Answer
from backtrack.wording import counted

T = TypeVar("T")

BAD_INPUT, DISAGREEMENT, INTERRUPTED = 2, 4, 130
# When puzzles have different statuses, the first of these decides.
EXIT_STATUS = {"invalid": BAD_INPUT, "stopped": 3, "unsolvable": 1}


def write(text: str | bytes | memoryview) -> None:
    """Results, to standard output at once."""
    with cleared() if text and sys.stdout.isatty() else contextlib.nullcontext():
        sys.stdout.buffer.write(text.encode(errors="replace") if isinstance(text, str) else text)
        sys.stdout.buffer.flush()


def notice(text: str) -> None:
    with cleared():
        print(text, file=sys.stderr, flush=True)


class Notices(logging.Handler):
    """Shows what the library logs."""

    def emit(self, record: logging.LogRecord) -> None:
        notice(record.getMessage())


def json_line(record: dict[str, Any]) -> str:
    return json.dumps(record) + "\n"


def exit_status(statuses: Iterable[str]) -> int:
    seen = set(statuses)
    return next((code for status, code in EXIT_STATUS.items() if status in seen), 0)


def invalid_record(error: str) -> dict[str, Any]:
    record = Answer.of(NO_SEARCH, solution=None, order=None).record()
    return record | {"status": "invalid", "complete": False, "error": error}


def solution_printer(
    form: str, *, data: Callable[[T], Any], line: Callable[[T], str], drawing: Callable[[T], str]
) -> Callable[[int, T], None]:
    """The `on_solution` of --all, given how a solution looks in each format."""

    def print_solution(index: int, solution: T) -> None:
        if form == "json":
            write(json_line({"index": index, "solution": data(solution)}))
        else:
            write(f"{line(solution)}\n" if form == "line" else f"Solution {index:,}\n{drawing(solution)}")

    return print_solution


def answer_line(board: str, answer: Answer, count: bool, every: bool) -> str:
    """The `line` format. Under --all the solutions are out already, so there is a line only if it has more to say."""
    if every and answer.solutions and not (answer.stopped or count):
        return ""
    status = "" if answer.status in ("unique", "solved") else f" {answer.status}"
    return f"{board}{status} {answer.solutions}\n" if count else f"{board}{status}\n"


def summary(answer: Answer, exhaustive: bool, order: str | None = None) -> str:
    verdict = answer.verdict(exhaustive)
    if answer.status == "multiple" and not (exhaustive or answer.complete):
        verdict += " --count counts them, and --all prints them."
    return f"{verdict}\nOrder {order or answer.order}, {counted(answer.nodes, 'node')}.\n{stats_text(answer)}"


def stats_text(answer: Answer) -> str:
    if answer.nodes_by_depth is None:
        return ""
    learnt = f"\nConflicts: {answer.conflicts:,}\nRestarts: {answer.restarts:,}" if answer.conflicts else ""
    return (
        f"Nodes by depth: {' '.join(map(str, answer.nodes_by_depth)) or 'none'}\n"
        f"Dead ends: {answer.dead_ends:,}{learnt}\n"
        f"Time: {answer.seconds:.6f} s, {answer.nodes_per_second:,} nodes a second\n"
    )
