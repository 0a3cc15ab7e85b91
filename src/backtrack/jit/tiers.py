"""Run plain first, and compile when hot.

Loading machine code takes a tenth of a second, and compiling it takes seconds. Most jobs are over sooner
as plain Python. Both tiers run the same function on the same arrays, so a job can change tier between any two calls.
So it need not wait for the compiler either, which runs beside it.
"""

import functools
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from backtrack.jit import loader
from backtrack.jit.mode import current_mode
from backtrack.jit.plain import plain_view

R = TypeVar("R")

# What happens once a function has run plain for so many seconds in the process:
BEFORE_LOADING = 0.05  # its code is loaded, if the cache has it
BEFORE_COMPILING = {"when hot": 0.3, "late": 1.0}  # a child process compiles it
BEFORE_WAITING = 15.0  # the job waits for the compiler

SLOWDOWN = 100
"""About how many times as long a function takes plain as compiled."""

_plain_seconds: dict[object, float] = defaultdict(float)
_is_cached: dict[object, bool] = {}


class Runner(Generic[R]):
    """A function, in the tier that the current mode asks for.

    It takes the `fixed` arguments, and then others that are laid out like `like`. A tier changes only between
    calls, so if one plain call can take `call_seconds`, the code is loaded or compiled that much sooner.
    """

    def __init__(self, function: Callable[..., R], *fixed: Any, like: tuple[Any, ...], call_seconds: float = 0) -> None:
        self._function, self._fixed, self._args = function, fixed, (*fixed, *like)
        self._call_seconds = call_seconds
        self._key: object = function, type(self._args[0])
        self._code: Callable[..., R] | None = None
        self._is_compiling: Callable[[], bool] | None = None  # once a child has been started

    @property
    def is_compiled(self) -> bool:
        return self._code is not None

    @property
    def is_warming_up(self) -> bool:
        """Whether it runs plain only for now."""
        return not (self.is_compiled or loader.DISABLED) and current_mode().compile != "never"

    @property
    def slowdown(self) -> int:
        """What to divide its time by before that counts toward a timeout, so that the tier does not decide a result."""
        return SLOWDOWN if self.is_warming_up else 1

    def ready(self) -> Callable[..., R]:
        """What to call next. Any wait for machine code happens here, so that the call itself can be timed."""
        if self.is_warming_up and (current_mode().compile == "now" or self.is_hot()):
            self._code = functools.partial(loader.compiled(self._function, *self._args), *self._fixed)
        return self._code or self._run_plain

    def expect_long_job(self) -> None:
        """Load the code at once if the cache has it."""
        _plain_seconds[self._key] += BEFORE_LOADING

    def is_hot(self) -> bool:
        """Whether it is time to ask for machine code."""
        if _plain_seconds[self._key] > BEFORE_WAITING or loader.is_loaded(self._function, self._args):
            return True
        seconds = _plain_seconds[self._key] + self._call_seconds
        if seconds <= BEFORE_LOADING:
            return False
        if self._key not in _is_cached:
            _is_cached[self._key] = loader.is_cached(self._function, self._args)
        if _is_cached[self._key]:
            return not loader.compiling.is_under_way()  # loading would wait for the compiler
        if not self._is_compiling and seconds > BEFORE_COMPILING[current_mode().compile]:
            from backtrack.jit import beside

            self._is_compiling = beside.start(self._function, self._args)
        return self._is_compiling is not None and not self._is_compiling()

    @functools.cached_property
    def _plain_fixed(self) -> tuple[Any, ...]:
        return plain_view(self._fixed)

    def _run_plain(self, *args: Any) -> R:
        start = time.perf_counter()
        answer = self._function(*self._plain_fixed, *map(plain_view, args))
        _plain_seconds[self._key] += time.perf_counter() - start
        return answer


def run(function: Callable[..., R], *args: Any) -> R:
    """Call a function once."""
    return Runner(function, *args, like=()).ready()()
