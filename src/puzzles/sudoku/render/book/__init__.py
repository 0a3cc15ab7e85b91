"""A book as PDF. Lengths are in points. Odd pages are on the right, so their gutter is on the left.

values   what goes into a book, and how it is to look
words    the fixed words, in each language
layout   the margins, and which grids go where on which page
front    the pages of text before the puzzles
writer   drawing the pages
"""
