"""Define colours, type and the painter that the screen and the exports share."""
