"""This folder measures impurity and scores splits. Start at `impurity.py`."""
