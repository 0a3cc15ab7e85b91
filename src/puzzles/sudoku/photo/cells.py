"""What each cell of a grid may hold, and how likely that is."""

from typing import NamedTuple

import numpy as np

from puzzles.sudoku.photo import styles
from puzzles.sudoku.photo.ink import Ink, ink_of
from puzzles.sudoku.photo.network import BLANK, MARKS, OTHER, PRINTED, WRITTEN, Guesses, guess
from puzzles.sudoku.photo.styles import FEW

FEWEST_TO_COMPARE = 8  # printed digits
UNTOUCHED, AMONG_HANDWRITING = 1.7, -4.5  # what the state of the grid adds to the log of the odds for print


class Cells(NamedTuple):
    """Each array has an entry for each cell, row by row."""

    mesh: np.ndarray  # turned so that the digits are upright
    chances: np.ndarray  # of no given, and of each digit as a given
    kinds: np.ndarray  # the likeliest of the network's kinds
    caged: np.ndarray  # the chance that a cage runs through it
    is_suspect: np.ndarray  # whatever its chances say


def read_cells(picture: np.ndarray, mesh: np.ndarray) -> Cells:
    mesh = np.ascontiguousarray(np.rot90(mesh, _turns(ink_of(picture, mesh))))
    ink = ink_of(picture, mesh)
    guesses = _guessed(ink)
    kinds = _compared(guesses, ink)
    printed, likeliest = kinds[:, PRINTED, None], kinds.argmax(axis=1)
    is_left_out = np.isin(likeliest, (WRITTEN, OTHER))
    # A few cells that seem to be a player's may as well be smudged givens.
    is_suspect = (is_left_out & ((likeliest == WRITTEN).sum() <= FEW)) | (ink.in_view < 0.7)
    return Cells(mesh, np.hstack([1 - printed, printed * guesses.digits]), likeliest, guesses.caged, is_suspect)


def _guessed(ink: Ink) -> Guesses:
    """From two looks. The closer one reads small digits better, but cannot see what is near the lines."""
    whole, close = guess(ink.for_network()), guess(ink.for_network(trim=5))
    close.kinds[:, [BLANK, MARKS]] = close.kinds[:, [BLANK, MARKS]].sum(axis=1, keepdims=True)
    return Guesses(_agreed(whole.kinds, close.kinds), _agreed(whole.digits, close.digits), whole.caged)


def _agreed(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    mean = np.sqrt(one * other)
    return mean / mean.sum(axis=1, keepdims=True)


def _turns(ink: Ink) -> int:
    """The quarter turns after which most digits are upright."""
    cells = ink.for_network()
    inkiest = cells[np.argsort(-cells[:, 8:-8, 8:-8].sum(axis=(1, 2)))[:40]]
    kinds = [guess(np.rot90(inkiest, turns, axes=(1, 2))).kinds for turns in range(4)]
    return int(np.argmax([(each[:, PRINTED] - each[:, OTHER]).sum() for each in kinds]))


def _compared(guesses: Guesses, ink: Ink) -> np.ndarray:
    """The chances of each kind, once the cells have been compared with each other."""
    kinds, digits = guesses.kinds.copy(), guesses.digits.argmax(axis=1)
    printed, written = kinds[:, PRINTED] > 0.8, kinds[:, WRITTEN] > 0.7
    if printed.sum() < FEWEST_TO_COMPARE:
        return kinds
    found = styles.styles_of(ink)
    has_digit = 1 - kinds[:, BLANK] - kinds[:, MARKS]
    entered = styles.second_style(found, printed) | styles.unshaded(ink.paper, printed, has_digit < 0.2)
    evidence = styles.evidence_of_print(found, digits, printed & ~entered, written)
    alone = np.log(kinds[:, PRINTED] / np.delete(kinds, PRINTED, axis=1).sum(axis=1))
    has_handwriting = written.sum() > FEW or kinds[:, WRITTEN].max() > 0.95
    kinds[:, PRINTED] *= np.exp((_odds_of_print(alone, evidence, has_handwriting) - alone) * has_digit)
    given = 0.0001 if len(set(digits[entered])) > 2 else 0.2  # An app may highlight all of one digit.
    kinds[entered] = 0
    kinds[entered, PRINTED], kinds[entered, WRITTEN] = given, 1 - given
    return kinds / kinds.sum(axis=1, keepdims=True)


def _odds_of_print(alone: np.ndarray, evidence: np.ndarray, has_handwriting: bool) -> np.ndarray:
    """All three are logs of odds. `alone` is the network's, which gets half its say since a neat hand can fool it.

    Where nobody has written, a digit that looks printed but is unlike the rest stays a given, and is doubtful.
    """
    if has_handwriting:
        return alone / 2 + evidence + AMONG_HANDWRITING
    return np.maximum(alone / 2 + evidence + UNTOUCHED, np.minimum(alone - 1, 0.5))
