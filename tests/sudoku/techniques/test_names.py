"""The names that choose techniques."""

import pytest

from puzzles.sudoku.techniques.names import OTHER_NAMES, chosen_techniques
from puzzles.sudoku.techniques.table import STEP_TABLE, TABLE
from tests.conftest import DATA


def names_for(text):
    return list(dict.fromkeys(row.name for row in chosen_techniques(text)))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Y-Wing", ["xy-wing"]),
        ("Locked Candidates", ["pointing", "claiming"]),
        ("box/line reduction, pointing pairs", ["pointing", "claiming"]),
        ("coloring", ["simple-colouring"]),
        ("Sashimi_X_Wing", ["finned-x-wing"]),
        ("fish", ["x-wing", "swordfish", "jellyfish"]),
        ("Sue de Coq,trial", ["sue-de-coq", "trial"]),
        ("none", []),
    ],
)
def test_a_name_is_spelt_loosely_or_as_another_guide_has_it(text, names):
    assert names_for(text) == names


def test_every_other_name_chooses_something():
    assert all(map(names_for, OTHER_NAMES))


def test_explainer_is_the_whole_of_its_table_and_can_be_added_to():
    assert chosen_techniques("Explainer") is TABLE
    assert set(names_for("explainer,trial")) == {row.name for row in TABLE} | {"trial"}


def test_the_manual_has_every_row():
    manual = (DATA.parent / "docs" / "techniques.md").read_text("utf-8")
    assert [row.name for row in STEP_TABLE if f"`{row.name}`" not in manual] == []
