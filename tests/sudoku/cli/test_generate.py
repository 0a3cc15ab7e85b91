"""`generate`."""

import shutil
import signal
import subprocess

import numpy as np
import pytest

from backtrack import jit
from backtrack.cli import output
from backtrack.errors import InputError
from puzzles import sudoku
from puzzles.sudoku import solve_many
from puzzles.sudoku.api.bulk import as_digits
from puzzles.sudoku.generator import pattern
from tests.conftest import COMMAND
from tests.sudoku import naive

HEART = [
    ".xx...xx.",
    "x..x.x..x",
    "x...x...x",
    "x.......x",
    "x...x...x",
    ".x.....x.",
    "..x...x..",
    "...x.x...",
    "....x....",
]


@pytest.fixture
def generate(backtrack):
    """The records of puzzles that are distinct, and that read back with just their one solution."""

    def run(count, *args):
        records = backtrack("sudoku", "generate", "-n", count, "--seed", 5, *args, "--format", "json").records
        assert len({record["puzzle"] for record in records}) == count
        lines, flags = "\n".join(record["puzzle"] for record in records), {"--diagonal"} & set(args)
        solved = backtrack("sudoku", "-", *flags, "--format", "json", text=lines).records
        assert [(r["status"], r["solution"]) for r in solved] == [("unique", r["solution"]) for r in records]
        assert all(record["clues"] == len(record["puzzle"].replace(".", "")) for record in records)
        return records

    return run


def grids_of(records):
    return as_digits([record["puzzle"] for record in records])


def test_puzzles_are_minimal_and_the_same_on_any_number_of_threads(generate):
    records = generate(300, "--jobs", 3)
    assert records[:200] == generate(200, "--jobs", 1)
    fewer = [np.where(np.arange(81) == cell, 0, grid) for grid in grids_of(records[:30]) for cell in grid.nonzero()[0]]
    assert (solve_many(np.array(fewer)).counts == 2).all()


def test_solution_grids_are_not_one_grid_shuffled(generate):
    """Shuffling keeps the number of rectangles whose two digits could be swapped."""

    def rectangles(text):
        grid = np.array(list(text)).reshape(9, 9)
        return int(
            (grid[:, None, :, None] == grid[None, :, None, :])
            .__and__(grid[:, None, None, :] == grid[None, :, :, None])
            .sum()
        )

    assert len({rectangles(record["solution"]) for record in generate(50)}) > 5


def test_without_a_seed_it_reports_the_one_that_it_used(backtrack):
    done = backtrack("sudoku", "generate", "-n", 3)
    seed = done.stderr.partition("--seed ")[2].partition(".")[0]
    assert backtrack("sudoku", "generate", "-n", 3, "--seed", seed).stdout == done.stdout


@pytest.mark.parametrize(("clues", "allowed"), [("80", {80}), ("20", {20}), ("30-33", {30, 31, 32, 33})])
def test_clues(generate, clues, allowed):
    assert {record["clues"] for record in generate(30 if "-" in clues else 2, "--clues", clues)} == allowed


@pytest.mark.parametrize(
    ("symmetry", "image", "clues"),
    [("rotate180", np.flip, 23), ("rotate90", np.rot90, 29), ("mirror", np.fliplr, 26), ("diagonal", np.transpose, 24)],
)
def test_symmetry_combines_with_clues_and_level(generate, symmetry, image, clues):
    for record in generate(1, "--symmetry", symmetry, "--clues", clues, "--level", "medium"):
        shape = grids_of([record]).reshape(9, 9) > 0
        assert ((image(shape) == shape).all(), shape.sum(), 1.5 < record["rating"] <= 2.3) == (True, clues, True)


def test_ratings_and_techniques(generate, backtrack):
    assert all(4.2 <= record["rating"] <= 4.5 for record in generate(5, "--rating", "4.2-4.5"))
    assert {record["hardest"] for record in generate(3, "--needs", "X-Wing")} == {"x-wing"}
    lines = "\n".join(
        record["puzzle"] for record in generate(3, "--needs", "naked-pair,skyscraper", "--level", "expert")
    )
    for record in backtrack("sudoku", "explain", "-", "--format", "json", text=lines).records:
        assert {"naked-pair", "skyscraper"} <= {step["technique"] for step in record["steps"]}
        assert record["level"] == "expert"


@pytest.mark.parametrize(("name", "shown", "size"), [("w-wing", "w-wing", 9), ("Y-Wing", "xy-wing", 6)])
def test_a_needed_pattern_is_the_hardest_step_that_explain_shows(name, shown, size):
    for made in sudoku.generate(2, needs=name, size=size, seed=1):
        steps = sudoku.explain(made.puzzle).steps
        assert max(step.rating for step in steps) in {step.rating for step in steps if step.technique == shown}


def test_a_pattern(generate, tmp_path):
    (tmp_path / "heart").write_text("\n".join(HEART))
    for record in generate(2, "--pattern", tmp_path / "heart", "--symmetry", "mirror"):
        assert record["puzzle"].translate(str.maketrans("123456789", "x" * 9)) == "".join(HEART)


@pytest.mark.parametrize(
    "text",
    [
        "".join(HEART),
        "Heart,,\n,,,,,,,,,\n" + "\n".join(",".join(row).replace(".", "") + "," for row in HEART) + "\nBy me",
        "\ufeffHeart 2\r\n" + "\r\n".join(HEART).replace("x", "#") + "\r\n\r\n",
        "\n".join(",".join(row).replace(".", "") for row in HEART),
        "\n".join("\t".join(row).replace(".", "0").replace("x", "1") for row in HEART),
        "".join("+---+---+---+\n" * (i % 3 == 0) + f"|{r[:3]}|{r[3:6]}|{r[6:]}|\n" for i, r in enumerate(HEART)),
        "".join(
            "------|-------|------\n" * (i in (3, 6)) + " ".join(r).replace("x", "*") + "\n"
            for i, r in enumerate(HEART)
        ),
    ],
)
def test_patterns_as_people_type_them(text, tmp_path):
    (tmp_path / "pattern").write_text(text, newline="")
    assert pattern.read(str(tmp_path / "pattern")) == tuple(c == "x" for c in "".join(HEART))


@pytest.mark.parametrize("rows", [HEART[:8], [*HEART[:8], "....x..."], [*HEART[:8], "....y...."], ["x" * 9] * 9, []])
def test_a_faulty_pattern(rows, tmp_path):
    (tmp_path / "pattern").write_text("\n".join(rows))
    with pytest.raises(InputError):
        pattern.read(str(tmp_path / "pattern"))


@pytest.mark.parametrize(("box", "flags"), [((2, 2), []), ((2, 3), []), ((2, 3), ["--diagonal"])])
def test_small_sizes_against_the_naive_solver(generate, box, flags):
    size = box[0] * box[1]
    for record in generate(5, "--size", size, *flags):
        givens = [int(c) for c in record["puzzle"].replace(".", "0")]
        assert len(naive.search(givens, naive.houses_of(size, box, bool(flags)))[0]) == 1


@pytest.mark.parametrize(
    "args", ["--size 12 --level hard", "--size 16 --level easy", "--size 16", "--diagonal --level medium"]
)
def test_other_grids(generate, args):
    (record,) = generate(1, *args.split())
    assert record.get("level", "") == args.partition("--level ")[2]


def test_exclude_reads_every_format_back(backtrack, tmp_path):
    args = "sudoku", "generate", "--seed", 1
    lines = backtrack(*args, "-n", 5).stdout.splitlines(keepends=True)
    (tmp_path / "empty").touch()
    for form in "grid", "line", "json":
        (tmp_path / form).write_text(backtrack(*args, "-n", 2, "--format", form).stdout)
        done = backtrack(*args, "-n", 3, "--exclude", tmp_path / form, "--exclude", tmp_path / "empty")
        assert done.stdout == "".join(lines[2:])


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--clues 16", "fewer than 17"),
        ("--clues 81", "at most 80"),
        ("--clues 26 --symmetry rotate90", "try 24 or 25"),
        ("--clues 30-20", "rising range"),
        ("--size 6 --level expert", "only classic"),
        ("--size 4 --level medium", "is easy"),
        ("--level easy --rating 3-4", "no rating in common"),
        ("--level easy --needs x-wing", "rates 3.2"),
        ("--diagonal --needs bug", "classic 9x9"),
        ("--diagonal --needs x-wing --rating 3-4", "no exact rating"),
        ("--level hard --needs als-xz", "rates 6.2 or more"),
        ("--rating 2.1-2.2", "no technique rates"),
        ("--clues 79 --level hard", "few blanks"),
        ("--exclude missing.txt", "no such file"),
    ],
)
def test_an_impossible_request_is_refused(backtrack, args, cause):
    done = backtrack("sudoku", "generate", *args.split(), "--timeout", 5)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


def test_a_timeout_keeps_what_was_made(backtrack, monkeypatch):
    """There are far fewer such puzzles than are asked for. The clock runs only once the first has been printed."""
    args, printed, write = (
        ("sudoku", "generate", "--size", 4, "--clues", 12, "--symmetry", "rotate90"),
        [],
        output.write,
    )
    monkeypatch.setattr(output, "write", lambda text: (write(text), printed.append(text)))
    monkeypatch.setattr(jit.loading, "is_under_way", lambda: not printed)
    done = backtrack(*args, "-n", 10_000, "--seed", 1, "--timeout", 0.2)
    made = done.stdout.splitlines()
    assert (done.returncode, f"{len(made):,} of 10,000 puzzles in" in done.stderr, len(made) > 0) == (3, True, True)
    assert backtrack(*args, "-n", len(made), "--seed", 1, "--format", "line").stdout == done.stdout


def test_ctrl_c_keeps_whole_lines():
    process = subprocess.Popen([*COMMAND, "sudoku", "generate", "-n", "100000000"], stdout=subprocess.PIPE, text=True)
    first = process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert {len(line) for line in [first, *process.stdout]} == {82}
    assert process.wait() == 130


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs QQWing")
def test_qqwing_agrees_that_they_are_unique(backtrack):
    lines = backtrack("sudoku", "generate", "-n", 1000, "--seed", 1).stdout
    argv = "qqwing", "--solve", "--count-solutions", "--one-line"
    assert subprocess.run(argv, input=lines, capture_output=True, text=True).stdout.count("is unique") == 1000


@pytest.mark.parametrize(
    ("args", "low", "high"),
    [(["--level", "easy"], 36, 40), (["--level", "medium"], 30, 34), (["--rating", "1.5-2.6"], 27, 40)],
)
def test_newspaper_clues(backtrack, args, low, high):
    made = backtrack("sudoku", "generate", "-n", 20, "--seed", 1, "--clues", "Newspaper", *args).stdout.split()
    counts = {81 - line.count(".") for line in made}
    assert (len(made), len(counts) > 2, counts <= set(range(low, high + 1))) == (20, True, True)


def test_newspaper_clues_need_a_level(backtrack):
    done = backtrack("sudoku", "generate", "--clues", "newspaper")
    assert (done.returncode, "give a level" in done.stderr) == (2, True)


@pytest.mark.parametrize(("low", "high"), [(1, 1.5), (4, 5), (12, 14)])
def test_minutes_are_those_that_rate_gives(backtrack, low, high):
    done = backtrack("sudoku", "generate", "-n", 4, "--seed", 1, "--minutes", f"{low}-{high}", "--format", "json")
    rated = backtrack("sudoku", "rate", "-", "--format", "json", text=done.stdout).records
    assert [record["minutes"] for record in done.records] == [record["minutes"] for record in rated]
    assert [low <= record["minutes"] <= high for record in rated] == [True] * 4


@pytest.mark.parametrize(("args", "cause"), [(["5-9", "--size", 6], "only classic"), (["90-120"], "to about 30")])
def test_times_that_cannot_be_met(backtrack, args, cause):
    done = backtrack("sudoku", "generate", "--minutes", *args)
    assert (done.returncode, cause in done.stderr) == (2, True)
