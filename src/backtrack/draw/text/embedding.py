"""The glyphs that were used, as the fonts of a PDF.

ReportLab embeds only TrueType outlines, and only by character. So the glyphs that HarfBuzz chose are copied into a new
TrueType font, whatever outlines they had, and the PDF names them by their numbers in that font.
"""

import hashlib
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, PDFZCompress

from backtrack.draw.shapes import CAPITAL_HEIGHT
from backtrack.draw.text.fonts import EM, Font, Glyph
from backtrack.draw.text.typesetter import Run

CURVE_ERROR = 0.0005  # How far a quadratic curve may stray from the cubic one that it replaces, in font sizes.
MOST_IN_BLOCK = 100  # A CMap's limit.
SYMBOLIC = 4  # The flag of a font that has no standard encoding.
TO_UNICODE = """\
/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{blocks}
endcmap
CMapName currentdict /CMap defineresource pop
end
end"""


class Embedding:
    """The fonts of one PDF."""

    def __init__(self) -> None:
        self._subsets: dict[Font, Subset] = {}

    def operators(self, runs: Sequence[Run], size: float) -> str:
        """The PDF code that shows a line, from its left end on the baseline."""
        code: list[str] = []
        for font, glyphs in runs:
            if font not in self._subsets:
                self._subsets[font] = Subset(font, f"G{len(self._subsets)}")
            code += self._subsets[font].operators(glyphs, size)
        texts = [glyph.text for run in runs for glyph in run.glyphs]
        if not all(texts):  # A reader would take the glyphs that have no text of their own for spaces.
            code = [f"/Span << /ActualText <feff{''.join(texts).encode('utf-16-be').hex()}> >> BDC", *code, "EMC"]
        return " ".join(code)

    def add_to(self, pdf: Any) -> None:
        """Add the fonts to ReportLab's `PDFDocument`, whose pages all share one dictionary of fonts."""
        for subset in self._subsets.values():
            pdf.idToObject["BasicFonts"].dict[subset.name] = pdf.Reference(subset.pdf_font(pdf))


class Subset:
    """The glyphs of one font that were used. A glyph has a number for each text that it has stood for."""

    def __init__(self, font: Font, name: str) -> None:
        self.name, self._font = name, font
        self._numbers: dict[tuple[int, str], int] = {(0, ""): 0}

    def operators(self, glyphs: Sequence[Glyph], size: float) -> Iterator[str]:
        yield f"/{self.name} {size:.5f} Tf"
        for rise, level in itertools.groupby(glyphs, lambda glyph: glyph.y):
            show = f"[{''.join(map(self._placed, level)).replace('><', '')}] TJ"
            yield f"{rise * size / EM:.3f} Ts {show} 0 Ts" if rise else show

    def _placed(self, glyph: Glyph) -> str:
        """A number between glyphs moves the pen to the left."""
        number = self._numbers.setdefault((glyph.id, glyph.text), len(self._numbers))
        before, after = -glyph.x, self._width(glyph.id) + glyph.x - glyph.advance
        return f"{before:.2f} <{number:04x}> {after:.2f} " if before or after else f"<{number:04x}>"

    def _width(self, glyph: int) -> float:
        return EM / self._font.face.upem * self._font.shaper.get_glyph_h_advance(glyph)

    def pdf_font(self, pdf: Any) -> PDFDictionary:
        name, truetype, file = self._tagged_name(), self._truetype(), io.BytesIO()
        truetype.save(file)
        head, data = truetype["head"], file.getvalue()
        box = [round(each * EM / head.unitsPerEm) for each in (head.xMin, head.yMin, head.xMax, head.yMax)]
        descriptor = _dictionary(
            Type="/FontDescriptor",
            FontName=name,
            Flags=SYMBOLIC,
            FontBBox=PDFArray(box),
            ItalicAngle=0,
            Ascent=box[3],
            Descent=box[1],
            CapHeight=round(CAPITAL_HEIGHT * EM),
            StemV=80,
            FontFile2=pdf.Reference(PDFStream(_dictionary(Length1=len(data)), data, [PDFZCompress])),
        )
        glyphs = _dictionary(
            Type="/Font",
            Subtype="/CIDFontType2",
            BaseFont=name,
            CIDSystemInfo=_dictionary(Registry=PDFString("Adobe"), Ordering=PDFString("Identity"), Supplement=0),
            CIDToGIDMap="/Identity",
            FontDescriptor=pdf.Reference(descriptor),
            W=PDFArray([0, PDFArray([self._width(glyph) for glyph, _ in self._numbers])]),
        )
        return _dictionary(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=PDFArray([pdf.Reference(glyphs)]),
            ToUnicode=pdf.Reference(PDFStream(content=self._to_unicode(), filters=[PDFZCompress])),
        )

    def _tagged_name(self) -> str:
        """Six capitals tell this subset from others of the same font, as when two PDFs are joined."""
        digest = hashlib.sha256(repr([self.name, *self._numbers]).encode()).digest()
        tag = "".join(chr(ord("A") + byte % 26) for byte in digest[:6])
        return PDFName(f"{tag}+{re.sub('[^A-Za-z0-9-]', '', self._font.postscript_name)}")

    def _truetype(self) -> TTFont:
        font, em = self._font, self._font.face.upem
        sources = {f"g{number}" if number else ".notdef": glyph for (glyph, _), number in self._numbers.items()}
        outlines = {name: self._outline(glyph) for name, glyph in sources.items()}
        builder = FontBuilder(em, isTTF=True)
        builder.updateHead(created=0, modified=0)  # With no dates in it, the same book is always the same file.
        builder.font.recalcTimestamp = False
        builder.setupGlyphOrder(list(sources))
        builder.setupCharacterMap({})
        builder.setupGlyf(outlines)
        advance = font.shaper.get_glyph_h_advance
        builder.setupHorizontalMetrics({name: (advance(glyph), outlines[name].xMin) for name, glyph in sources.items()})
        builder.setupHorizontalHeader(ascent=em, descent=-em // 4)
        builder.setupNameTable({"copyright": font.copyright, "psName": font.postscript_name}, mac=False)
        builder.setupPost(keepGlyphNames=False)
        return builder.font

    def _outline(self, glyph: int) -> Any:
        pen = TTGlyphPen(None)
        self._font.shaper.draw_glyph_with_pen(glyph, Cu2QuPen(pen, CURVE_ERROR * self._font.face.upem))
        return pen.glyph(dropImpliedOnCurves=True)

    def _to_unicode(self) -> str:
        """The text of each glyph, for searching and copying."""
        rows = [f"<{number:04x}> <{text.encode('utf-16-be').hex()}>" for (_, text), number in self._numbers.items()]
        blocks = (rows[at : at + MOST_IN_BLOCK] for at in range(1, len(rows), MOST_IN_BLOCK))
        lines = (line for block in blocks for line in (f"{len(block)} beginbfchar", *block, "endbfchar"))
        return TO_UNICODE.format(blocks="\n".join(lines))


def _dictionary(**entries: object) -> PDFDictionary:
    return PDFDictionary(entries)
