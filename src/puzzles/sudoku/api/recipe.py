"""The chapters of a recipe: read from files, taken from the saved puzzles, or generated."""

import functools
import logging
import os

from backtrack import InputError
from backtrack.frontend.quota import Attempts
from backtrack.support.files import FilePath, keep_apart
from backtrack.wording import counted, printable, quoted
from puzzles.sudoku.api.generator import generate
from puzzles.sudoku.api.proofs import MOST_PUZZLES, Proofs, title_of
from puzzles.sudoku.api.reader import parse, read
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.puzzle import Puzzle, digits_in
from puzzles.sudoku.recipe.reader import ChapterPlan, Recipe
from puzzles.sudoku.recipe.saved import ADVICE, ENDING, PuzzleSet, Saved
from puzzles.sudoku.render.book.values import Chapter, Entry
from puzzles.sudoku.render.book.words import Words
from puzzles.sudoku.results import Generated

SYMBOLS = "1-9A-P"  # Those of a saved puzzle.

log = logging.getLogger("backtrack")


class Collection:
    """Gathers a recipe's puzzles, each only once. Nothing is generated until all that can be checked has passed."""

    def __init__(self, recipe: Recipe, output: FilePath, proofs: Proofs, words: Words, jobs: int | None) -> None:
        self._recipe, self._output, self._proofs, self._words, self._jobs = recipe, output, proofs, words, jobs
        self._entries: list[list[Entry]] = [[] for _ in recipe.chapters]
        self._taken: dict[Puzzle, Entry] = {}

    def chapters(self) -> list[Chapter]:
        """They are not complete unless the proofs have `passed`."""
        plans = self._recipe.chapters
        keep_apart([self._recipe.path, *self._recipe.exclude], self._output, kind="a PDF")
        if sum(plan.wanted for plan in plans) > MOST_PUZZLES:
            raise InputError(f"a book has at most {MOST_PUZZLES:,} puzzles").within(os.fspath(self._recipe.path))
        for plan, entries in zip(plans, self._entries, strict=True):
            if plan.file:
                self._read(plan, entries)
        if new := [(plan, entries) for plan, entries in zip(plans, self._entries, strict=True) if not plan.file]:
            self._fill(new)
        return [
            Chapter(plan.title or self._title(plan, number), entries, **plan.layout)
            for number, (plan, entries) in enumerate(zip(plans, self._entries, strict=True), 1)
        ]

    def _title(self, plan: ChapterPlan, number: int) -> str:
        """For a chapter that has none of its own."""
        if len(self._recipe.chapters) == 1:
            return ""
        if plan.file:
            return title_of(plan.file)
        level = plan.keywords.get("level", "")
        return self._words(level) if level in LEVELS else self._words("part", number=number)

    def _read(self, plan: ChapterPlan, entries: list[Entry]) -> None:
        assert plan.file
        repeats = []
        for entry in self._proofs.entries([plan.file], self._output, plan.keywords):
            if self._taken.setdefault(entry.puzzle, entry) is entry:
                entries.append(entry)
            else:
                repeats.append(entry.puzzle)
        if repeats:
            first = self._taken[repeats[0]].puzzle
            more = f", and so are {counted(len(repeats) - 1, 'more repeat')}" if repeats[1:] else ""
            cause = f"this puzzle repeats {first.source}, line {first.line}, and is left out{more}"
            log.warning(f"Warning: {repeats[0].error(cause)}.")

    def _fill(self, chapters: list[tuple[ChapterPlan, list[Entry]]]) -> None:
        """Saved puzzles come first in all chapters, so that a new puzzle never takes the place of one."""
        saved = Saved(self._recipe.path.with_suffix(ENDING))
        keep_apart([saved.path], self._output)
        sets = saved.sets_for([plan for plan, _ in chapters])
        for (plan, entries), puzzle_set in zip(chapters, sets, strict=True):
            self._take_saved(plan, entries, puzzle_set, os.fspath(saved.path))
            if len(entries) < plan.wanted:
                self._generate(plan, 0, [])  # This refuses a request that cannot be met.
        self._proofs.check()
        count = 0
        try:
            for (plan, entries), puzzle_set in zip(chapters, sets, strict=True):
                if made := self._new_puzzles(plan, plan.wanted - len(entries)):
                    puzzle_set["puzzles"] += (each.text for each in made)
                    saved.write()
                    count += len(made)
                    self._take([each.puzzle for each in made], entries)
                if len(entries) < plan.wanted:
                    cause = f"the time ran out with {len(entries):,} of {counted(plan.wanted, 'puzzle')} made"
                    self._proofs.refuse("stopped", printable(f"{plan.place}: {cause}"))
                    break
        finally:
            if count:
                log.info(printable(f"Saved {counted(count, 'new puzzle')} in {saved.path}. Keep it with the recipe."))

    def _take_saved(self, plan: ChapterPlan, entries: list[Entry], puzzle_set: PuzzleSet, file: str) -> None:
        for number, line in enumerate(puzzle_set["puzzles"], 1):
            if len(entries) == plan.wanted:
                break
            name = f"{file}, puzzle {number} for {quoted(puzzle_set['chapter'])}"
            try:
                puzzle = parse(line, symbols=SYMBOLS, diagonal=plan.keywords.get("diagonal", False))
            except InputError as error:
                raise InputError(f"{error}; {ADVICE}").within(name) from None
            self._take([puzzle], entries, name)

    def _take(self, puzzles: list[Puzzle], entries: list[Entry], name: str = "") -> None:
        for puzzle in puzzles:
            if puzzle not in self._taken and (entry := self._proofs.entry(puzzle, name)):
                self._taken[puzzle] = entry
                entries.append(entry)

    def _new_puzzles(self, plan: ChapterPlan, wanted: int) -> list[Generated]:
        """Fewer if time runs out. One seed gives the same grids at every level, so repeated solutions are passed over.

        That is not so for the 4x4, which has only 288 solutions.
        """
        kept: list[Generated] = []
        seen, solutions = list(self._taken), {entry.solution for entry in self._taken.values()}
        while missing := wanted - len(kept):
            batch = self._generate(plan, missing, seen)
            for made in batch:
                seen.append(made.puzzle)
                if digits_in(made.solution) not in solutions or made.puzzle.size == 4:
                    solutions.add(digits_in(made.solution))
                    kept.append(made)
            if len(batch) < missing:
                break
        return kept

    @functools.cached_property
    def _excluded(self) -> list[Puzzle]:
        """The puzzles of the files that the recipe excludes, which may be of any sizes."""
        found: list[Puzzle] = []
        for file in self._recipe.exclude:
            is_saved = file.name.endswith(ENDING) and file.exists()
            found += [parse(line, symbols=SYMBOLS) for line in Saved(file).lines] if is_saved else read(file)
        return found

    def _generate(self, plan: ChapterPlan, count: int, seen: list[Puzzle]) -> list[Generated]:
        def report(run: Attempts) -> None:
            self._proofs.report(f"{plan.title or 'Generating'}: {run.made:,} made in {run.attempts:,} attempts")

        settings = self._proofs.settings
        try:
            return generate(
                count,
                **plan.keywords,
                exclude=[*seen, *self._excluded],
                timeout=settings.timeout,
                interrupt=settings.interrupt,
                jobs=self._jobs,
                progress=report,
            )
        except InputError as error:
            raise error.within(plan.place) from None
