"""Make every export that needs no Qt. Start at `formats.py`."""
