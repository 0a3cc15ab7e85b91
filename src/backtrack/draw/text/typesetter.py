"""The choice of a font for each part of a line, and the wrapping of lines."""

import functools
import itertools
import logging
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fontTools.unicodedata import script_name
from uniseg.graphemecluster import grapheme_clusters

from backtrack.draw.text import fonts
from backtrack.draw.text.fonts import EM, Font, Glyph
from backtrack.draw.text.scripts import (
    COMMON,
    HAN,
    HANGUL,
    UNKNOWN,
    runs_of,
    runs_right_to_left,
    script_of,
    unbreakable_parts,
)
from backtrack.errors import InputError
from backtrack.wording import legible, printable, quoted

log = logging.getLogger("backtrack")


class Run(NamedTuple):
    font: Font
    glyphs: list[Glyph]


class Typesetter:
    """Text is set in the user's font if that can set it, or else in the built-in one, or else in an installed one.

    Numbers and single symbols try the built-in font first, since the grids are drawn for its shapes.
    """

    def __init__(self, font: str | None, language: str) -> None:
        self._language = language
        self._own = {bold: [] if font is None else [Font(font, bold=bold)] for bold in (False, True)}
        self._found: dict[bool, list[Font]] = {False: [], True: []}
        self._installed = functools.cache(fonts.installed)
        self.line = functools.lru_cache(maxsize=4096)(self._line)
        self.wrap = functools.lru_cache(maxsize=256)(self._wrap)

    def width(self, text: str, size: float, bold: bool) -> float:
        return size * sum(glyph.advance for run in self.line(text, bold) for glyph in run.glyphs) / EM

    def _line(self, text: str, bold: bool) -> list[Run]:
        text = legible(text)
        if runs_right_to_left(text):
            raise InputError(f"{quoted(text)} runs from right to left, which cannot be set here, with any font")
        own, built_in = self._own[bold], fonts.built_in(bold)
        is_symbol = text.replace(" ", "").isdigit() or len(text) == 1
        preferred = [built_in, *own] if is_symbol else [*own, built_in]
        return [
            Run(font, font.shaped(part, script, self._language))
            for run, script in runs_of(text)
            for font, part in self._by_font(run, script, preferred, bold)
        ]

    def _by_font(self, run: str, script: str, preferred: list[Font], bold: bool) -> Iterator[tuple[Font, str]]:
        """A run's letters are all in one font if there is such a font. What that lacks comes from the others."""
        letters = "".join(filter(script_of, run))
        main = self._font_for(letters, script, preferred, bold) if letters else preferred[0]
        if main and main.can_set(run, script):
            yield main, run
            return

        def font_of(character: str) -> Font:
            own_script = script_of(character[0]) or COMMON
            if font := self._font_for(character, own_script, [main, *preferred] if main else preferred, bold):
                return font
            raise InputError(_no_font_for(character, own_script, run))

        for font, characters in itertools.groupby(grapheme_clusters(run), font_of):
            yield font, "".join(characters)

    def _font_for(self, text: str, script: str, preferred: list[Font], bold: bool) -> Font | None:
        """A character for private use means something else in each font, so none is looked for."""
        known = next((font for font in (*preferred, *self._found[bold]) if font.can_set(text, script)), None)
        if known or script == UNKNOWN:
            return known
        if font := self._installed(unicodedata.normalize("NFC", text), script, self._language, bold):
            if all(font.family != other.family for other in itertools.chain(*self._found.values())):
                log.info(f"Using the installed font {printable(font.family)} for {script_name(script)} characters.")
            self._found[bold].append(font)
        return font

    def _wrap(self, text: str, size: float, max_width: float, bold: bool) -> list[str]:
        """A word is broken only if it is too long for a line of its own, and never between a letter and its marks."""

        def filled(parts: Iterable[str]) -> list[str]:
            lines: list[str] = []
            for part in parts:
                if lines and self.width((lines[-1] + part).rstrip(" "), size, bold) <= max_width:
                    lines[-1] += part
                else:
                    lines.append(part)
            return [line.rstrip(" ") for line in lines]

        return [
            piece
            for line in filled(unbreakable_parts(legible(text)))
            for piece in ([line] if self.width(line, size, bold) <= max_width else filled(grapheme_clusters(line)))
        ]


def _no_font_for(character: str, script: str, context: str) -> str:
    if script in (COMMON, UNKNOWN):
        wanted = "one that has it"
    else:
        wanted = "Noto Sans CJK" if script in (HAN, HANGUL) else f"one for {script_name(script)}, such as Noto's"
    return (
        f"no font here can set {quoted(character)} (U+{ord(character[0]):04X}) in {quoted(context)}; "
        f"install {wanted}, or name a font's file with --font"
    )
