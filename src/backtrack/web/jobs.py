"""Running a task on a thread, while its request sends progress. A request that is dropped stops its task."""

import contextlib
import contextvars
import functools
import logging
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeAlias, TypeVar

from backtrack import jit
from backtrack.errors import InputError
from backtrack.frontend.quota import Attempts
from backtrack.progress import Progress
from backtrack.web.flags import in_page_words
from backtrack.web.form import Form
from backtrack.wording import counted

T = TypeVar("T")
Json: TypeAlias = Mapping[str, object]
Task: TypeAlias = Callable[[Form, "Job"], Json]

MOST_AT_ONCE = 4
MOST_SECONDS = 60.0
MOST_WAIT = 10.0  # seconds, for a turn
MOST_WARNINGS = 5
TICK = 0.1  # seconds between two reports of progress

_current: contextvars.ContextVar["Job"] = contextvars.ContextVar("job")


class CancelledError(Exception):
    """Ends a task that was stopped while it waited for the compiler."""


class Job:
    """One run of a task. The task hands `interrupt` and one of the `on_` methods to the library."""

    def __init__(self, controls: Mapping[str, str] | None = None) -> None:
        self._controls = controls
        self._so_far = ""  # what is known if the task is cancelled now
        self.interrupt = threading.Event()
        self.is_compiling = False
        self.warnings: list[str] = []
        self._words = ""
        self._fraction: float | None = None
        self._clean_up = contextlib.ExitStack()

    @functools.cached_property
    def folder(self) -> Path:
        """For the files that the library reads and writes. It is removed when the task ends."""
        return Path(self._clean_up.enter_context(tempfile.TemporaryDirectory(prefix="backtrack-")))

    def on_words(self, words: str, fraction: float | None = None) -> None:
        self._words, self._fraction = words, fraction

    def on_search(self, progress: Progress) -> None:
        self.on_words(counted(progress.nodes, "node"), progress.fraction)

    def on_count(self, progress: Progress) -> None:
        found = counted(progress.solutions, "solution")
        self.on_words(f"{found} so far", progress.fraction)
        self._so_far = f"It has at least {found}." if progress.solutions else ""

    def on_attempts(self, attempts: Attempts) -> None:
        if attempts.wanted > 1:
            self.on_words(f"{attempts.made} of {attempts.wanted} made", attempts.made / attempts.wanted)
        elif attempts.attempts:
            self.on_words(counted(attempts.attempts, "attempt"))

    def in_page_words(self, text: str) -> str:
        """For a message of the library that goes into a result. Errors and warnings are put so already."""
        return in_page_words(text, self._controls)

    def progress(self) -> Json:
        words = "compiling for this machine, which happens only once" if self.is_compiling else self._words
        return {"progress": words, "fraction": self._fraction, "soFar": self._so_far}

    def run(self, task: Task, form: Form, mode: jit.Mode) -> Json:
        _current.set(self)
        try:
            with mode.applied(), jit.using(wait=wait_for_compiler), self._clean_up:
                result = task(form, self)
            warnings = dict.fromkeys(map(self.in_page_words, self.warnings))
            return {"result": result, "warnings": list(warnings)[:MOST_WARNINGS]}
        except InputError as error:
            return {"error": self.in_page_words(error.located(""))}
        except Exception:
            if not self.interrupt.is_set():  # A task that is stopped may lack what it goes on to use.
                logging.getLogger(__name__).exception("A task failed.")
            return {"error": "something went wrong in the server; its terminal has the cause"}


class Jobs:
    """Runs a few tasks at once, each for a limited time. Time spent waiting for the compiler is not counted."""

    def __init__(self, most_at_once: int = MOST_AT_ONCE, most_seconds: float = MOST_SECONDS) -> None:
        self._pool, self._most_seconds = ThreadPoolExecutor(most_at_once), most_seconds
        self._jobs: set[Job] = set()
        self._mode = jit.current_mode()  # the server's own threads do not inherit it

    def run(self, task: Task, form: Form, controls: Mapping[str, str] | None = None) -> Generator[Json, None, None]:
        """Yields its progress several times a second, and then its result or error. Closing this stops the task."""
        self._jobs.add(job := Job(controls))
        future = self._pool.submit(job.run, task, form, self._mode)
        try:
            yield from self._follow(job, future)
        finally:
            job.interrupt.set()
            future.cancel()
            self._jobs.discard(job)

    def stop(self) -> None:
        """Stop every task, and wait until they have ended."""
        for job in self._jobs.copy():
            job.interrupt.set()
        self._pool.shutdown()

    def _follow(self, job: Job, future: Future[Json]) -> Generator[Json, None, None]:
        start = before = time.monotonic()
        seconds = 0.0
        while not wait([future], TICK).done:
            now = time.monotonic()
            seconds += now - before if future.running() and not job.is_compiling else 0
            before = now
            if seconds > self._most_seconds:
                yield {"error": f"this was stopped after {self._most_seconds:g} seconds; the command has no such limit"}
                return
            if now - start > MOST_WAIT and future.cancel():
                yield {"error": "the server is busy with other searches; try again when one has ended"}
                return
            yield job.progress() if future.running() else {"progress": "waiting for other searches to end"}
        yield {"error": "the server was stopped"} if job.interrupt.is_set() else future.result()


def divert_notice(record: logging.LogRecord) -> bool:
    """A filter for the library's logger. A warning about a job's puzzle belongs on its page, not in the terminal."""
    job = _current.get(None)
    if job and record.levelno >= logging.WARNING and record.module != "loader":  # Compiling shows as progress.
        job.warnings.append(record.getMessage())
    return not job


def wait_for_compiler(work: Callable[[], T]) -> T:
    """The compiler cannot be stopped, so it gets a thread of its own, and a job that is stopped leaves it to finish."""
    job, pool = _current.get(None) or Job(), ThreadPoolExecutor(1)
    future, job.is_compiling = pool.submit(work), True
    pool.shutdown(wait=False)
    try:
        while not wait([future], TICK).done:
            if job.interrupt.is_set():
                raise CancelledError
        return future.result()
    finally:
        job.is_compiling = False
