"""Show Shake on the stage. While it is on, a shaken twin takes the place of the strip, the tree or the plane."""
