"""The parts of the window. Each sends edits to the controller and redraws from its state."""
