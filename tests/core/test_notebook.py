"""A value draws itself however it was made, though it does not import its drawing."""

import pickle
import subprocess
import sys

import pytest

from puzzles import scramble, sudoku

SCRIPT = """
import pickle, sys
value = pickle.load(sys.stdin.buffer)
assert not [name for name in sys.modules if ".render" in name or "backtrack.draw" in name]
class Mine(type(value)):
    pass
assert Mine(**vars(value))._repr_html_() == value._repr_html_()
sys.stdout.buffer.write(value._repr_html_().encode())
"""


@pytest.mark.parametrize(("package", "text"), [(sudoku, "12343412214343.."), (scramble, "A a B b\n" * 4)])
def test_an_unpickled_value_draws_itself_in_a_new_process(package, text):
    value = package.parse(text)
    done = subprocess.run([sys.executable, "-c", SCRIPT], input=pickle.dumps(value), stdout=subprocess.PIPE, check=True)
    assert "<svg" in done.stdout.decode()
    assert done.stdout.decode() == value._repr_html_()
