"""Ask whether a score is more than shuffled data would give. Start at `verdicts.py`."""
