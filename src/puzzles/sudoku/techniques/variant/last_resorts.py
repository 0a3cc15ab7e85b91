"""The last resorts for a variant puzzle: a short trial that follows its rules, and then the search's own answer."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from puzzles.sudoku.techniques.deduction import Branch, Candidate, Claim, Deduction, Link, members
from puzzles.sudoku.techniques.patterns.board import Board, House, only
from puzzles.sudoku.techniques.patterns.trial import no_candidate, no_place, trial_deduction
from puzzles.sudoku.techniques.variant.equations import Equation
from puzzles.sudoku.techniques.variant.steps import clues_and_marks
from puzzles.sudoku.techniques.variant.trials import Kept, Losses, NoPlace, Proof, Rule, Trial, Trials
from puzzles.sudoku.techniques.variant.wording import as_equation, one_of
from puzzles.sudoku.techniques.wording import why_last
from puzzles.sudoku.variants.clues import name_of

MOST_CANDIDATES = 4  # in a cell whose digits are tried
MOST_TRIED = 80
DEDUCTIONS_PER_TRIAL = 3  # After n trials that succeed, the shortest is taken if it has at most n times this many.


def trial(board: Board) -> Iterator[Deduction]:
    best = None
    for count, proof in enumerate(_proofs(board), 1):
        best = min(best or proof, proof, key=lambda each: len(each.kept))
        if len(best.kept) <= count * DEDUCTIONS_PER_TRIAL:
            break
    if best:
        yield trial_deduction(board.words, best.tried, [ProofWriter(board).branch(best)])


def _proofs(board: Board) -> Iterator[Proof]:
    trials = Trials(*clues_and_marks(board))
    cells = (cell for count in range(2, MOST_CANDIDATES + 1) for cell in members(board.cells_with(count)))
    for tried in [Candidate(cell, digit) for cell in cells for digit in members(board.candidates[cell])][:MOST_TRIED]:
        board.context.check_time()
        if (attempt := Trial(trials, tried)).contradiction is not None:
            yield attempt.proof()


def search(board: Board) -> Iterator[Deduction]:
    """Take the digit from the solution, for the empty cell that has the most constraints for each candidate."""
    trials, words = Trials(*clues_and_marks(board)), board.words

    def worth(cell: int) -> float:
        return (len(trials.houses_at[cell]) + len(trials.rules_at[cell])) / board.candidates[cell].bit_count()

    cell = max(members(board.blanks), key=worth)
    digit = board.context.solution[cell] - 1
    yield Deduction(
        reason=[
            f"No pattern or short trial applies here. A search of every case, too long to tell, shows that "
            f"{words.cell(cell)} is {words.digit(digit)}."
        ],
        nudge=f"No short argument applies; a search settles {words.cell(cell)}.",
        remove=[Candidate(cell, other) for other in members(board.candidates[cell]) if other != digit],
        parts={cell: 0},
        legend=("the cell that is settled",),
    )


class ProofWriter:
    """Puts a proof in words, as links. Each says only what follows from the position and from the links before it."""

    def __init__(self, board: Board) -> None:
        self._board, self._words = board, board.words
        self._left = board.cells_as_sets()  # as far as the links so far have said
        self._said: dict[int, list[Claim]] = defaultdict(list)  # about each cell

    def branch(self, proof: Proof) -> Branch:
        groups = itertools.groupby(proof.kept, self._group)
        links, broken = [self._link(list(group)) for _, group in groups], proof.contradiction
        board, words = self._board, self._words
        if isinstance(broken, Rule):
            return Branch(links, ending=f"That breaks {self._name(broken)}.", broken=broken.narrower.cells)
        if isinstance(broken, NoPlace):
            house, digit = broken
            struck, ending = board.of_digit(digit, house.cells), no_place(words, digit, house.name)
        else:
            struck, ending = board.in_cells(1 << broken), no_candidate(words, broken)
        candidates = tuple(board.listed(struck))
        return Branch(links, candidates, ending=ending, broken=tuple(dict(candidates)))

    def _group(self, kept: Kept) -> object:
        """The cells that lose a digit to one peer share a link, unless that settles one of them."""
        is_plain = isinstance(kept.entry.cause, Candidate) and kept.entry.left.bit_count() > 1
        return kept.entry.cause if is_plain else kept

    def _link(self, group: list[Kept]) -> Link:
        (entry, gone, because), words = group[0], self._words
        cell, cause, cells = entry.cell, entry.cause, [each.entry.cell for each in group]
        causes, earlier = self._causes(because), self._causes({cell: -1})
        denials = [Claim((each,), digit, False) for each in cells for digit in members(gone)]
        for each in cells:
            self._left[each] &= ~gone
        left, why = self._left[cell], self._why(group[0], len(group))
        text, claims = f"{words.denial(sum(1 << each for each in cells), gone)}{why}", denials
        if left.bit_count() == 1:
            claims = [Claim((cell,), only(left), True)]
            is_by_peer = isinstance(cause, Candidate)
            text = f"{text}, so it is {words.digit(only(left))}" if is_by_peer else f"{words.claim(claims[0])}{why}"
            causes += [] if entry.fills else earlier
        elif 0 < left.bit_count() < gone.bit_count():
            text, causes = f"{words.cell(cell)} is {one_of(left, words)}{why}", causes + earlier
        for claim in claims:
            self._said[claim.cells[0]].append(claim)
        return Link(claims[0], tuple(dict.fromkeys(causes)), text, tuple(claims[1:]))

    def _causes(self, losses: Losses) -> list[Claim]:
        """For each of the cells, one claim that has been made of these losses: its digit, if that is known."""
        about = (
            [claim for claim in self._said[cell] if claim.true or digits >> claim.digit & 1]
            for cell, digits in losses.items()
        )
        return [claims[-1] for claims in about if claims]

    def _why(self, kept: Kept, cells: int) -> str:
        match kept.entry.cause:
            case Rule() as rule:
                return f" (by {self._name(rule)})"
            case House(name):
                return f" ({why_last(name)})"
            case Candidate(peer):
                return f" ({'they see' if cells > 1 else 'sees'} {self._words.cell(peer)})"
        return ""

    def _name(self, rule: Rule) -> str:
        (source, narrower), words = rule, self._words
        if isinstance(source, Equation):
            return f"the sum of {source.area.name}, which gives {as_equation(narrower.constraint, words)}"
        name = name_of(source, words.geometry)
        return name if source.cells else f"{name} at {words.cells(narrower.cell_set)}"
