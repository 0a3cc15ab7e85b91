"""A puzzle of which something was left out is answered only if it is unique."""

import json
import re

import pytest

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.api import search, unread

UNIQUE, SOLUTION, OPEN, IMPOSSIBLE = "12.4.41..1.34.2.", "1234341221434321", "12" + "." * 14, "12....3....3...."
HARD = "..1.2.5.9.4...87.........3....76...2.9....3..78.2.9...2789...5..5.........31...7."
TYPE = "the key 'type' with the value 'wormhole'"


def typed(line, **more):
    return json.dumps({"puzzle": line, "type": "wormhole", **more})


def fpuzzles(line, **more):
    cells = [{} if given == "." else {"value": int(given), "given": True} for given in line]
    return json.dumps({"size": 4, "grid": [cells[at : at + 4] for at in range(0, 16, 4)], **more})


@pytest.mark.parametrize(
    "command",
    [
        *(["solve", *more] for more in ([], ["--count"], ["--first"], ["--all"], ["--candidates"])),
        *([name] for name in ("hint", "explain", "rate", "compare")),
        ["print", "-o", "out.svg"],
        ["print", "-o", "out.pdf"],
        ["generate", "--size", "4", "--exclude"],
    ],
    ids=" ".join,
)
def test_every_command_refuses_it_unless_told_to_go_on(command, backtrack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.json").write_text(typed(OPEN))
    refused = backtrack("sudoku", *command, "in.json")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert f"without {TYPE}, which cannot be applied, the puzzle has more than one solution" in refused.stderr
    going_on = backtrack("sudoku", *command, "in.json", "--ignore-unread")
    assert f"answered without {TYPE}" in going_on.stderr
    assert going_on.returncode == (2 if "print" in command else 0)  # Only a unique puzzle is ever printed.


@pytest.mark.parametrize("name", ["parse", "solve", "problem", "rate", "hint", "explain", "compare"])
@pytest.mark.parametrize(("line", "finding"), [(OPEN, "more than one solution"), (IMPOSSIBLE, "no solution")])
def test_so_does_the_library(name, line, finding):
    with pytest.raises(InputError, match=f"{TYPE}.*{finding}") as refusal:
        getattr(sudoku, name)(typed(line))
    assert refusal.value.not_applied == (TYPE,)


def test_reading_goes_on_past_a_refusal(tmp_path):
    (path := tmp_path / "in.jsonl").write_text(f"{typed(OPEN)}\n{typed(UNIQUE)}\n")
    errors = []
    assert [(str(each), each.not_applied) for each in sudoku.read(path, on_error=errors.append)] == [(UNIQUE, (TYPE,))]
    assert [error.line for error in errors] == [1]
    assert len(list(sudoku.read(path, ignore_unread=True))) == 2


def test_records_list_it_and_keep_it(backtrack):
    refused, answered = backtrack("sudoku", "-", "--format", "json", text=f"{typed(OPEN)}\n{typed(UNIQUE)}\n").records
    assert (refused["status"], refused["not_applied"], refused["line"]) == ("invalid", [TYPE], 1)
    assert (answered["solution"], answered["not_applied"]) == (SOLUTION, [TYPE])
    record = sudoku.solve(typed(OPEN), ignore_unread=True).record()
    assert record["status"] == "multiple"
    with pytest.raises(InputError, match=TYPE):
        sudoku.parse(json.dumps(record))


def test_a_proof_that_is_stopped_is_no_proof(monkeypatch):
    with pytest.raises(InputError, match="not proved unique"):
        sudoku.solve(typed("." * 81), limit=1, max_nodes=3)
    monkeypatch.setattr(unread, "MOST_SECONDS", 0)
    with pytest.raises(InputError, match="not proved unique"):
        sudoku.parse(typed("." * 256))


def test_the_proof_is_not_repeated(monkeypatch):
    plain, puzzle = sudoku.solve(HARD), sudoku.parse(typed(HARD))
    monkeypatch.setattr(search, "finish", None)
    assert sudoku.solve(puzzle).record() == plain.record() | {"not_applied": [TYPE]}


def test_prose_alone_needs_no_warning(caplog):
    assert sudoku.solve(fpuzzles(UNIQUE, ruleset="Corners differ.")).not_applied == ("its rules in prose",)
    assert not caplog.text
    sudoku.solve(fpuzzles(UNIQUE, ruleset="Corners differ.", text=[{"value": "7"}]))
    assert "answered without its rules in prose and its drawn text" in caplog.text


def test_what_is_surely_a_rule_is_refused_even_if_the_rest_is_unique():
    with pytest.raises(InputError, match=r"the rule in the key 'antiKing'.*use --anti-king"):
        sudoku.parse(json.dumps({"puzzle": UNIQUE, "antiKing": True}))
    text = fpuzzles(UNIQUE, portals=[{"cells": ["R1C1", "R4C4"]}])
    with pytest.raises(InputError, match="the rule 'portals'"):
        sudoku.parse(text)
    assert sudoku.solve(text, ignore_unread=True).solution == SOLUTION


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (fpuzzles(UNIQUE, solution=[*map(int, SOLUTION[::-1][1:] + "4")]), "does not allow"),
        (fpuzzles(OPEN, solution=SOLUTION), "more than one"),
        (fpuzzles(OPEN, metadata={"solution": SOLUTION}), "more than one"),
        (fpuzzles(UNIQUE, cage=[{"value": "solution: 1234234134124123"}]), "does not allow"),
        (json.dumps({"puzzle": OPEN, "solution": "1234234134124123"}), "does not allow"),
    ],
)
def test_a_setters_solution_must_be_the_only_one(text, finding):
    with pytest.raises(InputError, match=finding):
        sudoku.parse(text)
    with pytest.raises(InputError, match="setter's solution"):
        sudoku.parse(json.dumps(sudoku.solve(text, ignore_unread=True).record()))


def test_a_solution_that_fits_does_no_harm():
    assert sudoku.solve(fpuzzles(UNIQUE, solution=list(map(int, SOLUTION)))).not_applied is None
    assert sudoku.solve(fpuzzles(OPEN, solution=[0] * 16)).status == "multiple"
    assert sudoku.solve(json.dumps({"puzzle": OPEN, "solution": SOLUTION})).status == "multiple"


def test_a_players_wrong_entry_is_not_held_against_the_puzzle(backtrack):
    played = typed(UNIQUE.replace(".", "4", 1))
    assert sudoku.hint(played, givens=UNIQUE).wrong == ((1, 3, 4),)
    (record,) = backtrack("sudoku", "hint", "-", "--givens", UNIQUE, "--format", "json", text=played).records
    assert (record["wrong"], record["not_applied"]) == ([[1, 3, 4]], [TYPE])
    with pytest.raises(InputError, match="more than one"):
        sudoku.hint(played, givens=OPEN)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (f"{OPEN}\naaabcabbccdbcddd", {"jigsaw": True}),
        (f"{OPEN}\naaabcabbccdbcddd", {"jigsaw": True, "diagonal": True}),
        (OPEN, {"diagonal": True}),
        ("1" + "." * 35, {"box": (3, 2)}),
        ("1" + "." * 24, {"box": (1, 5)}),
        ("1A" + "." * 142, {"box": (4, 3), "symbols": "1-9A-P"}),
    ],
)
def test_a_record_reads_back_with_its_shape(text, reading):
    puzzle = sudoku.parse(text, **reading)
    record = sudoku.solve(puzzle, max_nodes=1).record()
    assert re.fullmatch("[.1-9A-P]+", record["puzzle"])
    assert sudoku.parse(json.dumps(record)) == sudoku.parse(json.dumps(record), **reading) == puzzle


def test_so_does_that_of_a_generated_puzzle():
    (made,) = sudoku.generate(size=4, diagonal=True, seed=1)
    assert sudoku.parse(json.dumps(made.record())) == made.puzzle


def test_a_record_from_before_shapes_were_kept_is_read_with_its_options():
    record = {"status": "multiple", "solution": SOLUTION, "complete": True, "nodes": 3, "puzzle": OPEN, "line": 1}
    assert sudoku.parse(json.dumps(record), diagonal=True) == sudoku.parse(OPEN, diagonal=True)


def test_a_recipe_has_a_key_for_it(tmp_path):
    (tmp_path / "in.json").write_text(json.dumps({"puzzle": UNIQUE, "cages": [[3, 0, 1]]}))
    (recipe := tmp_path / "book.toml").write_text('version = 1\n[[chapter]]\nfile = "in.json"\n')
    with pytest.raises(InputError, match="the rule in the key 'cages'"):
        sudoku.save_book(recipe, tmp_path / "book.pdf")
    recipe.write_text(recipe.read_text() + "ignore_unread = true\n")
    sudoku.save_book(recipe, tmp_path / "book.pdf")
    assert (tmp_path / "book.pdf").exists()
