"""Declare what the user can ask for, and the menus that offer it."""
