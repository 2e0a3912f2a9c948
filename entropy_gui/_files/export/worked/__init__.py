"""This package writes an exercise and its key, the worked solution."""
