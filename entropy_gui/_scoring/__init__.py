"""Entropy, cuts and groups in NumPy. Knows nothing of files, words or Qt."""
