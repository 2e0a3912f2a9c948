"""Lay the tree out and paint it, for the screen and for export.

Start with `entries`, which lists what is drawn, and `layouts`, which chooses between `top_down` and `lines`.
"""
