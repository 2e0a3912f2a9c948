"""Measure how a tree does on rows that it has not seen. Start with folds.py, then figures.py."""
