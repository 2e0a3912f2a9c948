"""Find features that only tell something together, as in XOR. Start at `screening.py`."""
