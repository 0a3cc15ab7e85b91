"""A book's fixed words: those of a language in the folder `languages`, with any that the maker replaces."""

import difflib
import functools
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from backtrack import InputError
from backtrack.wording import Listed, quoted
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render import prose
from puzzles.sudoku.render.book.values import LANGUAGES
from puzzles.sudoku.variants.rules import RULES

BLANK = re.compile(r"\{([^{}]*)\}")  # Such as {page}, which is filled in when the word is used.
JOINERS = "comma", "and"  # These alone may be empty.
THIRDS = "low", "middle", "high"


class Words:
    """A word's key is its name in a language's file, and a rule's is `rules.` and the rule's name."""

    def __init__(self, language: str = "en", replaced: Mapping[str, Any] | None = None) -> None:
        if fault := next(faults_in(replaced or {}), None):
            raise InputError(fault)
        name = language.lower().partition("-")[0]
        self._is_shipped = name in LANGUAGES
        if not (self._is_shipped or replaced):
            raise InputError(
                f"there are words for {Listed(LANGUAGES)}, and none for {quoted(language)}; "
                "give your own in a recipe, under a line [words]"
            )
        self._words = (shipped(name) if self._is_shipped else {}) | _flat(replaced or {})
        self._in_english: dict[str, None] = {}

    def __call__(self, key: str, **blanks: object) -> str:
        if key not in self._words:
            self._in_english[key] = None
        text = self._words[key] if key in self._words else shipped("en")[key]
        return BLANK.sub(lambda blank: str(blanks[blank[1]]), text)

    @property
    def untranslated(self) -> list[str]:
        """The keys of the words that have been used in English, for want of any in the book's language."""
        return [] if self._is_shipped else list(self._in_english)

    def count(self, puzzles: int) -> str:
        """Many languages would read 1,000 as a fraction."""
        number = f"{puzzles:,}" if self._is_shipped else puzzles
        return self("one_puzzle") if puzzles == 1 else self("puzzle_count", count=number)

    def difficulty(self, level: str, minutes: float | None) -> str:
        """The level, and the time if there is one. An extreme puzzle's time is a minimum."""
        name = self(level) if level else ""
        if not minutes:
            return name
        return self("least_time" if level == "extreme" else "time", level=name, minutes=max(1, round(minutes)))

    def instructions(self, puzzles: Sequence[Puzzle]) -> str:
        """The usual rules, and the symbols of any grid that does not use 1 to 9."""
        alphabets = {puzzle.symbols[: puzzle.size] for puzzle in puzzles} - {tuple("123456789")}
        notes = [
            self("symbols_note", size=len(each), symbols=self("comma").join(each[:-1]) + self("and") + each[-1])
            for each in sorted(alphabets, key=lambda each: (len(each), each))
        ]
        if any(map(prose.sentences_of, puzzles)):
            notes.append(self("rules_note"))
        return f"{self('instructions')}\n\n{_paragraph(notes)}"

    def rules(self, puzzle: Puzzle) -> str:
        """What a solver needs to know beyond the usual rules."""
        sentences = []
        for name, english in prose.sentences_of(puzzle).items():
            if (key := f"rules.{name}") in self._words:
                sentences.append(self(key, **self._blanks_for(name, puzzle)))
            else:
                self._in_english[key] = None
                sentences.append(english)
        return _paragraph(sentences)

    def _blanks_for(self, name: str, puzzle: Puzzle) -> dict[str, object]:
        if name == "entropic":
            return dict(zip(THIRDS, prose.entropic_ranges(puzzle), strict=True))
        if name in RULES and callable(usual := RULES[name].number):
            first, *others = {clue.value for clue in puzzle.variant if clue.rule == name}
            return {"value": self("number_or_usual", usual=usual(puzzle.size)) if others else first}
        return {}


@functools.cache
def shipped(language: str) -> dict[str, str]:
    return _flat(tomllib.loads((Path(__file__).with_name("languages") / f"{language}.toml").read_text("utf-8")))


@functools.cache
def blanks_by_key() -> dict[str, set[str]]:
    """Every key, with the blanks that its text must have."""
    rules: dict[str, set[str]] = {name: set() for name in (*prose.GRID_RULES, *RULES)}
    rules |= {name: {"value"} for name, rule in RULES.items() if callable(rule.number)} | {"entropic": set(THIRDS)}
    return {key: set(BLANK.findall(text)) for key, text in shipped("en").items()} | _flat({"rules": rules})


def faults_in(replaced: Mapping[str, Any]) -> Iterator[str]:
    known = blanks_by_key()
    for key, text in _flat(replaced).items():
        if not isinstance(text, str):
            yield f"the word {quoted(key)} is text in quotes; the book's own keys belong above the line [words]"
        elif key not in known:
            nearest = difflib.get_close_matches(str(key).lower(), known, 1, 0)[0]
            yield f"there is no word {quoted(key)}; the nearest is '{nearest}'"
        elif unknown := set(BLANK.findall(text)) - known[key]:
            allowed = Listed(f"{{{name}}}" for name in sorted(known[key]))
            yield f"the word '{key}' cannot have {quoted(f'{{{min(unknown)}}}')}; it has {allowed or 'no blanks'}"
        elif missing := known[key] - set(BLANK.findall(text)):
            yield f"the word '{key}' needs {{{min(missing)}}} in it, to show where that goes"
        elif not text.strip() and key not in JOINERS:
            yield f"the word '{key}' is empty"


def _flat(words: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(rules := words.get("rules"), Mapping):
        return dict(words)
    others = {key: text for key, text in words.items() if key != "rules"}
    return others | {f"rules.{name}": text for name, text in rules.items()}


def _paragraph(sentences: Sequence[str]) -> str:
    """No space follows a Japanese or Chinese full stop."""
    return " ".join(sentences).replace("。 ", "。")
