import dataclasses
import threading
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import backtrack
from backtrack import FULL, Constant, ProblemError, count_bits, jit, lowest_bit
from backtrack.engine.dfs import driver
from backtrack.engine.dfs.fields import working_copy
from tests.problems import Tree, queens, tree

both_ways = pytest.mark.parametrize("plain", [False, True], ids=["compiled", "plain"])


def untimed(result):
    return dataclasses.replace(result, seconds=0)


@both_ways
def test_a_full_tree(plain):
    result = backtrack.count(tree(3, 4), plain=plain)
    assert (result.nodes_by_depth, result.nodes, result.dead_ends) == ((3, 9, 27, 81), 120, 0)
    assert (result.solutions, result.full_boards, result.solution) == (81, 81, (0, 0, 0, 0))
    assert (result.complete, result.stopped) == (True, None)


@both_ways
def test_a_move_that_fails_its_check_is_not_a_node(plain):
    assert backtrack.count(tree(2, 6, banned=1), plain=plain).nodes_by_depth == (2, 3, 5, 8, 13, 21)


@both_ways
@pytest.mark.parametrize(
    ("problem", "solutions", "nodes", "dead_ends"),
    [(tree(3, 0), 1, 0, 0), (tree(0, 3), 0, 0, 1), (tree(1, 3, banned=0), 0, 1, 1), (tree(1, 5000), 1, 5000, 0)],
    ids=["solved at once", "no moves", "every move refused", "one long path"],
)
def test_degenerate_problems(plain, problem, solutions, nodes, dead_ends):
    result = backtrack.count(problem, plain=plain)
    assert (result.solutions, result.nodes, result.dead_ends, result.complete) == (solutions, nodes, dead_ends, True)


def test_published_counts_for_queens():
    assert [backtrack.count(queens(n)).solutions for n in range(1, 11)] == [1, 0, 0, 2, 10, 4, 40, 92, 352, 724]
    assert backtrack.count(queens(8)).nodes_by_depth == (8, 42, 140, 344, 568, 550, 312, 92)


def test_plain_and_compiled_agree():
    assert untimed(backtrack.count(queens(7), plain=True)) == untimed(backtrack.count(queens(7)))


class Palindromes(Tree):
    def accept(self, depth):
        return (self.word == self.word[::-1]).all()

    def solution(self, path):
        return "".join("abc"[letter] for letter in self.word)


@both_ways
def test_the_optional_hooks(plain):
    search = backtrack.solutions(tree(2, 3, kind=Palindromes), plain=plain)
    assert list(search) == ["aaa", "aba", "bab", "bbb"]
    assert (search.result.solutions, search.result.full_boards, search.result.dead_ends) == (4, 8, 0)


def test_solutions_come_lazily_and_leave_the_problem_alone():
    problem = tree(10, 18)
    search = backtrack.solutions(problem)
    assert [next(search)[-1] for _ in range(3)] == [0, 1, 2]
    assert (search.result.nodes, search.result.complete, search.result.stopped) == (20, False, None)
    assert (problem.word == -1).all()


def test_finish_counts_what_is_left():
    search = backtrack.solutions(queens(8))
    first = next(search)
    assert untimed(search.finish()) == untimed(backtrack.count(queens(8)))
    assert (search.result.solution, list(search)) == (first, [])


def test_a_limit_on_solutions_is_not_a_stop():
    for result in backtrack.first(queens(8)), backtrack.count(queens(8), limit=1):
        assert (result.solution, result.nodes) == ([0, 4, 7, 5, 2, 6, 1, 3], 113)
        assert (result.solutions, result.complete, result.stopped) == (1, False, None)
    assert len(list(backtrack.solutions(queens(8), limit=5))) == 5


@given(st.integers(0, 160))
def test_the_limit_on_nodes_is_exact(most):
    result = backtrack.count(queens(6), max_nodes=most)
    assert result.nodes == min(most, 152)
    assert (result.complete, result.stopped) == ((True, None) if most >= 152 else (False, "nodes"))


def test_a_timeout_keeps_what_was_found():
    result = backtrack.count(tree(10, 18), timeout=0.05)
    assert (result.stopped, result.complete, result.solution) == ("time", False, (0,) * 18)


def test_an_interrupt_keeps_what_was_found():
    interrupt = threading.Event()
    search = backtrack.solutions(tree(10, 18), interrupt=interrupt)
    next(search)
    threading.Timer(0.05, interrupt.set).start()
    assert (search.finish().stopped, search.result.solution) == ("interrupt", (0,) * 18)


@pytest.mark.parametrize("problem", [queens(7), tree(3, 5, banned=1), tree(1, 3, banned=0)])
@given(budgets=st.lists(st.integers(0, 9), min_size=1).filter(any), pausing=st.booleans())
def test_stopping_and_resuming_equals_one_run(problem, budgets, pausing):
    state, stack = working_copy(problem), driver.new_stack(problem.max_depth(), problem.max_moves())
    drive, turn = jit.compiled(driver.drive, state, stack, 0, 0), 0
    while drive(state, stack, budgets[turn % len(budgets)], 1 if pausing else 10**9) != driver.EXHAUSTED:
        turn += 1
    whole = backtrack.count(problem)
    assert tuple(filter(None, stack.nodes_by_depth())) == whole.nodes_by_depth
    assert (stack.tally[driver.SOLUTIONS], stack.tally[driver.DEAD_ENDS]) == (whole.solutions, whole.dead_ends)


@pytest.mark.parametrize("options", [{"limit": 0}, {"max_nodes": -1}, {"timeout": float("nan")}])
def test_limits_that_make_no_sense(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        backtrack.count(queens(4), **options)


class Narrow(NamedTuple):
    """Its count is wrong if a shift by a `uint8` wraps at eight bits."""

    shifts: Constant[np.ndarray]
    kept: np.ndarray

    def max_depth(self):
        return 1

    def max_moves(self):
        return 16

    def moves(self, depth, out):
        if depth:
            return FULL
        self.kept[0] = ~2
        listed = 0
        for shift in self.shifts:
            out[listed] = (1 << shift) + self.kept[0]
            listed += 1
        return listed

    def check(self, depth, move):
        return True

    def place(self, depth, move):
        pass

    undo = place


@both_ways
def test_small_integers_widen_when_read_and_wrap_when_written(plain):
    problem = Narrow(np.array([3, 12], np.uint8), np.zeros(1, np.uint8))
    assert list(backtrack.solutions(problem, plain=plain)) == [(8 + 253,), (4096 + 253,)]


def test_constant_fields_are_shared_and_the_rest_copied():
    problem = Narrow(np.zeros(2), np.zeros(1))
    copy = working_copy(problem)
    assert np.shares_memory(copy.shifts, problem.shifts)
    assert not copy.shifts.flags.writeable
    assert not np.shares_memory(copy.kept, problem.kept)


def twice(number):
    return 2 * number


class Helped(Tree):
    """Hooks that use the rest of their class, a plain function, and the hook that they override."""

    OFFSET = 3

    @property
    def last(self):
        return self.width - 1

    @staticmethod
    def is_even(number):
        return number % 2 == 0

    def scaled(self, number, by=1):
        return twice(number) * by

    def check(self, depth, letter):
        fits = self.is_even(letter) and self.scaled(letter, by=2) + self.OFFSET != self.scaled(self.last) + 3
        return fits and Tree.check(self, depth, letter)


@both_ways
def test_hooks_can_call_helpers(plain):
    assert list(backtrack.solutions(tree(5, 2, banned=4, kind=Helped), plain=plain)) == [(0, 0), (0, 4), (4, 0)]


class TooWide(Tree):
    def max_moves(self):
        return self.width - 1


class TooDeep(Tree):
    def max_depth(self):
        return self.height - 1


class Unfinished(NamedTuple):
    n: int


@both_ways
@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (tree(3, 3, kind=TooDeep), "max_depth"),
        (Unfinished(1), "no method max_depth, max_moves, moves, place"),
        (object(), "NamedTuple"),
        (tree(3, 3)._replace(word=[0, 0, 0]), "Tree.word is a list"),
    ],
)
def test_a_broken_contract_is_named(plain, problem, cause):
    with pytest.raises(ProblemError, match=cause):
        backtrack.count(problem, plain=plain)


def test_listing_too_many_moves():
    with pytest.raises(ProblemError, match="max_moves"):
        backtrack.count(tree(3, 3, kind=TooWide))
    with pytest.raises(ProblemError, match="max_moves"):
        backtrack.count(tree(3, 3, kind=TooWide), plain=True)


def both_bit_tricks(word):
    return count_bits(word), lowest_bit(word)


@given(st.integers(-(2**63), 2**63 - 1))
def test_bit_tricks(word):
    digits = f"{word % 2**64:064b}"[::-1]
    assert (
        both_bit_tricks(word)
        == jit.compiled(both_bit_tricks, word)(word)
        == (digits.count("1"), (digits + "1").index("1"))
    )
