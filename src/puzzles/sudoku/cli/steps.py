"""`backtrack sudoku explain` and `hint`."""

import dataclasses
import functools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import click

from backtrack import InputError
from backtrack.cli import output
from backtrack.cli.options import (
    Argument,
    Options,
    checked_by,
    format_option,
    keep_apart,
    output_option,
    sentence,
    shared_options,
)
from backtrack.frontend.settings import Settings
from backtrack.wording import quoted
from puzzles import sudoku
from puzzles.sudoku.api.reader import parse_within
from puzzles.sudoku.cli.options import files_argument, rules_options
from puzzles.sudoku.cli.report import Output, Report, rules_applied, why_no_logic
from puzzles.sudoku.cli.run import Run
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.terminal import draw_candidates
from puzzles.sudoku.results import Explanation, Hint, Step, Steps
from puzzles.sudoku.rules import Rules

WIDTH, INDENT = 100, " " * 5
LIMITS = "max_nodes", "timeout", "jobs"
STEPS_FORMAT = format_option("auto and grid draw the grid too; line has a line for each step.")


def check_techniques(names: str) -> None:
    from puzzles.sudoku.techniques.names import chosen_techniques  # solving by search does not import the techniques

    chosen_techniques(names)


def parse_entries(_: object, __: object, texts: tuple[str, ...]) -> dict[tuple[int, int], str]:
    entries: dict[tuple[int, int], str] = {}
    for text in re.sub(r"\s*=\s*", "=", " ".join(texts)).replace(",", " ").split():
        if not (match := re.fullmatch(r"[rR](\d{1,2})[cC](\d{1,2})=(\w{1,2})", text)):
            raise click.BadParameter(f"{quoted(text)} is not like r4c1=7.")
        if entries.setdefault((int(match[1]), int(match[2])), match[3]) != match[3]:
            raise click.BadParameter(f"r{match[1]}c{match[2]} is set to two different digits.")
    return entries


techniques_option = click.option(
    "--techniques",
    callback=checked_by(check_techniques),
    metavar="A,B",
    help="Use only these techniques or families, such as singles,naked-pair; or explainer, or none.",
)


def drawing_each(options: Options) -> Options:
    return dataclasses.replace(options, format="grid") if options.format == "auto" else options


@click.command()
@files_argument
@techniques_option
@rules_options
@shared_options(*LIMITS, format=STEPS_FORMAT, html=output_option("--html", help="Write a page that shows each step."))
def explain(files: tuple[str, ...], techniques: str | None, rules: Rules, options: Options) -> None:
    """Solve by logic alone, and give the reason for each step.

    \b
    Example:
      backtrack sudoku explain puzzle.txt --html steps.html
    """
    keep_apart(files, options.html)
    Run(Sources(files, rules), drawing_each(options), functools.partial(ExplainReport, techniques=techniques)).finish()


@click.command()
@files_argument
@click.option("--nudge", is_flag=True, help="Only name the technique and where to look.")
@click.option("--next", is_flag=True, help="Give one deduction, whether or not it places a digit.")
@click.option("--set", "entries", multiple=True, callback=parse_entries, metavar="r4c1=7", help="An entry of your own.")
@click.option("--givens", metavar="FILE", help="The puzzle as it was set, so that the other digits are your own.")
@techniques_option
@rules_options
@shared_options(*LIMITS, format=STEPS_FORMAT, html=output_option("--html", help="Write a page that draws the hint."))
def hint(
    files: tuple[str, ...],
    nudge: bool,
    next: bool,
    entries: dict[tuple[int, int], str],
    givens: str | None,
    techniques: str | None,
    rules: Rules,
    options: Options,
) -> None:
    """Point out wrong entries, or give the steps to the next digit.

    FILE may be partly filled in, and may have pencil marks.

    \b
    Example:
      backtrack sudoku hint puzzle.txt --set r1c3=4 --nudge
    """
    keep_apart([*files, *([givens] if givens else [])], options.html)
    try:
        reading: Any = vars(rules)
        original = None if givens is None else parse_within(Settings(**options.budget), Argument(givens), reading)
    except InputError as error:
        raise click.BadParameter(sentence(error), param_hint="--givens") from None
    report = functools.partial(
        HintReport, techniques=techniques, nudge=nudge, next=next, entries=entries, givens=original
    )
    Run(Sources(files, rules), drawing_each(options), report).finish()


@dataclass(kw_only=True)
class StepsReport(Report):
    techniques: str | None

    def output(self, answer: Steps, heading: str, text: str) -> Output:
        return Output.of(
            output.json_line(answer.record())
            if self.form == "json"
            else heading + rules_applied(answer.puzzle.rules) + text + self.gap,
            [answer],
        )

    def numbered(self, steps: tuple[Step, ...]) -> str:
        return "".join(f"{line}\n" for number, step in enumerate(steps, 1) for line in self.lines(number, step))

    def lines(self, number: int, step: Step) -> Iterator[str]:
        label = f"{number:3}. {step.title} ({step.rating}):"
        if self.form != "grid":
            yield f"{label.lstrip()} {step.text}"
            return
        for at, text in enumerate([label, *step.paragraphs] if len(step.paragraphs) > 2 else [f"{label} {step.text}"]):
            yield from textwrap.wrap(text, WIDTH, initial_indent=INDENT if at else "", subsequent_indent=INDENT)

    def last_grid(self, answer: Steps) -> str:
        assert answer._last
        (digits, candidates), puzzle = answer._last, answer.puzzle
        if all(digits):
            return self.grid(puzzle, digits)
        return draw_candidates(digits, candidates, puzzle.geometry, puzzle.symbols)


class ExplainReport(StepsReport):
    def puzzle(self, puzzle: Puzzle) -> Output:
        html = self.page_for(puzzle)
        answer = sudoku.explain(puzzle, techniques=self.techniques, html=html, **self.options.budget)
        return self.output(answer, self.heading(puzzle) + self.grid(puzzle, puzzle.givens), self.text(answer))

    def text(self, answer: Explanation) -> str:
        if not answer._last:
            return f"{why_no_logic(answer)}\n"
        counts = Counter(step.title for step in sorted(answer.steps, key=lambda step: step.rating))
        table = "".join(f"{count:5}  {title}\n" for title, count in counts.items())
        return f"{self.numbered(answer.steps)}{self.last_grid(answer)}{answer.ending()}\n{table}"


@dataclass(kw_only=True)
class HintReport(StepsReport):
    nudge: bool
    next: bool
    entries: dict[tuple[int, int], str]

    def puzzle(self, puzzle: Puzzle) -> Output:
        keywords = {name: getattr(self, name) for name in ("nudge", "next", "entries", "givens", "techniques")}
        answer = sudoku.hint(puzzle, **keywords, html=self.page_for(puzzle), **self.options.budget)
        heading = self.heading(puzzle) + self.grid(answer._grid, answer._grid.givens)
        return self.output(answer, heading, self.text(answer))

    def text(self, answer: Hint) -> str:
        if mistakes := answer._mistakes():
            return "".join(f"{line}\n" for line in mistakes)
        if not answer._last:
            return f"{why_no_logic(answer)}\n"
        if all(answer._grid.givens):
            return "The grid is full, and it is the solution.\n"
        text = "Your entries are right so far.\n" if self.entries or self.givens else ""
        text += self.numbered(answer.steps)
        return f"{text}{self.last_grid(answer)}{answer.ending()}\n" if answer.stuck or answer.stopped else text
