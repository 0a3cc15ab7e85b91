"""A search in slices, whose solutions, order and totals are those of a single walk."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any

from backtrack.dfs.roots import Roots
from backtrack.dfs.search import Found, Search
from backtrack.dfs.subtrees import Subtrees, leaf
from backtrack.jit import Tier
from backtrack.limits import Limits
from backtrack.parallel.checkpoint import Checkpoint, State, Totals
from backtrack.parallel.slices import Report, Slice
from backtrack.parallel.workers import Cluster, Threads
from backtrack.problem import Problem
from backtrack.result import Reason, Result, without_trailing_zeros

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


class SharedSearch(Search):
    """The tree is a list of parts in depth-first order. All are searched, but only the first hands out solutions.

    A search with a limit on solutions or nodes has one worker at a time, so that it ends where a walk would.
    """

    _kind_of_slice: Any = Slice
    _whole_tree: Subtrees | Roots = Subtrees()
    _version = 1  # of its checkpoints

    def __init__(
        self,
        problem: Problem,
        limits: Limits,
        jobs: int,
        checkpoint: Checkpoint | None,
        cluster: str | None,
        tier: Tier,
    ) -> None:
        self._problem, self._limits, self._checkpoint, self._tier = problem, limits, checkpoint, tier
        saved = checkpoint.read() if checkpoint else None
        start = saved or State(Totals(), 0.0, 0, None, [self._whole_tree])
        self._totals, self._earlier_seconds, self._listed, _, pending, _ = start
        self._parts = [Part(subtrees) for subtrees in pending]
        self._first: Found | None = None
        if checkpoint and saved:
            self._restore(checkpoint, saved)
        self._earlier_nodes, self._seconds, self._slices = sum(self._totals.nodes_by_depth), 0.0, 0
        self._workers = (
            Cluster(cluster) if cluster is not None else Threads(jobs) if jobs > 1 and limits.splits else None
        )
        self._listing, self._ended, self._warming_up = True, False, False
        self._stopped: Reason | None = None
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

    def finish(self) -> Result:
        with self._ending_on_error():
            self._listing &= self._ended
            while not self._ended:
                self._keep_up()
                self._take()
                for part in self._parts if self._first else ():
                    part.found.clear()
                self._advance()
        return self.result

    @property
    def result(self) -> Result:
        totals = self._without_held() if self._listing else self._totals
        held = (part.found[0] for part in self._parts if part.found and not self._listing)
        first = self._first or next(held, None)
        by_depth = without_trailing_zeros(list(totals.nodes_by_depth))
        return Result(
            solution=first.solution if first else None,
            solutions=totals.solutions,
            complete=self._ended and not self._has_work() and totals.solutions < self._limits.most_solutions,
            stopped=self._stopped,
            nodes=sum(by_depth),
            nodes_by_depth=by_depth,
            dead_ends=totals.dead_ends,
            full_boards=totals.full_boards,
            seconds=self._earlier_seconds + self._seconds,
        )

    def _has_work(self) -> bool:
        return bool(self._parts)

    def _leaf(self, path: tuple[int, ...]) -> Subtrees | Roots:
        """A solution as a subtree, from which it would be found again."""
        return leaf(path)

    def _depth_of(self, found: Found) -> int:
        return len(found.path)

    def _restore(self, checkpoint: Checkpoint, saved: State) -> None:
        """Find the first solution of a checkpoint again. All of its paths must be this problem's."""
        try:
            for subtrees in saved.pending:
                self._kind_of_slice(self._problem, subtrees, Limits(), 0, self._tier).walk()
            if saved.first is not None:
                again = self._kind_of_slice(self._problem, self._leaf(saved.first), Limits(1), 1, self._tier)
                self._first = again.run().found[0]
        except (ValueError, IndexError, OverflowError):
            raise checkpoint.refusal("has moves that this problem does not allow") from None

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
        elif self._workers and self._slices >= OWN_SLICES and not self._warming_up:
            start = time.perf_counter()
            self._deal(self._workers)
            running = {part.future: part for part in self._parts if part.future}
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                if report := self._workers.collect(future):
                    self._merge(running[future], report)
                else:  # it was lost with its workers, so it will be dealt again
                    running[future].future = None
            self._seconds += time.perf_counter() - start
        elif part := next((part for part in self._parts if part.left), None):
            report = self._slice(part, OWN_SLICE if self._workers else Threads.longest_slice, limits.interrupt).run()
            self._merge(part, report)
            self._warming_up = report.warming_up
            self._seconds += report.result.seconds

    def _slice(self, part: Part, seconds: float, interrupt: threading.Event | None = None) -> Any:
        limits, totals = self._limits, self._totals
        solutions = None if limits.solutions is None else limits.most_solutions - totals.solutions
        if self._listing:
            solutions = min(solutions or MOST_HELD, MOST_HELD)
        nodes = None if limits.nodes is None else limits.nodes - (sum(totals.nodes_by_depth) - self._earlier_nodes)
        allowed = Limits(solutions, nodes, max(0.0, min(seconds, limits.most_seconds - self._seconds)), interrupt)
        keep = MOST_HELD if self._listing else 0 if self._first or part.found else 1
        return self._kind_of_slice(self._problem, part.left, allowed, keep, self._tier)

    def _merge(self, part: Part, report: Report) -> None:
        totals, found = self._totals.plus(report.result), deque([*part.found, *report.found])
        # One statement with no call in it, so that a KeyboardInterrupt cannot leave half of it done.
        self._totals, part.found, part.left, part.future = totals, found, report.left, None
        self._slices += 1
        if report.result.stopped == "nodes":
            self._stopped = "nodes"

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
        depths = [self._depth_of(found) for part in self._parts for found in part.found]
        by_depth = tuple(
            -depths.count(depth + 1) if depth + 1 in depths else 0 for depth in range(max(depths, default=0))
        )
        return self._totals.plus(Totals(-len(depths), -len(depths), 0, by_depth))

    def _share_left(self) -> float:
        return sum(part.left.share() for part in self._parts if part.left)

    def _keep_up(self) -> None:
        if self._checkpoint and time.monotonic() > self._saved + SAVE_SECONDS:
            self._save()
        if self._limits.due_reporter():
            self._report()

    def _report(self) -> None:
        if reporter := self._limits.reporter:
            reporter.tell(self._share_left(), sum(self._totals.nodes_by_depth), self._totals.solutions, self._seconds)

    def _state(self, seconds: float) -> State:
        pending = []
        for part in self._parts:
            pending += [self._leaf(found.path) for found in part.found]
            if part.left:
                pending.append(part.left)
        return State(self._without_held(), seconds, self._listed, self._first.path if self._first else None, pending)

    def _save(self) -> None:
        if self._checkpoint:
            self._checkpoint.write(self._state(round(self._earlier_seconds + self._seconds, 6)), self._version)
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
