"""Several orders on the same puzzles."""

import contextlib
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from backtrack import jit
from backtrack.analysis.estimator import PROBES, Estimate, estimate_within
from backtrack.analysis.plot import check_plot, inline_plot, picture
from backtrack.analysis.precheck import checked
from backtrack.analysis.records import Row, name_of, records_of
from backtrack.errors import InputError, with_short_traceback
from backtrack.limits import NODE_BUDGET, SECONDS_BUDGET, Limits
from backtrack.problem import Problem
from backtrack.result import Result
from backtrack.run.walk import walk_to_end
from backtrack.support.files import FilePath, save

ESTIMATE_SECONDS = 2.0


class Entrant(NamedTuple):
    """One way to search one puzzle."""

    order: str
    problem: Problem | None  # None unless it runs on the depth-first driver
    search: Callable[[Limits], Result] | None = None  # if it does not
    symmetry: bool | None = None  # whether symmetry is broken, where that is a choice


class Comparison:
    """What `compare` found. Printing it gives a table."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, bool | None], Row] = {}
        self._disagreements = 0
        self._most_finished = 0  # of the searches of one puzzle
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
        return self._order_records()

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
        return ""

    def _conclusion(self) -> str:
        return ""

    def _enter(
        self, entrants: Sequence[Entrant], limits: Limits, seed: int, look: Callable[[Any], Hashable]
    ) -> list[Result]:
        """Add one puzzle, and return its results. A unique solution must `look` the same in all of them.

        A puzzle that is interrupted is left out, so that all rows cover the same puzzles, unless it is the first.
        """
        outcomes, self._first_entrants = [], self._first_entrants or entrants
        for entrant in entrants:
            with jit.compile_now():
                outcomes.append(_run(entrant, limits, seed))
            if limits.interrupted and self._rows:
                return []
            if limits.interrupted:
                break
        for (order, _, _, symmetry), (result, guess) in zip(entrants, outcomes, strict=False):
            row = self._rows.setdefault((order, symmetry), Row(order, symmetry))
            row.results.append(result)
            if result.stopped:
                row.estimates.append(guess)
        results = [result for result, _ in outcomes]
        finished = [result for result in results if not result.stopped]
        most = max(result.solutions for result in results)
        looks = {look(result.solution) for result in finished if result.complete and result.solutions == 1}
        self._disagreements += len(looks) > 1 or any(result.solutions != most for result in finished)
        self._most_finished = max(self._most_finished, len(finished))
        return results


def save_trees(path: FilePath, entrants: Sequence[Entrant], depth: int | None) -> None:
    """Draw the first two orders, with symmetry broken if that is run; or one order, without that and with it."""
    from backtrack.analysis.tree import tops_of, tree_picture

    kind, drawable = check_plot(path), [entrant for entrant in entrants if entrant.problem is not None]
    if not drawable:
        raise InputError("there is no tree to draw; name an order other than lockstep")
    last_of_each = list({entrant.order: entrant for entrant in drawable}.values())
    pair = (last_of_each if len(last_of_each) > 1 else drawable)[:2]
    problems = {name_of(each.order, each.symmetry): each.problem for each in pair if each.problem is not None}
    save(path, tree_picture(tops_of(problems, depth), kind))


def _run(entrant: Entrant, limits: Limits, seed: int) -> tuple[Result, Estimate | None]:
    """The result, and an estimate of the whole tree if the search was stopped."""
    if entrant.search:
        return entrant.search(limits), None
    assert entrant.problem is not None
    result = walk_to_end(entrant.problem, limits)
    if not result.stopped:
        return result, None
    allowed = Limits(seconds=ESTIMATE_SECONDS, interrupt=limits.interrupt)
    return result, estimate_within(entrant.problem, allowed, PROBES, seed)


@with_short_traceback
def compare(
    problems: Mapping[str, Problem],
    *,
    limit: int | None = None,
    max_nodes: int | None = NODE_BUDGET,
    timeout: float | None = SECONDS_BUDGET,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
) -> Comparison:
    """Count the solutions of one puzzle in several orders, each a problem with a name.

    The limits apply to each search. One that gives up gets an estimate of its full tree.
    """
    if not problems:
        raise ValueError("compare needs at least one problem")
    with contextlib.ExitStack() as blocks:
        for problem in problems.values():
            blocks.enter_context(checked(problem, plain, unchecked))
        comparison, entrants = Comparison(), [Entrant(str(name), problem) for name, problem in problems.items()]
        comparison._enter(entrants, Limits(limit, max_nodes, timeout, interrupt), 0, lambda _: None)
    return comparison
