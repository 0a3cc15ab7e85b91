"""The small convolutional network that says what is in a cell. `training/train.py` makes its weights."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

WEIGHTS = Path(__file__).with_name("weights.npz")
SIDE = 32  # of a cell's picture, in pixels
POOLED = (True, True, False, True)  # whether each convolution's output is halved
BLANK, PRINTED, WRITTEN, MARKS, OTHER = range(5)  # OTHER is print that is no upright digit.
KINDS, DIGITS, CAGE = slice(0, 5), slice(5, 14), 14  # the parts of the output


class Guesses(NamedTuple):
    """Probabilities, with a row for each cell."""

    kinds: np.ndarray
    digits: np.ndarray  # of 1 to 9, if the cell has a digit
    caged: np.ndarray  # that a killer's outline runs through it


def guess(cells: np.ndarray) -> Guesses:
    *convolutions, hidden, last = _layers()
    values = cells[..., None].astype(np.float32)
    for (matrix, bias), pooled in zip(convolutions, POOLED, strict=True):
        values = _convolved(values, matrix)
        values = np.maximum((_halved(values) if pooled else values) + bias, 0)
    values = np.maximum(values.reshape(len(cells), -1) @ hidden[0] + hidden[1], 0)
    scores = (values @ last[0] + last[1]).astype(float)
    return Guesses(_softmax(scores[:, KINDS]), _softmax(scores[:, DIGITS]), 1 / (1 + np.exp(-scores[:, CAGE])))


@functools.cache
def _layers() -> list[tuple[np.ndarray, np.ndarray]]:
    with np.load(WEIGHTS) as stored:
        arrays = [array.astype(np.float32) for array in stored.values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _convolved(values: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
    patches = sliding_window_view(padded, (3, 3), axis=(1, 2)).transpose(0, 1, 2, 4, 5, 3)
    return (patches.reshape(-1, len(matrix)) @ matrix).reshape(*values.shape[:3], -1)


def _halved(values: np.ndarray) -> np.ndarray:
    rows = np.maximum(values[:, ::2], values[:, 1::2])
    return np.maximum(rows[:, :, ::2], rows[:, :, 1::2])


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
