"""Show the window. No other package imports Qt."""
