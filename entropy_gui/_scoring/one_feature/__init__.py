"""Score the cuts and groups of one feature, as the strip shows them. Start at `sorted_feature.py`."""
