"""Books in other languages, and with words of the maker's own."""

import re

import pytest
from pypdf import PdfReader

from backtrack import InputError
from backtrack.draw.text import fonts
from puzzles import sudoku
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.render import prose
from puzzles.sudoku.render.book import words
from puzzles.sudoku.render.book.values import LANGUAGES, Chapter
from puzzles.sudoku.render.book.words import Words
from puzzles.sudoku.render.looks import LOOKS
from puzzles.sudoku.variants.rules import RULES
from tests.paper import block_font, type_sizes
from tests.sudoku.cli.test_printing import texts
from tests.sudoku.cli.test_steps import PUZZLE
from tests.sudoku.render.test_book import CLASSIC, GIANT, printed
from tests.test_examples import ROOT, blocks

pytestmark = pytest.mark.usefixtures("plain")

POLISH = """version = 1
language = "pl"
title = "Łamigłówki"

[words]
one_puzzle = "Jedna łamigłówka"
solutions = "Rozwiązania"
solution_on_page = "Rozwiązanie: strona {page}"
rules.diagonal = "Na przekątnych cyfry się nie powtarzają."

[[chapter]]
file = "mine.txt"
diagonal = true
"""


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_a_shipped_language_has_every_word_and_every_rule(language):
    """A new rule needs a sentence in each file of render/book/languages."""
    table, rules = words.shipped(language), {f"rules.{name}" for name in (*RULES, *prose.GRID_RULES)}
    assert set(table) == {*words.shipped("en"), *LEVELS, *rules}
    assert list(words.faults_in(table)) == []


def test_the_japanese_names_the_colours_and_letters_that_are_drawn():
    japanese = {"broad purple": "太い紫", "narrow blue": "細い青", "green": "緑", "grey": "灰色", "orange": "オレンジ"}
    japanese |= {"peach": "薄だいだい", "teal": "青緑", "red": "赤", "yellow": "黄色", "violet": "すみれ色"}
    japanese |= {"blue": "青", "pink": "ピンク", "circled": "丸で囲まれた", "boxed": "四角で囲まれた"}
    for name, look in LOOKS.items():
        sentence = words.shipped("ja")[f"rules.{name}"]
        assert japanese[look.word] in sentence
        assert not look.letter or f"（{look.letter}）" in sentence


@pytest.mark.parametrize(
    ("clues", "expected"),
    [
        ("whispers r1c1 r1c2\nodd r2c2", {"緑の線上で隣り合う数字の差は3以上です", "灰色の円のマスには奇数が入ります"}),
        ("difference 2 r1c1 r1c2", {"白丸をはさむ2つの数字の差は2です"}),
        ("difference 2 r1c1 r1c2\ndifference r2c1 r2c2", {"白丸をはさむ2つの数字の差は書かれた数（なければ1）です"}),
        (
            "entropic r1c1 r1c2 r1c3",
            {"薄だいだいの線（E）上で連続する3マスには、小（1-2）、中（3-4）、大（5-6）の数字が1つずつ入ります"},
        ),
    ],
)
def test_a_rule_has_the_numbers_of_its_puzzle(clues, expected):
    puzzle = sudoku.parse(f"variant sudoku 1\nsize 6\n{clues}")
    assert set(Words("ja").rules(puzzle).split("。")) == {*expected, ""}
    assert Words().rules(puzzle) == prose.rules_of(puzzle)


def test_a_japanese_book_has_no_english_in_it(tmp_path, monkeypatch):
    block_font("Found", "".join(words.shipped("ja").values()) + "0123456789本一二").save(tmp_path / "a.otf")
    monkeypatch.setattr(fonts, "FOLDERS", [tmp_path])
    chapters = [Chapter("一", [CLASSIC._replace(minutes=30)]), Chapter("二", [GIANT._replace(level="easy")])]
    pdf = printed(tmp_path / "a.pdf", chapters, language="ja-JP", title="本", how_to_play=True)
    assert texts(pdf.pages[0]) == ["本", "全2問"]
    assert texts(pdf.pages[1]) == ["目次", "遊び方", "3", "一", "5", "二", "6", "解答", "7"]
    assert {"超難問　30分以上", "解答は7ページ"} <= set(texts(pdf.pages[4]))
    assert not re.search("[a-z]", "".join(page.extract_text() for page in pdf.pages))


def test_a_recipe_has_its_own_words_and_is_told_which_are_left(backtrack, tmp_path):
    (tmp_path / "mine.txt").write_text("123434124321....")
    (tmp_path / "book.toml").write_text(POLISH, encoding="utf-8")
    done = backtrack("sudoku", "print", tmp_path / "book.toml", "-o", tmp_path / "a.pdf")
    title, _, puzzle, solution = PdfReader(tmp_path / "a.pdf").pages
    assert (texts(title), texts(solution)[0]) == (["Łamigłówki", "Jedna łamigłówka"], "Rozwiązania")
    assert texts(puzzle)[-3:-1] == ["Na przekątnych cyfry się nie powtarzają.", "Rozwiązanie: strona 4"]
    assert "still in English, so add them under [words]: easy, puzzles." in done.stderr


def test_the_recipe_in_the_docs_leaves_nothing_in_english(tmp_path, caplog):
    (recipe,) = (code for code in blocks(ROOT / "docs" / "making.md", "toml") if "[words]" in code)
    (tmp_path / "book.toml").write_text(recipe.replace("diagonal = true", "diagonal = true\nsize = 4"), "utf-8")
    sudoku.save_book(tmp_path / "book.toml", tmp_path / "a.pdf")
    assert "English" not in caplog.text
    assert texts(PdfReader(tmp_path / "a.pdf").pages[0])[-1] == "Liczba łamigłówek: 4"


def test_long_words_get_larger_grids_and_not_smaller_type(tmp_path, caplog):
    long = {"extreme": "Außerordentlich schwierig, nur für Geübte"}
    pdf = printed(tmp_path / "a.pdf", [Chapter("", [CLASSIC] * 4)], paper="6x9in", solutions=False, words=long)
    assert (len(pdf.pages), caplog.text) == (2, "")
    assert min(type_sizes(pdf.pages[0])) >= 7


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"language": "pl"}, "there are words for en and ja, and none for 'pl'"),
        ({"language": "Japanese"}, "a code such as"),
        ({"words": {"content": "Spis"}}, "the nearest is 'contents'"),
        ({"words": {"rules": {"thermo": "Rośnie."}}}, "the nearest is 'rules.thermometer'"),
        ({"words": {"solution_on_page": "Strona"}}, "needs {page}"),
        ({"words": {"solution_on_page": "Strona {strona}"}}, "cannot have '{strona}'; it has {page}"),
        ({"words": {"rules": {"whispers": "Różnica 5."}}}, "needs {value}"),
        ({"words": {"solutions": False}}, "above the line [words]"),
        ({"words": {"easy": " "}}, "is empty"),
    ],
)
def test_a_mistake_in_the_words_is_named(tmp_path, keywords, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        sudoku.save_book([PUZZLE], tmp_path / "a.pdf", **keywords)


@pytest.mark.parametrize(("bookmarks", "metadata"), [(False, False), (True, False), (False, True)])
def test_bookmarks_and_metadata_can_be_left_out(backtrack, tmp_path, bookmarks, metadata):
    flags = ["--no-bookmarks"] * (not bookmarks) + ["--no-metadata"] * (not metadata)
    (tmp_path / "a.txt").write_text("123434122143....")
    backtrack("sudoku", "print", tmp_path / "a.txt", "-o", tmp_path / "a.pdf", "--author", "Ann", *flags)
    pdf = PdfReader(tmp_path / "a.pdf", strict=True)
    assert ("/Outlines" in pdf.root_object, bool(pdf.metadata), pdf.xmp_metadata) == (bookmarks, metadata, None)
    assert texts(pdf.pages[0]) == ["Sudoku", "1 puzzle", "Ann"]
