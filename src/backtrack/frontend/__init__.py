"""What the libraries of the puzzles share. Nothing here prints, and nothing knows a particular puzzle.

answer    the value that `solve` returns, and its record
settings  the keywords of `solve`, and running a search as they say
quota     when a run of `generate` ends
"""
