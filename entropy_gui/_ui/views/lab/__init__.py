"""The entropy lab."""
