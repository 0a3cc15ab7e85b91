"""Books from recipes, and the puzzles that are saved beside them."""

import json
import shutil
import threading

import pytest
from pypdf import PdfReader

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.recipe import keys
from puzzles.sudoku.recipe.reader import read_recipe
from puzzles.sudoku.recipe.saved import Saved
from puzzles.sudoku.render.book.values import Design
from tests.conftest import DATA, TESTS
from tests.sudoku.cli.test_printing import texts
from tests.sudoku.cli.test_steps import PUZZLE

HEAD = "version = 1\nsolutions = false\nper_page = 1\n"


def chapter(title="One", count=2, seed=1, more='level = "easy"'):
    return f'[[chapter]]\ntitle = "{title}"\ncount = {count}\nseed = {seed}\n{more}\n'


def givens(line):
    return str(line).replace(".", "")


@pytest.fixture
def book(tmp_path):
    """Print a recipe of one puzzle to a page, and return the givens of each."""

    def make(*chapters, **keywords):
        (tmp_path / "book.toml").write_text(HEAD + "".join(chapters))
        sudoku.save_book(tmp_path / "book.toml", tmp_path / "book.pdf", **keywords)
        pages = map(texts, PdfReader(tmp_path / "book.pdf").pages)
        return ["".join(page[3:-1]) for page in pages]

    return make


def test_the_files_of_version_1_give_the_same_book(backtrack, tmp_path):
    """The saved puzzles are not those that their seed makes, as after a change to the generator."""
    for name in "book-1.toml", "book-1.puzzles.json":
        shutil.copy(TESTS / "fixtures" / name, tmp_path)
    before = (tmp_path / "book-1.puzzles.json").read_text()
    done = backtrack("sudoku", "print", tmp_path / "book-1.toml", "-o", tmp_path / "a.pdf")
    assert (done.returncode, done.stderr, (tmp_path / "book-1.puzzles.json").read_text()) == (0, "", before)
    pdf, (easy, small) = PdfReader(tmp_path / "a.pdf"), json.loads(before)["sets"]
    assert texts(pdf.pages[0]) == ["Version 1", "It must always open", "3 puzzles", "A maker"]
    assert (pdf.metadata.author, texts(pdf.pages[3])) == ("A maker", ["How to play", "Fill the grid.", "4"])
    assert all(givens(line) in "".join(texts(pdf.pages[4])) for line in easy["puzzles"])
    assert givens(small["puzzles"][0]).translate(str.maketrans("1234", "ABCD")) in "".join(texts(pdf.pages[5]))
    assert "Each shaded diagonal holds every digit once." in " ".join(texts(pdf.pages[5]))


def test_every_option_of_a_book_and_of_reading_is_a_key():
    assert (set(keys.DESIGN), set(keys.READING)) == (set(vars(Design())), set(vars(ReadingOptions())))


def test_the_example_can_be_made():
    recipe = read_recipe(DATA.parent / "examples" / "book.toml")
    assert [sudoku.generate(0, **plan.keywords) for plan in recipe.chapters] == [[]] * 6


def test_newspaper_clues_are_the_default(book):
    assert book(chapter()) == [
        givens(each.puzzle) for each in sudoku.generate(2, seed=1, level="easy", clues="newspaper")
    ]
    assert max(map(len, book(chapter(more='level = "easy"\nclues = "minimal"')))) < 33


def test_a_chapter_by_time_with_its_minutes_shown(book, tmp_path):
    book("show_minutes = true\n", chapter(more='level = "easy"\nminutes = [5.6, 6.4]'))
    assert [texts(page)[2] for page in PdfReader(tmp_path / "book.pdf").pages] == ["Easy, 6 min"] * 2


def test_no_edit_loses_a_saved_puzzle(book, tmp_path):
    first = book(chapter("A"), chapter("B"))
    assert len(set(first)) == 4
    assert book(chapter("B"), chapter("A")) == first[2:] + first[:2]
    assert book(chapter("Renamed", count=1), chapter("B", more='level = "EASY"\nsize = 9')) == first[:1] + first[2:]
    longer = book(chapter("A", count=3), chapter("B"))
    assert (longer[:2] + longer[3:], len(set(longer))) == (first, 5)
    assert not set(book(chapter("A", seed=2))) & set(longer)
    assert book(chapter("A", count=3), chapter("B")) == longer
    assert len(list(sudoku.read(tmp_path / "book.puzzles.json"))) == 7


def test_one_seed_at_two_levels_gives_different_solutions(book, tmp_path):
    book(chapter(count=3), chapter("Two", count=3, more=""))
    assert len({sudoku.solve(puzzle).solution for puzzle in sudoku.read(tmp_path / "book.puzzles.json")}) == 6


def test_a_second_volume_excludes_the_first(book, tmp_path):
    first = book(chapter(), chapter("Small", more="size = 4\ndiagonal = true"))
    (tmp_path / "book.puzzles.json").rename(tmp_path / "first.puzzles.json")
    second = book('exclude = "first.puzzles.json"\n', chapter(), chapter("Small", more="size = 4\ndiagonal = true"))
    assert not set(first[:2]) & set(second)


def test_a_repeat_in_a_file_is_left_out(book, tmp_path, caplog):
    (made,) = sudoku.generate(seed=1, level="easy", clues="newspaper")
    (tmp_path / "mine.txt").write_text(f"{PUZZLE}\n{made.puzzle}\n{PUZZLE}\n")
    printed = book(chapter(count=1), '[[chapter]]\nfile = "mine.txt"\n')
    assert (printed[1:], len(set(printed))) == ([givens(PUZZLE), givens(made.puzzle)], 3)
    assert "mine.txt, line 3: this puzzle repeats" in caplog.text


def test_a_variant_beside_a_generated_chapter(tmp_path):
    shutil.copy(DATA / "sudoku" / "variant.txt", tmp_path)
    chapters = '[[chapter]]\nfile = "variant.txt"\n' + chapter()
    (tmp_path / "book.toml").write_text(f'{HEAD}exclude = "variant.txt"\n{chapters}')
    sudoku.save_book(tmp_path / "book.toml", tmp_path / "book.pdf")
    saved = list(sudoku.read(tmp_path / "book.puzzles.json"))
    assert saved == [each.puzzle for each in sudoku.generate(2, seed=1, level="easy", clues="newspaper")]
    assert len(PdfReader(tmp_path / "book.pdf").pages) == 3


def test_a_keyword_overrides_the_recipe(book, tmp_path):
    book('paper = "A5"\n', chapter(), paper="6x9in")
    assert list(PdfReader(tmp_path / "book.pdf").pages[0].mediabox) == [0, 0, 432, 648]


def test_what_was_made_before_an_interrupt_is_saved(tmp_path):
    (tmp_path / "book.toml").write_text(HEAD + chapter() + chapter("Rare", more="clues = 17"))
    stop, saved = threading.Event(), tmp_path / "book.puzzles.json"
    sudoku.save_book(
        tmp_path / "book.toml", tmp_path / "book.pdf", interrupt=stop, progress=lambda _: saved.exists() and stop.set()
    )
    assert (len(list(sudoku.read(saved))), (tmp_path / "book.pdf").exists()) == (2, False)


def test_a_chapter_that_runs_out_of_time(book):
    with pytest.raises(InputError, match=r"chapter 1 \('Rare'\): the time ran out with 0 of 2"):
        book(chapter("Rare", more="clues = 17"), timeout=0.05)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:100], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "not a whole file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "its version is 2"),
        (lambda text: text.replace("..", "!", 1), "puzzle 1 for 'One'"),
        (lambda text: text.replace("7", ".").replace("8", "."), "puzzle 1 for 'One': it has more than one solution"),
    ],
)
def test_saved_puzzles_that_cannot_be_used_are_left_as_they_are(book, tmp_path, damage, cause):
    book(chapter())
    saved = tmp_path / "book.puzzles.json"
    saved.write_text(damaged := damage(saved.read_text()))
    with pytest.raises(InputError, match=cause):
        book(chapter(count=3))
    assert saved.read_text() == damaged


def test_what_another_run_saved_meanwhile_is_kept(tmp_path):
    saved = Saved(tmp_path / "book.puzzles.json")
    saved.path.write_text("theirs")
    with pytest.raises(InputError, match="another program"):
        saved.write()
    assert saved.path.read_text() == "theirs"


@pytest.mark.parametrize("name", ["book.toml", "book.puzzles.json"])
def test_the_book_is_not_written_over_its_own_files(book, tmp_path, name):
    book(chapter())
    with pytest.raises(InputError, match="would be written over"):
        sudoku.save_book(tmp_path / "book.toml", tmp_path / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (chapter(), "it has no version"),
        ("version = 2\nnew_key = 1", "its version is 2"),
        (HEAD, "it has no chapters"),
        (HEAD + 'auther = "Me"\n' + chapter(), "there is no key 'auther'; the nearest is 'author'"),
        (HEAD + chapter(more='levle = "easy"'), "chapter 1 ('One'): there is no key 'levle'; the nearest is 'level'"),
        (HEAD + chapter(more='difficulty = "easy"'), "the nearest is 'level'"),
        (HEAD + chapter().replace("[[chapter]]", "[[chapters]]"), "the nearest is 'chapter'"),
        (HEAD + chapter().replace("[[chapter]]", "[chapter]"), "double brackets"),
        (HEAD + chapter(more='paper = "A5"'), "above the first [[chapter]]"),
        (HEAD + 'level = "easy"\n' + chapter(), "level belongs in a chapter"),
        (HEAD + "minutes = true\n" + chapter(), "use show_minutes"),
        (HEAD + chapter(more='symbols = "numbers"'), "use print_symbols"),
        (HEAD + chapter(more='file = "a.txt"'), "one or the other"),
        (HEAD + chapter(more="jigsaw = true"), "this chapter names none"),
        (HEAD + chapter(count='"2"'), 'count is a whole number, without quotes, not "2"'),
        (HEAD + chapter(count="true"), "count is a whole number"),
        (HEAD + chapter(count=0), "at least 1"),
        (HEAD + chapter(count=10_001), "at most 10,000"),
        (HEAD + "[[chapter]]\ncount = 2", "needs a seed"),
        (HEAD + "[[chapter]]", "needs a file"),
        (HEAD + '[[chapter]]\nfile = "missing.txt"', "missing.txt: there is no such file"),
        (HEAD + '[[chapter]]\nfile = "C:\\Users\\a.txt"', "write a path with /"),
        (HEAD + chapter(more="level = easy"), "text goes in quotes"),
        (HEAD + chapter(more="level = “easy”"), "straight quotes"),
        (HEAD + chapter(more="clues = 24-28"), "write a range as [24, 28]"),
        (HEAD + chapter(more='clues = "24-28"'), "such as [24, 28]"),
        (HEAD + chapter(more="count = 3"), "a line [[chapter]] of its own"),
        (HEAD + chapter(more="per_page = 3"), "1, 2, 4 or 6"),
        (HEAD + chapter() + chapter("Two", more='level = "simple"'), "chapter 2 ('Two'): the level is one of easy"),
        (HEAD + chapter() + chapter("Two", more='pattern = "missing.txt"'), "no such file"),
        (HEAD + 'exclude = ["missing.txt"]\n' + chapter(), "no such file"),
        (HEAD + 'paper = "B5"\n' + chapter(), "book.toml: 'B5' is not A4"),
        (HEAD + '[words]\ntitle = "Mine"\n' + chapter(), "title is not a word, so it belongs above"),
        (HEAD + '[words]\nsolution = "Answers"\n' + chapter(), "the nearest is 'solutions'"),
        (HEAD + 'font = "missing.ttf"\n' + chapter(), "not a TrueType or OpenType font"),
        (HEAD + 'copyright = "\udca9"\n' + chapter(), "line 4: this is not UTF-8"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_mistake_is_named_and_nothing_is_written(backtrack, tmp_path, text, cause):
    (tmp_path / "book.toml").write_text(text, "utf-8", "surrogateescape")
    done = backtrack("sudoku", "print", tmp_path / "book.toml", "-o", tmp_path / "book.pdf")
    assert cause in done.stderr
    assert (done.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["book.toml"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_recipe_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "book.toml").write_text(f'title = "Café"\n{HEAD}{chapter()}', encoding, newline="\r\n")
    assert read_recipe(tmp_path / "book.toml").design.title == "Café"
