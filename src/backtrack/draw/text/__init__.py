"""Text for a PDF, in any script that runs from left to right. Its libraries load only when a PDF is made.

scripts     which script each part of a text is in, and where a line may break
fonts       a font file, which HarfBuzz shapes text with, and the search for an installed one
typesetter  the choice of a font for each part of a line, and the wrapping of lines
embedding   the glyphs that were used, as the fonts of a PDF

The folder `dejavu` has the built-in font, DejaVu Sans 2.37, and its licence.
"""
