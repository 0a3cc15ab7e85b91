"""One run of a command: a stream of puzzles through the threads to the output, and the totals at the end."""

import itertools
from collections.abc import Callable, Iterator

import click

from backtrack import InputError, jit
from backtrack.cli import interrupt, output
from backtrack.cli.options import Group, Options
from backtrack.cli.progress import Bar
from backtrack.support.text import PIECE_BYTES
from backtrack.support.threads import in_order
from backtrack.wording import counted, tally
from puzzles.sudoku.api.reader import singly, unjudged
from puzzles.sudoku.cli.report import Output, Report, rules_applied
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.puzzle import FEW, Block, Puzzle
from puzzles.sudoku.reading import READING, ReadingOptions

READING_OPTIONS = Group(ReadingOptions, READING)
MANY_BLOCKS = 4 * PIECE_BYTES  # a shorter input has too few blocks to keep the threads evenly busy


class Run:
    def __init__(
        self, sources: Sources, options: Options, kind: Callable[[Options, str, bool, Bar | None], Report]
    ) -> None:
        self.sources, self.totals = sources, Output()
        stream = interrupt.until_requested(unjudged(sources))
        # From a pipe, lines and records go out without waiting to learn whether a second puzzle follows.
        streams = options.format in ("json", "line") and sources.total is None
        waits = not streams or options.exhaustive or options.checkpoint
        opening = list(itertools.islice(stream, 2 if waits else 0))
        if options.checkpoint and (opening[1:] or any(isinstance(entry, Block) for entry in opening)):
            raise click.UsageError("--checkpoint is for one puzzle, and there are several.")
        self.entries = itertools.chain(opening, stream)
        several = len(opening) != 1 or isinstance(opening[0], Block)
        self.is_long = any(isinstance(entry, Block) and len(entry) > FEW for entry in opening)
        form = options.format if options.format != "auto" else "line" if several else "grid"
        self.threads = options.threads if several and not options.one_at_a_time else 1
        self.bar = Bar(sources.total if several else 1.0)
        self.report = kind(options, form, several, None if several else self.bar)
        self.report.ignore_unread = sources.options.ignore_unread

    def finish(self) -> int:
        """Answer every puzzle, and return the exit status."""
        report, statuses = self.report, self.totals.statuses
        with self.bar, jit.compile_now(self.is_long):
            in_order(report.entry, self.tasks(), self.deliver, self.threads, interrupt.requested)
        if report.form != "json" and (report.several or report.form == "line") and self.totals.nodes:
            output.notice(rules_applied(self.totals.rules) + self.summary())
        if interrupt.requested.is_set():
            output.notice(f"Interrupted after {counted(statuses.total(), 'puzzle')}.")
        return output.exit_status(statuses)

    def tasks(self) -> Iterator[Puzzle | Block | InputError]:
        short_input = (self.sources.total or MANY_BLOCKS) < MANY_BLOCKS
        for entry in self.entries:
            if not isinstance(entry, Block):
                yield entry
            elif size := self.report.block_size(len(entry), self.threads, short_input):
                yield from interrupt.until_requested(entry.parts(size))
            else:
                yield from interrupt.until_requested(iter(singly(entry)))

    def deliver(self, done: Output) -> None:
        totals = self.totals
        if totals.cut_short:  # what follows a gap would be out of place
            return
        totals.cut_short = done.cut_short
        output.write(done.text)
        for notice in done.notices:
            output.notice(notice)
        totals.statuses.update(done.statuses)
        totals.nodes.update(done.nodes)
        totals.levels.update(done.levels)
        totals.rules.update(done.rules)
        if self.report.several:
            self.bar.update(self.sources.read, counted(totals.statuses.total(), "puzzle"))

    def summary(self) -> str:
        totals = self.totals
        sentences = [f"{counted(totals.statuses.total(), 'puzzle')}: {tally(totals.statuses)}."]
        if levels := ", ".join(f"{totals.levels[level]:,} {level}" for level in LEVELS if totals.levels[level]):
            sentences.append(f"Levels: {levels}.")
        return " ".join([*sentences, *(f"Order {order}, {counted(n, 'node')}." for order, n in totals.nodes.items())])
