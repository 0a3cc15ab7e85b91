"""Generating puzzles. Many are made side by side, as the rows of one array, so that their searches fill the lanes.

request         what is wanted, and whether it can be had
choices         the sizes, symmetries and options that it offers
pattern         the file that gives a shape
solution_grids  random full grids
counter         counting the solutions of each row
variants        killers, jigsaws and the rest, which are made one at a time
batch           from full grids to puzzles that meet the request
"""
