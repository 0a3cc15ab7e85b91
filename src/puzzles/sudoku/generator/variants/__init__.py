"""Generating variants, in the order in which a person sets one: the shapes, then a solution, and then the clues.

request   what is wanted, and whether it can be had
canvas    the cells that lie side by side, and those that a symmetry maps onto each other
regions   a jigsaw's regions
lines     thermometers and arrows, which are drawn before there is a solution
cages     a killer's cages
read_off  dots, XV and sandwich sums, which follow from the solution
judges    whether a draft is within a level
attempt   from an empty grid to a puzzle of the level
"""
