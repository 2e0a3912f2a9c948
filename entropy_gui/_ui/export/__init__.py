"""Offer the exports in the window, and draw those that need Qt."""
