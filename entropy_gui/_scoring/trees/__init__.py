"""Grow, prune and validate trees. Start at `growing.py`."""
