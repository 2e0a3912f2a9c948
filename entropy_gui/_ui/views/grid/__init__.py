"""The grid in which a table is typed."""
