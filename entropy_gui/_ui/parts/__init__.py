"""Provide what several views share and that knows the session: the canvas, drags, charts, pictures and menus."""
