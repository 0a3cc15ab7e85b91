"""The fast path for long files: compiled code that takes the lines that plainly hold one classic puzzle.

It stops at any other line and leaves that to the text reader, with which it agrees on every line that it takes.
"""

import numpy as np

from backtrack.jit import unsigned, window
from puzzles.sudoku.formats.lines import PADDING

NEWLINE, HASH, QUOTE, DOT, ZERO, PLUS, COLON, SPACE = b'\n#".0+: '
ANYWHERE = -1
LONGEST_WORD = 15  # anything longer may be a grid of its own
# What a byte is to the scanner. OTHER is a control character, a bracket, or part of a wider character.
OTHER, WORD, SEPARATOR = range(3)
KINDS = np.full(256, OTHER, np.uint8)
KINDS[list(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_*@$?")] = WORD
KINDS[list(b' \t,;:|"=+')] = SEPARATOR


def scan(
    text: np.ndarray, at: int, line: int, delimiter: int, column: int, givens: np.ndarray, lines: np.ndarray
) -> tuple[int, int, int]:
    """Read from byte `at`, which starts `line`, into rows of `givens`. Returns the new `at`, `line` and row count."""
    rows = 0
    while at < len(text) and rows < len(givens):
        at = unsigned(at)
        if text[at] == NEWLINE or starts_comment(text, at):
            end = end_of_line(text, at)
            if may_be_labelled(text, at, end, delimiter, column):
                break
        else:
            end = at + 81
            bare = column <= 0 and end < len(text) and text[end] == NEWLINE and read_cells(text, at, givens[rows])
            if not bare or is_padded(text, at):
                end = read_among_words(text, at, delimiter, column, givens[rows])
                if end < 0:
                    break
            lines[rows] = line
            rows += 1
        at, line = end + 1, line + 1
    return at, line, rows


def starts_comment(text: np.ndarray, at: int) -> bool:
    """Whether this is a `#` that cannot begin a spreadsheet's `#N/A` or `#REF!`."""
    return text[at] == HASH and not (ord("A") <= text[at + 1] <= ord("Z") and ord("/") <= text[at + 2] <= ord("Z"))


def may_be_labelled(text: np.ndarray, at: int, end: int, delimiter: int, column: int) -> bool:
    """Whether a line's first `#` may begin a label such as `#12`, with a puzzle after it, and not a comment."""
    if end - at <= LONGEST_WORD or (column == ANYWHERE and text[at + 1] == SPACE):
        return False
    word = 0
    for byte in window(text, at, end - at):
        word = word + 1 if KINDS[byte] != SEPARATOR else 0
        if word > LONGEST_WORD or (column != ANYWHERE and byte == delimiter):
            return True
    return False


def end_of_line(text: np.ndarray, at: int) -> int:
    while text[unsigned(at)] != NEWLINE:
        at += 1
    return at


def read_cells(text: np.ndarray, at: int, digits: np.ndarray) -> bool:
    """Copy 81 bytes as digits, and say whether they all were digits or dots. Any other byte gives more than 9."""
    cells, highest = window(text, at, 81), np.uint8(0)
    for cell in range(81):
        digit = np.uint8(0 if cells[cell] == DOT else cells[cell] ^ ZERO)
        digits[cell], highest = digit, max(highest, digit)
    return bool(highest <= 9)


def is_padded(text: np.ndarray, at: int) -> bool:
    """Whether the 81 bytes end in so many zeros that they may be a number that a spreadsheet has rounded."""
    tail, other_bits = window(text, at + 81 - PADDING, PADDING), np.uint8(0)
    for cell in range(PADDING):
        other_bits = np.uint8(other_bits | tail[cell] ^ ZERO)
    return bool(other_bits == 0)


def run_of_digits(text: np.ndarray, at: int) -> tuple[bool, bool]:
    """Whether 81 digits or dots stand here with no word character after them, and whether any is a blank."""
    if at + 81 >= len(text) or KINDS[text[unsigned(at + 81)]] == WORD:
        return False, False
    cells, highest, lowest = window(text, at, 81), np.uint8(0), np.uint8(9)
    for cell in range(81):
        digit = np.uint8(0 if cells[cell] == DOT else cells[cell] ^ ZERO)
        highest, lowest = max(highest, digit), min(lowest, digit)
    return bool(highest <= 9), bool(lowest == 0)


def read_among_words(text: np.ndarray, at: int, delimiter: int, column: int, digits: np.ndarray) -> int:
    """Read the one run with blanks in a line of short words and full grids. Returns the line's end, or -1."""
    found, field, word, quotes = False, 0, 0, 0
    while text[unsigned(at)] != NEWLINE:
        byte = text[unsigned(at)]
        kind = KINDS[byte]
        if kind == OTHER and not (byte == HASH and column != ANYWHERE):  # under a header, `#` is part of a field
            ends = found and quotes % 2 == 0 and starts_comment(text, at) and KINDS[text[at - 1]] == SEPARATOR
            return end_of_line(text, at) if ends else -1
        if word > LONGEST_WORD:
            return -1
        if kind == WORD and word == 0:
            whole, has_blanks = run_of_digits(text, at)
            if whole and has_blanks:
                if found or not (column == ANYWHERE or (field == column and fills_field(text, at, delimiter))):
                    return -1
                if is_hodoku(text, at) or is_padded(text, at):
                    return -1
                found = read_cells(text, at, digits)
            if whole:
                at += 81
                continue
        word = word + 1 if kind == WORD else 0
        quotes += byte == QUOTE
        field += byte == delimiter and quotes % 2 == 0
        at += 1
    return at if found and word <= LONGEST_WORD and quotes % 2 == 0 else -1


def is_hodoku(text: np.ndarray, at: int) -> bool:
    """Whether the 81 cells here may be part of one of HoDoKu's lines, such as `cells:113 478`."""
    before, after = text[at - 1] if at > 0 else NEWLINE, text[at + 81]
    lists_numbers = at + 85 < len(text) and text[at + 85] == SPACE
    return bool(before == PLUS or after == PLUS or (after == COLON and (before == COLON or lists_numbers)))


def fills_field(text: np.ndarray, at: int, delimiter: int) -> bool:
    quoted = at > 0 and text[at - 1] == QUOTE == text[at + 81]
    before, after = at - 1 - quoted, at + 81 + quoted
    starts = before < 0 or text[before] == delimiter or text[before] == NEWLINE
    return starts and (text[after] == delimiter or text[after] == NEWLINE)
