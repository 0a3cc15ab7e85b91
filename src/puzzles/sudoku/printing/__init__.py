"""Puzzles on paper: `figure` draws one grid, `book` lays out the pages, and `collecting` checks and rates the input."""
