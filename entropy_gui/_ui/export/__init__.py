"""This package offers the exports in the window, and draws those that need Qt."""
