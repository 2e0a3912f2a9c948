"""This folder grows, prunes and tries trees. Start at `growing.py`."""
