"""Work on several threads, with the results in order."""

import contextlib
import contextvars
import os
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

T = TypeVar("T")
R = TypeVar("R")

CACHE_LINES = 128  # bytes; processors fetch them in pairs
MOST_THREADS = 256
SPARE_TASKS = 4  # that may wait to be delivered, beyond two for each thread; this bounds memory
POLL_SECONDS = 0.05
"""The longest that a thread waits at a time. On Windows, Ctrl-C cannot interrupt a wait that has no timeout."""


def thread_count(jobs: int | None) -> int:
    """The threads for a `jobs` argument, where None is one for each core."""
    if jobs is not None and jobs < 1:
        raise ValueError("jobs must be at least 1")
    return min(jobs or _usable_cores(), MOST_THREADS)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cache_aligned(array: np.ndarray) -> np.ndarray:
    """A contiguous copy on cache lines of its own. Threads that write to neighbouring small arrays slow each other."""
    room = np.empty(array.size + 2 * CACHE_LINES // array.itemsize, array.dtype)
    copy = room[-room.ctypes.data % CACHE_LINES // array.itemsize :][: array.size].reshape(array.shape)
    copy[...] = array
    return copy


@contextlib.contextmanager
def holding(lock: "threading.Lock") -> Iterator[None]:
    """As `with lock`, for a lock that may be held for seconds."""
    while not lock.acquire(timeout=POLL_SECONDS):
        pass
    try:
        yield
    finally:
        lock.release()


def wait_for(futures: Collection[Future[R]]) -> None:
    while wait(futures, POLL_SECONDS).not_done:
        pass


def in_order(
    work: Callable[[T], R], tasks: Iterable[T], deliver: Callable[[R], object], jobs: int, abandon: threading.Event
) -> None:
    """Call `deliver(work(task))` for each task, delivering one at a time and in the order of the tasks.

    The workers deliver, so results go out even while this thread waits for the next task. With one job there
    is no other thread. The first exception, a `KeyboardInterrupt` too, sets `abandon` so that work in hand can
    end early, and is raised here.
    """
    if jobs == 1:
        for task in tasks:
            deliver(work(task))
        return
    waiting: deque[Future[R]] = deque()
    room, turn = threading.Semaphore(2 * jobs + SPARE_TASKS), threading.Lock()
    errors: list[BaseException] = []

    def deliver_ready(_: object) -> None:
        with turn:
            while waiting and waiting[0].done():
                future = waiting.popleft()
                try:
                    if not errors:
                        deliver(future.result())
                except BaseException as error:
                    errors.append(error)
                    abandon.set()
                room.release()

    pool = ThreadPoolExecutor(jobs)
    try:
        for task in tasks:
            while not room.acquire(timeout=POLL_SECONDS):
                pass
            if errors:
                break
            future = pool.submit(contextvars.copy_context().run, work, task)
            waiting.append(future)
            future.add_done_callback(deliver_ready)
        wait_for(waiting.copy())
        pool.shutdown()
    except BaseException:
        abandon.set()
        pool.shutdown()
        raise
    if errors:
        raise errors[0]
