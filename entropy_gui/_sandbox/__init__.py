"""Define the frozen state of a sandbox, its edits, and the numbers derived from it."""
