"""An exercise and its key, the worked solution."""
