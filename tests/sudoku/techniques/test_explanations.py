"""What a step says, and what a walk through it draws."""

import itertools
import json
import random
import re

import pytest

from backtrack.draw.shapes import bounds
from backtrack.limits import Limits
from puzzles import sudoku
from puzzles.sudoku.render.figure import Figure
from puzzles.sudoku.render.highlights import Highlights
from puzzles.sudoku.techniques.names import chosen_techniques
from puzzles.sudoku.techniques.steps import Walkthrough
from tests.sudoku.naive import full_grid
from tests.sudoku.techniques.sentences import GRID, Reader, cells_in, digits_in
from tests.sudoku.techniques.test_patterns import CASES, first_step
from tests.sudoku.techniques.test_techniques import INKALA, classic, grid
from tests.sudoku.variants import naive

pytestmark = pytest.mark.usefixtures("plain")

# No two of its equal digits are a knight's move apart.
KNIGHTS = [(3 * row + row // 3 + col) % 9 + 1 for row in range(9) for col in range(9)]
MIXES = {
    "killer": {"killercage": 18},
    "lines": {"thermometer": 5, "whispers": 3, "renban": 3, "betweenline": 3, "arrow": 4},
    "dots": {"ratio": 6, "difference": 8, "xv": 8, "quadruple": 4},
    "knights": {"antiknight": 0, "killercage": 8},
}


def random_variant(mix, seed):
    """Its clues are true of the solution that comes with it, but it may have others."""
    rng = random.Random(seed)
    solution = KNIGHTS if "antiknight" in mix else full_grid(rng, (3, 3))
    digits = naive.Grid(solution)
    cells = [{"value": digit, "given": True} if rng.random() < 0.14 else {} for digit in solution]
    puzzle = {"size": 9, "grid": [cells[at : at + 9] for at in range(0, 81, 9)]}
    for key, count in mix.items():
        clues = (naive.random_clue(key, digits, rng) for _ in itertools.count())
        short = (clue for clue in clues if len(set(cells_in(clue))) <= 4 and (key != "arrow" or not clue["cells"][1:]))
        puzzle[key] = list(itertools.islice((c for c in short if naive.obeys(digits, {key: [c]})), count)) or True
    return puzzle, solution


def trials(puzzle, solution=()):
    """Each trial, with the digits that each cell had before it."""
    walkthrough = Walkthrough(puzzle, chosen_techniques("singles,trial"), Limits(), solution=solution)
    before = walkthrough.position
    for step in walkthrough:
        if step.title == "Trial":
            yield step, dict(zip(GRID, map(set, before.digits_left()), strict=True))
        before = step.after


def assert_follows(step, puzzle, left):
    paragraphs = list(step.reason)
    cell, digit = Reader(puzzle, left).read(paragraphs)
    assert step.remove == [(GRID.index(cell), digit - 1)]
    assert paragraphs in ([], [f"Every case breaks a rule, so r{cell[0]}c{cell[1]} is not {digit}."])


@pytest.mark.parametrize("mix", MIXES)
def test_every_sentence_of_a_variants_trial_follows_from_those_before_it(mix):
    puzzle, solution = random_variant(MIXES[mix], 1)
    found = list(itertools.islice(trials(sudoku.parse(json.dumps(puzzle)), solution), 6))
    for step, left in found:
        assert_follows(step, puzzle, left)
        links = step.branches[0].links
        for at, link in enumerate(links[1:], 1):  # An arrow comes from something that has been said.
            assert link.causes or "by the sum" in link.text  # With so few techniques, a sum may need no cause.
            assert set(link.causes) <= {claim for each in links[:at] for claim in (each.claim, *each.more)}
    assert len(found) >= 3


def test_a_trial_with_cases_says_why_it_splits_and_that_each_fails():
    step, left = next((step, left) for step, left in trials(classic(INKALA)) if step.branches[1:])
    assert_follows(step, {}, left)
    texts = [stage.text for stage in Highlights(Figure(classic(INKALA)), step).stages()]
    assert (
        sum(text.endswith("Try each as a case.") for text in texts) == sum(bool(b.options) for b in step.branches) > 0
    )
    assert sum(text.endswith("fails.") for text in texts) == sum(not branch.options for branch in step.branches)
    assert texts[-1].startswith("Every case breaks a rule")


@pytest.mark.parametrize(
    "text",
    [
        "Suppose that r1c1 is 1. That leaves r1c2 no candidate.",
        "Suppose that r1c1 is 1. Then r1c2 is not 3 (by the cage at r1c1). That breaks the cage at r1c1.",
        "Suppose that r1c1 is 1. Then r1c2 is 3 (by the cage at r1c1). That leaves 1 no place in row 2.",
        "Suppose that r1c1 is 1. Then r5c5 is not 1 (sees r1c1). That leaves r5c5 no candidate.",
    ],
)
def test_the_reader_refuses_a_false_trial(text):
    puzzle = {"killercage": [{"cells": ["R1C1", "R1C2"], "value": "4"}]}
    reader = Reader(puzzle, {cell: {1, 3} if cell != (5, 5) else {1} for cell in GRID})
    with pytest.raises(AssertionError):
        reader.read([f"This is a trial, not a pattern. {text}"])


def denied(text):
    """The candidates that a conclusion rules out."""
    denials = re.findall(r"((?:r\dc\d(?:, | and )?)+) (?:is|are) not ((?:\d\b(?:, | or )?)+)", text)
    return {(GRID.index(c), d - 1) for cells, digits in denials for c in cells_in(cells) for d in digits_in(digits)}


LOOP = ("xy-chain", "11:12;15:23;55:34;51:14")


@pytest.mark.parametrize(("name", "rules"), [LOOP, *(case[:2] for case in CASES)])
def test_a_walk_gives_reasons_and_ends_with_the_result_inside_the_picture(name, rules):
    step = first_step(name, grid(rules))
    highlights = Highlights(Figure(grid(rules)), step)
    if stages := highlights.stages():
        assert all(re.fullmatch(r"Then .* \(.+\)\.", stage.text) for stage in stages[1:-1])
        assert denied(stages[-1].text) == set(step.remove)
        assert sum(shape.role == "removed" for shape in stages[-1].shapes) == len(step.remove)
    left, top, width, height = bounds([*highlights.whole(), *(shape for each in stages for shape in each.shapes)])
    assert min(left, top) >= 0
    assert max(left + width, top + height) <= 9


def test_an_arrow_along_the_bottom_row_stays_on_the_grid():
    puzzle = grid("91:19;99:89;19:18")
    for shape in Highlights(Figure(puzzle), first_step("xy-chain", puzzle)).whole():
        assert all(0 <= y <= 9 for _, y in shape.extent())


def test_almost_locked_sets_are_labelled_even_where_they_overlap():
    puzzle = grid("11:12;51:134;55:34;59:234")
    step = first_step("als-xz", puzzle)
    step.sets["A"] |= 1 << 36  # r5c1 is in B already.
    highlights = Highlights(Figure(puzzle), step)
    labels = {(int(s.y) + 1, int(s.x) + 1, s.text) for s in highlights.whole() if s.role == "label"}
    assert labels == {(1, 1, "A"), (5, 1, "A"), (5, 1, "B"), (5, 5, "B"), (5, 9, "B")}
    assert [words for _, words in highlights.legend()] == ["set A", "set B", "then true", "then false", "removed"]


def test_a_nudge_shades_only_what_it_names():
    puzzle = grid("r1 5:11,14;r5 5:51,55")
    shaded = Highlights(Figure(puzzle), first_step("skyscraper", puzzle)).nudge()
    assert sorted(shape.points[0] for shape in shaded) == [(x, y) for x in range(9) for y in (0, 4)]
