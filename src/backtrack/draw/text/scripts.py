"""Which script each part of a text is in, and where a line may break. A script is named by its ISO 15924 code."""

import re
import unicodedata

from fontTools.unicodedata import script as unicode_script
from uniseg.linebreak import line_break_units

COMMON = "Zyyy"  # Digits, punctuation and symbols, which all scripts share.
INHERITED = "Zinh"  # Accents, which belong to the letter before them.
UNKNOWN = "Zzzz"  # Characters that are unassigned, or for private use.
HAN, HANGUL, LATIN = "Hani", "Hang", "Latn"
WRITTEN_WITH_HAN = {"Hira", "Kana", "Bopo"}
UNSHAPED = {COMMON, UNKNOWN, LATIN, HAN, HANGUL, "Grek", "Cyrl", "Armn", "Geor", "Ethi", "Cher", "Cans", "Thai", "Laoo"}
"""The scripts that are spelt correctly even by a font that has no rules for joining and reordering their letters."""

RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}  # Unicode's bidirectional classes.
EUROPEAN = re.compile("[\x00-\u058f\u1e00-\u200a\u2010-\u2bff]*")


def runs_of(text: str) -> list[tuple[str, str]]:
    """Each part of the text, with its script. Shared characters go with the letters before them, or else after."""
    runs: list[tuple[str, str]] = []
    script = next(filter(None, map(script_of, text)), COMMON)
    for character in text:
        script = script_of(character) or script
        before = runs.pop()[0] if runs and runs[-1][1] == script else ""
        runs.append((before + character, script))
    return runs


def script_of(character: str) -> str:
    """Empty for a character that scripts share. Kana and full-width punctuation count as Han, whose fonts have them."""
    name = unicode_script(character)
    if name in WRITTEN_WITH_HAN or (name == COMMON and re.match("[\u3000-\u33ff\uff00-\uffef]", character)):
        return HAN
    return "" if name in (COMMON, INHERITED) else name


def runs_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in RIGHT_TO_LEFT for character in text)


def unbreakable_parts(text: str) -> list[str]:
    """The parts that a line may break between, each with its trailing space.

    European text breaks at its spaces alone, so that "1-9" stays whole. The rest follows Unicode's rules (UAX 14),
    under which no line begins with a closing mark or a small kana, and none ends with an opening bracket.
    """
    text = re.sub(" +", " ", text).strip(" ")
    return re.findall("[^ ]+ ?", text) if EUROPEAN.fullmatch(text) else list(line_break_units(text))
