"""The numbers that follow from a sandbox."""
