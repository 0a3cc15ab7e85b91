"""`backtrack sudoku rate`."""

import itertools
from collections import Counter

from backtrack.cli import output
from backtrack.cli.options import FILES, Options, command, shared
from puzzles import sudoku
from puzzles.sudoku.cli.report import Output, Report, rules_applied, why_no_logic
from puzzles.sudoku.cli.run import READING_OPTIONS, Run
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import Block, Puzzle, written
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.results import Rated

MOST_IN_A_BLOCK = 1000


@command(FILES, reading=READING_OPTIONS, options=shared("max_nodes timeout jobs format"))
def rate(files: tuple[str, ...], reading: ReadingOptions, options: Options) -> int:
    """Rate each puzzle on the Sudoku Explainer scale, and say how long a person takes.

    A variant gets only a level and its hardest step, on a scale of our own.

    \b
    Example:
      backtrack sudoku rate many.txt > rated.txt
    """
    return Run(Sources(files, reading), options, RateReport).finish()


def line_of(givens: str, verdict: str, minutes: float | None) -> str:
    return f"{givens} {verdict} {minutes}min\n" if minutes else f"{givens} {verdict}\n"


class RateReport(Report):
    def puzzle(self, puzzle: Puzzle) -> Output:
        return self.output([sudoku.rate(puzzle, **self.options.budget)])

    def block_size(self, puzzles: int, threads: int, short_input: bool) -> int:
        return min(MOST_IN_A_BLOCK, 1 + puzzles // (8 * threads))

    def block(self, block: Block) -> Output:
        from puzzles.sudoku.api.rating import rate_block

        rated = rate_block(block, self.options.limits)
        if rated is None:
            return Output(cut_short=True)
        ratings = list(filter(None, rated.ratings.values()))
        if self.form != "line" or len(ratings) < len(block) or rated.searched.handed_over:
            return self.output(rated.each())
        # Making a `Rated` for each puzzle would take a fifth of the time.
        words = {rating: rating.words() for rating in set(ratings)}
        rows = zip(
            map(written, block.givens.tolist()), map(words.__getitem__, ratings), rated.minutes.values(), strict=True
        )
        return Output(
            "".join(itertools.starmap(line_of, rows)),
            statuses=Counter(unique=len(block)),
            nodes=Counter(lockstep=int(rated.searched.answers().nodes.sum())),
            levels=Counter(rating.level for rating in ratings),
        )

    def output(self, rated: list[Rated]) -> Output:
        done = Output.of("".join(map(self.text, rated)), rated)
        done.levels, done.notices = Counter(each.level for each in rated if each.level), self.clash_notices(rated)
        return done

    def text(self, rated: Rated) -> str:
        puzzle, rating = rated.puzzle, rated._rating
        if self.form == "json":
            return output.json_line(rated.record())
        if self.form == "line" and puzzle.is_variant:  # The line reads back, with all that follows `#` as a comment.
            return f"{puzzle} # {rating.words() if rating else rated.status}\n"
        if self.form == "line":
            words = rating.words() if rating else rated.status
            return line_of(written(puzzle.givens, puzzle.symbols), words, rated.minutes)
        verdict = rated._sentences() or why_no_logic(rated)
        shown = self.heading(puzzle) + self.grid(puzzle, puzzle.givens) + rules_applied(puzzle.rules)
        return f"{shown}{verdict}\n{self.gap}"
