"""A roster for nurses, as a model: cover every shift, keep the rules of rest, and grant the most requests."""

import itertools
import random

import numpy as np

import backtrack

OFF, EARLY, LATE, NIGHT = range(4)
NEEDED = {EARLY: 2, LATE: 2, NIGHT: 1}
MOST_IN_A_ROW, MOST_NIGHTS_A_WEEK = 5, 2


def roster(nurses: int, days: int) -> tuple[backtrack.Model, np.ndarray]:
    model = backtrack.Model()
    shifts = model.variables((nurses, days), (OFF, EARLY, LATE, NIGHT))
    for day, (shift, needed) in itertools.product(shifts.T, NEEDED.items()):
        model.add((day == shift).sum() == needed)
    for row in shifts:
        model.add((row == NIGHT).sum() <= MOST_NIGHTS_A_WEEK * days // 7)
        for today, tomorrow in itertools.pairwise(row):
            model.add((tomorrow == OFF) | (tomorrow >= today))  # a shift is never earlier than the day before
        for first in range(days - MOST_IN_A_ROW):
            model.add((row[first : first + MOST_IN_A_ROW + 1] == OFF).sum() >= 1)
    return model, shifts


def requests(nurses: int, days: int, each: int, seed: int) -> list[tuple[int, int]]:
    """The days off that the nurses ask for."""
    rng = random.Random(seed)
    return [(nurse, day) for nurse in range(nurses) for day in rng.sample(range(days), each)]


if __name__ == "__main__":
    model, shifts = roster(nurses=8, days=14)
    wishes = requests(nurses=8, days=14, each=3, seed=1)
    best = backtrack.minimize(model, cost=sum(shifts[wish] != OFF for wish in wishes))
    for row in best.solution[shifts]:
        print(" ".join(".ELN"[shift] for shift in row))
    print(f"{len(wishes) - best.cost} of {len(wishes)} requests are granted, and no roster grants more")
