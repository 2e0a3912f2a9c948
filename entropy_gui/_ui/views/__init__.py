"""One folder for each view, with its painting, its gestures and its side panel."""
