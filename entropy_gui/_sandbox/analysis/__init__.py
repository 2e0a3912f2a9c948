"""This package derives every number from a sandbox."""
