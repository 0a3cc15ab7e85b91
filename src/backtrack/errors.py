"""The errors that the library raises, and pointing at the line of a user's code that caused one."""

import functools
import inspect
import linecache
import os
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from backtrack.wording import printable

P = ParamSpec("P")
R = TypeVar("R")

CORE = os.path.join(os.path.dirname(__file__), "")
"""How the path of each file of the core begins. An error points at a line outside it."""
OUR_PACKAGES = "backtrack.", "puzzles."

READ_ONLY = (
    "it writes to a Constant field, or to a global array. In a problem with no undo, a field with no mark is Constant, "
    "so mark one that changes as Saved[np.ndarray]"
)


class InputError(ValueError):
    """Input that cannot be read. The message gives the cause; `line` says where, if it is known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def located(self, name: str) -> str:
        """The whole message, fit for a terminal. `name` is that of the file, if there is one."""
        where = ", ".join(filter(None, [name, "" if self.line is None else f"line {self.line}"]))
        return printable(f"{where}: {self}" if where else str(self))

    def within(self, name: str) -> "InputError":
        """The same error, with the file and the line in its message."""
        error = InputError(self.located(name))
        vars(error).update(vars(self))
        return error


class CheckpointError(Exception):
    """A checkpoint is damaged, or is of another search. The file is left as it was."""


class ClusterError(Exception):
    """The cluster cannot be reached, or cannot run the search."""


class MissingExtraError(ImportError):
    """The message has the command that installs it."""


class Place(NamedTuple):
    file: str
    line: int


class ProblemError(Exception):
    """A problem breaks the contract."""


def is_ours(thing: Any) -> bool:
    """Whether a class or a function is part of this project. Such code is known to be right, so it is not checked."""
    return str(getattr(thing, "__module__", "")).startswith(OUR_PACKAGES)


def with_short_traceback(function: Callable[P, R]) -> Callable[P, R]:
    """Leave the library's own calls out of the traceback of a `ProblemError`. Its message has the line at fault."""

    @functools.wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except ProblemError as error:
            raise error.with_traceback(None) from None

    return run


def blame(message: str, place: Place | None) -> ProblemError:
    """An error that shows the line at fault, as a traceback would."""
    if place:
        message += f'\n  File "{place.file}", line {place.line}'
        if source := linecache.getline(*place).strip():
            message += f"\n    {source}"
    return ProblemError(message)


def place_raising(error: BaseException) -> Place | None:
    """The last line outside the core that an exception passed through."""
    import traceback

    places = (Place(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__))
    return next((place for place in reversed(list(places)) if not place.file.startswith(CORE)), None)


def place_of(thing: Any, field: str = "") -> Place | None:
    """Where a function or a class is defined, or a field of the class."""
    if code := getattr(inspect.unwrap(thing), "__code__", None):
        return Place(code.co_filename, code.co_firstlineno)
    try:
        lines, first = inspect.getsourcelines(thing)
    except (OSError, TypeError):  # typed into a prompt or a notebook, where only functions know their lines
        methods = (member for member in getattr(thing, "__dict__", {}).values() if inspect.isfunction(member))
        return next((place_of(method) for method in methods if method.__name__[0] != "_"), None)
    at = next((at for at, line in enumerate(lines) if field and line.lstrip().startswith(f"{field}:")), 0)
    return Place(inspect.getfile(thing), first + at)
