"""Declare the settings that the command line, the Python functions, lessons and menus share.

Each is declared once, as a field of `Request` in `declared.py`. docs/architecture.md has the steps for adding one.
"""
