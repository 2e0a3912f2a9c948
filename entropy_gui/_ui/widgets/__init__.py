"""Provide plain Qt widgets and commands. They know nothing of the session."""
