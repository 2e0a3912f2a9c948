"""Show the tree."""
