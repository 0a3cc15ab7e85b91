"""What decides the tree of a search, so that a checkpoint of any other search is refused."""

import ast
import enum
import functools
import hashlib
import inspect
import json
import linecache
from collections.abc import Callable
from dataclasses import asdict, dataclass
from types import FunctionType
from typing import Any

import numpy as np

from backtrack.dfs.fields import field_marks, working_copy
from backtrack.dfs.hooks import Hooks, unwrapped
from backtrack.dfs.search import Walk
from backtrack.errors import is_ours
from backtrack.jit import Tier
from backtrack.jit.reach import Reach, is_library, nested
from backtrack.jit.records import is_record
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.wording import printable

OPENING_LIMITS = Limits(nodes=200)
CODE, GLOBALS, OPENING = "code", "globals", "first nodes"
GOAL = "goal"  # in words, for a search that is not for the solutions in their own order


@dataclass(frozen=True)
class Identity:
    facts: dict[str, Any]
    """What a checkpoint stores, as JSON."""
    older_facts: dict[str, Any] | None = None
    """What a checkpoint of this search has in their place if it has no `globals`."""

    def difference(self, saved: dict[str, Any]) -> str | None:
        """The first way in which the search of a checkpoint is not this one, in words."""
        if saved.get(GOAL) != self.facts.get(GOAL):
            was, now = (each.get(GOAL, "the solutions in order") for each in (saved, self.facts))
            return printable(f"another goal ({was}, not {now})")
        facts = self.older_facts if self.older_facts and GLOBALS not in saved else self.facts
        if CODE in facts and CODE not in saved:  # such a checkpoint also lacks the globals of overloads
            known = {name: value for name, value in facts[GLOBALS].items() if name in saved[GLOBALS]}
            facts = {key: value for key, value in facts.items() if key != CODE} | {GLOBALS: known}
        key = next((key for key, value in facts.items() if saved.get(key) != value), None)
        if key in (CODE, GLOBALS):
            changed = min(name for name, _ in facts[key].items() ^ saved[key].items())
            what = f"other code in {changed}" if key == CODE else f"another value of {changed}, which the hooks read"
            return printable(what)
        if key == OPENING:
            return "other first moves, so a hook or the starting value of a Scratch field has changed"
        if key == "puzzle":
            return "another puzzle"
        return key and printable(f"another {key} ({saved.get(key)}, not {facts[key]})")


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def identity_of(problem: Problem, tier: Tier, **more: Any) -> Identity:
    """For a problem that has no better description, with any `more` facts that the caller knows.

    What a Scratch field holds at the start is usually garbage, so it is left out. Where it does matter, the search
    nearly always begins differently.
    """
    return identity_by(Walk(problem, OPENING_LIMITS, tier), **more)


def identity_by(opening: Walk, **more: Any) -> Identity:
    """As `identity_of`, given a search within `OPENING_LIMITS` that has not begun."""
    problem = unwrapped(opening.given)
    name, result, left = type(problem).__name__, opening.count(), opening.left()
    read = Reach(_call_hooks, (working_copy(opening.given),)).users_values
    facts = {
        "problem": name,
        "puzzle": digest(_values(problem, scratch=False)),
        **more,
        CODE: _digests(read, _as_code),
        GLOBALS: _digests(read, _as_text),
        OPENING: digest([result.solutions, result.nodes_by_depth, left and asdict(left)]),
    }
    return Identity(facts, {"problem": name, "puzzle": digest(_values(problem, scratch=True)), **more})


def _values(field: Any, scratch: bool, hidden: bool = False) -> Any:
    """The fields as text. Without `scratch`, a Scratch array gives only its shape."""
    if is_record(field) and not scratch:
        marks = field_marks(field.__class__).values()
        return [_values(item, scratch, hidden or "scratch" in mine) for item, mine in zip(field, marks, strict=True)]
    if isinstance(field, tuple):
        return [_values(item, scratch, hidden) for item in field]
    return repr(field.shape if hidden and isinstance(field, np.ndarray) else np.asarray(field).tolist())


def _digests(read: list[tuple[str, object]], as_text: Callable[[Any], Any]) -> dict[str, str]:
    """By name, a digest of each thing that the hooks read beside the fields, and that `as_text` gives a text for."""
    found: dict[str, str] = {}
    for name, value in read:
        if (text := as_text(value)) is not None:
            found[name] = digest([found.get(name), text])[:16]  # two modules may use one name
    return found


def _call_hooks(problem: Hooks) -> object:
    """This is never run. It names the hooks that decide the tree, for `Reach` to follow."""
    return problem.moves, problem.check, problem.place, problem.undo, problem.accept


def _as_code(value: Any) -> Any:
    """A user's function, without what cannot change a search: comments, docstrings, layout and its place in a file.

    Bytecode differs between Pythons, so it stands in only for source that is gone, as after typing at a prompt.
    """
    function = inspect.unwrap(value.fget if isinstance(value, property) else value)
    if not isinstance(function, FunctionType) or is_ours(function) or is_library(function):
        return None
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    return _definitions(source).get(code.co_firstlineno) or [
        (part.co_code.hex(), part.co_names, _as_text(part.co_consts)) for part in nested(code)
    ]


@functools.lru_cache(maxsize=8)
def _definitions(source: str) -> dict[int, list[Any]]:
    """The arguments and statements of the functions in a file, by the line on which each begins."""
    found: dict[int, list[Any]] = {}
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # a notebook's cell with commands of its own, or a file that is being edited
        return found
    for node in nodes:
        if isinstance(node, ast.Lambda):
            found.setdefault(node.lineno, []).append(_outline(node.body))
        elif isinstance(node, ast.FunctionDef):
            statements = node.body[ast.get_docstring(node) is not None :]
            line = min(each.lineno for each in (node, *node.decorator_list))
            found.setdefault(line, []).extend([*(each.arg for each in node.args.args), *map(_outline, statements)])
    return found


def _outline(node: Any) -> Any:
    """As `ast.dump`, whose text differs between Pythons."""
    if isinstance(node, ast.AST):
        parts = {name: _outline(part) for name, part in ast.iter_fields(node) if part not in (None, [])}
        return [type(node).__name__, parts]
    return list(map(_outline, node)) if isinstance(node, list) else repr(node)


def _as_text(value: object) -> Any:
    """Data in a form that is the same in every process and version; None for code and other objects."""
    if isinstance(value, np.ndarray | np.generic):
        return repr(value.tolist())
    if isinstance(value, enum.EnumType):
        return [repr(member) for member in value]  # type: ignore[var-annotated]
    if isinstance(value, dict):
        return _as_text(list(value.items()))
    if isinstance(value, set | frozenset):
        return sorted(json.dumps(_as_text(item)) for item in value)
    if isinstance(value, tuple | list):
        return list(map(_as_text, value))
    return repr(value) if isinstance(value, int | float | complex | str | bytes | range) else None
