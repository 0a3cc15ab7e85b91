"""From the pages that numba has to say about code that it cannot compile, the one cause, its line and a remedy."""

import dis
import itertools
import linecache
import re
from types import FunctionType
from typing import Any

from backtrack.errors import CORE, READ_ONLY, Place, ProblemError, blame

PREAMBLE = re.compile(
    r"Failed in \w+ mode pipeline.*|Internal error at .*|- Resolution failure for .*|\.? Raised from .*|\x1b\[[\d;]*m"
)
MANGLING = re.compile(r"_[0-9a-f]{16}\b")
WAY_OUT = "With plain=True it runs as ordinary Python, more slowly."
WALRUS = "it uses `:=`; assign the name in a statement of its own"
REMEDIES = {
    "Untyped global name 'super'|LOAD_SUPER_ATTR": (
        "super() can only call a method of a base class, as in super().place(depth, move)"
    ),
    "Cannot modify readonly array|setitem\\(readonly": READ_ONLY,
    r"setitem\(.*range_state": "a range cannot be assigned to a slice; write np.arange(...) in place of range(...)",
    "function that may escape|key=|make_function": (
        "a function cannot be passed as key= here; loop over the items and keep the best, or use np.argsort or "
        "np.argmin on an array of the keys"
    ),
    r"(?s)(Cannot unify|Can't unify|Function\(<built-in).*uint64": (
        "it mixes a uint64 with signed integers, which would give floats; use signed arrays, or write "
        "np.uint64(...) around the other numbers"
    ),
}
"""What to say in place of a message of numba's that has one of these patterns."""
GLOBALS = "a global that a hook reads must be a number, a NumPy array, a tuple of those or a function"

noted: list[tuple[FunctionType, Exception]] = []
"""The failures of the compilation in hand. A function fails before those that call it."""


def refusal(name: str, cause: str, place: Place | None) -> ProblemError:
    return blame(f"numba cannot compile {name}: {cause.rstrip('.')}. {WAY_OUT}", place)


def explained(problem_name: str, last: Exception) -> ProblemError:
    for function, error in noted:
        if not function.__code__.co_filename.startswith(CORE):
            name = MANGLING.sub("", function.__qualname__).rpartition("<locals>.")[2]
            cause, line = _fault_in_bytecode(function, error) or (_cause(error), _line(function, error))
            return refusal(name, cause, Place(function.__code__.co_filename, line))
    return refusal(f"the search of {problem_name}", _cause(last), None)


def _fault_in_bytecode(function: FunctionType, error: Exception) -> tuple[str, int] | None:
    """Numba's messages for these name neither the cause nor the line."""
    has_lost_a_value = re.search(r"variable '\$.*cannot be determined|use of cell variable", str(error))
    for before, step in itertools.pairwise(dis.get_instructions(function)):
        if line := step.positions and step.positions.lineno:
            if step.opname == "STORE_ATTR":
                return f"{step.argval} cannot be assigned to; keep whatever changes in an array", line
            if has_lost_a_value and _is_walrus(before, step, linecache.getline(function.__code__.co_filename, line)):
                return WALRUS, line
    return None


def _is_walrus(copy: dis.Instruction, store: dis.Instruction, source: str) -> bool:
    """Whether they copy a value and store it. So does `a = b = 0`, which only the source, if any, can tell apart."""
    is_named = copy.opname == "COPY" and store.opname.startswith(("STORE_FAST", "STORE_DEREF"))
    return is_named and ":=" in (source or ":=")


def _line(function: FunctionType, error: Exception) -> int:
    if in_message := re.search(rf"Raised from {re.escape(function.__code__.co_filename)} \((\d+)", str(error)):
        return int(in_message[1])  # An error about bytecode has no `loc`.
    where: Any = getattr(error, "loc", None)
    known = getattr(where, "filename", None) == function.__code__.co_filename and where.line
    return where.line if known else function.__code__.co_firstlineno


def _cause(error: Exception) -> str:
    first, second, *_ = [*filter(None, map(str.strip, PREAMBLE.sub("", str(error)).splitlines())), repr(error), ""]
    is_a_call = first.startswith("No implementation of function")
    for pattern, remedy in REMEDIES.items():
        if re.search(pattern, f"{first}\n{second}" if is_a_call else first):
            return remedy
    cause = (f"there is no {second.strip('> ')}" if is_a_call else first)[:200]
    return f"{cause}; {GLOBALS}" if cause.startswith("Untyped global name") else cause
