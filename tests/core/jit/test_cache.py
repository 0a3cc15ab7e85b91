"""Compiled code on disk. Each run is a process of its own, with a problem whose count shows what went into it."""

import os
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import backtrack
from backtrack.jit import loader
from backtrack.jit.internals import global_compiler_lock
from tests.conftest import DATA
from tests.problems import Tree, tree

PROBLEM = """
    import os
    from typing import NamedTuple
    import backtrack
    import wave  # the user's own module, though a standard one has this name

    EXTRA = int(os.environ.get("EXTRA", 0))

    class Fan(NamedTuple):
        n: int
        def max_depth(self): return 1
        def max_moves(self): return 100
        def moves(self, depth, out): return backtrack.FULL if depth else wave.width(self.n) + EXTRA
        def check(self, depth, move): return True
        def place(self, depth, move): pass
        def undo(self, depth, move): pass

    print(backtrack.count(Fan(5), unchecked="CHECKED" not in os.environ).solutions)
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "fan.py").write_text(textwrap.dedent(PROBLEM))
    (tmp_path / "wave.py").write_text("def width(n): return n + 1\n")
    return tmp_path


def start(project, *args, **env):
    env = os.environ | {"NUMBA_CACHE_DIR": str(project / "cache"), "PYTHONDONTWRITEBYTECODE": "1"} | env
    argv = [sys.executable, *(args or ["fan.py"])]
    return subprocess.Popen(argv, cwd=project, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def outcome(process):
    """The count, and whether it said that it was compiling."""
    out, err = process.communicate()
    assert process.returncode == 0, err
    return int(out), "Compiling" in err


def run(project, *args, **env):
    return outcome(start(project, *args, **env))


def test_a_script_compiles_once_and_again_after_each_change(project):
    assert [run(project), run(project)] == [(6, True), (6, False)]
    assert [run(project, EXTRA="10"), run(project)] == [(16, True), (6, False)]
    (project / "wave.py").write_text("def width(n): return n + 2\n")
    assert run(project) == (7, True)
    (project / "wave.py").write_text("import numba\nK = 3\n@numba.njit\ndef width(n): return n + K\n")
    assert [run(project), run(project)] == [(8, True), (8, False)]


def test_one_problem_cannot_break_the_cache_of_another(project):
    (project / "other.py").write_text(textwrap.dedent(PROBLEM).replace("+ EXTRA", "+ 20"))
    assert [run(project, "-c", "import other"), run(project, "-c", "import fan")] == [(26, True), (6, True)]
    (project / "other.py").unlink()
    assert run(project, "-c", "import fan") == (6, False)


def test_two_first_runs_at_once_compile_once_and_a_damaged_file_again(project):
    noting = "lambda *args, real=t.translate: open('log', 'a').write('x') and real(*args)"
    counting = f"import backtrack.jit.translate as t; t.translate = {noting}"
    both = [start(project, "-c", f"{counting}; import fan", CHECKED="1") for _ in range(2)]
    # One is of the search, and one of the hooks by themselves, for the check of new code.
    assert ([outcome(process)[0] for process in both], (project / "log").read_text()) == ([6, 6], "xx")
    for saved in (project / "cache").rglob("*.jit"):
        saved.write_bytes(saved.read_bytes()[:-100])
    assert [run(project, "-c", "import fan", CHECKED="1") for _ in range(2)] == [(6, True), (6, False)]


def test_a_long_file_loads_its_code_without_numba(tmp_path):
    (tmp_path / "lines").write_text((DATA / "sudoku" / "minimal.txt").read_text() * 20)
    argv = sys.executable, "-X", "importtime", "-m", "backtrack", "sudoku", tmp_path / "lines", "--count"
    first, second = (subprocess.run(argv, capture_output=True, text=True, check=True) for _ in range(2))
    assert (second.stdout, "llvmlite" in second.stderr, "numba" in second.stderr) == (first.stdout, True, False)


def test_no_writable_folder(project):
    assert run(project, NUMBA_CACHE_DIR=str(project / "fan.py" / "cache")) == (6, True)


def test_a_recursive_helper(project):
    (project / "wave.py").write_text("def width(n):\n    if n == 0: return 0\n    return n + width(n - 1)\n")
    assert [run(project)[0], run(project)[0]] == [15, 15]


def test_helpers_that_call_each_other(project):
    helper = "def {}(n):\n    if n == 0: return 0\n    return {} + {}(n - 1)\n"
    (project / "wave.py").write_text(helper.format("width", 1, "other") + helper.format("other", 10, "width"))
    assert run(project, CHECKED="1")[0] == 23


FORBIDDEN = 0
ALLOWED = np.ones(4, bool)


def is_allowed(letter):
    return letter != FORBIDDEN and ALLOWED[letter]


class Choosy(Tree):
    def check(self, depth, letter):
        return is_allowed(letter)


def test_globals_that_change_within_a_process(monkeypatch):
    def letters():
        return [letter for (letter,) in backtrack.solutions(tree(4, 1, kind=Choosy))]

    monkeypatch.setitem(globals(), "ALLOWED", ALLOWED.copy())
    assert letters() == [1, 2, 3]
    monkeypatch.setitem(globals(), "FORBIDDEN", 2)
    assert letters() == [0, 1, 3]
    ALLOWED[3] = False
    assert letters() == [0, 1]


def test_classes_of_one_name_as_a_notebook_makes_them():
    def define(most):
        class Cell(Tree):
            def check(self, depth, letter):
                return letter < most

        return Cell

    assert [backtrack.count(tree(5, 1, kind=define(most))).solutions for most in (2, 3, 2)] == [2, 3, 2]


def test_what_is_compiled_does_not_wait_for_what_is_compiling(monkeypatch):
    backtrack.count(tree(2, 2))
    began, may_end = threading.Event(), threading.Event()

    def slow(*_):
        with global_compiler_lock:
            began.set()
            may_end.wait(60)
        raise backtrack.ProblemError("given up")

    monkeypatch.setattr(loader, "_load_or_compile", slow)
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(backtrack.count, tree(2, 2, kind=type("Other", (Tree,), {})))
        began.wait(60)
        assert (backtrack.count(tree(2, 2)).solutions, other.done()) == (4, False)
        may_end.set()


def scaled(letter, offset=0, *, by, limit=4):
    return letter * by + offset < limit


class Keyworded(Tree):
    def check(self, depth, letter):
        return scaled(letter, by=2) or self.is_last(letter, of=self.width)

    def is_last(self, letter, *, of, back=1):
        return letter == of - back


def test_helpers_with_keyword_only_arguments():
    assert list(backtrack.solutions(tree(6, 1, kind=Keyworded))) == [(0,), (1,), (5,)]


FAULTY = """
    import sys, traceback
    from typing import NamedTuple
    import numpy as np
    import backtrack

    class Faulty(NamedTuple):
        steps: np.ndarray
        fields: tuple
        def max_depth(self): return 1
        def max_moves(self): return 1
        def moves(self, depth, out):
            half, byte, flag, third = self.fields
            if half == 0.5 and byte == -3 and flag and third < 0.34:
                return self.steps[7]  # line 15
            return 0
        def place(self, depth, move): pass

    try:
        backtrack.count(Faulty(np.zeros(2, int), (np.float32(0.5), np.int8(-3), True, 1 / 3)))
    except IndexError as error:
        print(error, traceback.extract_tb(error.__traceback__)[-1][:3], "numba" in sys.modules)
"""


def test_a_problem_loads_without_numba_and_its_errors_keep_their_lines(project):
    (project / "fan.py").write_text(textwrap.dedent(FAULTY))
    first, second = (start(project).communicate()[0] for _ in range(2))
    expected = f"index is out of bounds {(str(project / 'fan.py'), 15, 'moves')}"
    assert (first, second) == (f"{expected} True\n", f"{expected} False\n")


def test_a_helper_that_allocates_and_prints(project):
    (project / "wave.py").write_text("import numpy as np\ndef width(n):\n    print('')\n    return len(np.ones(n))\n")
    assert [run(project), run(project)] == [(5, True), (5, False)]
