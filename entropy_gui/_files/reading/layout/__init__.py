"""Decide which rows of a grid are the header, the data, and neither."""
