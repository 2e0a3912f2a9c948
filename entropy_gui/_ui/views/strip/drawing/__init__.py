"""How the strip is laid out and painted, for the screen and for export.

Start with `frame`, which holds still during a drag, and `figure`, which follows the cuts.
"""
