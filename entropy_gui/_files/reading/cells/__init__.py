"""Decide what the cells of a column mean: blanks, numbers, dates or categories."""
