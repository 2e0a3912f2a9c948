"""Provide the parts of the window. Each sends edits to the session and redraws from its state."""
