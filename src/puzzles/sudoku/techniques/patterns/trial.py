"""The last resort: suppose a candidate true, and fill in singles until a rule is broken.

Where the singles run out, the trial splits into cases, so it can refute any false candidate. Only the singles that
lead to a contradiction are kept. A choice is a set of candidates of which just one is true: those of a cell, or a
digit's places in a house.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from backtrack.wording import Listed
from puzzles.sudoku.techniques.deduction import Branch, Candidate, Claim, Deduction, members
from puzzles.sudoku.techniques.patterns.board import Board, only, union
from puzzles.sudoku.techniques.wording import Words, why_last

SUPPOSED = -1
SPLITS_PER_ROUND = 320  # They are shared among the candidates, so fewer are tried as each is allowed more.
FEWEST_TRIED = 4


class Single(NamedTuple):
    candidate: int
    choice: int  # the choice in which it was the last candidate, or SUPPOSED
    denied: int  # the candidates that it was the first to rule out


class State(NamedTuple):
    left: int  # the candidates that are not ruled out
    placed: int
    singles: list[Single]  # since the last supposition, which is the first of them
    broken: int | None  # a choice with no candidate left


class Proof(NamedTuple):
    """After these singles, either a choice has no candidate left, or a case refutes each of its candidates."""

    singles: list[Single]
    choice: int
    cases: list["Proof"]
    uses: int  # the candidates that it relies on being false
    length: int


class Trials:
    """Candidates are numbered without gaps here, which keeps the bit sets short."""

    def __init__(self, board: Board) -> None:
        self.board, self.splits_left = board, 0
        self.candidates = board.listed(board.in_cells(board.blanks))
        numbers = {candidate: 1 << number for number, candidate in enumerate(self.candidates)}

        def numbered(digits: int, cells: int) -> int:
            return sum(numbers[each] for each in board.listed(board.of_digits(digits, cells)))

        in_cells = {cell: numbered(board.candidates[cell], 1 << cell) for cell in members(board.blanks)}
        named = dict.fromkeys(in_cells.values(), "")
        for house in board.layout.houses:
            for digit in members(board.digits_in(house.cells)):
                named.setdefault(numbered(1 << digit, house.cells), house.name)
        self.choices, self.houses = list(named), list(named.values())
        self.rivals = [
            numbered(1 << digit, board.layout.peers[cell]) | in_cells[cell] ^ own
            for (cell, digit), own in numbers.items()
        ]
        self.affected = [
            [(number, choice) for number, choice in enumerate(self.choices) if choice & rivals and not choice & own]
            for own, rivals in zip(numbers.values(), self.rivals, strict=True)
        ]
        self.opening = State((1 << len(self.candidates)) - 1, 0, [], None)

    def suppose(self, state: State, candidate: int) -> State:
        """Fill in the singles that follow from a candidate, the nearest first."""
        left, placed, singles, queue = state.left, state.placed | 1 << candidate, [], [(candidate, SUPPOSED)]
        for candidate, reason in queue:
            denied = left & self.rivals[candidate]
            left ^= denied
            singles.append(Single(candidate, reason, denied))
            for number, choice in self.affected[candidate]:
                if choice & denied and (options := choice & left).bit_count() < 2:
                    if not options:
                        return State(left, placed, singles, number)
                    if not options & placed:
                        placed |= options
                        queue.append((only(options), number))
        return State(left, placed, singles, None)

    def refute(self, state: State) -> Proof | None:
        """None if the state leads to a solution, or takes more splits than are left."""
        if state.broken is not None:
            return self.trim(state, state.broken, [])
        self.board.context.check_time()
        self.splits_left -= 1
        if self.splits_left < 0 or state.left == state.placed:
            return None
        choice, outcomes = self.best_split(state)
        cases = []
        for outcome in outcomes:
            if not (case := self.refute(outcome)):
                return None
            if not case.uses & outcome.singles[0].denied:  # it holds without its supposition, so no split is needed
                return self.trim(state, case.choice, case.cases)
            cases.append(case)
        return self.trim(state, choice, sorted(cases, key=lambda case: case.length))

    def best_split(self, state: State) -> tuple[int, list[State]]:
        """Of the choices with the fewest candidates, the one whose cases leave the least to do."""
        undecided = {own & state.left: number for number, own in enumerate(self.choices) if not own & state.placed}
        fewest = min(options.bit_count() for options in undecided)
        narrowest = [options for options in undecided if options.bit_count() == fewest]
        outcomes = {candidate: self.suppose(state, candidate) for candidate in members(union(narrowest))}
        lengths = {candidate: estimated_length(state, outcome) for candidate, outcome in outcomes.items()}
        best = min(narrowest, key=lambda options: sum(lengths[candidate] for candidate in members(options)))
        return undecided[best], [outcomes[candidate] for candidate in members(best)]

    def trim(self, state: State, choice: int, cases: list[Proof]) -> Proof:
        uses, kept = (self.choices[choice] | union(case.uses for case in cases)), []
        for single in reversed(state.singles[1:]):
            if single.denied & uses:
                kept.append(single)
                uses |= self.choices[single.choice]
        singles = [state.singles[0], *reversed(kept)]
        return Proof(singles, choice, cases, uses, len(singles) + sum(case.length for case in cases))

    def shortest(self) -> Proof | None:
        """Allow more splits until a candidate is refuted. A proof that leaves a single counts as half as long."""
        in_pairs = union(choice for choice in self.choices if choice.bit_count() == 2)
        states = {candidate: self.suppose(self.opening, candidate) for candidate in range(len(self.candidates))}
        waiting, splits = sorted(states, key=lambda each: (not in_pairs >> each & 1, states[each].left.bit_count())), 0
        while waiting:
            proofs = []
            for candidate in waiting[: max(SPLITS_PER_ROUND // splits, FEWEST_TRIED) if splits else None]:
                self.splits_left = splits
                if proof := self.refute(states[candidate]):
                    proofs.append(proof)
                elif self.splits_left >= 0:  # it leads to a solution
                    waiting.remove(candidate)
            if proofs:
                return min(proofs, key=lambda proof: proof.length / (1 + (in_pairs >> proof.singles[0].candidate & 1)))
            splits = 4 * splits or 4
        return None


def estimated_length(before: State, after: State) -> float:
    """A guess at the length of a proof from here: less for each candidate that has been ruled out."""
    if after.broken is not None:
        return len(after.singles) / 1000
    return 1 + 100 * 0.97 ** (before.left ^ after.left).bit_count()


def trial(board: Board) -> Iterator[Deduction]:
    trials = Trials(board)
    if proof := trials.shortest():
        tried = trials.candidates[proof.singles[0].candidate]
        yield trial_deduction(board.words, tried, list(describe(trials, proof, (), [])))


def trial_deduction(words: Words, tried: Candidate, branches: list[Branch]) -> Deduction:
    denial, has_cases = words.claim(tried.claim(False)), len(branches) > 1
    conclusion = f"Every case breaks a rule, so {denial}." if has_cases else f"So the supposition is false: {denial}."
    return Deduction(
        reason=[*map(trial_paragraph, branches), *([conclusion] if has_cases else [])],
        nudge=f"Try the candidates of {words.cell(tried.cell)}.",
        remove=[tried],
        branches=branches,
        conclusion=conclusion,
    )


def trial_paragraph(branch: Branch) -> str:
    supposition, *follows = (link.text for link in branch.links)
    opening = f"Case {branch.case}:" if branch.case else "This is a trial, not a pattern. Suppose that"
    then = f" Then {'; '.join(follows)}." if follows else ""
    return f"{opening} {supposition}.{then} {branch.ending}"


def describe(trials: Trials, proof: Proof, path: tuple[int, ...], earlier: list[Single]) -> Iterator[Branch]:
    """A branch for a proof, and then for each of its cases. `path` numbers the case."""
    words, singles = trials.board.words, earlier + proof.singles

    def claim(single: Single) -> Claim:
        return trials.candidates[single.candidate].claim(True)

    links = [words.link(claim(proof.singles[0]))]
    for single in proof.singles[1:]:
        causes = (claim(each) for each in singles if each.denied & trials.choices[single.choice] & ~single.denied)
        links.append(words.link(claim(single), causes, why_last(trials.houses[single.choice])))
    emptied = () if proof.cases else tuple(trials.candidates[each] for each in members(trials.choices[proof.choice]))
    options = tuple(trials.candidates[case.singles[0].candidate] for case in proof.cases)
    yield Branch(
        links,
        contradiction=emptied,
        depth=len(path),
        case=".".join(map(str, path)),
        ending=ending(trials, proof.choice, options),
        broken=tuple(dict(emptied)),
        options=options,
    )
    for number, case in enumerate(proof.cases, 1):
        yield from describe(trials, case, (*path, number), singles)


def ending(trials: Trials, choice: int, options: Sequence[Candidate]) -> str:
    """What is wrong with a choice that has no options left, or else what its options are."""
    words, house = trials.board.words, trials.houses[choice]
    cell, digit = trials.candidates[only(trials.choices[choice])]
    if not options:
        return no_place(words, digit, house) if house else no_candidate(words, cell)
    if house:
        known = f"{house} has its {words.digit(digit)} in {Listed(words.cell(each.cell) for each in options):or}"
    else:
        known = f"{words.cell(cell)} is {Listed(words.digit(each.digit) for each in options):or}"
    return f"Now {known}. Try each as a case."


def no_place(words: Words, digit: int, house: str) -> str:
    return f"That leaves {words.digit(digit)} no place in {house}."


def no_candidate(words: Words, cell: int) -> str:
    return f"That leaves {words.cell(cell)} no candidate."
