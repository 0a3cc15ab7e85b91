"""With default settings a slip in a problem gives an error, and a right program is not refused."""

import traceback
from typing import NamedTuple

import numpy as np
import pytest
from numba.extending import overload

import backtrack
from backtrack import FULL, ProblemError, Scratch
from backtrack.analysis import precheck
from tests.assignments import Assignment, assignment, cheapest, random_prices

RIGHT, FLAG_LEFT, SUM_LEFT, CHECK_WRITES, RARELY_PAST_THE_END, SHUFFLED = range(6)
SEATS = np.zeros(7, np.int64)


class Seating(NamedTuple):
    """Seven guests, none in the seat of their own number: 1,854 ways. `slip` chooses what it gets wrong."""

    slip: int
    taken: np.ndarray
    seat_of: np.ndarray  # undo leaves it, which does no harm
    total: np.ndarray
    seen: Scratch[np.ndarray]

    def max_depth(self):
        return 7

    def max_moves(self):
        return 7

    def moves(self, guest, out):
        first = np.random.randint(7) if self.slip == SHUFFLED else 0
        for at in range(7):
            out[at] = (first + at) % 7
        return FULL if guest == 7 else 7

    def check(self, guest, seat):
        if self.slip == CHECK_WRITES:
            self.total[0] += 1
        return seat != guest and not self.taken[seat]

    def place(self, guest, seat):
        self.taken[seat], self.seat_of[guest] = 1, seat
        self.total[0] += seat * guest
        if self.slip == RARELY_PAST_THE_END and guest == 6:
            self.seen[self.total[0]] = 1

    def undo(self, guest, seat):
        self.taken[seat] = self.slip == FLAG_LEFT and seat == 3
        self.total[0] -= seat * guest * (self.slip != SUM_LEFT)


def seating(slip=RIGHT, kind=Seating, taken=None):
    return kind(
        slip, np.zeros(7, np.int64) if taken is None else taken, np.zeros(7, int), np.zeros(1, int), np.zeros(85)
    )


@pytest.fixture
def plain_check():
    """Here the automatic check is compiled, as it is for users."""


@pytest.fixture(autouse=True)
def code_is_new(monkeypatch):
    monkeypatch.setattr("backtrack.jit.once", lambda dependencies, name, test: test())


@pytest.mark.parametrize("slip", [RIGHT, SHUFFLED])
def test_a_harmless_leftover_and_a_random_order_pass(slip):
    assert backtrack.count(seating(slip)).solutions == 1854


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (FLAG_LEFT, r"Seating.undo, at depth \d, move 3: taken\[3\] was 0 before place, and is 1 now; restore it"),
        (SUM_LEFT, r"Seating.undo, .* total\[0\] was"),
        (CHECK_WRITES, r"Seating.check, at depth 0, move 0: it changed total\[0\] from 0 to 1"),
    ],
)
@pytest.mark.parametrize("name", ["count", "first", "solutions", "estimate", "compare", "trace", "replay"])
def test_every_search_refuses_a_slip(slip, message, name, tmp_path):
    problem = {"one": seating(slip)} if name == "compare" else seating(slip)
    with pytest.raises(ProblemError, match=message):
        getattr(backtrack, name)(problem, *[tmp_path / "out"] * (name in ("trace", "replay")))


def test_unchecked_skips_the_walk():
    assert backtrack.count(seating(SUM_LEFT), unchecked=True).solutions == 1854


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_index_out_of_range_has_its_line(jobs):
    with pytest.raises(IndexError) as caught:
        backtrack.count(seating(RARELY_PAST_THE_END), jobs=jobs)
    assert traceback.extract_tb(caught.tb)[-1].line == "self.seen[self.total[0]] = 1"


def test_the_walk_is_remembered_with_the_code(monkeypatch, tmp_path):
    monkeypatch.undo()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    walks = []
    monkeypatch.setattr(precheck, "_walk", lambda problem: walks.append(problem) or True)
    for _ in range(2):
        monkeypatch.setattr("backtrack.jit.loader._passed", set())
        with precheck.checked(seating()):
            pass
    assert len(walks) == 1


class ReadsTheGlobal(Seating):
    def check(self, guest, seat):
        return seat != guest and not SEATS[seat]


class ReturnsTheGlobal(Seating):
    def solution(self, path):
        return SEATS.tolist()


@pytest.mark.parametrize("kind", [ReadsTheGlobal, ReturnsTheGlobal])
def test_a_global_that_is_also_a_field(kind):
    with pytest.raises(ProblemError, match="read SEATS, which is also the field taken"):
        backtrack.count(seating(kind=kind, taken=SEATS[:]))
    assert backtrack.first(seating(kind=kind, taken=SEATS.copy()), plain=True).solutions == 1


@pytest.mark.parametrize("name", ["accepts", "Accept", "_accept", "acept", "accepted", "solutions", "descirbe"])
def test_a_misspelt_hook(name):
    with pytest.raises(ProblemError, match=f"Odd.{name} is never called, and there is no"):
        backtrack.count(seating(kind=type("Odd", (Seating,), {name: lambda self, depth: False})))


class Helped(Seating):
    def accepts(self, guest, seat):
        return Seating.check(self, guest, seat)

    def check(self, guest, seat):
        return self.accepts(guest, seat)

    def solutions(self):
        return backtrack.count(self, plain=True, limit=5)

    def bounds(self, depth):
        return 0


def test_a_helper_with_such_a_name():
    assert seating(kind=Helped).solutions().solutions == 5


class Hopeful(Assignment):
    def bound(self, depth):
        return self.spent[0] + 3 * (len(self.taken) - depth)


def test_a_bound_that_is_too_high(monkeypatch):
    prices = random_prices(6, 1)
    with pytest.raises(ProblemError, match=r"Hopeful.bound, at depth \d: it is \d+, but the solution .* costs"):
        precheck.checked(assignment(prices, Hopeful), minimize=True).__enter__()
    with pytest.raises(ProblemError, match="can lose the best solution"):  # an improvement shows it, with no walk
        backtrack.minimize(assignment(prices, Hopeful), plain=True)
    for right in prices + 3, (prices + 30) / 10:
        assert backtrack.minimize(assignment(right, Hopeful), plain=True).cost == pytest.approx(cheapest(right)[0])
    with pytest.raises(ProblemError, match="there is no bound"):
        backtrack.minimize(assignment(prices, type("Odd", (Assignment,), {"bounds": Helped.bounds})))


HIGHEST = 3


def element_at(array, at):
    """Compiled code that mentions this name would get another key in the cache, so the name must stay unique."""
    raise NotImplementedError


@overload(element_at)
def compiled_element_at(array, at):
    return lambda array, at: array[at + HIGHEST]


def call_it(array):
    return element_at(array, 1)


def test_an_overload_is_checked_and_follows_its_globals(monkeypatch):
    numbers = np.arange(6)
    assert backtrack.jit.compiled(call_it, numbers)(numbers) == 4
    monkeypatch.setitem(globals(), "HIGHEST", 5)
    with pytest.raises(IndexError):
        backtrack.jit.compiled(call_it, numbers)(numbers)
