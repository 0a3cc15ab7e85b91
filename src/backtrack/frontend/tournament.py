"""What every puzzle's `compare` does, given the ways to search each of its puzzles."""

import logging
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from backtrack.analysis.baseline import Boards, Outcome, evolve
from backtrack.analysis.comparison import Comparison, Entrant, save_trees
from backtrack.analysis.events import Scene
from backtrack.analysis.plot import check_plot
from backtrack.analysis.recorder import write_page
from backtrack.analysis.records import name_of
from backtrack.frontend.answer import Status, status_of
from backtrack.frontend.settings import Settings, record_again
from backtrack.result import Result
from backtrack.support.files import FilePath, keep_apart
from backtrack.wording import counted, tally

log = logging.getLogger("backtrack")


class Contest(NamedTuple):
    """One puzzle, and all that `compare` needs to know about it."""

    name: str
    entrants: list[Entrant]
    unpruned: int  # how many full boards there are
    formula: str  # for `unpruned`
    scene: Callable[[Entrant], Scene]
    look: Callable[[Any], Hashable]  # maps solutions that are the same to equal values
    boards: Boards  # for the baseline
    unit: str  # of the baseline's score


class Tournament(Comparison):
    """A comparison of a frontend's puzzles. It adds the size of the unpruned space, and any baseline."""

    def __init__(self) -> None:
        super().__init__()
        self.statuses: list[Status] = []
        """Of each puzzle. It is `stopped` only if every order was."""
        self._heading = self._unit = ""
        self._unpruned = 0
        self._outcomes: list[Outcome] = []

    @property
    def records(self) -> list[dict[str, Any]]:
        records = [record | {"unpruned": self._unpruned, "agree": self.agree} for record in self._order_records()]
        return [*records, self._baseline_record()] if self._outcomes else records

    def _add(self, contest: Contest, results: list[Result]) -> None:
        self.statuses.append(status_of(min(results, key=lambda result: bool(result.stopped))))
        self._unpruned += contest.unpruned
        self._heading, self._unit = f"{contest.name}\nUnpruned: {contest.formula} = ", contest.unit

    def _baseline_record(self) -> dict[str, Any]:
        totals = Outcome(*map(sum, zip(*self._outcomes, strict=True)))
        solved = sum(outcome.score == outcome.perfect for outcome in self._outcomes)
        record = {"order": "baseline", "puzzles": len(self._outcomes), "solved": solved}
        return record | totals._replace(seconds=round(totals.seconds, 6))._asdict()

    def _introduction(self) -> str:
        from backtrack.analysis.table import large

        if len(self.statuses) == 1:
            return f"{self._heading}{large(self._unpruned)} boards.\n\n"
        return f"{len(self.statuses):,} puzzles\nUnpruned: {large(self._unpruned)} boards in all.\n\n"

    def _conclusion(self) -> str:
        return f"\n{self._verdict()}\n{self._baseline_text() if self._outcomes else ''}"

    def _verdict(self) -> str:
        if self.agree is None:
            return "Every order was stopped, so there are no answers to compare."
        if not self.agree:
            return "The orders DISAGREE."
        if len(self._rows) > 1 >= self._most_finished:
            return f"Only one order finished, so its answer was not confirmed: {tally(self.statuses)}."
        return f"The orders agree: {tally(self.statuses)}."

    def _baseline_text(self) -> str:
        from backtrack.analysis.table import duration

        best = self._baseline_record()
        if best["puzzles"] > 1:
            solved = f"solved {best['solved']:,} of {best['puzzles']:,}"
        else:
            solved = "solved it" if best["solved"] else "did not solve it"
        return (
            f"Baseline, mutating random boards: {solved}; best score {best['score']:,} of {best['perfect']:,} "
            f"{self._unit}, after {best['boards']:,} boards in {counted(best['rounds'], 'round')} "
            f"and {duration(best['seconds'])}.\n"
        )


def run_tournament(
    contests: Iterable[Contest],
    settings: Settings,
    *,
    seed: int,
    baseline_rounds: int | None,
    plot: FilePath | None,
    tree: FilePath | None,
    tree_depth: int | None,
    progress: Callable[[int], object] | None,
) -> Tournament:
    """Search each puzzle in each of its ways. `progress` hears how many puzzles are done."""
    keep_apart([settings.html], plot, tree, kind="a plot")
    if plot:
        check_plot(plot)
    tournament, limits, first = Tournament(), settings.limits, None
    for contest in contests:
        if tree and not first:  # This comes first, so that a tree that cannot be drawn is refused at once.
            save_trees(tree, contest.entrants, tree_depth)
        disagreed = tournament.agree is False
        if limits.interrupted or not (results := tournament._enter(contest.entrants, limits, seed, contest.look)):
            break
        tournament._add(contest, results)
        if baseline_rounds is not None and not limits.interrupted:
            tournament._outcomes.append(evolve(contest.boards, baseline_rounds, seed, limits))
        if tournament.agree is False and not disagreed:
            log.error(f"Error: the orders disagree on {contest.name}. This is a bug; please report it.")
        first = first or (contest, results)
        if progress:
            progress(len(tournament.statuses))
    if first and plot:
        tournament.plot(plot)
    if first and settings.html and not limits.interrupted:
        _write_race(settings.html, *first, settings, several=len(tournament.statuses) > 1)
    return tournament


def _write_race(path: FilePath, contest: Contest, results: list[Result], settings: Settings, several: bool) -> None:
    recordings, notes = [], ["The page shows the first puzzle only."] if several else []
    for entrant, result in zip(contest.entrants, results, strict=True):
        if entrant.problem is None:
            notes.append(f"{entrant.order} runs in vector lanes, and has no replay.")
        else:
            name = name_of(entrant.order, entrant.symmetry)
            recordings.append(record_again(name, entrant.problem, contest.scene(entrant), result, settings))
    for note in notes:
        log.info(note)
    if recordings:
        write_page(path, contest.name, recordings, notes)
