"""Examples, lessons and practice problems."""
