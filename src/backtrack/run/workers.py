"""A slice of a search, and what runs it: a thread, or a worker of a Dask cluster."""

import itertools
import logging
import re
import threading
import time
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from backtrack.engine.protocol import Ceiling, Found, Pending, Task, Totals
from backtrack.errors import ClusterError, ProblemError
from backtrack.jit import Mode
from backtrack.limits import Limits
from backtrack.run.walk import Walk
from backtrack.support.extras import need
from backtrack.wording import printable, quoted

CONNECT_SECONDS = 3
RECOUNT_SECONDS = 2
MOST_LOSSES = 10  # of slices in a row, with none finished in between; by then it is the search that kills the workers


class Report(NamedTuple):
    totals: Totals
    seconds: float
    found: list[Found]
    left: Pending | None
    is_out_of_nodes: bool
    can_be_shared: bool


class Slice(NamedTuple):
    task: Task
    subtrees: Pending
    limits: Limits
    keep: int  # how many solutions to read out; any more are only counted
    mode: Mode
    earlier: Totals = Totals()  # of the whole search
    ceiling: Ceiling | None = None

    def walk(self) -> Walk:
        """A search of the subtrees, not yet begun. Raises `ValueError` if they are not of the task's tree."""
        with self.mode.applied():
            walk = Walk(self.task, self.limits)
            walk.engine.resume(self.subtrees, self.earlier, self.ceiling)
        return walk

    def run(self) -> Report:
        walk = self.walk()
        with self.mode.applied():
            found = list(itertools.islice(iter(walk.next_found, None), self.keep))
            is_out_of_nodes, engine = walk.count().stopped == "nodes", walk.engine
            return Report(engine.totals(), engine.seconds, found, engine.left(), is_out_of_nodes, engine.can_be_shared)


class Threads:
    longest_slice = 0.05

    def __init__(self, size: int) -> None:
        self._size = size
        self._executor: Executor = ThreadPoolExecutor(size)

    def size(self) -> int:
        return self._size

    def submit(self, work: Slice) -> Future[Report]:
        return self._executor.submit(work.run)

    def collect(self, future: Future[Report]) -> Report | None:
        """None if the slice was lost, and has to be submitted again."""
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(wait=False)


class Cluster(Threads):
    """Dask's scheduler places the slices, and runs one again if its worker dies, up to three times."""

    longest_slice = 1.0

    def __init__(self, address: str) -> None:
        need("distributed", "cluster", "A cluster")
        self._name = f"the Dask scheduler at {quoted(address, 100)}"
        try:
            if not re.search(r":\d+$", address):
                raise ValueError("an address is like tcp://host:8786")
            self._client = _connect(address)
        except TimeoutError:
            raise ClusterError(f"cannot reach {self._name}: something listens there, but does not answer") from None
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterError(printable(f"cannot reach {self._name}: {error}")) from None
        self._executor = self._client.get_executor(pure=False)
        self._size, self._counted = -1, float("-inf")
        self._losses = 0

    def size(self) -> int:
        """Workers may come and go."""
        if time.monotonic() > self._counted + RECOUNT_SECONDS:
            before, self._size = self._size, sum(self._guarded(self._client.nthreads).values())
            self._counted = time.monotonic()
            if before and not self._size:
                logging.getLogger("backtrack").warning(f"Waiting: {self._name} has no workers.")
        return max(1, self._size)

    def submit(self, work: Slice) -> Future[Report]:
        return self._guarded(self._executor.submit, work.run)

    def collect(self, future: Future[Report]) -> Report | None:
        import distributed

        lost = not future.cancelled() and isinstance(future.exception(), distributed.KilledWorker)
        self._losses = self._losses + 1 if lost else 0
        return None if 0 < self._losses < MOST_LOSSES else self._guarded(future.result)

    def close(self) -> None:
        self._client.close()

    def _guarded(self, function: Any, *args: Any) -> Any:
        try:
            return function(*args)
        except ProblemError:
            raise
        except (CancelledError, OSError) as error:
            raise ClusterError(f"lost the connection to {self._name}") from error
        except Exception as error:
            cause = printable(f"{type(error).__name__}: {error}".partition("\n")[0])
            notes = "".join(f"\n{note}" for note in getattr(error, "__notes__", ()))  # the line of a hook
            raise ClusterError(f"the search failed on {self._name}: {cause}{notes}") from error


def _connect(address: str) -> Any:
    """A Dask client. Dask's own timeout does not cover the greeting, so this waits on another thread."""
    import distributed

    client: Future[Any] = Future()

    def connect() -> None:
        try:
            client.set_result(distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            client.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    return client.result(2 * CONNECT_SECONDS)
