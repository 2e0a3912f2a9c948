"""Pictures as plain painting, so that the window and the exports draw the very same thing."""
