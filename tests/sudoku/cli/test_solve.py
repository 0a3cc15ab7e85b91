import pytest

from tests.conftest import DATA
from tests.sudoku import naive

EXAMPLE = DATA / "sudoku" / "example.txt"
UNIQUE = (DATA / "sudoku" / "minimal.txt").read_text().split("\n")[1]
HARD = (DATA / "sudoku" / "hard.txt").read_text().split("\n")[1]
EMPTY, CLASH = "." * 81, "11" + "." * 79
IMPOSSIBLE = "12345678." + "." * 8 + "9" + "." * 63
MIXED = "\n".join([UNIQUE, EMPTY, CLASH, IMPOSSIBLE, UNIQUE[1:], HARD]) + "\n"


def digits(text):
    return [int(character) for character in text.replace(".", "0")]


def test_one_puzzle_is_drawn_and_reads_back(backtrack):
    done = backtrack("sudoku", EXAMPLE)
    assert done.stdout.startswith("┌───────┬───────┬───────┐\n│ 8 3 1 │ 6 2 7 │ 5 4 9 │\n")
    assert "Unique solution.\nOrder lockstep, " in done.stdout
    (record,) = backtrack("sudoku", EXAMPLE, "--format", "json").records
    assert naive.obeys(digits(record["solution"]), digits(record["puzzle"]), naive.houses_of(9, (3, 3)))
    assert backtrack("sudoku", "-", "--format", "json", text=done.stdout).records[0]["puzzle"] == record["solution"]


@pytest.mark.parametrize(
    ("puzzle", "args", "says", "code"),
    [
        (EMPTY, [], "Multiple solutions", 0),
        (UNIQUE, ["--first"], "no second solution was sought", 0),
        (IMPOSSIBLE, [], "No solution.", 1),
        (CLASH, [], "r1c1 and r1c2 are both 1, in row 1", 1),
        (EMPTY, ["--count", "--timeout", "0.05"], "Stopped at --timeout", 3),
        (HARD, ["--max-nodes", "3", "--stats"], "3 nodes.\nNodes by depth: 1 ", 3),
        (EMPTY, ["--count", "--limit", "1000"], "At least 1,000 solutions", 0),
        ("." * 16, ["--count"], "288 solutions.", 0),
    ],
    ids=lambda value: str(value)[:10],
)
def test_what_a_person_is_told(backtrack, puzzle, args, says, code):
    done = backtrack("sudoku", puzzle, *args)
    assert says in done.stdout
    assert done.returncode == code


def test_a_record_for_each_puzzle_in_order(backtrack):
    done = backtrack("sudoku", "-", "--format", "json", text=MIXED)
    assert [(r["line"], r["status"], r["solutions"], r["complete"], "error" in r) for r in done.records] == [
        (1, "unique", 1, True, False),
        (2, "multiple", 2, False, False),
        (3, "unsolvable", 0, True, True),
        (4, "unsolvable", 0, True, False),
        (5, "invalid", 0, False, True),
        (6, "unique", 1, True, False),
    ]
    assert done.returncode == 2
    assert "standard input, line 5: it has 80 cells" in done.stderr


def test_lines(backtrack):
    done = backtrack("sudoku", "-", "--count", "--limit", "12", text=MIXED)
    lines = [line.split() for line in done.stdout.splitlines()]
    endings = [["1"], ["multiple", "12"], ["unsolvable", "0"], ["unsolvable", "0"], ["invalid", "0"], ["1"]]
    assert [words[1:] for words in lines] == endings
    assert lines[2][0] == CLASH
    assert "6 puzzles: 2 unique, 1 multiple, 2 unsolvable, 1 invalid. Order lockstep" in done.stderr


@pytest.mark.parametrize("form", ["line", "json"])
@pytest.mark.parametrize("args", [[], ["--first"], ["--count", "--limit", "1234"], ["--max-nodes", "5"]], ids=str)
def test_blocks_print_exactly_what_single_puzzles_do(backtrack, form, args):
    """A short input is never read in blocks."""
    single = backtrack("sudoku", "-", "--format", form, *args, text=MIXED)
    blocks = backtrack("sudoku", "-", "--format", form, "--jobs", 3, *args, text=MIXED + f"{UNIQUE}\n" * 200)
    assert blocks.stdout.startswith(single.stdout)
    assert len(blocks.stdout.splitlines()) == 206


def test_a_file_of_several_pieces_on_any_number_of_threads(backtrack, tmp_path):
    path = tmp_path / "many.txt"
    path.write_bytes(((DATA / "sudoku" / "minimal.txt").read_text() * 300).replace("\n", "\r\n").encode())
    one, three = (backtrack("sudoku", path, "--format", "json", "--jobs", jobs) for jobs in (1, 3))
    assert one.stdout == three.stdout
    assert [record["line"] for record in one.records] == [n + 1 for n in range(201 * 300) if n % 201]


def test_all(backtrack):
    *solutions, record = backtrack("sudoku", "." * 16, "--all", "--format", "json").records
    assert [solution["index"] for solution in solutions] == list(range(1, 289))
    assert (record["solution"], record["status"]) == (solutions[0]["solution"], "multiple")
    assert len(set(backtrack("sudoku", EMPTY, "--all", "--limit", 7, "--format", "line").stdout.splitlines())) == 7


def test_lines_use_the_symbols_of_the_file_and_records_the_standard_ones(backtrack):
    assert backtrack("sudoku", "abcdcdab.adcdcb.", "--format", "line").stdout == "abcdcdabbadcdcba\n"
    assert backtrack("sudoku", "abcdcdab.adcdcb.", "--format", "json").records[0]["solution"] == "1234341221434321"


@pytest.mark.parametrize(("args", "order"), [(["jigsaw.txt", "--jigsaw"], "propagate"), (["16x16.txt"], "learn")])
def test_other_geometries(backtrack, args, order):
    assert f"Unique solution.\nOrder {order}" in backtrack("sudoku", DATA / "sudoku" / args[0], *args[1:]).stdout


def test_a_seed_is_reported_and_repeats_the_run(backtrack):
    args = "sudoku", "." * 16, "--order", "random", "--values", "random"
    unseeded = backtrack(*args)
    seed = unseeded.stderr.partition("--seed ")[2].partition(".")[0]
    assert backtrack(*args, "--seed", seed).stdout == unseeded.stdout


def test_files_that_cannot_be_read_do_not_stop_the_rest(backtrack, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "binary").write_bytes(b"\x7fELF\2\1\1\0\0")
    names = tmp_path / "empty", tmp_path / "binary", tmp_path, "missing\x1b[2J.txt", EXAMPLE
    done = backtrack("sudoku", *names, "--format", "json")
    assert [record["status"] for record in done.records] == ["invalid"] * 4 + ["unique"]
    for cause in "empty: it is empty", "binary: this is a binary file", "is a folder", "missing?[2J.txt: there is no":
        assert cause in done.stderr
    assert done.returncode == 2
