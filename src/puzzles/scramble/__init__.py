"""Scramble Squares, and other puzzles of square pieces whose edges must match."""
