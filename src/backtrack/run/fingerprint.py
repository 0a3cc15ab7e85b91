"""The identity of a problem that has no description of its own: its fields, its code and its first nodes."""

import ast
import enum
import functools
import inspect
import json
import linecache
import math
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.dfs.fields import field_marks, working_copy
from backtrack.engine.dfs.hooks import Hooks
from backtrack.errors import is_ours
from backtrack.jit.dependencies import Dependencies, is_library, nested
from backtrack.jit.plain import is_record
from backtrack.limits import Limits
from backtrack.run.identity import CODE, GLOBALS, GOAL, OPENING, Identity, digest
from backtrack.run.walk import Walk

OPENING_LIMITS = Limits(nodes=200)


def identity_of(task: Any, **more: Any) -> Identity:
    """For a problem that has no better description, with any `more` facts that the caller knows.

    What a Scratch field holds at the start is usually garbage, so it is left out. Where it does matter, the search
    nearly always begins differently.
    """
    more |= {GOAL: goal} if (goal := _goal_of(task)) else {}
    if not isinstance(task, ProblemTask):
        return Identity({"problem": "model", "puzzle": task.digest(), **more})
    problem = task.problem._identified_by() if hasattr(task.problem, "_identified_by") else task.problem
    opening = Walk(task, OPENING_LIMITS)
    name, result, left = type(problem).__name__, opening.count(), opening.engine.left()
    read = Dependencies(_call_hooks, (working_copy(task.wrapped()),)).users_values
    facts = {
        "problem": name,
        "puzzle": digest(_values(problem, scratch=False)),
        **more,
        CODE: _digests(read, _as_code),
        GLOBALS: _digests(read, _as_text),
        OPENING: digest([result.solutions, result.nodes_by_depth, left and vars(left)]),
    }
    return Identity(facts, {"problem": name, "puzzle": digest(_values(problem, scratch=True)), **more})


def _goal_of(task: Any) -> str:
    seed = "" if task.seed is None else f" for seed {task.seed}"
    if task.ceiling is None:
        return seed and f"a solution{seed}"
    return f"the least cost{'' if task.ceiling.cost == math.inf else f' below {task.ceiling.cost}'}{seed}"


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
    """This is never run. It names the hooks that decide the tree, for `Dependencies` to follow."""
    return problem.moves, problem.check, problem.place, problem.undo, problem.accept


def _as_code(value: Any) -> Any:
    """A user's function, without what cannot change a search: comments, docstrings, layout and its place in a file.

    Bytecode differs between Pythons, so it stands in only for source that is gone, as after typing at a prompt.
    """
    function = inspect.unwrap((isinstance(value, property) and value.fget) or value)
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
            line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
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
