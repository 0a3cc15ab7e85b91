import pytest

from backtrack.web.flags import in_page_words

CONTROLS = {"--box": "“Box”", "--jigsaw": "“Jigsaw”"}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("--box cannot go with --jigsaw, whose map gives it", "“Box” cannot go with “Jigsaw”, whose map gives it"),
        ("no boxes; give --jigsaw, or --box 1x5 for one", "no boxes; use “Jigsaw”, or change “Box” to 1x5 for one"),
        ("no boxes; use --jigsaw, or --latin.", "no boxes; use “Jigsaw”."),
        ("it has no 'é'; name a font that does with --font", "it has no 'é'"),
        ("''' is odd; use --box '''", "''' is odd; change “Box” to '''"),
        ("--box 2x2 needs 16 cells", "“Box” set to 2x2 needs 16 cells"),
        ("--max-nodes is too low", "the max nodes setting is too low"),
        ("'--box' is not a digit, nor is a--b", "'--box' is not a digit, nor is a--b"),
    ],
)
def test_a_flag_becomes_a_control_or_its_advice_is_left_out(message, expected):
    assert in_page_words(message, CONTROLS) == expected
