"""Derive every number from a sandbox."""
