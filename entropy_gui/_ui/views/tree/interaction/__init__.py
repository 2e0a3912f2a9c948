"""Show the tree as a widget that answers the mouse and the keys. Start with `gestures`."""
