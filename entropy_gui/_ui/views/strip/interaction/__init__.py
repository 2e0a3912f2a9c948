"""The strip as a widget, and how it answers the mouse and the keys. Start with `gestures`."""
