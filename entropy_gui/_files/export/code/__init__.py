"""The tree as SQL or pandas code, and the working as Python. Start at `tree_code.py`."""
