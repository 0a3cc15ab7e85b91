"""A search in slices, whose solutions, order and totals are those of a single walk.

A worker gets some subtrees, searches them for a short while, and hands back its totals and the subtrees that are
left. It keeps nothing, so a slice that is lost is simply run again, and the state of the whole search is always a list
of subtrees and some totals. That is also what a checkpoint holds.
"""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any

from backtrack.engine.protocol import Ceiling, Found, Pending, Task, Totals
from backtrack.limits import UNLIMITED, Limits
from backtrack.result import Result
from backtrack.run.checkpoint import Best, Checkpoint, State
from backtrack.run.walk import Search
from backtrack.run.workers import Cluster, Report, Slice, Threads

SAVE_SECONDS = 2.0
POLL_SECONDS = 0.02
# The first slices run on the calling thread: a short search needs no worker, and the compiling happens here.
OWN_SLICES, OWN_SLICE = 2, 0.002
MOST_HELD = 1000  # solutions that a part may find ahead of their turn
MOST_PARTS = 32  # for each worker; with MOST_HELD, this bounds memory


@dataclass(eq=False)
class Part:
    """A run of neighbouring subtrees: the solutions found in it that are not handed out yet, and what is left."""

    left: Any
    found: deque[Found] = field(default_factory=deque)
    future: Future[Report] | None = None


class Scheduler(Search):
    """The tree is a list of parts in depth-first order. All are searched, but only the first hands out solutions.

    A search with a limit on solutions or nodes has one worker at a time, so that it ends where a walk would.

    In a minimisation only the best solution is held, in the part where it was found. Parts that come before that one
    also accept a tie, so the first of the cheapest solutions wins, in whatever order the slices end.
    """

    def __init__(
        self, task: Task, limits: Limits, jobs: int, checkpoint: Checkpoint | None, cluster: str | None
    ) -> None:
        super().__init__(task, limits)
        self._checkpoint, saved = checkpoint, checkpoint.read() if checkpoint else None
        start = saved or State(Totals(), 0.0, 0, None, [task.whole()])
        self._totals, self._earlier_seconds, self._listed = start.totals, start.seconds, start.listed
        self._parts = [Part(subtrees) for subtrees in start.pending]
        self._first: Found | None = None
        if checkpoint and saved:
            self._restore(checkpoint, saved)
        self._earlier_nodes, self._seconds, self._slices = self._totals.nodes, 0.0, 0
        has_threads = jobs > 1 and limits.splits
        self._workers = Cluster(cluster) if cluster is not None else Threads(jobs) if has_threads else None
        self._listing, self._ended, self._can_be_shared = not task.minimizes, False, True
        self._save()

    def __next__(self) -> Any:
        if self._checkpoint and not (self._ended or self._slices) and self._listed < self.result.solutions:
            raise self._checkpoint.refusal("is from a search that counted solutions without listing them")
        with self._ending_on_error():
            while not self._ended:
                self._keep_up()
                if not self._limits.interrupted and (found := self._take()):
                    self._listed += 1
                    return found.solution
                self._advance()
        raise StopIteration

    @property
    def result(self) -> Result:
        totals = self._without_held() if self._listing else self._totals
        kept = self._first or (None if self._listing else next((found for _, found in self._held()), None))
        return self._result(totals, kept, self._ended and not self._has_work(), self._earlier_seconds + self._seconds)

    def _finish(self) -> None:
        with self._ending_on_error():
            self._listing &= self._ended
            while not self._ended:
                self._keep_up()
                if not self._task.minimizes:
                    self._take()
                    for part in self._parts if self._first else ():
                        part.found.clear()
                self._advance()

    def _held(self) -> Iterator[tuple[int, Found]]:
        """Each solution that has not been handed out, and the number of its part."""
        return ((at, found) for at, part in enumerate(self._parts) for found in part.found)

    def _best(self) -> tuple[int, Found | None]:
        return min(self._held(), key=lambda each: each[1].cost, default=(0, None))

    def _has_work(self) -> bool:
        return any(part.left for part in self._parts) if self._task.minimizes else bool(self._parts)

    def _take(self) -> Found | None:
        """The next solution, if nothing before it is still to be searched."""
        while self._parts:
            front = self._parts[0]
            if front.found:
                self._first = self._first or front.found[0]
                return front.found.popleft()
            if front.left:
                break
            del self._parts[0]
        return None

    def _advance(self) -> None:
        """Search on for a moment, or end."""
        limits = self._limits
        self._parts = [part for part in self._parts if part.left or part.found]
        if self._has_work() and self._totals.solutions < limits.most_solutions and not self._stopped:
            self._stopped = "time" if self._seconds > limits.most_seconds else None
        if self._has_work() and limits.interrupted:
            self._stopped = "interrupt"
        if self._stopped or not self._has_work() or self._totals.solutions >= limits.most_solutions:
            self._end()
        elif self._workers and self._slices >= OWN_SLICES and self._can_be_shared:
            self._wait_for(self._workers)
        elif part := next((part for part in self._parts if part.left), None):
            is_opening = self._workers and self._slices < OWN_SLICES
            report = self._slice(part, OWN_SLICE if is_opening else Threads.longest_slice, limits.interrupt).run()
            self._merge(part, report)
            self._can_be_shared = report.can_be_shared
            self._seconds += report.seconds

    def _wait_for(self, workers: Threads) -> None:
        start = time.perf_counter()
        self._deal(workers)
        running = {part.future: part for part in self._parts if part.future}
        for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
            if report := workers.collect(future):
                self._merge(running[future], report)
            else:  # it was lost with its workers, so it will be dealt again
                running[future].future = None
        self._seconds += time.perf_counter() - start

    def _slice(self, part: Part, seconds: float, interrupt: threading.Event | None = None) -> Slice:
        limits, totals, ceiling = self._limits, self._totals, None
        solutions = None if limits.solutions is None else limits.most_solutions - totals.solutions
        keep = 0 if self._first or part.found else 1
        if self._listing:
            solutions, keep = min(solutions or MOST_HELD, MOST_HELD), MOST_HELD
        elif self._task.minimizes:
            (ahead, best), keep = self._best(), UNLIMITED
            ceiling = Ceiling(best.cost, ties=part in self._parts[:ahead]) if best else None
        nodes = None if limits.nodes is None else limits.nodes - (totals.nodes - self._earlier_nodes)
        allowed = Limits(solutions, nodes, max(0.0, min(seconds, limits.most_seconds - self._seconds)), interrupt)
        return Slice(self._task, part.left, allowed, keep, self._mode, totals, ceiling)

    def _merge(self, part: Part, report: Report) -> None:
        better = self._improvements(report) if self._task.minimizes else []
        added = report.totals._replace(solutions=len(better)) if self._task.minimizes else report.totals
        totals, found = self._totals.plus(added), deque([*part.found, *report.found])
        # One statement with no call in it, so that a KeyboardInterrupt cannot leave half of it done.
        self._totals, part.found, part.left, part.future = totals, found, report.left, None
        self._slices += 1
        if report.is_out_of_nodes:
            self._stopped = "nodes"
        if self._task.minimizes:
            self._keep_only_the_best(better)

    def _improvements(self, report: Report) -> list[Found]:
        _, best = self._best()
        return [found for found in report.found if not best or found.cost < best.cost]

    def _keep_only_the_best(self, news: list[Found]) -> None:
        _, best = self._best()
        for part in self._parts:
            part.found = deque(found for found in part.found if found is best)
        if reporter := self._limits.reporter:
            for found in news:
                reporter.note_best(found.cost, found.solution)
                self._report()

    def _deal(self, workers: Threads) -> None:
        """Keep each worker busy with the earliest parts, with one more in the queue and others ready."""
        size = workers.size() if self._limits.splits else 1
        while self._limits.splits and len(self._open()) <= 2 * size and self._split(size):
            pass
        idle = size + self._limits.splits - sum(part.future is not None for part in self._parts)
        # Only a slice that has ended can be split, so they are short at the start, and again near the end.
        left, spent = self._share_left(), self._earlier_seconds + self._seconds
        seconds = min(workers.longest_slice, workers.longest_slice / 20 + min(self._seconds, spent * left) / 4)
        for part in [part for part in self._open() if not part.future][: max(0, idle)]:
            part.future = workers.submit(self._slice(part, seconds))

    def _open(self) -> list[Part]:
        return [part for part in self._parts if part.left and len(part.found) < MOST_HELD]

    def _split(self, size: int) -> bool:
        """Split off the largest subtree; or, when solutions are piling up ahead, work that comes soon."""
        divisible = [part for part in self._open() if not part.future and len(part.left) > 1]
        if not divisible or len(self._parts) >= MOST_PARTS * size:
            return False
        crowded = any(len(part.found) >= MOST_HELD for part in self._parts)
        part = divisible[0] if crowded else max(divisible, key=lambda each: each.left.last_share())
        before, after = part.left.cut(len(part.left) // 2 if crowded else len(part.left) - 1)
        at = self._parts.index(part)
        self._parts[at : at + 1] = Part(before, part.found), Part(after)
        return True

    def _without_held(self) -> Totals:
        """The totals, as if the solutions that wait for their turn had not been reached."""
        totals = self._totals
        for _, found in self._held():
            totals = totals.plus(self._task.leaf(found.path)[1].negated())
        return totals

    def _share_left(self) -> float:
        return sum(part.left.share() for part in self._parts if part.left)

    def _keep_up(self) -> None:
        if self._checkpoint and time.monotonic() > self._saved + SAVE_SECONDS:
            self._save()
        if self._limits.wants_progress():
            self._report()

    def _report(self) -> None:
        if reporter := self._limits.reporter:
            reporter.tell(self._share_left(), self._totals.nodes, self._totals.solutions, self._seconds)

    def _state(self) -> State:
        seconds = round(self._earlier_seconds + self._seconds, 6)
        if self._task.minimizes:
            (at, best), left = self._best(), [part.left for part in self._parts]
            path, cost = (best.path, best.cost) if best else (None, None)
            return State(self._totals, seconds, 0, path, [*filter(None, left)], Best(cost, sum(map(bool, left[:at]))))
        pending: list[Pending] = []
        for part in self._parts:
            pending += [*(self._task.leaf(found.path)[0] for found in part.found), *filter(None, [part.left])]
        return State(self._without_held(), seconds, self._listed, self._first.path if self._first else None, pending)

    def _restore(self, checkpoint: Checkpoint, saved: State) -> None:
        """Find the solution of a checkpoint again. All of its paths must be of this task's tree."""
        try:
            for subtrees in saved.pending:
                Slice(self._task, subtrees, Limits(), 0, self._mode).walk()
            if saved.first is None:
                return
            found = Slice(self._task, self._task.leaf(saved.first)[0], Limits(1), 1, self._mode, ceiling=Ceiling())
            first = found.run().found[0]
        except (ValueError, IndexError, OverflowError):
            raise checkpoint.refusal("has moves that this problem does not allow") from None
        if not saved.best:
            self._first = first
        elif first.cost != saved.best.cost:
            raise checkpoint.refusal(f"has a solution of cost {saved.best.cost}, which now costs {first.cost}")
        else:
            self._parts.insert(saved.best.ahead, Part(None, deque([first])))
            if self._limits.reporter:
                self._limits.reporter.note_best(first.cost, first.solution)

    def _save(self) -> None:
        if self._checkpoint:
            self._checkpoint.write(self._state())
        self._saved = time.monotonic()

    def _end(self) -> None:
        """Slices in hand are dropped: their subtrees are still pending."""
        self._ended = True
        try:
            self._save()
        finally:
            if self._workers:
                self._workers.close()

    @contextlib.contextmanager
    def _ending_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if not self._ended:
                self._stopped = "interrupt"
                self._end()
            raise
