"""What a variant's rules say about the candidates: each clue alone, the digits that it needs, and implied sums."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from backtrack.wording import Listed, counted
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.deduction import Candidate, Deduction, members
from puzzles.sudoku.techniques.patterns.board import Board
from puzzles.sudoku.techniques.wording import Words
from puzzles.sudoku.variants import implied
from puzzles.sudoku.variants.clues import constraints_by_clue, name_of
from puzzles.sudoku.variants.constraints import Constraint, Different, DigitSets, Sum, set_of, union
from puzzles.sudoku.variants.rules import RULES

FEW_OPEN = 4  # in a sum with no more open cells, each way to fill them is checked for repeats
FEW_DIGITS = 4
MOST_LISTED = 6  # sets of digits
MOST_REMEMBERED = 100_000


class Clues:
    """A puzzle's constraints, for the whole of a solve."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.by_clue = puzzle, constraints_by_clue(puzzle)
        self.houses = {name: Different(cells) for name, cells in puzzle.geometry.houses.items()}
        everything = [*self.houses.values(), *itertools.chain(*self.by_clue.values())]
        self.peers = implied.peers_under(everything, puzzle.size)
        self.sums = implied.implied_sums(everything, puzzle.geometry)
        self._narrowed = functools.lru_cache(MOST_REMEMBERED)(self._narrow)

    def changes(self, constraint: Constraint, candidates: Sequence[int]) -> dict[int, int]:
        """The cells that a constraint narrows, and what it leaves them."""
        return self._narrowed(constraint, tuple(candidates[cell] for cell in constraint.cells))

    def _narrow(self, constraint: Constraint, sets: tuple[int, ...]) -> dict[int, int]:
        candidates = dict(zip(constraint.cells, sets, strict=True))
        if isinstance(constraint, Sum):
            constraint = implied.strongest(constraint, self.peers, self.puzzle.size)
        left = constraint.narrowed(candidates)
        if isinstance(constraint, Sum) and sum(digits.bit_count() > 1 for digits in left) <= FEW_OPEN:
            left = self._with_no_repeats(constraint, left)
        return {cell: new for cell, new in zip(constraint.cells, left, strict=True) if new != candidates[cell]}

    def _with_no_repeats(self, constraint: Sum, sets: list[int]) -> list[int]:
        cells = constraint.cells
        rivals = [(i, j) for i, j in itertools.combinations(range(len(cells)), 2) if cells[j] in self.peers[cells[i]]]
        ways = [way for way in constraint.ways(sets) if all(way[i] != way[j] for i, j in rivals)]
        return [set_of(way[at] for way in ways) for at in range(len(cells))]


clues_of = functools.lru_cache(maxsize=2)(Clues)


def by_rule(board: Board, rule: str) -> Iterator[Deduction]:
    """The candidates that a single clue of this rule removes from its cells."""
    clues, now = clues_of(board.context.puzzle), board.cells_as_sets()
    found = []
    for clue, constraints in clues.by_clue.items():
        for group in _groups(clue, constraints, clues, now) if clue.rule == rule else ():
            left, used = _propagate(group, clues, now)
            if left:
                text = f"{_statement(clue, board)}{_sets(used[0], now, board.words)}."
                cells = dict.fromkeys(cell for each in used for cell in each.cells)
                place = name_of(clue, clues.puzzle.size) if clue.cells else board.words.cell(next(iter(left)))
                found.append(_narrowing(board, text, f"at {place}", list(cells), left))
    return _best_first(board, found)


def _groups(clue: Clue, constraints: list[Constraint], clues: Clues, now: list[int]) -> Iterable[list[Constraint]]:
    """A clue's constraints make one step. Those of a rule for the whole grid make one step for each causing cell."""
    if clue.cells:
        return [constraints]
    by_cause = defaultdict(list)
    for each in constraints:
        if changes := clues.changes(each, now):
            by_cause[min(each.cells, key=lambda cell: (cell in changes, now[cell].bit_count()))].append(each)
    return by_cause.values()


def _propagate(constraints: list[Constraint], clues: Clues, now: list[int]) -> tuple[dict[int, int], list[Constraint]]:
    """Apply them until nothing changes. Returns the changes, and the constraints that made them."""
    candidates, left, used = now.copy(), dict[int, int](), []
    while constraint := next((each for each in constraints if clues.changes(each, candidates)), None):
        used.append(constraint)
        left |= clues.changes(constraint, candidates)
        candidates = [left.get(cell, digits) for cell, digits in enumerate(now)]
    return left, used


def _statement(clue: Clue, board: Board) -> str:
    name, statement = name_of(clue, board.layout.size), RULES[clue.rule].statement
    if clue.rule == "cage":
        name = name.replace("cage", f"cage of {counted(len(clue.cells), 'cell')}")
        statement = statement if clue.values else RULES["extra-region"].statement
    return _capital(statement.format(clue=name, value=Listed(map(str, clue.values))))


def _sets(constraint: Constraint, now: list[int], words: Words) -> str:
    """The sets of digits that a cage or a renban line can still hold, if they are few."""
    if isinstance(constraint, Different) and len(constraint.cells) == words.size:
        return f", so those {words.size} cells hold every digit"
    ways = constraint.ways(now) if isinstance(constraint, DigitSets) else {}
    if not 0 < len(ways) <= MOST_LISTED:
        return ""
    narrowed = isinstance(constraint, DigitSets) and len(ways) < len(constraint.sets)
    sets = Listed(f"{{{', '.join(words.digits(digits))}}}" for digits in ways)
    held = f"{words.digits(next(iter(ways)))}" if len(ways) == 1 else f"{sets:or}"
    return f", so {'with these candidates ' if narrowed else ''}it holds {held}"


def required_digit(board: Board) -> Iterator[Deduction]:
    """If some cells must hold a digit between them, remove it from every cell that sees all of its places."""
    clues, now, words, found = clues_of(board.context.puzzle), board.cells_as_sets(), board.words, []
    for name, cells, needed in _needs(clues, now):
        by_places = defaultdict(list)
        for digit in members(needed):
            by_places[tuple(cell for cell in cells if now[cell] >> digit & 1)].append(digit)
        for places, digits in by_places.items():
            seeing = sorted(set.intersection(*(clues.peers[cell] for cell in places)))
            remove = [Candidate(cell, digit) for cell in seeing for digit in digits if now[cell] >> digit & 1]
            if remove and all(board.candidates[cell] for cell in places):
                text = f"{_capital(name)} must hold {Listed(map(words.digit, digits))}, "
                text += f"which can only go in {Listed(map(words.cell, places)):or}. "
                text += f"So no cell that sees {'all of those' if places[1:] else 'that one'} can."
                found.append(
                    Deduction(
                        reason=[text],
                        nudge=f"Look at what {name} must hold.",
                        remove=remove,
                        parts=dict.fromkeys(cells, 0),
                        marks={Candidate(cell, digit): 0 for cell in places for digit in digits},
                    )
                )
    return _best_first(board, found)


def _needs(clues: Clues, now: list[int]) -> Iterator[tuple[str, Sequence[int], int]]:
    """Groups of cells by name, each with the digits that it must hold."""
    size = clues.puzzle.size
    yield from ((name, house.cells, (1 << size) - 1) for name, house in clues.houses.items())
    for clue, constraints in clues.by_clue.items():
        if RULES[clue.rule].form == "corner":
            yield name_of(clue, size), clue.cells, set_of(clue.values)
        for each in constraints:
            if isinstance(each, DigitSets):
                yield name_of(clue, size), each.cells, ~union(~digits for digits in each.ways(now))
            elif isinstance(each, Different) and len(each.cells) == size:
                group = f"the group of {name_of(clue, size)} that has {clues.puzzle.geometry.cell_name(each.cells[0])}"
                yield name_of(clue, size) if clue.cells else group, each.cells, (1 << size) - 1


def innies_and_outies(board: Board, most_open: int = implied.LONG_SUM) -> Iterator[Deduction]:
    clues, now, found = clues_of(board.context.puzzle), board.cells_as_sets(), []
    for each, area in clues.sums.items():
        is_short = sum(now[cell].bit_count() > 1 for cell in each.cells) <= most_open
        if is_short and (left := clues.changes(each, now)):
            text = f"The digits of {area.name} sum to {area.total}. With the sums of the clues there, that gives "
            text += f"{equation(each, board.words)}."
            found.append(_narrowing(board, text, f"at the sum of {area.name}", each.cells, left))
    return _best_first(board, found)


def equation(constraint: Sum, words: Words) -> str:
    """Such as "r1c1 + r1c2 = r2c1 + 4"."""
    sides: dict[bool, list[str]] = {True: [], False: []}
    for cell, weight in constraint.terms():
        sides[weight > 0].append(words.cell(cell) if abs(weight) == 1 else f"{abs(weight)} × {words.cell(cell)}")
    if constraint.total:
        sides[constraint.total < 0].append(str(abs(constraint.total)))
    return f"{' + '.join(sides[True])} = {' + '.join(sides[False])}"


def cells_are(left: Mapping[int, int], words: Words) -> Listed:
    """Such as "r1c1 is 4" and "r1c2 and r1c3 are each 1 or 2"."""
    alike = defaultdict(list)
    for cell, digits in left.items():
        alike[digits].append(words.cell(cell))
    return Listed(
        f"{Listed(cells)} {'are each' if cells[1:] else 'is'} {_one_of(digits, words)}"
        for digits, cells in alike.items()
    )


def _is_run(digits: int) -> bool:
    return digits.bit_count() == digits.bit_length() - next(members(digits))


def _one_of(digits: int, words: Words) -> str:
    listed = words.digits(digits)
    return f"from {listed[0]} to {listed[-1]}" if _is_run(digits) and len(listed) > 3 else f"{listed:or}"


def _narrowing(board: Board, text: str, where: str, cells: Sequence[int], left: dict[int, int]) -> Deduction:
    """`text` states the rule. The cells that it does not change are the premises, and the others the conclusion."""
    now, words = board.cells_as_sets(), board.words
    known = {cell: now[cell] for cell in cells if cell not in left and now[cell].bit_count() < board.layout.size}
    known = known if len(known) <= 2 else _easy_to_state(known)
    premises = f" Now {'; '.join(cells_are(known, words))}." if known else ""
    conclusion = f" So {'; '.join(cells_are(_easy_to_state(left), words))}." if _easy_to_state(left) else ""
    return Deduction(
        reason=[text + premises + conclusion],
        nudge=f"Look {where}.",
        remove=[Candidate(cell, digit) for cell in sorted(left) for digit in members(now[cell] & ~left[cell])],
        parts=dict.fromkeys(cells, 0),
    )


def _easy_to_state(sets: dict[int, int]) -> dict[int, int]:
    """The cells whose candidates are few, or form a run."""
    return {cell: digits for cell, digits in sets.items() if digits.bit_count() <= FEW_DIGITS or _is_run(digits)}


def _best_first(board: Board, found: list[Deduction]) -> Iterator[Deduction]:
    return iter(sorted(found, key=lambda each: (not board.leaves_a_single(each), -len(each.remove))))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
