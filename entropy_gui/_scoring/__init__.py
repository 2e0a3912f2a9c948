"""Scores, cuts and trees in NumPy. Knows nothing of files, words or Qt. Start at impurity.py, then criterion.py."""
