"""What the commands that answer a stream of puzzles have in common."""

import abc
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from backtrack import InputError
from backtrack.cli import output
from backtrack.cli.options import Options
from backtrack.cli.progress import Bar
from backtrack.frontend.answer import STOPPED
from backtrack.support.files import FilePath
from backtrack.wording import printable
from puzzles.sudoku.api.reader import as_read
from puzzles.sudoku.api.unread import admitted
from puzzles.sudoku.puzzle import Block, Puzzle, written
from puzzles.sudoku.render.terminal import draw, draw_scan
from puzzles.sudoku.results import Answer
from puzzles.sudoku.scan import Scan

OWN_ENTRIES = "If some digits are your own, `backtrack sudoku hint FILE --givens PUZZLE` points out the wrong ones."


@dataclass
class Output:
    """What to print for one entry, and what it adds to the totals of the run."""

    text: str | memoryview = ""
    notices: list[str] = field(default_factory=list)
    statuses: Counter[str] = field(default_factory=Counter)
    nodes: Counter[str] = field(default_factory=Counter)  # by order
    levels: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)  # of variant puzzles
    cut_short: bool = False  # Ctrl-C left some of the entry unanswered

    @staticmethod
    def of(text: str, answers: Iterable[Answer]) -> "Output":
        made = Output(text)
        for answer in answers:
            made.statuses[answer.status] += 1
            made.nodes[answer.order] += answer.nodes
            made.rules.update(answer.rules or ())
        return made


@dataclass
class Report(abc.ABC):
    """For each entry, a command's subclass makes one call of the library, and puts the result in the chosen format."""

    options: Options
    form: str  # grid, line or json
    several: bool
    bar: Bar | None  # for the progress of a search, if only one runs at a time
    ignore_unread: bool = field(default=False, init=False)
    givens: Puzzle | None = field(default=None, kw_only=True)  # the puzzle as it was set, if the entries are a player's
    _pages: int = field(default=0, init=False)

    @abc.abstractmethod
    def puzzle(self, puzzle: Puzzle) -> Output: ...

    def block_size(self, puzzles: int, threads: int, short_input: bool) -> int | None:
        """How many of a block's puzzles to give to `block` at once. None gives each to `puzzle`."""
        return None

    def block(self, block: Block) -> Output:
        raise NotImplementedError

    def entry(self, entry: Puzzle | Block | InputError) -> Output:
        if isinstance(entry, InputError):
            return self.invalid(entry, getattr(entry, "text", None))
        if self.options.limits.interrupted and self.several:
            return Output(cut_short=True)
        if isinstance(entry, Block):
            return self.block(entry)
        if entry.scan:
            return self.pictured(entry, entry.scan)
        return self.answered(entry)

    def pictured(self, puzzle: Puzzle, scan: Scan) -> Output:
        """The answer, after the grid that was read. Lines and records leave that to standard error."""
        if self.form != "grid":
            done = self.answered(puzzle)
            shown = [as_read(puzzle)] if self.form == "line" or scan.sentences() else []
            return replace(done, notices=[*shown, *scan.sentences(), *done.notices])
        lines = [printable(f"Read from {puzzle.source}:"), draw_scan(puzzle, scan).rstrip(), *scan.sentences()]
        reading = "\n".join(lines) + "\n\n"
        if self.options.every:  # Its solutions are printed as they are found.
            output.write(reading)
            return self.answered(puzzle)
        done = self.answered(puzzle)
        return replace(done, text=f"{reading}{done.text}")

    def answered(self, entry: Puzzle) -> Output:
        try:
            return self.puzzle(admitted(entry, self.ignore_unread, self.options, self.givens))
        except InputError as error:
            return self.invalid(error, written(entry.givens, entry.symbols))

    def invalid(self, error: InputError, shown: str | None) -> Output:
        """`shown` is the text that stood for the puzzle, if the fault is in one puzzle and not in the whole file."""
        text = ""
        if self.form == "json":
            record = output.invalid_record(str(error)) | {"puzzle": None, "line": error.line}
            not_applied = list(getattr(error, "not_applied", ()))
            text = output.json_line(record | {"not_applied": not_applied} if not_applied else record)
        elif self.form == "line" and shown is not None:
            word = "".join(printable(shown[:2000]).split())[:729].lstrip("=+-@")  # no formula for a spreadsheet
            text = f"{word or '?'} invalid{' 0' if self.options.count else ''}\n"
        return Output(text, [f"Error: {error}"], Counter(invalid=1))

    def page_for(self, puzzle: Puzzle) -> FilePath | None:
        """The --html file, for the first puzzle whose givens do not clash."""
        if not self.options.html or puzzle.clash():
            return None
        self._pages += 1
        if self._pages == 2:
            output.notice("The page shows the first puzzle only.")
        return self.options.html if self._pages == 1 else None

    def heading(self, puzzle: Puzzle) -> str:
        return printable(f"{puzzle.source}, line {puzzle.line}") + "\n" if self.form == "grid" and self.several else ""

    def grid(self, puzzle: Puzzle, digits: Iterable[int]) -> str:
        return draw(list(digits), puzzle.geometry, puzzle.symbols) if self.form == "grid" else ""

    @property
    def gap(self) -> str:
        """What follows a puzzle's text, to part it from the next."""
        return "\n" if self.several and self.form == "grid" else ""

    def clash_notices(self, answers: Iterable[Answer]) -> list[str]:
        """A line has no room for the reason why the givens clash, so it goes to standard error."""
        return [str(each.puzzle.error(each.error)) for each in answers if each.error and self.form == "line"]


def rules_applied(rules: Collection[str]) -> str:
    """A line that lists the rules of variant puzzles, if there are any."""
    return f"Rules: {', '.join(rules)}.\n" if rules else ""


def why_no_logic(answer: Answer) -> str:
    """For a person, about a puzzle that was not found to have just one solution."""
    if answer.stopped:
        return f"{STOPPED[answer.stopped]}."
    if answer.solutions:
        return "Multiple solutions, so logic alone cannot finish it. A given may be missing."
    return f"No solution{f': {answer.error}' if answer.error else ''}. {OWN_ENTRIES}"
