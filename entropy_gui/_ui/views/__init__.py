"""Provide the views. Each has a folder, with its painting, its gestures and its side panel."""
