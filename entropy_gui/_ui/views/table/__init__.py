"""Show the table of rows."""
