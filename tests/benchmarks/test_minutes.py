"""`minutes` against people. TIMED_SET names a file with a puzzle and its players' mean seconds on each line."""

import os
from pathlib import Path

import numpy as np
import pytest

from puzzles import sudoku
from puzzles.sudoku.api.bulk import as_digits
from puzzles.sudoku.techniques.solver import efforts

FOLDS = 10


def ranks(values):
    _, groups, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[groups]


def fit(features, targets):
    """Huber's regression, by reweighting: a few players who left the game running must not decide it."""
    weights = np.ones(len(targets))
    for _ in range(10):
        constants = np.linalg.solve(features.T * weights @ features, features.T * weights @ targets)
        weights = 1 / np.maximum(abs(targets - features @ constants), 0.15)
    return constants


@pytest.mark.skipif("TIMED_SET" not in os.environ, reason="TIMED_SET is not set")
def test_cross_validated(report):
    rows = [line.split() for line in Path(os.environ["TIMED_SET"]).read_text().splitlines()]
    givens, targets = as_digits([row[0] for row in rows]), np.log([float(row[1]) / 60 for row in rows])
    played, ratings = (
        efforts(givens, sudoku.solve_many(givens).solutions),
        [sudoku.rate(g).rating for g in givens],
    )
    features, folds = (
        np.column_stack([np.ones(len(rows)), np.log(played), np.log(ratings)]),
        np.arange(len(rows)) % FOLDS,
    )
    fits = np.array([fit(features[folds != fold], targets[folds != fold]) for fold in range(FOLDS)])
    held_out = (features * fits[folds]).sum(axis=1)
    spearman = np.corrcoef(ranks(held_out), ranks(targets))[0, 1]
    error = np.median(abs(np.exp(held_out - targets) - 1))
    report(f"Spearman {spearman:.3f}, median error {error:.1%}, constants {fit(features, targets).round(3)}")
    assert spearman >= 0.70
    assert error <= 0.25
