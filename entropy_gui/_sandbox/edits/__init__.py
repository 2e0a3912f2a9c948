"""Edits: functions from one sandbox to the next."""
