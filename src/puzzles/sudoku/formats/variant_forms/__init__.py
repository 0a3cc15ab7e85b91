"""The forms in which variant puzzles come. They are recognised elsewhere, so that a classic one never imports these.

fpuzzles     the givens and rules in the JSON of f-puzzles
decorations  the rest of that JSON, such as drawings and prose
packed       that JSON as links carry it, and JSudoku's line for Killer Sudoku
lz_string    the compression in those links
typed        our own form, for typing by hand
parts        what they have in common
"""
