"""Values draw themselves in a notebook."""

import html
import re

import pytest

from puzzles import sudoku
from tests.conftest import DATA

pytestmark = pytest.mark.usefixtures("plain")

PUZZLE = sudoku.parse((DATA / "sudoku" / "example.txt").read_text())
GIVENS = str(PUZZLE).replace(".", "")


def shown(value, role):
    return re.findall(f'class="{role}"[^>]*>([^<]*)', value._repr_html_())


def test_a_puzzle_and_its_solution():
    answer = sudoku.solve(PUZZLE)
    assert "".join(shown(PUZZLE, "digit")) == GIVENS
    assert "".join(shown(answer, "digit")) == answer.solution
    assert answer._repr_html_().count('font-weight="700"') == len(GIVENS)


def test_each_step_marks_what_it_does():
    for step in {step.technique: step for step in sudoku.explain(PUZZLE).steps}.values():
        assert (len(shown(step, "removed")), len(shown(step, "placed"))) == (len(step.remove), len(step.place))
        assert all(f"<p>{paragraph}</p>" in html.unescape(step._repr_html_()) for paragraph in step.paragraphs)


def test_an_explanation_draws_its_hardest_step_and_lists_all():
    answer = sudoku.explain(PUZZLE)
    text, hardest = answer._repr_html_(), max(answer.steps, key=lambda step: step.rating)
    assert f"The hardest is step {answer.steps.index(hardest) + 1}: {hardest.title}" in text
    assert text.count("<li>") == len(answer.steps)
    assert "".join(shown(answer, "digit")).startswith(answer.solution)


def test_a_nudge_gives_nothing_away():
    nudge, hint = sudoku.hint(PUZZLE, nudge=True), sudoku.hint(PUZZLE)
    assert len(shown(hint, "digit")) == len(GIVENS) + 1
    for value in nudge, nudge.steps[0]:
        assert "".join(shown(value, "digit")) == GIVENS
        assert {*re.findall('class="([^"]*)"', value._repr_html_())} == {"wall", "digit", "row-number", "column-number"}
        assert nudge.steps[0].text in value._repr_html_()


def test_a_wrong_entry_is_marked_and_not_corrected():
    cell = str(PUZZLE).index(".")
    wrong = int(sudoku.solve(PUZZLE).solution[cell]) % 9 + 1
    hint = sudoku.hint(PUZZLE, entries={(1, cell + 1): wrong})
    assert (len(shown(hint, "wrong")), shown(hint, "digit")[cell]) == (1, str(wrong))
    assert f"Wrong: {wrong} in r1c{cell + 1}." in hint._repr_html_()


def test_a_puzzle_without_one_solution_says_so():
    for value in sudoku.hint("." * 16), sudoku.explain("." * 16):
        assert f"<p>{value.verdict()}</p>" in value._repr_html_()
