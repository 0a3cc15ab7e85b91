import pytest

from backtrack.draw.text import fonts
from puzzles.sudoku.render.book import words
from tests.paper import block_font


@pytest.fixture
def japanese_font(tmp_path, monkeypatch):
    """The only installed font is one that has the Japanese words of a book."""
    block_font("Found", "".join(words.shipped("ja").values()) + "0123456789").save(tmp_path / "found.otf")
    monkeypatch.setattr(fonts, "FOLDERS", [tmp_path])
