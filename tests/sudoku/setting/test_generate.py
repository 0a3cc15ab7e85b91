"""Generated variants, checked against the rules as they are written here."""

import itertools
import json
import math
import threading

import pypdf
import pytest

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.generator.choices import KINDS
from puzzles.sudoku.puzzle import digits_in

pytestmark = pytest.mark.usefixtures("plain")

RULES = {"killer": {"cage"}, "kropki": {"difference", "ratio"}, "jigsaw": set()}


def between(digits):
    start, end = sorted([digits.index(min(digits)), digits.index(max(digits))])
    return digits[start + 1 : end]


HOLDS = {
    "cage": lambda digits, value: sum(digits) == value and len(set(digits)) == len(digits),
    "thermometer": lambda digits, _: digits == sorted(set(digits)),
    "arrow": lambda digits, _: digits[0] == sum(digits[1:]),
    "difference": lambda digits, _: max(digits) == min(digits) + 1,
    "ratio": lambda digits, _: max(digits) == 2 * min(digits),
    "xv": lambda digits, value: sum(digits) == value and value in (5, 10),
    "sandwich": lambda digits, value: sum(between(digits)) == value,
}


def is_connected(cells, size):
    places, reached = {divmod(cell, size) for cell in cells}, [divmod(min(cells), size)]
    for place in reached:
        reached += [other for other in places if math.dist(place, other) == 1 and other not in reached]
    return len(reached) == len(places)


def assert_sound(made):
    """Its solution keeps each rule, and its record reads back as a puzzle with that solution and that level."""
    puzzle, solution = made.puzzle, digits_in(made.solution)
    for house in puzzle.geometry.houses.values():
        assert sorted(solution[cell] for cell in house) == list(range(1, puzzle.size + 1))
    for clue in puzzle.variant:
        if clue.rule == "anti-knight":
            pairs = itertools.combinations(zip(puzzle.geometry.places, solution, strict=True), 2)
            assert not any(one[1] == other[1] and math.dist(one[0], other[0]) == math.sqrt(5) for one, other in pairs)
        else:
            assert HOLDS[clue.rule]([solution[cell] for cell in clue.cells], clue.value)
    assert made.record()["puzzle"].startswith("variant sudoku 1; ")
    rated = sudoku.rate(json.dumps(made.record()))
    assert (rated.puzzle, rated.status, rated.solution) == (puzzle, "unique", made.solution)
    assert (rated.level, rated.hardest) == (made.level, made.hardest)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "samurai"])
def test_each_kind(kind):
    (made,) = sudoku.generate(variant=kind, size=6, seed=1)
    assert_sound(made)
    assert {clue.rule for clue in made.puzzle.variant} == RULES.get(kind, {kind})


def test_a_samurai():
    (made,) = sudoku.generate(variant="samurai", level="easy", seed=1)
    assert_sound(made)
    pattern = list(map(bool, made.puzzle.givens))
    assert (len(made.solution), made.level, pattern) == (369, "easy", pattern[::-1])


def test_a_mix_has_every_kind_in_whatever_order_they_are_named():
    kinds = ["xv", "Arrow", "jigsaw", "thermometer"]
    (made,) = sudoku.generate(variant=kinds, size=6, symmetry="none", seed=1)
    assert_sound(made)
    assert set(made.puzzle.rules) == {kind.lower() for kind in kinds}
    assert sudoku.generate(variant=kinds[::-1], size=6, symmetry="none", seed=1) == [made]


@pytest.mark.parametrize(("level", "size"), [("easy", 6), ("medium", 9), ("hard", 6)])
def test_a_killer_is_solved_by_named_steps(level, size):
    (made,) = sudoku.generate(variant="killer", level=level, size=size, seed=2)
    cages = [clue.cells for clue in made.puzzle.variant]
    assert sorted(itertools.chain(*cages)) == list(range(size**2))
    assert all(2 <= len(cage) <= 6 and is_connected(cage, size) for cage in cages)
    explained = sudoku.explain(made.puzzle)
    assert (made.clues, explained.level, explained.solution) == (0, level, made.solution)
    assert not {"trial", "search"} & {step.technique for step in explained.steps}


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("rotate180", lambda row, col: (5 - row, 5 - col)),
        ("rotate90", lambda row, col: (col, 5 - row)),
        ("mirror", lambda row, col: (row, 5 - col)),
        ("diagonal", lambda row, col: (col, row)),
    ],
)
def test_cages_and_lines_have_the_symmetry(symmetry, image):
    (made,) = sudoku.generate(variant=["killer", "arrow"], size=6, symmetry=symmetry, seed=1)
    shapes = {(clue.rule, frozenset(divmod(cell, 6) for cell in clue.cells)) for clue in made.puzzle.variant}
    assert {(rule, frozenset(itertools.starmap(image, places))) for rule, places in shapes} == shapes


def test_lines_neither_meet_nor_cross():
    (made,) = sudoku.generate(variant=["thermometer", "arrow"], level="easy", seed=3)
    lines = [[complex(*divmod(cell, 9)) for cell in clue.cells] for clue in made.puzzle.variant]
    steps = [step for line in lines for step in itertools.pairwise(line)]
    points = [*itertools.chain(*lines), *((start + end) / 2 for start, end in steps)]
    assert len(set(points)) == len(points)
    assert all(abs(start - end) < 1.5 for start, end in steps)


def test_a_jigsaw_has_compact_regions_and_the_givens_that_were_asked_for():
    (made,) = sudoku.generate(variant="jigsaw", clues=(36, 38), level="easy", seed=1)
    extents = []
    for region in made.puzzle.geometry.boxes.values():
        assert is_connected(region, 9)
        extents.append([len(set(each)) for each in zip(*(divmod(cell, 9) for cell in region), strict=True)])
    assert max(map(max, extents)) <= 5
    assert extents.count([3, 3]) <= 1
    assert 36 <= made.clues <= 38


def test_the_command_repeats_itself_and_leaves_out_what_is_excluded(backtrack, tmp_path):
    command = "sudoku", "generate", "--variant", "killer", "--size", 4, "--seed", 1, "-n"
    lines = backtrack(*command, 3, "--jobs", 2).stdout.splitlines()
    assert len(set(lines)) == 3
    (tmp_path / "first.txt").write_text(backtrack(*command, 1, "--jobs", 1).stdout)
    assert [str(puzzle) for puzzle in sudoku.read(tmp_path / "first.txt")] == lines[:1]
    assert backtrack(*command, 2, "--exclude", tmp_path / "first.txt").stdout.splitlines() == lines[1:]


def test_a_line_of_many_dots_is_not_taken_for_the_header_of_a_table():
    dots = [f"difference 1 r{row}c{col} r{row}c{col + 1}" for row in range(1, 8) for col in (1, 4, 7)]
    line = "; ".join(["variant sudoku 1", f"grid {'.' * 81}", *dots])
    assert str(sudoku.parse(json.dumps({"puzzle": line}))) == line


def test_an_interrupt_ends_the_run():
    stop = threading.Event()
    made = []
    sudoku.generate(
        1000, variant="xv", size=6, seed=1, interrupt=stop, on_puzzle=lambda it: (made.append(it), stop.set())
    )
    assert 1 <= len(made) < 50


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"variant": "kiler"}, "the variant is one of killer, jigsaw"),
        ({"variant": "killer", "clues": 20}, "a killer has no givens"),
        ({"variant": "arrow", "rating": 3}, "--rating does not go with --variant"),
        ({"variant": "arrow", "needs": "x-wing"}, "--needs does not go with --variant"),
        ({"variant": "jigsaw", "level": "expert"}, "no level above hard"),
        ({"variant": "samurai", "size": 6}, "no other size"),
        ({"variant": ["samurai", "sandwich"]}, "a samurai cannot also be a sandwich"),
    ],
)
def test_a_request_that_cannot_be_met(keywords, message):
    with pytest.raises(InputError, match=message):
        sudoku.generate(**keywords)


def test_a_recipe_keeps_its_variants_and_prints_their_levels(tmp_path):
    recipe, saved, book = (tmp_path / name for name in ("book.toml", "book.puzzles.json", "book.pdf"))
    chapter = '[[chapter]]\ncount = 1\nseed = 1\nsize = 6\nlevel = "easy"\nvariant = {}\n'
    recipe.write_text("version = 1\n" + chapter.format('"jigsaw"') + chapter.format('["xv", "killer"]'))
    sudoku.save_book([recipe], book)
    first, pages = saved.read_text(), text_of(book)
    rules = [sudoku.solve(each["puzzles"][0]).rules for each in json.loads(first)["sets"]]
    assert rules == [("jigsaw",), ("cage", "xv")]
    assert all("Easy" in page for page in pages[:2])
    recipe.write_text(recipe.read_text().replace('["xv", "killer"]', '["Killer", "xv"]\nsymmetry = "rotate180"'))
    sudoku.save_book([recipe], book)
    assert (saved.read_text(), text_of(book)) == (first, pages)


def text_of(book):
    return [page.extract_text() for page in pypdf.PdfReader(book).pages]


def test_the_page_makes_a_variant(ask):
    made = ask("sudoku/generate", {"size": "6", "level": "", "seed": "1", "jigsaw": "on", "symmetric": "on"})
    assert made["puzzle"] == sudoku.generate(variant="jigsaw", size=6, seed=1)[0].text
