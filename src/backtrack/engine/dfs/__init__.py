"""Depth-first search over the hooks of a problem.

driver    the loop, and its stack
hooks     checking that a class has them, and adding the optional ones
fields    how they are marked, and copying them for a search
history   restoring the `Saved` ones
shuffle   trying moves in a random order
minimum   pruning by a bound
skipping  letting a problem count its own small subtrees
subtrees  what is left of a search, as moves
faults    finding the line at which a search went wrong
engine    all of these behind the protocol
"""
