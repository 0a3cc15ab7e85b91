import threading

import pytest

from backtrack import jit
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.techniques.solver import Solver


@pytest.fixture
def plain(monkeypatch):
    """Compile nothing, and keep the solvers that this makes from later tests."""
    monkeypatch.setattr("backtrack.jit.loader.DISABLED", True)
    monkeypatch.setattr("puzzles.sudoku.techniques.solver._own", threading.local())


@pytest.fixture(scope="session")
def compiled_stages():
    """Compile the Explainer's stages at once, so that no time goes to running them plain first."""
    with jit.compile_now():
        Solver(CLASSIC).load_code()
