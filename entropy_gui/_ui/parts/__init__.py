"""Parts that several views share, and that know the session: the canvas, pictures, and the menus of a column."""
