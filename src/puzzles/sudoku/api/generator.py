"""Making new puzzles."""

import functools
import math
import numbers
import os
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, TypeGuard

from backtrack import InputError, jit
from backtrack.frontend.quota import Attempts, Quota
from backtrack.frontend.settings import some_seed
from backtrack.limits import Limits
from backtrack.support.text import name_of
from backtrack.support.threads import in_order, thread_count
from backtrack.wording import quoted
from puzzles.sudoku.api.reader import PuzzleLike, entries, parse
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.generator import pattern as patterns
from puzzles.sudoku.generator.batch import Batch, Made
from puzzles.sudoku.generator.choices import (
    KINDS,
    NEWSPAPER,
    SIZES,
    SYMMETRIES,
    VARIANT_SYMMETRY,
    clues_for_time,
    usual_clues,
)
from puzzles.sudoku.generator.counter import LARGE
from puzzles.sudoku.generator.needs import need_of, rows_up_to
from puzzles.sudoku.generator.request import Request
from puzzles.sudoku.generator.variants.request import VariantRequest
from puzzles.sudoku.geometry import CLASSIC, boxed
from puzzles.sudoku.levels import HIGHEST_UNCLASSIC, LEVELS, NO_CEILING, Rating
from puzzles.sudoku.puzzle import Block, Puzzle, written
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.results import Generated
from puzzles.sudoku.techniques.names import split_names
from puzzles.sudoku.techniques.table import STEP_TABLE

Range: TypeAlias = float | tuple[float, float]
Key: TypeAlias = Hashable
Deliver: TypeAlias = Callable[[Generated], object]

FEW_VARIANTS = 300  # For more, it pays to compile the propagators that grade them.
FEW = 5  # puzzles, which plain Python makes sooner than the generator is compiled
EASY_TO_FIND = LEVELS["medium"][1]  # most attempts rate no higher


def generate(
    n: int = 1,
    *,
    variant: str | Iterable[str] = (),
    level: str | None = None,
    rating: Range | None = None,
    minutes: Range | None = None,
    needs: str | Iterable[str] = (),
    clues: Range | Literal["newspaper"] | None = None,
    symmetry: str | None = None,
    pattern: str | os.PathLike[str] | None = None,
    size: int | None = None,
    diagonal: bool = False,
    exclude: Iterable[PuzzleLike] = (),
    ignore_unread: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    jobs: int | None = 1,
    progress: Callable[[Attempts], object] | None = None,
    on_puzzle: Callable[[Generated], object] | None = None,
) -> list[Generated]:
    """Make `n` different puzzles, each proved to have one solution; fewer if the timeout or an interrupt comes first.

    `variant` is a kind, such as "killer", or several for a mix. `rating`, `minutes` and `clues` are a number, or the
    lowest and the highest; `clues` may also be "newspaper". `pattern` is text or a `Path`, and `exclude` has puzzles or
    the `Path`s of files of them. With `on_puzzle`, each goes there as it is made, and not into the list. The other
    keywords are the options of `backtrack sudoku generate`.
    """
    if n < 0:
        raise ValueError("n must not be negative")
    level = level and level.lower()
    _check_choice("level", level, LEVELS)
    _check_choice("symmetry", symmetry, SYMMETRIES)
    _check_choice("size", size, SIZES)
    make: Callable[[int, Quota, set[Key], Deliver], None]
    if kinds := _kinds(variant):
        _refuse_for_a_variant(rating=rating, minutes=minutes, needs=split_names(needs) or None, pattern=pattern)
        counts = None if _is_newspaper(clues) or clues is None else _range("clues", clues, 1)
        wanted = VariantRequest(kinds, level, symmetry or VARIANT_SYMMETRY, size or 9, diagonal, counts)
        wanted.check()
        make, size = functools.partial(_make_variants, wanted), wanted.size
    else:
        shape = _shape(pattern, size)
        request = _request(level, rating, minutes, split_names(needs), clues, symmetry or "none", shape, size, diagonal)
        make = functools.partial(_make_plain, request, _is_small(request, n, timeout), thread_count(jobs))
        size = request.geometry.size
    seen = _keys_of(exclude, ReadingOptions(size=size, ignore_unread=ignore_unread))
    seed, kept = some_seed(seed), list[Generated]()
    with Quota(n, Limits(seconds=timeout, interrupt=interrupt), progress) as quota:
        make(seed, quota, seen, on_puzzle or kept.append)
    return kept


def _make_variants(request: VariantRequest, seed: int, quota: Quota, seen: set[Key], on_puzzle: Deliver) -> None:
    """The work is mostly in Python, where threads would not help."""
    from puzzles.sudoku.generator.variants.attempt import Attempt  # A classic puzzle starts sooner without it.

    with jit.compile_late() if quota.wanted <= FEW_VARIANTS else jit.compile_now():
        for number in quota.numbers() if quota.wanted else ():
            made = Attempt(request, seed, number, quota.stop).make()
            if made and _key(made.puzzle) not in seen:
                seen.add(_key(made.puzzle))
                on_puzzle(_generated(*made))
                quota.add(1, 0)
            quota.add(0, 1)


def _make_plain(
    request: Request, is_small: bool, threads: int, seed: int, quota: Quota, seen: set[Key], on_puzzle: Deliver
) -> None:
    unbroken = True  # what follows a batch that was cut short would not be the start of the seed's list

    def deliver(found: Iterable[Made], batch: Batch) -> None:
        nonlocal unbroken
        for made in found if unbroken else ():
            if quota.made < quota.wanted and made.givens.tobytes() not in seen:
                seen.add(made.givens.tobytes())
                puzzle = Puzzle(request.geometry, tuple(made.givens.tolist()))
                on_puzzle(_generated(puzzle, made.solution.tolist(), made.rating, made.minutes))
                quota.add(1, 0)
            if quota.made == quota.wanted:
                break
        unbroken &= batch.is_complete
        quota.add(0, batch.attempts)

    def work(number: int) -> tuple[Iterable[Made], Batch]:
        """Plain Python stops at the last puzzle that is wanted. Compiled code does a whole batch on its thread."""
        batch = Batch(request, seed, number, quota.stop, side_by_side=not is_small)
        return batch.make() if is_small else list(batch.make()), batch

    with jit.compile_late() if is_small else jit.compile_now():
        in_order(work, quota.numbers(), lambda done: deliver(*done), 1 if is_small else threads, quota.stop)


def _kinds(variant: str | Iterable[str]) -> tuple[str, ...]:
    """In one order, however they were given."""
    given = [str(kind).lower() for kind in ([variant] if isinstance(variant, str) else variant or ())]
    for kind in given:
        _check_choice("variant", kind, KINDS)
    return tuple(kind for kind in KINDS if kind in given)


def _refuse_for_a_variant(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--{name} does not go with --variant; choose the difficulty with --level")


def _is_newspaper(clues: object) -> TypeGuard[str]:
    if isinstance(clues, str) and clues.lower() != NEWSPAPER:
        raise InputError(f"clues is a number, the lowest and the highest, or '{NEWSPAPER}', not {quoted(clues)}")
    return isinstance(clues, str)


def _request(
    level: str | None,
    rating: Range | None,
    minutes: Range | None,
    needs: list[str],
    clues: Range | Literal["newspaper"] | None,
    symmetry: str,
    shape: tuple[bool, ...] | None,
    size: int | None,
    diagonal: bool,
) -> Request:
    geometry = boxed(math.isqrt(len(shape)) if shape else size or 9, None, diagonal)
    wanted = tuple(need_of(name, geometry) for name in needs)
    bands = [] if rating is None else [_range("rating", rating, 10)]
    if level:
        low, high = LEVELS[level]
        bands.append((low, NO_CEILING if geometry != CLASSIC and level == HIGHEST_UNCLASSIC else high))
    table = STEP_TABLE if bands else rows_up_to(wanted)
    if wanted and not bands:
        bands.append(max(need.band for need in wanted))
    times = None if minutes is None else _range("minutes", minutes, 10)
    if times and not bands:
        bands.append((0, LEVELS["expert"][1]))  # an extreme puzzle's time is only a floor
    ratings = (max(low for low, _ in bands), min(high for _, high in bands)) if bands else None
    if _is_newspaper(clues):
        clues = usual_clues(geometry, ratings)
    counts = None if clues is None else _range("clues", clues, 1)
    if times and not (counts or shape):
        counts = clues_for_time(times[1])
    request = Request(geometry, symmetry, counts, shape, ratings, wanted, table, times)
    request.check()
    return request


def _check_choice(name: str, given: object, choices: Iterable[object]) -> None:
    if given is not None and given not in choices:
        raise InputError(f"the {name} is one of {', '.join(map(str, choices))}, not {quoted(given)}")


def _range(name: str, given: object, scale: int) -> tuple[int, int]:
    """The lowest and the highest, as whole multiples of `1 / scale`."""
    ends: list[Any] = list(given) if isinstance(given, tuple | list) else [given, given]
    if len(ends) != 2 or not all(isinstance(end, numbers.Real) for end in ends) or not ends[0] <= ends[1] < math.inf:
        raise InputError(f"{name} is a number, or the lowest and the highest, not {quoted(given)}")
    return round(ends[0] * scale), round(ends[1] * scale)


def _shape(pattern: str | os.PathLike[str] | None, size: int | None) -> tuple[bool, ...] | None:
    if pattern is None:
        return None
    try:
        shape = patterns.parse(pattern) if isinstance(pattern, str) else patterns.read(os.fspath(pattern))
        if (side := math.isqrt(len(shape))) not in ([size] if size else SIZES):
            raise InputError(f"the pattern is {side}x{side}, and --size is {size or 'one of ' + str(SIZES)}")
    except InputError as error:
        raise error.within("the pattern" if isinstance(pattern, str) else name_of(os.fspath(pattern))) from None
    return shape


def _keys_of(puzzles: Iterable[PuzzleLike], options: ReadingOptions) -> set[Key]:
    """A file among them may hold any number of puzzles, or none."""
    found: set[Key] = set()
    for each in [puzzles] if isinstance(puzzles, str | os.PathLike) else puzzles:
        if not isinstance(each, os.PathLike):
            found.add(_key(parse(each, ignore_unread=options.ignore_unread)))
            continue
        for entry in entries(Sources([os.fspath(each)], options)):
            if isinstance(entry, Block):
                found.update(row.tobytes() for row in entry.givens)
            elif isinstance(entry, Puzzle):
                found.add(_key(entry))
            elif not str(entry).endswith(": it is empty"):
                raise entry
    return found


def _key(puzzle: Puzzle) -> Key:
    """What two puzzles must share to count as the same, in whatever order their clues are listed."""
    clues = frozenset((clue.rule, frozenset(clue.cells), clue.values) for clue in puzzle.variant)
    return (bytes(puzzle.givens), clues) if clues else bytes(puzzle.givens)


def _is_small(request: Request, n: int, timeout: float | None) -> bool:
    """A job is small if it wants few puzzles, and nearly any attempt will do."""
    common = (
        not (request.pattern or request.needs or request.minutes) and (request.ratings or (0, 0))[1] <= EASY_TO_FIND
    )
    roomy = request.geometry.size < LARGE and (request.geometry != CLASSIC or (request.clues or (0, 81))[1] >= 25)
    return n <= FEW and common and roomy and timeout is None


def _generated(
    puzzle: Puzzle, solution: Sequence[int], rating: Rating | None, minutes: float | None = None
) -> Generated:
    clues = len(puzzle.givens) - puzzle.givens.count(0)
    fields = Generated._fields_for(rating)
    return Generated(puzzle=puzzle, solution=written(solution), clues=clues, minutes=minutes, **fields)
