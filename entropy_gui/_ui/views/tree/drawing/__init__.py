"""How the tree is laid out and painted, for the screen and for export.

Start with `entries`, which lists what is drawn, and `layouts`, which chooses between `top_down` and `lines`.
"""
