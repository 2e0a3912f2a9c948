"""Lecture mode: the stage in large type, and what can be brought in beside it."""
