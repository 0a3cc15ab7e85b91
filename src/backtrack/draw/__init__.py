"""Shapes, and their writers for SVG, PDF and pages. It knows no puzzle and no search.

A puzzle describes a picture once, as a list of shapes. `to_svg` makes a file of that list, `Document.draw` puts it on
paper, and `svg_element` turns each shape into data for the scripts of a page.
"""
