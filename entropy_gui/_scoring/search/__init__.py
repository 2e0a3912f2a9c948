"""Search all features for the best split. Start at `best_cuts.py`."""
