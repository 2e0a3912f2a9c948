"""Show the grid in which a table is typed."""
