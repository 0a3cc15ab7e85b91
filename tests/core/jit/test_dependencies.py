"""What goes into the cache key, on this Python's bytecode."""

import dis

import pytest

from backtrack.jit import dependencies

MANY_NAMES = "def f():\n    return " + " + ".join(f"x.a{i} + g{i}(lambda: h{i})" for i in range(200))


def defined(source):
    exec(source, scope := {"__name__": "user"})
    return scope["f"]


def test_global_names_are_those_that_dis_finds():
    code = defined(MANY_NAMES).__code__
    steps = [step for part in dependencies.nested(code) for step in dis.get_instructions(part)]
    assert dependencies.global_names(code) == sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})
    assert len(dependencies.global_names(code)) == 401


@pytest.mark.parametrize(
    "template",
    [
        "def f(x): return x + {}",
        "def f(x): return x + {}000",
        "def f(x): return x[{}:]",
        "def f(x): return x in (0, {})",
        "def f(x): return x in {{0, {}}}",
        "def f(x): return {} == 1",
        "def f(x): return [i + {} for i in x]",
        "def f(x, *, by={}): return x * by",
        "K = {}\ndef f(x): return (lambda: K)()",
        "def g(x={}): return x\ndef f(x): return g()",
    ],
)
def test_any_constant_changes_the_digest(template):
    """There is no source file here, as in a notebook, so the bytecode alone has to show it."""
    digests = [dependencies.Dependencies(defined(template.format(number)), (0,)).digest for number in (1, 2, 1)]
    assert digests[0] == digests[2] != digests[1]
