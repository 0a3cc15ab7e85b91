"""What each cell of a grid may hold, and how likely that is."""

from typing import NamedTuple

import numpy as np

from puzzles.sudoku.photo import styles
from puzzles.sudoku.photo.drawings import has_drawings
from puzzles.sudoku.photo.ink import Ink, ink_of
from puzzles.sudoku.photo.network import BLANK, MARKS, OTHER, PRINTED, WRITTEN, Guesses, guess

FEW = 3  # cells
FEWEST_TO_COMPARE = 8  # printed digits
PRINT, CREASE, SYMMETRY, AMONG_HANDWRITING, NEVER = 3, 7, 3, -2, -20  # logs of the odds for a given


class Cells(NamedTuple):
    """Each array but the mesh has an entry for each cell, row by row."""

    mesh: np.ndarray  # turned so that the digits are upright
    chances: np.ndarray  # of no given, and of each digit as a given
    kinds: np.ndarray  # the likeliest of the network's kinds
    caged: np.ndarray  # the chance that a cage runs through it
    is_suspect: np.ndarray  # whatever its chances say
    is_hidden: np.ndarray  # outside the picture
    has_drawings: bool


def read_cells(picture: np.ndarray, mesh: np.ndarray) -> Cells:
    mesh = np.ascontiguousarray(np.rot90(mesh, _turns(ink_of(picture, mesh))))
    ink = ink_of(picture, mesh)
    guesses = _guessed(ink)
    kinds = _compared(guesses, ink)
    printed, likeliest = kinds[:, PRINTED, None], kinds.argmax(axis=1)
    is_left_out = np.isin(likeliest, (WRITTEN, OTHER))
    # A few cells that seem to be a player's may as well be smudged givens, and a highlight changes a given's colour.
    is_highlighted_print = styles.highlighted(ink.paper) & (guesses.kinds[:, PRINTED] > 0.5)
    may_be_given = ((likeliest == WRITTEN).sum() <= FEW) | is_highlighted_print
    is_suspect = (is_left_out & may_be_given) | (ink.in_view < 0.7)
    chances = np.hstack([1 - printed, printed * guesses.digits])
    return Cells(mesh, chances, likeliest, guesses.caged, is_suspect, ink.in_view < 0.5, has_drawings(ink.grey))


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
    kinds = guesses.kinds.copy()
    printed = kinds[:, PRINTED] > 0.3
    if printed.sum() < FEWEST_TO_COMPARE:
        return kinds
    odds = _odds_of_given(guesses, ink, printed)
    odds += SYMMETRY * _symmetry(odds > 0)
    given = 1 / (1 + np.exp(-np.maximum(odds, odds / 2)))  # Where many are left out, a lost given would go unnoticed.
    kinds[:, WRITTEN] += kinds[:, PRINTED] * printed  # Print that is no given is a player's.
    kinds[:, PRINTED] = 0
    kinds *= ((1 - given) / kinds.sum(axis=1))[:, None]
    kinds[:, PRINTED] = given
    return kinds


def _odds_of_given(guesses: Guesses, ink: Ink, printed: np.ndarray) -> np.ndarray:
    """The log of each cell's odds. The network gets half its say, since a neat hand can fool it."""
    kinds, digits = guesses.kinds, guesses.digits.argmax(axis=1)
    has_digit = 1 - kinds[:, BLANK] - kinds[:, MARKS]
    unshaded = styles.unshaded(ink.paper, printed, has_digit < 0.2)
    by_form, by_ink = styles.evidence_of_print(styles.styles_of(ink), digits, printed & ~unshaded)
    alone = np.log(kinds[:, PRINTED] / np.delete(kinds, PRINTED, axis=1).sum(axis=1))
    odds = PRINT + np.minimum(alone, 5) / 2 + by_form
    if (odds[has_digit > 0.5] < 0).sum() > FEW:
        odds += AMONG_HANDWRITING
    else:  # A crease may be what makes a form odd, so the digit stays a given, and is doubtful.
        odds = np.maximum(odds, np.minimum(odds + CREASE, 1))
    odds = np.where(unshaded, NEVER, np.maximum(odds + by_ink, NEVER))
    return has_digit * odds + (1 - has_digit) * alone


def _symmetry(is_given: np.ndarray) -> np.ndarray:
    """Most puzzles have a given opposite each given. If this one nearly has, 1 opposite a given and -1 elsewhere."""
    opposite = np.where(is_given[::-1], 1, -1) * (np.arange(81) != 40)
    return opposite * ((is_given & ~is_given[::-1]).sum() <= FEW)
