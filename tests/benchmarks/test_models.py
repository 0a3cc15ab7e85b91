"""Models beside OR-Tools CP-SAT with one worker. The times include building the model, and the proof of an optimum."""

import itertools
import random
import statistics
import time

import numpy as np
import pytest

import backtrack
from examples.nonogram import add_line

SEEDS, TIMEOUT = range(5), 30


class Ours(backtrack.Model):
    def times(self, variables, value):
        return sum(each == value for each in variables)

    def solve(self, cost=None, count=False):
        """The number of solutions, the least cost, or whether there is a solution. None after a timeout."""
        if cost is not None:
            best = backtrack.minimize(self, cost=cost, timeout=TIMEOUT)
            return best.cost if best.complete else None
        result = backtrack.count(self, limit=None if count else 1, timeout=TIMEOUT)
        return None if result.stopped else result.solutions


class Theirs:
    """The same methods, on CP-SAT."""

    def __init__(self):
        self.sat = pytest.importorskip("ortools.sat.python.cp_model")
        self.model, self.flags = self.sat.CpModel(), {}

    def variable(self, values):
        return self.model.new_int_var_from_domain(self.sat.Domain.from_values(list(values)), "")

    def variables(self, shape, values):
        return np.array([self.variable(values) for _ in range(np.prod(shape))], object).reshape(shape)

    def add(self, *conditions):
        for each in conditions:
            self.model.add(each)

    def all_different(self, expressions):
        self.model.add_all_different(list(expressions))

    def regular(self, variables, transitions, start, accept):
        steps = [(state, value, after) for (state, value), after in transitions.items()]
        self.model.add_automaton(list(variables), start, list(accept), steps)

    def times(self, variables, value):
        for each in variables:
            if (each.index, value) not in self.flags:
                self.flags[each.index, value] = flag = self.model.new_bool_var("")
                self.model.add(each == value).only_enforce_if(flag)
                self.model.add(each != value).only_enforce_if(~flag)
        return sum(self.flags[each.index, value] for each in variables)

    def solve(self, cost=None, count=False):
        solver, found = self.sat.CpSolver(), []
        solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, TIMEOUT
        solver.parameters.enumerate_all_solutions = count
        if cost is not None:
            self.model.minimize(cost)
        note = {"on_solution_callback": lambda _: found.append(1)}
        status = solver.solve(self.model, type("Counter", (self.sat.CpSolverSolutionCallback,), note)())
        if status not in (self.sat.OPTIMAL, self.sat.INFEASIBLE):
            return None
        return len(found) if cost is None else round(solver.objective_value)


def full_latin_square(size, seed):
    model = backtrack.Model()
    cells = model.variables((size, size), range(size))
    for line in *cells, *cells.T:
        model.all_different(line)
    return backtrack.first(model, seed=seed).solution[cells]


def latin_square(seed, size=32, holes=12):
    """Every row and column has the same number of holes, which makes it hard."""
    full, is_hole = full_latin_square(size, seed), full_latin_square(size, seed + 100) < holes

    def solve(model):
        cells = np.empty((size, size), object)
        for cell, symbol in np.ndenumerate(full):
            cells[cell] = model.variable(range(size) if is_hole[cell] else [int(symbol)])
        for line in *cells, *cells.T:
            model.all_different(line)
        return model.solve()

    return solve


def colouring(seed, size=50):
    rng = random.Random(seed)
    edges = [pair for pair in itertools.combinations(range(size), 2) if rng.random() < 0.5]
    groups = itertools.combinations(range(size), 5)
    clique = next(each for each in groups if set(itertools.combinations(each, 2)) <= set(edges))

    def solve(model):
        colours, highest = model.variables(size, range(13)), model.variable(range(13))
        model.add(*(colours[one] != colours[other] for one, other in edges), *(each <= highest for each in colours))
        model.add(*(colours[node] == colour for colour, node in enumerate(clique)))
        return model.solve(cost=highest)

    return solve


def kakuro(seed, size=20):
    """Diagonals of black cells cut the lines into runs of up to seven."""
    digits = np.tile(full_latin_square(9, seed) + 1, (3, 3))[:size, :size]
    rows = [[(row, column) for column in range(size)] for row in range(size)]
    parts = (
        itertools.groupby(line, lambda cell: (cell[0] + 3 * cell[1]) % 8 > 0)
        for line in (*rows, *zip(*rows, strict=True))
    )
    runs = [tuple(zip(*run, strict=True)) for line in parts for is_white, run in line if is_white]

    def solve(model):
        cells = model.variables((size, size), range(1, 10))
        for run in runs:
            model.all_different(cells[run])
            model.add(sum(cells[run]) == int(digits[run].sum()))
        return model.solve()

    return solve


def random_nonogram(seed, size=25):
    picture = np.random.default_rng(seed).random((size, size)) < 0.42
    clues = [[len(list(run)) for black, run in itertools.groupby(line) if black] for line in (*picture, *picture.T)]

    def solve(model):
        cells = model.variables((size, size), (0, 1))
        for line, blocks in zip([*cells, *cells.T], clues, strict=True):
            add_line(model, line, blocks)
        return model.solve()

    return solve


def roster(seed, nurses=15, days=28):
    """Shift 0 is a day off. A state is 4 times the days worked in a row, plus the last shift."""
    rng = random.Random(seed)
    holidays = [(nurse, day) for nurse in range(nurses) for day in rng.sample(range(days), 2)]
    steps = {(state, 0): 0 for state in range(24)}
    steps |= {(state, s): state - state % 4 + 4 + s for state in range(20) for s in range(max(state % 4, 1), 4)}

    def solve(model):
        shifts = model.variables((nurses, days), range(4))
        model.add(*(shifts[each] == 0 for each in holidays))
        for row in shifts:
            model.regular(row, steps, 0, range(24))
            model.add(model.times(row, 3) <= 6, model.times(row, 0) >= 8)
        for day, (shift, needed) in itertools.product(shifts.T, {1: 4, 2: 3, 3: 3}.items()):
            model.add(model.times(day, shift) == needed)
        return model.solve()

    return solve


def golomb(_, count=9):
    def solve(model):
        marks = model.variables(count, range(80))
        model.add(marks[0] == 0, marks[1] + marks[-2] < marks[-1])
        model.add(*(near < far for near, far in itertools.pairwise(marks)))
        model.all_different([far - near for near, far in itertools.combinations(marks, 2)])
        return model.solve(cost=marks[-1])

    return solve


def queens(_, size=10):
    def solve(model):
        rows = model.variables(size, range(size))
        for slope in -1, 0, 1:
            model.all_different([row + slope * column for column, row in enumerate(rows)])
        return model.solve(count=True)

    return solve


@pytest.mark.parametrize("kind", [latin_square, colouring, kakuro, random_nonogram, roster, golomb, queens])
def test_against_cp_sat(kind, report):
    queens(0, 4)(Ours())  # this compiles
    seconds = {Ours: [], Theirs: []}
    for solve in map(kind, SEEDS[:1] if kind in (golomb, queens) else SEEDS):
        answers = set()
        for side, times in seconds.items():
            start = time.perf_counter()
            answers.add(solve(side()))
            times.append(time.perf_counter() - start)
        assert len(answers - {None}) == 1
    ours, theirs = map(statistics.geometric_mean, seconds.values())
    report(f"{kind.__name__}: {ours:.3f} s against {theirs:.3f} s, or {theirs / ours:.1f} times as fast")
