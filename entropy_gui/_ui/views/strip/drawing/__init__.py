"""Lay the strip out and paint it, for the screen and for export.

Start with `frame`, which holds still during a drag, and `figure`, which follows the cuts.
"""
