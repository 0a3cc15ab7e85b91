"""Reading a 9x9 from a photograph or a screenshot. It needs the extra `photo`.

decoding  bytes to pixels
lattices  where a grid may be
grids     following its lines; mesh.py straightens it
ink       its cells, whatever the light
network   what one cell holds
styles    which digits are printed alike
drawings  whether a variant's clues are drawn on it
cells     the chances of each value in each cell
choosing  the likeliest reading that is a proper puzzle
reader    all of these in turn, and the refusals
"""
