"""Many classic puzzles at once, in vector lanes."""

import dataclasses
import threading
from collections.abc import Iterable

import numpy as np

from backtrack import InputError, jit
from backtrack.limits import Limits
from backtrack.support.threads import in_order, thread_count
from backtrack.wording import quoted
from puzzles.sudoku.puzzle import FEW, Answers, block_size
from puzzles.sudoku.search.classic import search_rows

NOT_A_DIGIT = 255
TO_DIGITS = bytes(
    0 if character in "._-*xX" else int(character) if character in "0123456789" else NOT_A_DIGIT
    for character in map(chr, range(256))
)


def solve_many(
    puzzles: Iterable[str] | np.ndarray,
    *,
    limit: int | None = 2,
    max_nodes: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> Answers:
    """Solve classic 9x9 puzzles, given as strings of 81 characters or as digits shaped (n, 81) or (n, 9, 9).

    Each search ends at `limit` solutions: 2 proves uniqueness, 1 takes the first, and None counts them all. It gives
    up past `max_nodes` or `timeout` seconds. `jobs` threads share the work, by default one for each core.
    Raises `InputError`, naming the puzzle's index, if one is malformed.
    """
    abandoned, threads = threading.Event(), thread_count(jobs)
    givens, limits = as_digits(puzzles), Limits(limit, max_nodes, timeout, abandoned)
    size = block_size(len(givens), threads)
    blocks = [givens[at : at + size] for at in range(0, max(1, len(givens)), size)]
    parts: list[Answers] = []

    def work(block: np.ndarray) -> Answers:
        return search_rows(block, limits).answers()

    with jit.compile_now(len(givens) > FEW):
        in_order(work, blocks, parts.append, min(threads, len(blocks)), abandoned)
    names = [field.name for field in dataclasses.fields(Answers)]
    return Answers(**{name: np.concatenate([getattr(part, name) for part in parts]) for name in names})


def as_digits(puzzles: Iterable[str] | np.ndarray) -> np.ndarray:
    if isinstance(puzzles, str | bytes):
        raise TypeError("solve_many takes many puzzles; put a single one in a list")
    if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind not in "UOT":
        return from_numbers(puzzles)
    listed = puzzles.tolist() if isinstance(puzzles, np.ndarray) else list(puzzles)
    return from_texts(listed) if not listed or isinstance(listed[0], str) else from_numbers(np.array(listed))


def from_texts(texts: list[str]) -> np.ndarray:
    if set(map(len, texts)) - {81}:
        texts = ["".join(text.split()) for text in texts]
        for index, text in enumerate(texts):
            if len(text) != 81:
                raise InputError(f"puzzle {index} has {len(text)} cells, not 81")
    joined = "".join(texts).encode("ascii", "replace").translate(TO_DIGITS)
    index, cell = divmod(joined.find(NOT_A_DIGIT), 81)
    if index >= 0:
        raise InputError(f"puzzle {index} has {quoted(texts[index][cell])}, which is not a digit or a blank")
    return np.frombuffer(joined, np.uint8).reshape(-1, 81)


def from_numbers(grids: np.ndarray) -> np.ndarray:
    if grids.shape[1:] not in ((81,), (9, 9)) or grids.dtype.kind not in "iuf":
        raise InputError(f"the puzzles must be numbers shaped (n, 81) or (n, 9, 9), not {grids.dtype} {grids.shape}")
    grids = grids.reshape(-1, 81)
    if grids.dtype.kind == "f" or grids.min(initial=0) < 0 or grids.max(initial=0) > 9:
        for index in np.flatnonzero(~np.isin(grids, np.arange(10)).all(axis=1))[:1]:
            raise InputError(f"puzzle {index} has a number that is not a digit from 0 to 9")
    return np.ascontiguousarray(grids, np.uint8)
