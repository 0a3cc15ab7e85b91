"""The last resorts for a variant puzzle: a short trial that follows its rules, and then the search's own answer."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.sudoku.techniques.deduction import Branch, Candidate, Claim, Deduction, members
from puzzles.sudoku.techniques.patterns.board import Board, only
from puzzles.sudoku.techniques.patterns.trial import trial_deduction
from puzzles.sudoku.techniques.patterns.variant import Clues, cells_are, clues_of, equation
from puzzles.sudoku.variants.clues import name_of
from puzzles.sudoku.variants.constraints import Constraint

MOST_CANDIDATES = 4  # in a cell whose digits are tried
MOST_TRIED = 80
MOST_RULE_USES = 40  # in one trial, before the unneeded ones are dropped
TRIALS_COMPARED = 3  # The search stops after this many succeed, and the shortest is shown.


class Rule(NamedTuple):
    name: str
    constraint: Constraint


class Trials:
    def __init__(self, board: Board, clues: Clues) -> None:
        self.clues, self.now = clues, board.cells_as_sets()
        rules = [Rule(name_of(clue, clues.puzzle.size), c) for clue, mine in clues.by_clue.items() for c in mine]
        rules += (Rule(*each) for each in clues.houses.items())
        rules += (Rule(f"the sum of {a.name}: {equation(each, board.words)}", each) for each, a in clues.sums.items())
        self.rules, self.watchers = rules, defaultdict(list)
        for number, rule in enumerate(rules):
            for cell in rule.constraint.cells:
                self.watchers[cell].append(number)

    def supposing(self, tried: Candidate) -> list[int]:
        return [1 << tried.digit if cell == tried.cell else digits for cell, digits in enumerate(self.now)]

    def refute(self, tried: Candidate) -> list[Rule] | None:
        """The rules that lead to an empty cell, in the order of their use; the nearest are used first."""
        candidates, queue, used = self.supposing(tried), deque(self.watchers[tried.cell]), list[Rule]()
        while queue and len(used) < MOST_RULE_USES:
            rule = self.rules[queue.popleft()]
            if changes := self.clues.changes(rule.constraint, candidates):
                used.append(rule)
                if not all(changes.values()):
                    return used
                for cell, digits in changes.items():
                    candidates[cell] = digits
                    queue.extend([number for number in self.watchers[cell] if number not in queue])
        return None

    def replay(self, tried: Candidate, used: list[Rule]) -> Iterator[dict[int, int]]:
        """What each use changes."""
        candidates = self.supposing(tried)
        for rule in used:
            yield (changes := self.clues.changes(rule.constraint, candidates))
            for cell, digits in changes.items():
                candidates[cell] = digits

    def trim(self, tried: Candidate, used: list[Rule]) -> list[Rule]:
        for at in reversed(range(len(used) - 1)):
            shorter = [*used[:at], *used[at + 1 :]]
            if not all(list(self.replay(tried, shorter))[-1].values()):
                used = shorter
        return used


def trial(board: Board) -> Iterator[Deduction]:
    trials, proofs = Trials(board, clues_of(board.context.puzzle)), []
    cells = (cell for count in range(2, MOST_CANDIDATES + 1) for cell in members(board.cells_with(count)))
    for tried in [Candidate(cell, digit) for cell in cells for digit in members(board.candidates[cell])][:MOST_TRIED]:
        board.context.check_time()
        if used := trials.refute(tried):
            proofs.append((tried, trials.trim(tried, used)))
            if len(proofs) == TRIALS_COMPARED:
                break
    if proofs:
        yield describe(board, trials, *min(proofs, key=lambda proof: len(proof[1])))


def describe(board: Board, trials: Trials, tried: Candidate, used: list[Rule]) -> Deduction:
    words, follows = board.words, []
    links = [words.link(tried.claim(True))]
    *steps, last = trials.replay(tried, used)
    for at, changes in enumerate(steps):
        later = {cell for rule in used[at + 1 :] for cell in rule.constraint.cells}
        needed = {cell: digits for cell, digits in changes.items() if cell in later}
        follows.append(f"{', '.join(cells_are(needed, words))} (by {used[at].name})")
        for claim in (Claim((cell,), only(digits), True) for cell, digits in needed.items() if digits.bit_count() == 1):
            links.append(words.link(claim, [links[-1].claim], f"by {used[at].name}"))
    emptied = next((cell for cell in last if not last[cell] and board.candidates[cell]), tried.cell)
    branch = Branch(links, tuple(Candidate(emptied, digit) for digit in members(board.candidates[emptied])))
    return trial_deduction(words, tried, [branch._replace(ending=f"That breaks {used[-1].name}.")])


def search(board: Board) -> Iterator[Deduction]:
    """Take the digit from the solution, for the empty cell that has the most constraints for each candidate."""
    watchers, words = Trials(board, clues_of(board.context.puzzle)).watchers, board.words
    cell = max(members(board.blanks), key=lambda cell: len(watchers[cell]) / board.candidates[cell].bit_count())
    digit = board.context.solution[cell] - 1
    yield Deduction(
        reason=[
            f"No pattern or short trial applies here. A search of every case, too long to tell, shows that "
            f"{words.cell(cell)} is {words.digit(digit)}."
        ],
        nudge=f"No short argument applies; a search settles {words.cell(cell)}.",
        remove=[Candidate(cell, other) for other in members(board.candidates[cell]) if other != digit],
        parts={cell: 0},
    )
