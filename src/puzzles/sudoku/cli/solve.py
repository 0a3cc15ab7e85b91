"""`backtrack sudoku solve`."""

import dataclasses
import functools
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from backtrack import jit
from backtrack.cli import output
from backtrack.cli.options import FILES, SEARCH, Options, command, order_option, usage_errors
from backtrack.frontend.settings import open_trace, some_seed
from backtrack.support.options import Option, flag
from backtrack.support.orders import Order
from puzzles import sudoku
from puzzles.sudoku.cli import block_output
from puzzles.sudoku.cli.report import OWN_ENTRIES, Output, Report, rules_applied
from puzzles.sudoku.cli.run import READING_OPTIONS, Run
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import FEW, Block, Puzzle, block_size, digits_in, written
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.render.terminal import draw_cells
from puzzles.sudoku.results import Answer
from puzzles.sudoku.search.classic import ReusedRows
from puzzles.sudoku.search.orders import ORDERS, VALUES, Plan

if TYPE_CHECKING:
    from backtrack.analysis.tracer import Trace


@command(
    FILES,
    order=order_option(ORDERS),
    values=Option("The order of digits.", default="ascending", choices=VALUES),
    candidates=flag("Show every digit that some solution has in each cell."),
    redundant=flag("List each given or clue that could go, with the puzzle still unique."),
    suspects=flag("If there is no solution, list each given or clue that may be wrong."),
    reading=READING_OPTIONS,
    options=SEARCH,
)
def solve(
    files: tuple[str, ...], order: Order, values: str, reading: ReadingOptions, options: Options, **extras: Any
) -> int:
    """Solve each puzzle, and prove that its solution is the only one.

    FILE is a file in any common form, - for standard input, a puzzle's own characters, or a link that holds them.
    It may be a variant, such as a killer, from f-puzzles or SudokuPad.

    \b
    Example:
      backtrack sudoku solve puzzle.txt --order fewest-candidates --stats
    """
    is_random = "random" in (order, values)
    if options.checkpoint and is_random and options.seed is None:
        raise click.UsageError("--checkpoint with a random order needs --seed, so that it resumes the same search.")
    plan = Plan(order, values, some_seed(options.seed) if is_random else 0)
    with usage_errors():
        plan = plan.on_the_driver() if options.needs_moves else plan
    with open_trace(options.trace) as trace:
        report = functools.partial(SolveReport, plan=plan, trace=trace, **extras)
        return Run(Sources(files, reading), options, report).finish()


@dataclass(kw_only=True)
class SolveReport(Report):
    plan: Plan
    trace: "Trace | None"  # all the puzzles share it
    candidates: bool = False
    redundant: bool = False
    suspects: bool = False

    def puzzle(self, puzzle: Puzzle) -> Output:
        options, heading = self.options, self.heading(puzzle)
        if options.every:  # its solutions are printed as they are found
            output.write(heading)
            heading = ""
        printer: Callable[[int, str], None] = output.solution_printer(
            self.form,
            data=str,
            line=lambda solution: written(digits_in(solution), puzzle.symbols),
            drawing=lambda solution: self.grid(puzzle, digits_in(solution)),
        )
        files: dict[str, Any] = {"trace": self.trace, "html": self.page_for(puzzle)}
        keywords = vars(self.plan) | options.keywords(self.bar, printer) | files
        answer = sudoku.solve(
            puzzle, candidates=self.candidates, redundant=self.redundant, suspects=self.suspects, **keywords
        )
        done = Output.of(heading + self.text(answer), [answer])
        done.notices = self.clash_notices([answer])
        if self.form == "line" and options.stats:
            done.notices.append(output.stats_text(answer).rstrip())
        return done

    def text(self, answer: Answer) -> str:
        options, puzzle = self.options, answer.puzzle
        digits = digits_in(answer.solution) if answer.solution else puzzle.givens
        if self.form == "json":
            return output.json_line(answer.record())
        marks = [[puzzle.symbols[digit - 1] for digit in cell] for cell in answer.candidates or ()]
        cells = [("," if len(puzzle.symbols[puzzle.size - 1]) > 1 else "").join(cell) for cell in marks]
        if self.form == "line":
            line = output.answer_line(
                " ".join(cells) or written(digits, puzzle.symbols), answer, options.count, options.every
            )
            if any(answer._checks().values()):
                line = f"{with_findings(line.rstrip(), 'line', answer._checks()).lstrip()}\n"
            return f"{line}\n" if options.every and self.several else line
        text = "" if options.every and answer.solution else self.grid(puzzle, digits)
        if cells and answer.status != "unique":
            text += f"The digits that some solution has in each cell:\n{draw_cells(cells, puzzle.geometry)}"
        text += rules_applied(puzzle.rules)
        if answer.error:
            text += f"{answer.error[0].upper()}{answer.error[1:]}.\n"
        text += output.summary(answer, options.exhaustive)
        is_to_diagnose = answer.status == "unsolvable" and not self.several
        if is_to_diagnose or answer._checks():
            from puzzles.sudoku.cli import checks  # Other puzzles are answered sooner without it.

            text += checks.in_full(answer)
            text += checks.unasked(answer, options.limits) if is_to_diagnose and not self.suspects else ""
        if is_to_diagnose and any(puzzle.givens):
            text += f"{OWN_ENTRIES}\n"
        return text + self.gap

    def block_size(self, puzzles: int, threads: int, short_input: bool) -> int | None:
        lockstep = self.plan.order in ("auto", "lockstep") and self.plan.values == "ascending"
        if not lockstep or self.form == "grid" or self.options.one_at_a_time or self.options.stats or self.candidates:
            return None
        if (self.redundant or self.suspects) and (self.options.max_nodes, self.options.timeout) != (None, None):
            return None  # A limit may stop a check, which changes the puzzle's status.
        return block_size(puzzles, threads) if threads > 1 and (self.options.count or short_input) else puzzles

    @functools.cached_property
    def _rows(self) -> ReusedRows:
        return ReusedRows(self.options.limits, hand_over=self.plan.order == "auto")

    def block(self, block: Block) -> Output:
        with jit.compile_now(len(block) > FEW):
            searched = self._rows.search(block.givens)
        answers, handed_over = searched.answers(), list(searched.handed_over)
        statuses = block_output.statuses_of(answers)
        counts = zip(block_output.STATUSES, np.bincount(statuses).tolist(), strict=False)
        done = Output(statuses=+Counter(dict(counts)), cut_short=len(statuses) < len(block))
        done.nodes["lockstep"] = int(answers.nodes.sum() - answers.nodes[handed_over].sum())
        if handed_over:
            done.nodes["propagate"] = int(answers.nodes[handed_over].sum())
        refuted = np.flatnonzero((statuses == block_output.UNSOLVABLE) & (answers.nodes == 0)).tolist()
        clashes = {row: clash for row in refuted if (clash := block.puzzle(row).clash())}
        if self.form == "json":
            done.text = block_output.records(block, answers, statuses, clashes, searched.handed_over)
        else:
            with jit.compile_now(len(block) > FEW):
                done.text = block_output.lines(block, answers, statuses, self.options.count)
            done.notices = [str(block.puzzle(row).error(why)) for row, why in clashes.items()]
        return self.with_checks(done, block, statuses) if self.redundant or self.suspects else done

    def with_checks(self, done: Output, block: Block, statuses: np.ndarray) -> Output:
        """Only the puzzles that a check applies to are searched again."""
        asked = {"redundant": self.redundant, "suspects": self.suspects}
        applies = self.redundant & (statuses <= block_output.SOLVED)
        applies |= self.suspects & (statuses == block_output.UNSOLVABLE)
        nothing: dict[str, tuple[str, ...]] = {name: () for name in asked if asked[name]}
        text, lines = done.text if isinstance(done.text, str) else str(done.text, "ascii"), []
        for row, line in enumerate(text.splitlines()):
            found = nothing
            if applies[row]:
                answer = sudoku.solve(
                    block.puzzle(row),
                    interrupt=self.options.interrupt,
                    redundant=self.redundant,
                    suspects=self.suspects,
                )
                if answer.stopped:
                    break
                found = answer._checks()
            lines.append(f"{with_findings(line, self.form, found)}\n")
        return dataclasses.replace(done, text="".join(lines), cut_short=len(lines) < len(block))


def with_findings(line: str, form: str, checks: Mapping[str, Sequence[str]]) -> str:
    """A line or a record, with what each check found. On a line it is a comment."""
    if form == "json":
        return f"{line[:-1]}, {json.dumps(checks)[1:]}"
    return " # ".join([line, *(f"{name}: {'; '.join(found)}" for name, found in checks.items() if found)])
