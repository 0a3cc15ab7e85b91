"""Noticing rules that a plain Sudoku does not have, in a title, a link, or the keys and columns beside a puzzle.

Each function gives phrases for `Puzzle.not_applied`. What follows from them is decided in `api/unread.py`.
"""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from backtrack.wording import quoted
from puzzles.sudoku.formats.symbols import Unreadable
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import PROSE, a_name, a_rule, applied_by, letters, variants_in, word_set, words_of

# The words of keys, in the singular. A key is of a kind if it has only that kind's words, and perhaps some `FILLERS`.
FILLERS = word_set("is ha use extra additional main both anti puzzle game sudoku cell map set black white")
RULE_KEYS = word_set(
    "arrow dot ratio difference odd even clone knight king hyper sum parity constraint region negative"
)
PROSE_KEYS = word_set("rule ruleset instruction")
KIND_KEYS = word_set("type kind mode variant")
TITLE_KEYS = word_set("title subtitle name description note comment category tag")
# A key with one of these in it is about the play or the display. Its cells, switches and techniques are no rules.
PLAY_KEYS = word_set(
    "step move histor hint wrong note mark candidate solution solv select undo fixed given clue empt blank technique "
    "strateg stat difficult rating score time unique valid complete stuck success symmetr minimal show highlight "
    "finish pause publish public daily favo edit lock auto doubt written"
)
# A type, or a text of rules, that has only these words describes an ordinary Sudoku.
ORDINARY = word_set(
    "no none false null classic standard normal regular plain vanilla basic default traditional ordinary usual sudoku "
    "rule rules apply applies puzzle game grid board daily weekly random custom practice very super beginner simple "
    "easy medium moderate intermediate hard tough difficult expert extreme evil fiendish diabolical master "
    "place put fill the a with digit digits number numbers from to so that each every row column box and in into "
    "contain contains once exactly"
)
TYPED_CLUE = (
    r"(?i)(killer|cage|thermo|arrow|renban|whisper|palindrome|between|sandwich|little|region|extra|clone|quad|odd|even"
    r"|minimum|maximum|difference|ratio|xv|slow|dutch|german|entropic|modular|parity|nabner|zipper|double|x-?sum"
    r"|skyscraper|(?:row|column|box)-?index)[a-z-]*[\d ,:()]*r\d+c\d+[-rc\d ,=]*"
)


def rules_named(text: str, options: ReadingOptions, noun: str = "title") -> tuple[str, ...]:
    """One phrase if a title or a note names a variant that `rules` does not apply, and otherwise none."""
    return (a_name(noun, text.strip()),) if variants_in(text) - applied_by(options) else ()


def unread_members(members: Mapping[str, object], options: ReadingOptions, noun: str = "key") -> tuple[str, ...]:
    """A phrase for each of the keys or columns beside a puzzle that may hold a rule which `rules` does not apply."""
    found = [
        phrase for key, value in members.items() if _is_set(value) for phrase in _unread(key, value, options, noun)
    ]
    if not options.box and (key := _tall_box(members)):
        found.append(a_rule(f"in the {noun} {quoted(key)}, which gives the boxes another shape"))
    return tuple(dict.fromkeys(found))


@functools.lru_cache(maxsize=1024)
def may_name_a_rule(key: str) -> bool:
    return (len(key) > 1 and bool(variants_in(key))) or _is_of(key, RULE_KEYS | PROSE_KEYS | KIND_KEYS)


def is_ordinary(text: str) -> bool:
    """Whether a type or a text of rules says no more than "Normal sudoku rules apply"."""
    only_latin = all(map(str.isascii, filter(str.isalpha, text)))
    return only_latin and all(word in ORDINARY or word[0].isdigit() for word in words_of(text))


def refuse_typed_clue(text: str, line: int) -> None:
    """A line such as `cage 10 r1c1 r1c2` is not a note to pass over."""
    if text[:1].isalpha() and re.fullmatch(TYPED_CLUE, text.strip()):
        raise Unreadable(f"{quoted(text)} is a variant's rule; start the file with the line `variant sudoku 1`", line)


def unsupported(what: str, line: int) -> Unreadable:
    """For a format of which not even the givens are read."""
    return Unreadable(f"{what} carries a rule that is not supported; without it this would be another puzzle", line)


def names_cells(value: object) -> bool:
    """Whether it picks out cells, as any rule has to: by their names, or under a key `cells`."""
    if isinstance(value, dict):
        return any((key == "cells" and _is_set(member)) or names_cells(member) for key, member in value.items())
    if isinstance(value, list):
        return any(map(names_cells, value))
    return isinstance(value, str) and bool(re.fullmatch(r"(?i)r\d+c\d+", value))


def _unread(key: str, value: object, options: ReadingOptions, noun: str) -> Iterator[str]:
    text = _text_of(value)
    if _is_of(key, KIND_KEYS) and not isinstance(value, dict):
        if not (text and (is_ordinary(text) or _is_applied(text, options))):
            yield a_name(f"{noun} {quoted(key)} with the value", text or str(value))
    elif _is_of(key, PROSE_KEYS) and text:
        if not (is_ordinary(text) or (_is_applied(text, options) and len(words_of(text)) <= 4)):
            yield PROSE
    elif may_name_a_rule(key):
        is_a_place = letters(key) == "region" and letters(text)  # where it was published
        if not (is_a_place or (letters(text) and is_ordinary(text)) or _is_applied(f"{key} {text}", options)):
            yield a_rule(f"in the {noun} {quoted(key)}")
    elif _is_of(key, TITLE_KEYS) and text:
        yield from rules_named(text, options, letters(key))
    elif not is_about_play(key):
        if isinstance(value, dict):
            yield from unread_members(value, options, noun)
        elif value is True:
            yield f"its switch {quoted(key)}"
        elif isinstance(value, list) and (names_cells(value) or _groups_numbers(value)):
            yield f"its {noun} {quoted(key)}"


@functools.lru_cache(maxsize=1024)
def _is_of(key: str, kind: frozenset[str]) -> bool:
    """Whether a key has only the words of a kind and fillers, be they apart or run together as in `puzzletype`."""
    rest, has_own_word = letters(key), False
    while word := max((each for each in kind | FILLERS if rest.startswith(each)), key=len, default=""):
        rest, has_own_word = rest.removeprefix(word), has_own_word or word in kind
        rest = rest if rest.startswith(tuple(kind | FILLERS)) else rest.removeprefix("s")
    return has_own_word and not rest


@functools.lru_cache(maxsize=1024)
def is_about_play(key: str) -> bool:
    return letters(key) == "ok" or any(word.startswith(tuple(PLAY_KEYS)) for word in words_of(key))


def _is_applied(text: str, options: ReadingOptions) -> bool:
    return bool(named := variants_in(text)) and named <= applied_by(options)


def _text_of(value: object) -> str:
    """A string, or a list of strings as one. Anything else has no text."""
    items: list[Any] = value if isinstance(value, list) else [value]
    return ", ".join(items) if all(isinstance(item, str) for item in items) else ""


def _is_set(value: object) -> bool:
    if isinstance(value, str):
        return bool(value.strip("0[]{} "))
    if isinstance(value, list | dict):
        return any(map(_is_set, value.values() if isinstance(value, dict) else value))
    return bool(value)


def _groups_numbers(value: object) -> bool:
    """Whether it has groups of numbers that could be cells, and that are not a grid."""
    if isinstance(value, dict):
        return any(_groups_numbers(member) for key, member in value.items() if not is_about_play(key))
    if not isinstance(value, list):
        return False
    if not value or not all(isinstance(item, list) for item in value):
        return any(map(_groups_numbers, value))
    is_grid = len(value) > 3 and (all(len(row) == len(value) for row in value) or len(value) == 81)
    numbers = all(isinstance(number, int) and 0 <= number <= 625 for group in value for number in group)
    return not is_grid and ((numbers and any(value)) or any(map(_groups_numbers, value)))


def _tall_box(members: Mapping[str, object]) -> str | None:
    """The key that gives a box more rows than columns, which is not the usual shape."""
    boxes = {letters(key): key for key in members if key.lower().startswith(("box", "block"))}
    for name, key in boxes.items():
        width = boxes.get(name.replace("height", "width").replace("rows", "cols"), key)
        stated = f"{members[key]} {members[width]}" if width != key else str(members[key])
        sides = [int(side) for side in re.findall(r"\d{1,2}", stated[:40])]
        if len(sides) == 2 and sides[0] > sides[1]:
            return key
    return None
