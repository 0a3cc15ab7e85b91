import json
import sys

from puzzles import sudoku
from tests.conftest import DATA
from tests.sudoku.photo.drawn import PUZZLE, SOLUTION, Sheet

CLASHING = "55" + PUZZLE[2:]


def picture_of(sheet, folder):
    sheet.image.save(path := folder / "puzzle.png")
    return path


def test_a_record_has_the_puzzle_that_was_read(backtrack, tmp_path):
    done = backtrack("sudoku", DATA / "sudoku" / "photo.jpg", "--format", "json")
    expected = {"puzzle": PUZZLE, "solution": SOLUTION, "doubtful": [], "marked": []}
    assert expected.items() <= json.loads(done.stdout).items()
    assert json.loads(done.stdout)["written"] == [[1, 3], [1, 6], [1, 8], [2, 2], [2, 7], [2, 9]]
    assert sudoku.parse(done.stdout.replace('"doubtful": []', '"doubtful": [[1, 1], [2, 2]]')).not_applied == ()


def test_a_puzzle_that_is_not_proper_is_shown_with_its_doubts(backtrack, tmp_path):
    done = backtrack("sudoku", picture_of(Sheet(CLASHING), tmp_path))
    assert done.stdout.splitlines()[2].split()[:4] == ["│", "5?", "5?", "."]
    assert "Check r1c1 and r1c2 against the picture." in done.stdout


def test_a_line_leaves_the_reading_to_standard_error(backtrack, tmp_path):
    done = backtrack("sudoku", picture_of(Sheet(), tmp_path), "--format", "line")
    assert done.stdout.split()[0] == SOLUTION
    assert f"puzzle.png was read as {PUZZLE}" in done.stderr


def test_python_warns_that_a_puzzle_with_several_solutions_is_doubtful(tmp_path, caplog):
    sparse = "." * 18 + PUZZLE[18:]
    (puzzle,) = sudoku.read(picture_of(Sheet(sparse), tmp_path))
    assert str(puzzle) == sparse
    assert sudoku.solve(puzzle).doubtful
    assert "does not have exactly one solution" in caplog.text


def test_without_the_extra_the_message_has_the_command(backtrack, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    done = backtrack("sudoku", picture_of(Sheet(), tmp_path))
    assert done.returncode == 2
    assert "pip install 'backtrack-puzzles[photo]'" in done.stderr


def test_a_file_past_the_limit(backtrack, tmp_path):
    with open(path := picture_of(Sheet(), tmp_path), "ab") as file:
        file.truncate(10**9)
    assert "limit of 40 MB" in backtrack("sudoku", path).stderr
