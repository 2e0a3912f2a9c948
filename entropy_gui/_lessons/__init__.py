"""Provide the examples, lessons and practice problems."""
