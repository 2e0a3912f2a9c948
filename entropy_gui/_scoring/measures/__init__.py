"""Measure impurity and score splits. Start at `impurity.py`."""
