"""Several orders on the same puzzles."""

import contextlib
import logging
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from backtrack import jit
from backtrack.analysis.baseline import Boards, Outcome, evolve
from backtrack.analysis.estimator import PROBES, Estimate, estimate_within
from backtrack.analysis.events import Scene
from backtrack.analysis.plot import check_plot, inline_plot, picture
from backtrack.analysis.precheck import checked
from backtrack.analysis.recorder import write_page
from backtrack.analysis.records import Row, baseline_record, name_of, records_of
from backtrack.api import task_for
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.protocol import Task
from backtrack.errors import InputError, with_short_traceback
from backtrack.frontend.answer import Status, status_of
from backtrack.frontend.settings import Settings, record_again
from backtrack.limits import BASELINE_ROUNDS, NODE_BUDGET, SECONDS_BUDGET, Limits
from backtrack.problem import Problem
from backtrack.result import Result
from backtrack.run.walk import Walk
from backtrack.support.files import FilePath, keep_apart, save
from backtrack.support.options import flag, number, output_file
from backtrack.wording import VERDICTS, tally

if TYPE_CHECKING:
    from backtrack.model.model import Model

ESTIMATE_SECONDS = 2.0

log = logging.getLogger("backtrack")


class Entrant(NamedTuple):
    """One way to search one puzzle."""

    order: str
    task: Task
    symmetry: bool | None = None  # Whether symmetry is broken, where that is a choice.

    @property
    def name(self) -> str:
        return name_of(self.order, self.symmetry)

    @property
    def problem(self) -> Problem | None:
        """None unless it runs on the depth-first driver. An estimate, a tree and a replay all need that."""
        return self.task.problem if isinstance(self.task, ProblemTask) else None


class Case(NamedTuple):
    """One puzzle, and the ways to search it. A user's own problem has only the first field."""

    entrants: list[Entrant]
    name: str = ""
    unpruned: int | None = None  # How many full boards there are.
    formula: str = ""  # For `unpruned`.
    scene: Callable[[Entrant], Scene] = lambda _: Scene()
    look: Callable[[Any], Hashable] = lambda _: None  # It maps solutions that are the same to equal values.
    boards: Boards | None = None  # For the baseline.
    unit: str = ""  # Of the baseline's score.


@dataclass(frozen=True)
class Extras:
    """What a puzzle's `compare` can do besides searching."""

    plot: Annotated[FilePath | None, output_file("Draw nodes by depth, as .pdf, .png or .svg.", "a plot")] = None
    tree: Annotated[
        FilePath | None, output_file("Draw the top of the first two orders' trees, in the same formats.", "a plot")
    ] = None
    tree_depth: Annotated[int | None, number("How many levels; by default, as many as are easy to see.")] = None
    baseline: Annotated[bool, flag("Also try mutating random full boards.")] = False
    rounds: Annotated[int, number("The baseline's rounds.", low=0)] = BASELINE_ROUNDS


class Comparison:
    """What `compare` found. Printing it gives a table."""

    def __init__(self) -> None:
        self.statuses: list[Status] = []
        """Of each puzzle. It is `stopped` only if every order was."""
        self._rows: dict[tuple[str, bool | None], Row] = {}
        self._baselines: list[Outcome] = []
        self._disagreements = 0
        self._most_finished = 0  # Of the searches of one puzzle.
        self._unpruned: int | None = None  # Over all the puzzles. It is not known for a user's own problem.
        self._heading = self._unit = ""
        self._mode = jit.current_mode()
        self._first_entrants: Sequence[Entrant] = ()

    @property
    def agree(self) -> bool | None:
        """Whether all the searches that finished found as many solutions, and none that stopped found more.

        It is None if every search was stopped.
        """
        return not self._disagreements if self._most_finished else None

    @property
    def records(self) -> list[dict[str, Any]]:
        """A row of the table for each order, with the keys of `compare --format json`."""
        totals = {} if self._unpruned is None else {"unpruned": self._unpruned, "agree": self.agree}
        records = [record | totals for record in self._order_records()]
        return [*records, baseline_record(self._baselines)] if self._baselines else records

    def plot(self, path: FilePath) -> None:
        """Draw each order's nodes by depth, as PDF, PNG or SVG. This needs the `plot` extra."""
        save(path, picture(self._order_records(), check_plot(path)))

    def plot_trees(self, path: FilePath, depth: int | None = None) -> None:
        """Draw the top levels of the first two orders' trees side by side, as `plot` does, for the first puzzle.

        By default they go as deep as can be taken in at a glance.
        """
        with self._mode.applied():
            save_trees(path, self._first_entrants, depth)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has what was found, and not the problems, whose classes may not be there to load."""
        return vars(self) | {"_first_entrants": (), "_mode": jit.Mode()}

    def __str__(self) -> str:
        from backtrack.analysis.table import table

        if not self._rows:
            return "No puzzle was compared.\n"
        return self._introduction() + table(self._order_records()) + self._conclusion()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        """For a notebook: the table, and the plot if the `plot` extra is installed."""
        from backtrack.analysis.table import html_table

        records = self._order_records()
        return html_table(records, self._introduction(), self._conclusion()) + inline_plot(records) if records else None

    def _order_records(self) -> list[dict[str, Any]]:
        return records_of(list(self._rows.values()))

    def _introduction(self) -> str:
        from backtrack.analysis.table import large

        if self._unpruned is None:
            return ""
        if len(self.statuses) == 1:
            return f"{self._heading}{large(self._unpruned)} boards.\n\n"
        return f"{len(self.statuses):,} puzzles\nUnpruned: {large(self._unpruned)} boards in all.\n\n"

    def _conclusion(self) -> str:
        from backtrack.analysis.table import baseline_text

        baseline = baseline_text(baseline_record(self._baselines), self._unit) if self._baselines else ""
        return "" if self._unpruned is None else f"\n{self._verdict()}\n{baseline}"

    def _verdict(self) -> str:
        if self.agree is None:
            return "Every order was stopped, so there are no answers to compare."
        if not self.agree:
            return "The orders DISAGREE."
        if len(self._rows) > 1 >= self._most_finished:
            return f"Only one order finished, so its answer was not confirmed: {self._findings()}."
        return f"The orders agree: {self._findings()}."

    def _findings(self) -> str:
        if len(self.statuses) == 1:
            return f"the puzzle {VERDICTS[self.statuses[0]]}"
        return f"of {len(self.statuses):,} puzzles, {tally(self.statuses)}"

    def _add(self, case: Case, limits: Limits, seed: int = 0) -> list[Result]:
        """Search one puzzle in each of its ways, and return the results.

        An interrupted puzzle is left out, so that all rows cover the same puzzles. Only the first one is kept anyway.
        """
        outcomes, self._first_entrants = [], self._first_entrants or case.entrants
        for entrant in case.entrants:
            with jit.compile_now():
                outcomes.append(_run(entrant, limits, seed))
            if limits.interrupted and self._rows:
                return []
            if limits.interrupted:
                break
        for (order, _, symmetry), (result, guess) in zip(case.entrants, outcomes, strict=False):
            row = self._rows.setdefault((order, symmetry), Row(order, symmetry))
            row.results.append(result)
            if result.stopped:
                row.estimates.append(guess)
        results = [result for result, _ in outcomes]
        finished = [result for result in results if not result.stopped]
        most = max(result.solutions for result in results)
        looks = {case.look(result.solution) for result in finished if result.complete and result.solutions == 1}
        self._disagreements += len(looks) > 1 or any(result.solutions != most for result in finished)
        self._most_finished = max(self._most_finished, len(finished))
        self.statuses.append(status_of((finished or results)[0]))
        if case.unpruned is not None:
            self._unpruned = (self._unpruned or 0) + case.unpruned
            self._heading, self._unit = f"{case.name}\nUnpruned: {case.formula} = ", case.unit
        return results


def save_trees(path: FilePath, entrants: Sequence[Entrant], depth: int | None) -> None:
    """Draw the first two orders, preferring symmetry breaking. A single order is drawn without it and with it."""
    from backtrack.analysis.tree import tops_of, tree_picture

    kind, drawable = check_plot(path), [entrant for entrant in entrants if entrant.problem is not None]
    if not drawable:
        raise InputError("there is no tree to draw; name an order that is searched depth first")
    last_of_each = list({entrant.order: entrant for entrant in drawable}.values())
    pair = (last_of_each if len(last_of_each) > 1 else drawable)[:2]
    problems = {each.name: each.problem for each in pair if each.problem is not None}
    save(path, tree_picture(tops_of(problems, depth), kind))


def _run(entrant: Entrant, limits: Limits, seed: int) -> tuple[Result, Estimate | None]:
    """The result, and an estimate of the whole tree if the search was stopped."""
    result = Walk(entrant.task, limits).finish()
    if not result.stopped or entrant.problem is None:
        return result, None
    allowed = Limits(seconds=ESTIMATE_SECONDS, interrupt=limits.interrupt)
    return result, estimate_within(entrant.problem, allowed, PROBES, seed)


@with_short_traceback
def compare(
    problems: "Mapping[str, Problem | Model]",
    *,
    limit: int | None = None,
    max_nodes: int | None = NODE_BUDGET,
    timeout: float | None = SECONDS_BUDGET,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
) -> Comparison:
    """Count the solutions of one puzzle in several orders, each a problem or a model with a name.

    The limits apply to each search. One that gives up gets an estimate of its full tree.
    """
    if not problems:
        raise ValueError("compare needs at least one problem")
    with contextlib.ExitStack() as blocks:
        for problem in problems.values():
            blocks.enter_context(checked(problem, plain, unchecked))
        comparison = Comparison()
        entrants = [Entrant(str(name), task_for(problem)) for name, problem in problems.items()]
        comparison._add(Case(entrants), Limits(limit, max_nodes, timeout, interrupt))
    return comparison


def compare_cases(
    cases: Iterable[Case], settings: Settings, extras: Extras, seed: int, progress: Callable[[int], object] | None
) -> Comparison:
    """The `compare` of every puzzle. `progress` hears how many cases are done."""
    keep_apart([settings.html], extras.plot, extras.tree, kind="a plot")
    if extras.plot:
        check_plot(extras.plot)
    comparison, limits, first = Comparison(), settings.limits, None
    for case in cases:
        if extras.tree and not first:  # This comes first, so that a tree that cannot be drawn is refused at once.
            save_trees(extras.tree, case.entrants, extras.tree_depth)
        disagreed = comparison.agree is False
        if limits.interrupted or not (results := comparison._add(case, limits, seed)):
            break
        if extras.baseline and case.boards and not limits.interrupted:
            comparison._baselines.append(evolve(case.boards, extras.rounds, seed, limits))
        if comparison.agree is False and not disagreed:
            log.error(f"Error: the orders disagree on {case.name}. This is a bug; please report it.")
        first = first or (case, results)
        if progress:
            progress(len(comparison.statuses))
    if first and extras.plot:
        comparison.plot(extras.plot)
    if first and settings.html and not limits.interrupted:
        _write_race(settings.html, *first, settings, several=len(comparison.statuses) > 1)
    return comparison


def _write_race(path: FilePath, case: Case, results: list[Result], settings: Settings, several: bool) -> None:
    recordings, notes = [], ["The page shows the first puzzle only."] if several else []
    for entrant, result in zip(case.entrants, results, strict=True):
        if entrant.problem is None:
            notes.append(f"{entrant.order} is not searched depth first, and has no replay.")
        else:
            recordings.append(record_again(entrant.name, entrant.problem, case.scene(entrant), result, settings))
    for note in notes:
        log.info(note)
    if recordings:
        write_page(path, case.name, recordings, notes)
