"""What is checked before a user's problem is searched, so that a slip in it gives an error and not a wrong answer."""

import contextlib
import difflib
import inspect
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeGuard, cast

import numpy as np

from backtrack import jit
from backtrack.analysis.events import call_hook, new_out
from backtrack.analysis.verifier import Level, Snapshot, Verifier, difference, differences
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.dfs.fields import arrays_in, working_copy
from backtrack.engine.dfs.hooks import OPTIONAL, unwrapped
from backtrack.engine.dfs.minimum import Bounded, refuse_high_bounds
from backtrack.engine.protocol import Ceiling
from backtrack.errors import Place, ProblemError, blame, is_ours, place_of
from backtrack.jit.dependencies import Dependencies, all_names, global_names
from backtrack.problem import FULL, Problem

if TYPE_CHECKING:
    from backtrack.model.model import Model

NODES, SECONDS = 1000, 0.5  # for the automatic walk
READING_HOOKS = "solution", "describe"  # they run as ordinary Python, and do not decide the tree


def is_model(given: object) -> "TypeGuard[Model]":
    """A problem is a tuple, so its search does not import the models."""
    if isinstance(given, tuple):
        return False
    from backtrack.model.model import Model

    return isinstance(given, Model)


def as_problem(given: "Problem | Model") -> Problem:
    """For what needs the moves of a depth-first search, a model is searched without learning."""
    return given.problem() if is_model(given) else cast(Problem, given)


@contextlib.contextmanager
def checked(problem: Any, plain: bool = False, unchecked: bool = False, minimize: bool = False) -> Iterator[None]:
    """Raise `ProblemError` for a slip that can be found quickly. Within the block, the problem runs as is asked."""
    if is_model(problem) or hasattr(problem, "_is_slow_to_compile"):  # a small one is over sooner as plain Python
        with jit.using(compile="never") if plain else jit.compile_late():
            yield
        return
    searched = ProblemTask(problem, Ceiling() if minimize else None).wrapped()
    copy = working_copy(searched)
    with jit.using(compile="never" if plain else "now", checked=not unchecked):
        if not (unchecked or is_ours(type(problem))):
            dependencies = jit.dependencies_of(call_hook, (copy, new_out(problem), 0, 0, 0))
            _refuse_misspelt_hooks(type(problem), (*OPTIONAL, "bound") if minimize else OPTIONAL, dependencies)
            _refuse_shared_globals(problem, unwrapped(copy), dependencies)
            if not plain:  # someone who is debugging expects only the search to reach a breakpoint
                size = int(problem.max_depth()).bit_length()  # a tiny tree shows little, so a deeper one is walked too
                jit.once(dependencies, f"verified {size}", lambda: _walk(searched))
        yield


def _refuse_misspelt_hooks(kind: type, hooks: tuple[str, ...], dependencies: Dependencies) -> None:
    """A method that nothing calls, and whose name is nearly that of a missing hook, was meant to be that hook."""
    methods = {name: each for base in kind.__mro__ for name, each in vars(base).items() if inspect.isfunction(each)}
    called = dependencies.names.union(*(all_names(method.__code__) for method in methods.values()))
    for hook in (hook for hook in hooks if not hasattr(kind, hook)):
        for name in sorted(methods.keys() - called - {*hooks, "cost", "bound"}):
            is_near = difflib.SequenceMatcher(None, hook, name.lower()).ratio() >= 0.75
            could_be_it = hook not in READING_HOOKS or methods[name].__code__.co_argcount > 1
            if is_near and abs(len(name) - len(hook)) <= 2 and could_be_it:
                cause = f"{kind.__name__}.{name} is never called, and there is no {hook}"
                remedy = f"name it {hook} if it is that hook, or else something less like it"
                raise blame(f"{cause}; {remedy}", place_of(methods[name]))


def _refuse_shared_globals(problem: Problem, copy: Any, dependencies: Dependencies) -> None:
    """A search changes its own copy of a field, so a global that was passed as that field stays as it was."""
    read = list(dependencies.users_values)
    for hook in filter(inspect.isfunction, (getattr(type(problem), name, None) for name in READING_HOOKS)):
        read += [(name, hook.__globals__.get(name)) for name in global_names(hook.__code__)]
    pairs = zip(arrays_in(problem), arrays_in(copy), strict=True)
    changing = [given for given, copied in pairs if copied.array.flags.writeable]
    for other in (other for name, value in read for other in arrays_in(value, name)):
        for field in changing:
            if np.shares_memory(field.array, other.array):
                raise blame(
                    f"the hooks of {type(problem).__name__} read {other.name}, which is also the field {field.name}. "
                    f"A search changes only its own copy of the field, so read self.{field.name}; or pass a .copy() "
                    "as the field if the hooks want the starting values",
                    _first_mention(other.name, dependencies) or place_of(type(problem)),
                )


def _first_mention(name: str, dependencies: Dependencies) -> Place | None:
    functions = (value for _, value in dependencies.users_values if inspect.isfunction(value))
    return next((place_of(each) for each in functions if name in all_names(each.__code__)), None)


def _walk(problem: Problem) -> bool:
    """Returns whether the walk got anywhere, so that it need not be repeated."""
    verifier = QuickVerifier(problem)
    try:
        verifier.walk(NODES, random.Random(0), SECONDS)
        verifier.refuse_leftovers()
    except _LeftToTheSearchError:
        return False
    except ProblemError as error:
        error.add_note("This was found by a short check of new code. unchecked=True skips that.")
        raise
    return bool(verifier.levels[0].fitting)


class _LeftToTheSearchError(Exception):
    """A hook has failed at a node that the search may never reach. If it does, it raises the error itself."""


class QuickVerifier(Verifier):
    """Looks only for what would give a wrong answer, in the compiled hooks that the search will run.

    A right program may leave something behind in an unmarked field, as `self.path[depth] = move` does. Such a
    leftover is allowed if the walk sees it overwritten, and never sees it change an answer or build up.
    """

    compiled = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.start = self.copy.snapshot()
        self.leftovers: dict[str, tuple[np.ndarray, ProblemError]] = {}  # for each field, its elements and the error
        self.overwritten: set[str] = set()

    def failure(self, *_: Any) -> Exception:
        return _LeftToTheSearchError()

    def expect_state(self, before: Snapshot, hook: str, move: int | None, wording: str) -> None:
        now = self.copy.snapshot()
        for name, differs in differences(before, now):
            if name not in self.leftovers:
                what = wording.format(*difference({name: before[name]}, now) or ())
                remedy = "restore it, or mark the field Saved, or Scratch if it is always written before it is read"
                self.leftovers[name] = differs, self.fault(hook, move, f"{what}; {remedy}")
            elif (self.leftovers[name][0] & differs).any():
                self.overwritten.add(name)
            self.leftovers[name][0][differs] = True

    def arrive(self) -> Level:
        """The order of the moves decides no answer, so it is left out."""
        listed, fitting, accepted = super().arrive()
        if accepted and isinstance(self.copy.problem, Bounded):
            refuse_high_bounds(self.copy.problem, tuple(self.path))
        return Level(listed if listed == FULL else sorted(listed), sorted(fitting), accepted)

    def stale(self, hook: str, move: int | None, what: str) -> ProblemError:
        """A leftover is the likely cause, most of all one in a field that the hook names."""
        named = all_names(getattr(type(unwrapped(self.copy.problem)), hook).__code__)
        suspects = sorted(self.leftovers, key=lambda name: (name not in named, name in self.overwritten))
        return self.leftovers[suspects[0]][1] if suspects else super().stale(hook, move, what)

    def compare_with_a_fresh_start(self) -> Verifier:
        fresh = super().compare_with_a_fresh_start()
        afresh, now = fresh.copy.snapshot(), self.copy.snapshot()
        for name, written in differences(self.start, afresh):
            if name in self.leftovers and difference({name: afresh[name][written]}, {name: now[name][written]}):
                raise self.leftovers[name][1]
        if isinstance(self.copy.problem, Bounded) and self.levels[-1].accepted:
            cost, fresh_cost = (each.copy.problem.noted(len(self.path)) for each in (self, fresh))
            if not np.isclose(cost, fresh_cost, rtol=1e-6, equal_nan=True):
                raise self.stale("cost", None, f"it gave {cost} after backing up, but {fresh_cost} afresh")
        return fresh

    def refuse_leftovers(self) -> None:
        for name in sorted(self.leftovers.keys() - self.overwritten):
            raise self.leftovers[name][1]
