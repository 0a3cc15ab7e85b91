"""`backtrack sudoku explain` and `hint`."""

import functools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import click

from backtrack import InputError
from backtrack.cli import output
from backtrack.cli.options import (
    FILES,
    Argument,
    Group,
    Options,
    command,
    format_option,
    sentence,
    shared,
)
from backtrack.support.options import Option, flag
from backtrack.wording import quoted
from puzzles import sudoku
from puzzles.sudoku.api.reader import Reading, parse_within
from puzzles.sudoku.cli.report import Output, Report, rules_applied, why_no_logic
from puzzles.sudoku.cli.run import READING_OPTIONS, Run
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.render.terminal import draw_candidates
from puzzles.sudoku.step_results import Explanation, Hint, Step, Steps

WIDTH, INDENT = 100, " " * 5
TWO_SCALES = """\
The rating is of Sudoku Explainer's own steps, which --techniques explainer shows.
The number beside a step above only says how early it is tried here.
"""


def check_techniques(names: str) -> None:
    from puzzles.sudoku.techniques.names import chosen_techniques  # solving by search does not import the techniques

    chosen_techniques(names)


def parse_entries(texts: tuple[str, ...]) -> dict[tuple[int, int], str]:
    entries: dict[tuple[int, int], str] = {}
    for text in re.sub(r"\s*=\s*", "=", " ".join(texts)).replace(",", " ").split():
        if not (match := re.fullmatch(r"[rR](\d{1,2})[cC](\d{1,2})=(\w{1,2})", text)):
            raise InputError(f"{quoted(text)} is not like r4c1=7")
        if entries.setdefault((int(match[1]), int(match[2])), match[3]) != match[3]:
            raise InputError(f"r{match[1]}c{match[2]} is set to two different digits")
    return entries


TECHNIQUES = Option(
    "Use only these techniques or families, such as singles,naked-pair; or explainer, or none.",
    metavar="A,B",
    check=check_techniques,
)


def step_options(html_help: str) -> Group:
    form = format_option("auto and grid draw the grid too; line has a line for each step.")
    form = form._replace(parse=lambda name: "grid" if name == "auto" else name)
    return shared("max_nodes timeout html jobs format", html=html_help, format=form)


@command(
    FILES, techniques=TECHNIQUES, reading=READING_OPTIONS, options=step_options("Write a page that shows each step.")
)
def explain(files: tuple[str, ...], reading: ReadingOptions, options: Options, **keywords: Any) -> int:
    """Solve by logic alone, and give the reason for each step.

    \b
    Example:
      backtrack sudoku explain puzzle.txt --html steps.html
    """
    return Run(Sources(files, reading), options, functools.partial(ExplainReport, keywords=keywords)).finish()


@command(
    FILES,
    nudge=flag("Only name the technique and where to look."),
    next=flag("Give one deduction, whether or not it places a digit."),
    entries=Option("An entry of your own.", flags="--set", repeats=True, metavar="r4c1=7", parse=parse_entries),
    givens=Option("The puzzle as it was set, so that the other digits are your own.", metavar="FILE", file="input"),
    techniques=TECHNIQUES,
    reading=READING_OPTIONS,
    options=step_options("Write a page that draws the hint."),
)
def hint(files: tuple[str, ...], givens: str | None, reading: ReadingOptions, options: Options, **keywords: Any) -> int:
    """Point out wrong entries, or give the steps to the next digit.

    FILE may be partly filled in, and may have pencil marks.

    \b
    Example:
      backtrack sudoku hint puzzle.txt --set r1c3=4 --nudge
    """
    try:
        original = None if givens is None else parse_within(options, Argument(givens), cast(Reading, vars(reading)))
    except InputError as error:
        raise click.BadParameter(sentence(error), param_hint="--givens") from None
    report = functools.partial(HintReport, keywords=keywords, givens=original)
    return Run(Sources(files, reading), options, report).finish()


@dataclass(kw_only=True)
class StepsReport(Report):
    keywords: dict[str, Any]  # The command's own options, for the library.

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
        answer = sudoku.explain(puzzle, **self.keywords, html=self.page_for(puzzle), **self.options.budget)
        return self.output(answer, self.heading(puzzle) + self.grid(puzzle, puzzle.givens), self.text(answer))

    def text(self, answer: Explanation) -> str:
        if not answer._last:
            return f"{why_no_logic(answer)}\n"
        counts = Counter(step.title for step in sorted(answer.steps, key=lambda step: step.rating))
        table = "".join(f"{count:5}  {title}\n" for title, count in counts.items())
        ending = f"{answer.ending()}\n{TWO_SCALES if answer._has_other_steps() else ''}"
        return f"{self.numbered(answer.steps)}{self.last_grid(answer)}{ending}{table}"


class HintReport(StepsReport):
    def puzzle(self, puzzle: Puzzle) -> Output:
        html = self.page_for(puzzle)
        answer = sudoku.hint(puzzle, **self.keywords, givens=self.givens, html=html, **self.options.budget)
        heading = self.heading(puzzle) + self.grid(answer._grid, answer._grid.givens)
        return self.output(answer, heading, self.text(answer))

    def text(self, answer: Hint) -> str:
        if mistakes := answer._mistakes():
            return "".join(f"{line}\n" for line in mistakes)
        if not answer._last:
            return f"{why_no_logic(answer)}\n"
        if all(answer._grid.givens):
            return "The grid is full, and it is the solution.\n"
        text = "Your entries are right so far.\n" if self.keywords["entries"] or self.givens else ""
        text += self.numbered(answer.steps)
        return f"{text}{self.last_grid(answer)}{answer.ending()}\n" if answer.stuck or answer.stopped else text
