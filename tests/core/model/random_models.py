"""Seeded random models, each with its solutions by brute force."""

import itertools
import random
from typing import NamedTuple

import numpy as np

import backtrack


class Case(NamedTuple):
    model: backtrack.Model
    variables: list
    solutions: list  # sorted tuples
    cost: object  # a function of the variables, or of numbers


def negation(condition):
    return not condition if isinstance(condition, bool | np.bool_) else ~condition


def random_domain(rng, wide):
    kind = rng.random() if wide else 0
    if kind < 0.6:
        low = rng.choice([0, 0, 0, 1, -2])
        return (
            range(low, low + rng.randint(2, 5)) if rng.random() < 0.7 else rng.sample(range(-3, 6), rng.randint(1, 5))
        )
    if kind < 0.8:
        return rng.sample([-70, -1, 0, 1, 2, 3, 59, 60, 61, 62, 63, 64, 130, 9000], rng.randint(2, 5))
    return rng.sample(range(58, 66), rng.randint(2, 4))


def random_expression(rng, count, depth=0):
    """A function that gives an expression when it is called on variables, and a number when it is called on numbers."""
    kind, i = rng.random(), rng.randrange(count)
    if kind < 0.45 or depth > 1:
        return lambda x: x[i]
    if kind < 0.8:
        parts = [
            (rng.choice([1, 1, 1, -1, 2, -3]), random_expression(rng, count, depth + 1))
            for _ in range(rng.randint(1, 4))
        ]
        constant = rng.randint(-3, 3)
        return lambda x: sum(weight * part(x) for weight, part in parts) + constant
    if kind < 0.9:
        one, other = random_expression(rng, count, depth + 1), random_expression(rng, count, depth + 1)
        return lambda x: abs(one(x) - other(x))
    condition = random_condition(rng, count, depth + 1)
    return lambda x: 1 * condition(x)


def random_condition(rng, count, depth=0):
    kind = rng.random()
    if kind < 0.7 or depth > 1:
        one, number = random_expression(rng, count, depth), rng.choice([0, 1, 2, 3, 4, 61, 62])
        other = random_expression(rng, count, depth) if rng.random() < 0.7 else lambda x: number
        name = rng.choice(["__eq__", "__ne__", "__ne__", "__le__", "__lt__", "__ge__", "__gt__"])
        return lambda x: getattr(one(x), name)(other(x))
    one, other = random_condition(rng, count, depth + 1), random_condition(rng, count, depth + 1)
    if kind < 0.9:
        return lambda x: one(x) | other(x)
    return lambda x: negation(one(x) & other(x))


def add_random_constraint(rng, model, x, witness):
    """Returns a test of the constraint on numbers. Most allow the `witness`, so most models are solvable."""
    kind, some = rng.random(), rng.sample(range(len(x)), rng.randint(2, min(4, len(x))))
    if kind < 0.55:
        rule = random_condition(rng, len(x))
        is_turned = not rule(witness) and rng.random() < 0.95
        model.add(~rule(x) if is_turned else rule(x))
        return lambda values: bool(rule(values)) != is_turned
    if kind < 0.7:
        parts = [random_expression(rng, len(x), rng.choice([1, 2, 2, 2])) for _ in some]
        parts = list({part(witness): part for part in parts}.values()) if rng.random() < 0.9 else parts
        model.all_different([part(x) for part in parts])
        return lambda values: len({part(values) for part in parts}) == len(parts)
    if kind < 0.8:
        weights = [rng.choice([1, 1, 1, 1, -1, 2]) for _ in some]

        def total(values):
            return sum(weight * values[i] for weight, i in zip(weights, some, strict=True))

        model.add(total(x) == total(witness))
        return lambda values: total(values) == total(witness)
    if kind < 0.9:
        some = [*some[:3], *some[:1] * (rng.random() < 0.2)]
        rows = {row for row in itertools.product(*(x[i].values for i in some)) if rng.random() < 0.6}
        rows |= {tuple(witness[i] for i in some), (7,) * len(some)}
        model.table([x[i] for i in some], sorted(rows))
        return lambda values: tuple(values[i] for i in some) in rows
    letters = {value for i in some for value in x[i].values}
    steps = {(state, value): rng.choice("abc") for state in "abc" for value in sorted(letters) if rng.random() < 0.95}

    def state_after(values):
        state = "a"
        for i in some:
            state = steps.get((state, values[i]))
        return state

    accept = {state_after(witness) or "a", rng.choice("abc")}
    model.regular([x[i] for i in some], steps, "a", accept)
    return lambda values: state_after(values) in accept


def mixed_case(rng):
    wide = rng.random() < 0.5
    domains = [random_domain(rng, wide) for _ in range(rng.randint(3, 5))]
    if wide and rng.random() < 0.3:
        domains = [range(-5, 70), *domains[:2]]
    model = backtrack.Model()
    x, witness = [model.variable(domain) for domain in domains], [rng.choice(domain) for domain in domains]
    tests = [add_random_constraint(rng, model, x, witness) for _ in range(rng.randint(2, 7))]
    boards = [board for board in itertools.product(*map(sorted, domains)) if all(test(board) for test in tests)]
    return Case(model, x, boards, random_expression(rng, len(x)))


def latin_case(rng):
    """A Latin square of order 4 with sums on it: houses, cages and their overlaps, and many conflicts."""
    model = backtrack.Model()
    cells = model.variables((4, 4), range(1, 5))
    for line in *cells, *cells.T:
        model.all_different(line)
    boards, x = LATIN_SQUARES, list(cells.flat)
    witness = boards[rng.randrange(len(boards))]
    if rng.random() < 0.4:
        model.all_different(cells[:2, :2])
        boards = boards[[len({*board[[0, 1, 4, 5]]}) == 4 for board in boards]]
    for _ in range(rng.randint(1, 5)):
        first = rng.randrange(4) * 4
        some = sorted({*rng.sample(range(first, first + 4), 2), *rng.sample(range(16), rng.randint(1, 3))})
        total = witness[some].sum() + (rng.random() < 0.1)
        model.add(sum(x[i] for i in some) == total)
        boards = boards[boards[:, some].sum(axis=1) == total]
        if len({*witness[some]}) == len(some):
            model.all_different([x[i] for i in some])
            boards = boards[np.array([len({*board[some]}) == len(some) for board in boards], bool)]
    return Case(model, x, sorted(map(tuple, boards.tolist())), random_expression(rng, 16))


def clauses_case(rng):
    """Random clauses over a few values each, near the point where they stop having solutions."""
    count, width = rng.choice([(11, 2), (7, 3), (6, 4)])
    scale, model = rng.choice([1, 1, 40]), backtrack.Model()
    x = list(model.variables(count, range(0, scale * width, scale)))
    boards = scale * np.array(list(itertools.product(range(width), repeat=count)))
    while len(boards) > rng.choice([0, 5, 30]):
        i, j, k = rng.sample(range(count), 3)
        a, b = (scale * rng.randrange(width) for _ in range(2))

        def rule(v, i=i, j=j, k=k, a=a, b=b):
            return (v[i] != a) | (v[j] > b) | (v[k] + v[j] != v[i] + b) & (v[k] != a)

        model.add(rule(x))
        boards = boards[rule(boards.T)]
    return Case(model, x, sorted(map(tuple, boards.tolist())), lambda v: 3 * v[0] - v[1] + 2 * v[2] - v[3])


LATIN_SQUARES = np.array(
    [
        sum(rows, ())
        for rows in itertools.product(
            *([p for p in itertools.permutations(range(1, 5)) if p[0] == d] for d in range(1, 5))
        )
        if all(len({*column}) == 4 for column in zip(*rows, strict=True))
    ]
).reshape(-1, 4, 4)
LATIN_SQUARES = np.concatenate([LATIN_SQUARES[:, order] for order in itertools.permutations(range(4))]).reshape(-1, 16)


def random_case(seed):
    rng = random.Random(seed)
    return [mixed_case, mixed_case, mixed_case, latin_case, clauses_case][seed % 5](rng)
